"""The labelled messages of all five rulebooks: where they are, what each is read against, and how it is judged."""

import json
import re
from collections import Counter
from copy import copy
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from mailer.incoming.quotes import without_quotes
from resolvers.reader import Situation, read_orders
from resolvers.registry import set_up
from tests.civilizations.scenes import POSITION as CIVILIZATIONS
from tests.conquest.scenes import USUAL, position_of
from tests.empires.messages import POSITION as EMPIRES
from tests.labelled import effects
from tests.tabletop.scenes import POSITION as TABLETOP

FOLDER = Path(__file__).parent
_SCENES = {  # who writes, unless a case says, and in what position
    "arthurian": ("Pellinore", json.loads((FOLDER.parent / "position.json").read_text("utf-8"))),
    "conquest": ("Rus", position_of(USUAL, turn=6)),
    "tabletop": ("Ann", json.loads(TABLETOP)),
    "civilizations": ("Dido", CIVILIZATIONS),
    "empires": ("Alaric", EMPIRES),
}
_OTHERS = [FOLDER.parent / rulebook for rulebook in _SCENES if rulebook != "arthurian"]

MESSAGES = [FOLDER / "orders.jsonl", *sorted((FOLDER / "voices").glob("*.jsonl"))]
OTHER_MESSAGES = [folder / "voices.jsonl" for folder in _OTHERS]
REPLIES = [*sorted((FOLDER / "replies").glob("*.jsonl")), *(folder / "replies.jsonl" for folder in _OTHERS)]
LOOKALIKES = FOLDER / "lookalikes.jsonl"
HELD_OUT = sorted((FOLDER / "held_out").glob("*.jsonl"))
RIGHT, NEEDLESS, INVENTED, DROPPED = "right", "asked needlessly", "invented", "dropped in silence"


def cases_in(file):
    rulebook = file.parent.name if file.parent in _OTHERS else "arthurian"
    return [{"rulebook": rulebook} | json.loads(line) for line in file.read_text("utf-8").splitlines()]


@cache
def rules_of(rulebook="arthurian", *, reviewed=True):
    rules = copy(set_up(rulebook))
    if not reviewed:
        rules.phrasing = replace(rules.phrasing, weights=None, reviews_replies=False)
    return rules


@cache
def _view(rulebook, position, player):
    rules = rules_of(rulebook)
    saved = json.loads((FOLDER / "positions" / f"{position}.json").read_text("utf-8")) if position else None
    return rules.read_position(rules.sight(rules.take_position(saved or _SCENES[rulebook][1]), player))


def situation_of(case, *, reviewed=True):
    """A case may name its `rulebook`, `position`, `player` and `standing` orders."""
    rulebook = case.get("rulebook", "arthurian")
    player = case.get("player", _SCENES[rulebook][0])
    view = _view(rulebook, case.get("position"), player)
    situation = Situation(rules=rules_of(rulebook, reviewed=reviewed), view=view, player=player)
    standing = read_orders("\n".join(case["standing"]), situation).orders if "standing" in case else ()
    return replace(situation, standing=[read.order for read in standing])


def reading_of(case, *, reviewed=True):
    return read_orders(without_quotes(case["text"]), situation_of(case, reviewed=reviewed))


def outcome(case, *, reviewed=True):
    """A reply's label has all the orders that should stand after it."""
    reading = reading_of(case, reviewed=reviewed)

    def counted(forms):
        if case["rulebook"] == "arthurian":  # whose labels seldom tell units to hold, since they do anyway
            forms = [form for form in forms if not form.startswith("hold ")]
        return _totals(forms) if "standing" in case else effects(forms)

    given, meant = counted([read.order.plain() for read in reading.orders]), counted(case["orders"])
    if given - meant - counted(case.get("standing", [])):
        return INVENTED
    if given != meant or bool(reading.problems) != case["asks"]:
        return NEEDLESS if reading.problems else DROPPED
    return RIGHT


def _totals(forms):
    """Orders for more of the same are added up, since a label may give them either way."""
    counts = Counter()
    for form in effects(forms).elements():
        counted = re.fullmatch(r"(\w+) (\d+) (\w+?)(?:s|m[ae]n)?\b(.*)", form)
        counts[counted.expand(r"\1 \3\4") if counted else form] += int(counted[2]) if counted else 1
    return Counter(counts.items())
