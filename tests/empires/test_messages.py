"""Orders in players' own words, and in the robots'. The messages are model-written and model-labelled."""

from random import Random

import pytest

from mailer.incoming.quotes import without_quotes
from resolvers.empires.orders import ORDER_TYPES
from tests.empires.messages import ASKS, BEYOND_US, MESSAGES, POSITION
from tests.empires.scenes import reading_of, robot_game, rules_with
from tests.labelled import assert_read_as_labelled, assert_read_to_the_same_effect, cases_beside

RULES = rules_with()
BOARD = RULES.take_position(POSITION)


def read(text, standing=()):
    return reading_of(RULES, BOARD, "Alaric", text, standing)


def plain(reading):
    return [line.order.plain() for line in reading.orders] + [ASKS] * bool(reading.problems)


@pytest.mark.parametrize(("text", "orders"), MESSAGES, ids=range(len(MESSAGES)))
def test_a_message_gives_its_orders_and_no_others(text, orders):
    assert plain(read(text)) == ([*orders[:-1], ASKS] if text.startswith(BEYOND_US) else orders)


@pytest.mark.parametrize("case", cases_beside(__file__))
def test_a_message_in_any_voice_gives_its_orders_and_a_problem_only_if_it_should(case):
    assert_read_as_labelled(read(case["text"]), case, in_order=False)


@pytest.mark.parametrize("order", sorted({order for _, orders in MESSAGES for order in orders} - {ASKS}))
def test_a_plain_form_is_read_as_itself_in_the_midst_of_prose_too(order):
    lead = "Move 1 spy from Francia to Rhineland. " * order.startswith("infiltrate")
    assert plain(read(f"Hello. {lead}{order[0].upper()}{order[1:]}. Thanks!"))[bool(lead) :] == [order]


@pytest.mark.parametrize(
    ("text", "orders"),
    [
        ("Spy on Brunhild", [ASKS]),
        ("I will burn your stables, Brunhild!", [ASKS]),
        ("I refuse to attack Flanders.", []),
        ("I have an alliance with Clovis", []),
        ("Fortify Nantes", [ASKS]),
        ("Train 2 archers in Paris and send them to Lyon", ["train 2 archers in Francia", ASKS]),
        ("Economy in Paris to 8", ["build economy in Francia"] * 2),
        ("Upgrade the economy in Paris twice", ["build economy in Francia"] * 2),
        ("Yes to Irene's trade deal", ["accept the terms of Irene"]),
        ("I accept the alliance with Irene", [ASKS]),
        (
            "Propose trading rights and an alliance to Clovis",
            ["propose trading rights to Clovis", "propose alliance to Clovis"],
        ),
        ("Buy England from Clovis for 100 gold", ["request England from Clovis", "offer 100 gold to Clovis"]),
        ("I want England from Clovis", ["request England from Clovis"]),
        ("battle plan: hold; train 2 archers in Paris", ["battle plan: hold", "train 2 archers in Francia"]),
        ("battle plan: hold, train 2 archers in Paris", [ASKS]),
        (
            "Battle plan: spears in front. Bows behind. Hold. Storm Bruges.",
            ["battle plan: hold, spearmen in front, archers behind", "assault Flanders"],
        ),
    ],
)
def test_words_that_are_easily_mistaken(text, orders):
    assert plain(read(text)) == orders


@pytest.mark.parametrize(
    ("change", "orders"),
    [
        ("Make it 5 archers in Paris", ["train 5 archers in Francia", "build tavern in Francia", "assault Flanders"]),
        ("Cancel the tavern", ["train 2 archers in Francia", "assault Flanders"]),
        ("Don't assault Flanders", ["train 2 archers in Francia", "build tavern in Francia"]),
    ],
)
def test_a_later_message_amends(change, orders):
    standing = [
        line.order for line in read("train 2 archers in Francia\nbuild tavern in Francia\nassault Flanders").orders
    ]
    assert plain(read(change, standing)) == orders


def test_the_robots_use_every_kind_of_order_and_their_words_read_back():
    examples = {}
    for board, orders, _, _ in robot_game(2, 32):
        examples |= {type(order): (board, player, own) for player, own in orders.items() for order in own}
    assert examples.keys() == set(ORDER_TYPES)
    for board, player, own in examples.values():
        text = " ".join(f"{RULES.robot_words(order, Random(number))}." for number, order in enumerate(own))
        assert [line.order for line in reading_of(RULES, board, player, text).orders] == own


@pytest.mark.parametrize("text", ["Let {}'s armies pass through my land.", "Allow {} to cross my lands."])
def test_letting_another_through_is_queried(text):
    other = next(player for player in BOARD.players if player != "Alaric")

    assert "right of passage" in read(text.format(other)).problems[0].fix


def test_a_king_who_is_to_lead_a_move_is_not_left_behind_in_silence():
    assert plain(read("Send 3 archers from Paris to Lyon led by the king.")) == [
        "move 3 archers from Francia to Burgundy",
        ASKS,
    ]


@pytest.mark.parametrize("case", cases_beside(__file__, "voices.jsonl"))
def test_a_message_written_without_sight_of_the_reader_has_its_effect(case):
    assert_read_to_the_same_effect(read(without_quotes(case["text"])), case)


@pytest.mark.parametrize(
    ("text", "orders"),
    [
        ("I will not attack England. That breaks the pact.", []),
        ("Thanks for the report. 2 spearmen trained in Francia, as expected.", []),
        ("Tactics: attack Flanders with 6 spearmen from Francia", ["move 6 spearmen from Francia to Flanders"]),
        (
            "Leave 2 spearmen alone in Francia. Move the army from Francia to Flanders",
            ["hold 2 spearmen in Francia", "move the army from Francia to Flanders"],
        ),
        ("Train 2 archers in Francia. 6 spearmen there already.", ["train 2 archers in Francia"]),
        ("Train archers in Francia at 20 gold each", []),
        (
            "I have 6 spearmen, 3 archers, and I move 2 light cavalry from Francia to Flanders",
            ["move 2 light cavalry from Francia to Flanders"],
        ),
        ("Have the stables been burned?", []),
        ("Give the walls in Aquitaine a chance", []),
        ("I'd like to offer Clovis 25 gold", ["offer 25 gold to Clovis"]),
    ],
)
def test_words_that_resemble_another_order_do_not_give_it(text, orders):
    assert [given.order.plain() for given in read(text).orders] == orders


@pytest.mark.parametrize(
    ("text", "orders"),
    [
        ("Assault Flanders - wish me luck", ["assault Flanders"]),
        ("Assault Flanders without delay", ["assault Flanders"]),
        ("2 archers in Paris, assault Flanders", ["train 2 archers in Francia", "assault Flanders"]),
    ],
)
def test_an_order_is_neither_lost_nor_changed_by_the_words_beside_it(text, orders):
    reading = read(text)

    assert ([given.order.plain() for given in reading.orders], reading.problems) == (orders, ())


@pytest.mark.parametrize("text", ["If attacked, train 2 archers in Paris", "Assault Flanders - too risky"])
def test_an_order_with_a_condition_or_a_verdict_against_it_is_held_back(text):
    assert plain(read(text)) == [ASKS]
