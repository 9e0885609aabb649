"""Any text is a message, under any rulebook. No earlier order vanishes unreported, and those read can be resolved."""

import json
from functools import cache
from itertools import pairwise
from pathlib import Path

from mailer.commands.parting import Surroundings, take_apart
from mailer.incoming.charsets import text_in
from referee.receipts import receipt_for
from resolvers.adjudication import adjudicate
from resolvers.answers import Answers
from resolvers.dice import STAND_IN, Dice
from resolvers.reader import Situation, read_orders
from resolvers.registry import set_up
from tests.conquest import scenes as conquest
from tests.conquest.test_messages import MESSAGES as CONQUEST_MESSAGES
from tests.empires import messages as empires
from tests.fuzz.storing import assert_storable

TESTS = Path(__file__).parents[1]
MOST_SAMPLES = 60  # for each rulebook
NEXT_MESSAGE = "\n~\n"


def _position(path):
    return json.loads((TESTS / path).read_text("utf-8"))


def _messages(path, player):
    cases = map(json.loads, (TESTS / path).read_text("utf-8").splitlines())
    return [case["text"] for case in cases if case.get("player", player) == player]


# Each rulebook's test position, a player in it, and that player's messages.
DESKS = (
    ("arthurian", _position("position.json"), "Pellinore", _messages("reader/orders.jsonl", "Pellinore")),
    (
        "civilizations",
        _position("civilizations/position.json"),
        "Dido",
        _messages("civilizations/messages.jsonl", "Dido"),
    ),
    ("conquest", conquest.position_of(conquest.USUAL, 6), "Rus", list(CONQUEST_MESSAGES)),
    ("empires", empires.POSITION, "Alaric", [text for text, _ in empires.MESSAGES]),
    ("tabletop", _position("tabletop/position.json"), "Ann", _messages("tabletop/messages.jsonl", "Ann")),
)
WORDS = [
    f" {words} ".encode()
    for words in (
        *(
            "cancel",
            "cancel 2",
            "instead",
            "more",
            "another",
            "start over",
            "same as last turn",
            "no wait",
            "make that",
        ),
        *("all", "half", "the rest", "each", "all but", "0", "-1", "999999", "1e9", "1/0", "50%", "²", "½", "٣", "İ"),
        *("if", "unless", "not", "then", "and", "there", "them", "via", "->", ":", "|", "(", "“", "press to", "final"),
    )
] + [NEXT_MESSAGE.encode()]


def samples():
    for number, (*_, texts) in enumerate(DESKS):
        for earlier, later in pairwise(texts[:MOST_SAMPLES]):
            yield bytes([number]) + f"{earlier}{NEXT_MESSAGE}{later}".encode()


def check(data):
    """The first byte picks the rulebook. The rest is one message, or a second that amends a first."""
    rules, board, view, player = _desk(data[0] % len(DESKS) if data else 0)
    standing = []

    def read(text, **earlier):
        return read_orders(text, Situation(rules=rules, view=view, player=player, **earlier))

    names, places = ({name.casefold() for name in names} for names in (board.gold, rules.map.places))
    around = Surroundings(player, names, places, {"albion"}, lambda text: receipt_for(read(text)))
    for message in text_in(data[1:]).split(NEXT_MESSAGE, 1):
        reading = read(take_apart(message, around).rest, standing=standing, numbered=standing, previous=standing)
        orders = [given.order for given in reading.orders]
        assert all(order in orders or order in reading.cancelled for order in standing)
        assert not any(given.verdict.fault for given in reading.orders if given.change != "kept")
        assert_storable(receipt_for(reading))
        standing = orders
    facts, _ = adjudicate(rules, board, {player: standing}, Dice(STAND_IN, STAND_IN), Answers(take_defaults=True))
    assert_storable([fact.event.sentence() for fact in facts])


@cache
def _desk(number):
    name, position, player, _ = DESKS[number]
    rules = set_up(name)
    board = rules.take_position(position)
    return rules, board, rules.read_position(rules.sight(board, player)), player
