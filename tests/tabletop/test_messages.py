"""Orders in players' own words. The messages are model-written and model-labelled, and set in `position.json`."""

import pytest

from mailer.incoming.quotes import without_quotes
from resolvers.tabletop.orders import Ally, March, Recruit
from tests.labelled import assert_read_as_labelled, assert_read_to_the_same_effect, cases_beside
from tests.tabletop.scenes import army, board_with, read


@pytest.mark.parametrize("case", cases_beside(__file__))
def test_a_message_gives_its_orders_and_a_problem_only_if_it_should(case):
    assert_read_as_labelled(read(case["text"], case["player"]), case)


STANDING = [Recruit(5, "Spearman", "Iron Host"), March("Iron Host", "Bellmarket", "attack"), Ally("Cat")]


@pytest.mark.parametrize(
    ("text", "gone", "new"),
    [
        ("make that 8 spearmen", [0], ["recruit 8 Spearmen for Iron Host"]),
        ("2 more spearmen for iron host", [], ["recruit 2 Spearmen for Iron Host"]),
        ("don't attack Bellmarket", [1], []),
        ("Iron Host holds instead", [1], ["hold Iron Host"]),
        ("cancel the alliance with Cat", [2], []),
        ("Iron Host takes 2 spearmen from Home Guard", [], ["transfer 2 Spearmen from Home Guard to Iron Host"]),
    ],
)
def test_a_later_message_changes_only_what_it_mentions(text, gone, new):
    reading = read(text, standing=STANDING)

    assert list(reading.cancelled) == [STANDING[at] for at in gone]
    assert [given.order.plain() for given in reading.orders if given.change != "kept"] == new


@pytest.mark.parametrize(
    "text", ["Leave 4 spearmen behind", "Send 4 lancers from Iron Host to Eelby", "Mount the marshal"]
)
def test_what_cannot_be_placed_is_asked_about(text):
    reading = read(text)

    assert (reading.orders, len(reading.problems)) == ((), 1)


@pytest.mark.parametrize(
    ("text", "orders"),
    [
        ("I prefer Fate to Will", ["prefer Fate"]),
        ("I'd like Will rather than Might from now on", ["prefer Will"]),
        (
            "Recruit 3 spearmen each for Iron Host and Home Guard",
            ["recruit 3 Spearmen for Iron Host", "recruit 3 Spearmen for Home Guard"],
        ),
    ],
)
def test_no_part_of_an_order_is_lost(text, orders):
    assert [given.order.plain() for given in read(text).orders] == orders


@pytest.mark.parametrize(
    ("text", "fix"),
    [
        ("Recruit 6 spearmen for Iron Host and Home Guard", "one order for each"),
        ("Recruit 6 spearmen for Iron Host as well as Home Guard", "one order for each"),
        ("Iron Host to Lark Heath avoiding Eelby", "via"),
        ("If Bob attacks Eelby, Iron Host goes there", ""),
        ("Cancel the alliance with Dev", "“end alliance with Dev”"),
        ("I no longer want to be allied with Dev", "“end alliance with Dev”"),
    ],
)
def test_what_would_be_lost_or_misread_is_queried(text, fix):
    reading = read(text)

    assert reading.orders == ()
    assert fix in reading.problems[0].fix


@pytest.mark.parametrize(
    ("stance", "text"),
    [
        ("siege", "Host lifts the siege of Vantry"),
        ("siege", "Lift the siege."),
        ("siege", "Call off the siege."),
        ("raid", "Stop raiding Vantry"),
        ("raid", "Stop the raid."),
    ],
)
def test_t15_t24_calling_off_an_earlier_turns_raid_or_siege_is_queried(stance, text):
    reading = read(text, board=board_with(Ann=[army("Host", "Vantry", "Marshal", stance=stance)]))

    assert reading.orders == ()
    assert "Move the army" in reading.problems[0].fix


@pytest.mark.parametrize("case", cases_beside(__file__, "voices.jsonl"))
def test_a_message_written_without_sight_of_the_reader_has_its_effect(case):
    assert_read_to_the_same_effect(read(without_quotes(case["text"])), case)


@pytest.mark.parametrize(
    ("text", "orders"),
    [
        ("Move Iron Host to Amber Downs to guard against Bob", ["move Iron Host to Amber Downs"]),
        ("I have an alliance with Dev. Bob offered one to Cat.", []),
        (
            "Transfer 2 Spearmen from Iron Host to Home Guard and 2 Lancers for Home Guard",
            ["transfer 2 Spearmen from Iron Host to Home Guard", "transfer 2 Lancers from Iron Host to Home Guard"],
        ),
        ("Merge Home Guard into Iron Host, so it gains 6 Spearmen.", ["merge Home Guard into Iron Host"]),
        ("Grey Riders Lark Heath\n- raid Vantry", ["raid Vantry with Grey Riders"]),
        ("Recruit 4 Spearmen for Home Guard and 20g for Iron Host", ["recruit 4 Spearmen for Home Guard"]),
        ("Move Iron Host to Eelby. Last turn I moved the wrong army.", ["move Iron Host to Eelby"]),
        ("Move Iron Host to Eelby. The capital is bare, give it 4 Spearmen.", ["move Iron Host to Eelby"]),
        ("I want the Marshal to lead Home Guard", []),
        ("Recruit 4 Spearmen for Home Guard, shift to 6.", ["recruit 4 Spearmen for Home Guard"]),
        ("I wasted 2 might on the event, up to 6", []),
        ("I like the Might I get", []),
        ("Move all armies except Home Guard to Eelby", ["move Grey Riders to Eelby", "move Iron Host to Eelby"]),
    ],
)
def test_words_that_resemble_another_order_do_not_give_it(text, orders):
    assert [given.order.plain() for given in read(text).orders] == orders


@pytest.mark.parametrize(
    ("text", "orders"),
    [
        (
            "Iron Host attacks Bellmarket and Grey Riders to Eelby",
            ["attack Bellmarket with Iron Host", "move Grey Riders to Eelby"],
        ),
        (
            "Iron Host to Eelby, Grey Riders - besiege Vantry",
            ["move Iron Host to Eelby", "besiege Vantry with Grey Riders"],
        ),
        ("Merge Home Guard into Iron Host as I did last time", ["merge Home Guard into Iron Host"]),
        ("Merge Home Guard into Iron Host whatever anyone says", ["merge Home Guard into Iron Host"]),
        ("Shields for the Home Guard", ["upgrade 6 Spearmen in Home Guard with shield"]),
        ("Iron Host attacks Bellmarket without telling Bob", ["attack Bellmarket with Iron Host"]),
        (
            "Attack Bellmarket with the Iron Host and 2 might on the event, to 6",
            ["attack Bellmarket with Iron Host", "shift event to 6"],
        ),
    ],
)
def test_an_order_is_neither_lost_nor_changed_by_the_words_beside_it(text, orders):
    reading = read(text)

    assert ([given.order.plain() for given in reading.orders], reading.problems) == (orders, ())
