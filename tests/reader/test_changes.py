"""The second opinion on replies. Each test of what it does also shows that the rules alone would do otherwise."""

import pytest
from msgspec.structs import replace

from resolvers.reader import read_orders
from resolvers.reader.changes.fates import fates_of
from resolvers.reader.changes.slots import slotted
from resolvers.reader.limits import MOST_REVIEWED
from resolvers.reader.parser import Parser
from tests.reader.corpus import reading_of, situation_of

BUY, MARCH, JESTERS, TRIBUTE = STANDING = [
    "buy 3 knights in Warwick",
    "move 2 knights from Shropshire to Cheshire",
    "hire 4 jesters",
    "pay 2 gold to Lot",
]


def readings(text, standing=STANDING, rulebook="arthurian"):
    """By the rules alone, and then with a second opinion."""
    case = {"text": text, "standing": standing, "rulebook": rulebook}
    return reading_of(case, reviewed=False), reading_of(case)


def forms(reading):
    return [read.order.plain() for read in reading.orders]


def test_a_cancellation_that_it_does_not_believe_in_is_undone():
    alone, both = readings("Never mind my question about jesters, I found the answer in the rules.")

    assert JESTERS not in forms(alone)
    assert forms(both) == STANDING
    assert both.problems[0].why == f"It is not clear that this cancels “{JESTERS}”."


def test_a_further_order_that_it_does_not_believe_in_is_left_out():
    standing = ["receive 3 gold from Lot", BUY]
    alone, both = readings("It's Marsil who's sending the 3 gold, not Lot. I mix those two up.", standing)

    assert "pay 3 gold to Marsil" in forms(alone)
    assert forms(both) == standing
    assert "“pay 3 gold to Marsil”, so that is left out" in both.problems[0].why


def test_a_cancellation_that_was_passed_over_is_asked_about_and_not_made():
    alone, both = readings("Pretend I never mentioned the jesters.")

    assert not alone.problems
    assert forms(both) == STANDING
    assert [problem.why for problem in both.problems] == [f"This may be meant to cancel “{JESTERS}”."]


def test_a_change_that_was_passed_over_is_offered_in_words_that_make_it():
    alone, both = readings("Lot's price has gone up to 5.")

    assert not alone.problems
    assert forms(both) == STANDING
    assert both.problems[0].fix == "If you mean “pay 5 gold to Lot”, send just those words."
    assert forms(readings("pay 5 gold to Lot")[1]) == [BUY, MARCH, JESTERS, "pay 5 gold to Lot"]


@pytest.mark.parametrize(
    ("rulebook", "standing", "text", "after"),
    [
        ("arthurian", [JESTERS, BUY], "Jesters: I've decided 2 is plenty.", ["hire 2 jesters", BUY]),
        (
            "civilizations",
            ["camp Sacred Band in Dalmatia", "build walls in Apulia"],
            "Pitch the camp in Sicily instead.",
            ["camp Sacred Band in Sicily", "build walls in Apulia"],
        ),
    ],
)
def test_a_query_is_answered_with_a_marked_guess_if_one_change_is_sure(rulebook, standing, text, after):
    alone, both = readings(text, standing, rulebook)

    assert alone.problems
    assert (forms(both), both.problems) == (after, ())
    assert both.orders[0].guess == f"read as a change to “{standing[0]}”"


@pytest.mark.parametrize("hedge", ["If Lot agrees, {}", "Maybe {}", "Next turn {}"])
def test_but_not_if_it_is_hedged(hedge):
    assert forms(readings(hedge.format("jesters: I've decided 2 is plenty."))[1]) == STANDING


@pytest.mark.parametrize(
    ("standing", "text", "after"),
    [
        (
            STANDING,
            "Start over: pay Marsil 2 and buy a knight in Powys",
            ["pay 2 gold to Marsil", "buy 1 knight in Powys"],
        ),
        (STANDING, "Ignore my previous orders. Hire a jester", ["hire 1 jester"]),
        (STANDING, "cancel 2-4", [BUY]),
        (STANDING, "The Shropshire knights stay home", [BUY, "hold 3 knights in Shropshire", JESTERS, TRIBUTE]),
        (["hold 3 knights in Shropshire"], "Move two knights from Shropshire to Cheshire.", [MARCH]),
        (["pass"], "Thanks!", ["pass"]),
        (["hire 2 jesters", "hire 2 jesters"], "cancel 2", ["hire 2 jesters"]),
    ],
)
def test_it_leaves_alone_what_is_said_outright_or_is_outside_its_experience(standing, text, after):
    _, both = readings(text, standing)

    assert (forms(both), both.problems) == (after, ())


def test_it_has_no_say_where_very_many_orders_stand():
    standing = ["hire 4 jesters", *["buy 1 knight in Gwent"] * MOST_REVIEWED]
    situation = situation_of({})
    orders = [Parser(situation).plain(line) for line in standing]

    reading = read_orders("Pretend I never mentioned the jesters.", replace(situation, standing=orders))

    assert not reading.problems


@pytest.mark.parametrize(
    ("after", "ends", "added"),
    [
        ([BUY, JESTERS], [BUY, JESTERS], []),
        ([JESTERS], [None, JESTERS], []),
        (["buy 3 knights in Gwent", JESTERS], ["buy 3 knights in Gwent", JESTERS], []),
        ([BUY, JESTERS, "hire 1 jester"], [BUY, "hire 5 jesters"], []),
        ([JESTERS, TRIBUTE], [None, JESTERS], [TRIBUTE]),
        ([BUY, JESTERS, "hold 2 knights in Gwent"], [BUY, JESTERS], []),
    ],
)
def test_orders_before_and_after_are_paired_by_their_likeness(after, ends, added):
    parser = Parser(situation_of({}))

    fates, new = fates_of(slotted(map(parser.plain, [BUY, JESTERS]), parser), [*map(parser.plain, after)], parser)

    assert [fate.after and fate.after.order.plain() for fate in fates] == ends
    assert [each.order.plain() for each in new] == added
