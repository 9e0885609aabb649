"""Whole messages, model-written and model-labelled, each with the orders that it gives and whether it needs a query."""

import pytest

from mailer.incoming.quotes import without_quotes
from tests.civilizations.scenes import POSITION, Game
from tests.labelled import assert_read_as_labelled, assert_read_to_the_same_effect, cases_beside


@pytest.mark.parametrize("case", cases_beside(__file__))
def test_a_message_gives_its_orders_and_no_others(case):
    assert_read_as_labelled(Game(**POSITION).read(case.get("player", "Dido"), case["text"]), case)


def test_troops_are_not_detached_for_a_march_to_a_place_that_is_not_on_the_map():
    reading = Game(**POSITION).read("Dido", "Send 200 infantry from First Army to Zembla")

    assert not reading.orders
    assert [problem.why for problem in reading.problems] == ["“Zembla” is not on the map."]


@pytest.mark.parametrize(
    ("text", "orders"),
    [
        ("Raise a new army in Naples: 500 infantry", ["raise 500 infantry in Apulia as Second Army"]),
        (
            "Build walls in Rome, and spend the rest on infantry in Naples",
            ["build walls in Latium", "raise 2800 infantry in Apulia for Sacred Band"],
        ),
        ("Split First Army: 400 infantry as Vanguard", ["detach 400 infantry from First Army as Vanguard"]),
        ("Send the Sacred Band to Split", ["march Sacred Band to Dalmatia"]),
        ("First Army: Milan", ["march First Army to Lombardy"]),
        ("Upgrade Naples by two levels", ["grow the city in Apulia to level 4"]),
        ("Cancel my alliance with Zenobia", ["end the alliance with Zenobia"]),
        ("The walls of Rome will hold", []),
        ("Thanks to my ally Zenobia", []),
        (
            "Sacred Band to Palermo, and exterminate the wretches",
            ["march Sacred Band to Sicily", "exterminate the city in Sicily"],
        ),
        ("All roads lead to Rome.", []),
        ("The Golden Horde is coming for Rome!", []),
        ("My First Army has 800 infantry and 300 archers", []),
    ],
)
def test_words_that_could_be_taken_two_ways(text, orders):
    reading = Game(**POSITION).read("Dido", text)

    assert ([read.order.plain() for read in reading.orders], reading.problems) == (orders, ())


@pytest.mark.parametrize(
    "text",
    [
        "Attack Milan",
        "Raise 300 archers for the First Army and the Home Guard",
        "Second Army to Milan",
        "First Army to Milan via Sardinia",
        "Send the rest of the First Army to Milan",
        "Send 200 men from the First Army to Milan",
        "First Army (800 infantry, 300 archers, 200 cavalry) to Milan",
        "Send First Army with 800 infantry to Milan",
        "Raze Naples",
        "Recall the Sacred Band",
        "Cancel the Sacred Band's march",
    ],
)
def test_what_is_not_safe_to_guess_is_queried(text):
    reading = Game(**POSITION).read("Dido", text)

    assert reading.problems
    assert not reading.orders


@pytest.mark.parametrize("text", ["Don't attack Rome after all.", "Cancel the march on Rome."])
def test_calling_off_an_earlier_turns_march_is_queried(text):
    reading = Game(**POSITION).read("Attila", text)

    assert reading.orders == ()
    assert "halt Golden Horde" in reading.problems[0].fix


def test_sending_off_the_recruits_of_two_cities_is_queried_and_marches_nobody():
    text = "Raise 300 archers in Rome and 200 infantry in Naples and send them all to Milan."
    reading = Game(**POSITION).read("Dido", text)

    assert reading.problems
    assert all(read.order.plain().startswith("raise") for read in reading.orders)


def test_an_order_to_an_army_that_does_not_exist_is_queried():
    assert Game(**POSITION).read("Dido", "The Ninth Legion marches on Milan").problems


@pytest.mark.parametrize(
    "text",
    [
        "Raise 500 infantry in Rome for the Lions",
        "Raise 500 in Rome for the Lions",
        "Move 200 archers to the Lions",
    ],
)
def test_soldiers_for_an_army_that_does_not_exist_go_to_no_other(text):
    reading = Game(**POSITION).read("Dido", text)

    assert reading.orders == ()
    assert [problem.why for problem in reading.problems] == ["You have no army called “Lions”."]


def test_an_armys_list_after_a_purchase_raises_nobody():
    reading = Game(**POSITION).read("Dido", "Walls in Rome. First Army: 800 infantry, 300 archers")

    assert [read.order.plain() for read in reading.orders] == ["build walls in Latium"]


@pytest.mark.parametrize("case", cases_beside(__file__, "voices.jsonl"))
def test_a_message_written_without_sight_of_the_reader_has_its_effect(case):
    assert_read_to_the_same_effect(Game(**POSITION).read("Dido", without_quotes(case["text"])), case)


@pytest.mark.parametrize(
    ("text", "orders"),
    [
        (
            "Move 100 infantry from First Army to Home Guard and 100 more archers",
            [
                "detach 100 infantry from First Army into Home Guard",
                "detach 100 archers from First Army into Home Guard",
            ],
        ),
        ("Grow Rome, Apulia is fine.", ["grow the city in Latium to level 4"]),
        ("Merge Home Guard into First Army, which will make 1100 infantry", ["merge Home Guard into First Army"]),
        ("Merge Home Guard into First Army, which adds 300 infantry", ["merge Home Guard into First Army"]),
        ("Build walls in Rome. That should make Rome bigger.", ["build walls in Latium"]),
        (
            "Raise 300 archers for Home Guard. The main army marches to Lombardy.",
            ["raise 300 archers in Latium for Home Guard"],
        ),
        ("March Sacred Band to Sicily. The capital is weak. Give it 300 archers.", ["march Sacred Band to Sicily"]),
        (
            "Sacred Band Apulia\nraise 300 infantry\nmarch to Sicily",
            ["raise 300 infantry in Apulia for Sacred Band", "march Sacred Band to Sicily"],
        ),
        ("They put Apulia to the sword.", []),
        ("Attila wants a new army in Rome: 300 infantry and 200 archers", []),
        ("1.March First Army to Lombardy\n2.300 archers for Home Guard", ["march First Army to Lombardy"]),
    ],
)
def test_words_that_resemble_another_order_do_not_give_it(text, orders):
    assert [given.order.plain() for given in Game(**POSITION).read("Dido", text).orders] == orders


@pytest.mark.parametrize(
    ("text", "orders"),
    [
        (
            "Sacred Band attacks Palermo, 600 archers in Rome for the Home Guard",
            ["march Sacred Band to Sicily", "raise 600 archers in Latium for Home Guard"],
        ),
        ("Build walls in Naples, Rome to level 4", ["build walls in Apulia", "grow the city in Latium to level 4"]),
        ("Sacred Band to Sicily to make up for last year", ["march Sacred Band to Sicily"]),
    ],
)
def test_an_order_is_neither_lost_nor_changed_by_the_words_beside_it(text, orders):
    reading = Game(**POSITION).read("Dido", text)

    assert ([given.order.plain() for given in reading.orders], reading.problems) == (orders, ())
