"""Words that qualify an order hold it back, and the same words elsewhere do not. `voices/y3.jsonl` has many more."""

import pytest

MARCH = "move 2 knights from Warwick to Oxford"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Buy a knight in every realm except Powys and Gwent.", "in every realm except Powys and Gwent"),
        ("Cooperate with everyone but Lot.", "everyone but Lot"),
        ("Build a castle near Gwent.", "near Gwent"),
        ("Buy fewer than 3 knights in Gwent.", "fewer than 3 knights"),
        ("Warwick knights to Oxford, leaving a garrison.", "leaving a garrison"),
        ("Withhold 3 gold from Lot.", "Withhold 3 gold"),
    ],
)
def test_the_query_quotes_the_words_and_the_other_orders_count(desk, text, words):
    reading = desk.read(f"{text} Hire 2 jesters.")

    assert [given.order.plain() for given in reading.orders] == ["hire 2 jesters"]
    assert f"“{words}”" in reading.problems[-1].why


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("All is quiet apart from Gwent, so buy 3 knights in Gwent.", "buy 3 knights in Gwent"),
        ("I like everyone but Lot, so declare war on Lot.", "declare war on Lot"),
        ("Cooperate only with Marsil.", "cooperate with Marsil"),
        ("Send over 2 knights from Warwick to Oxford.", MARCH),
        ("Send 2 knights from Warwick next door to Oxford.", MARCH),
        ("Buy 3 knights in Gwent to prevent a raid.", "buy 3 knights in Gwent"),
        ("Buy 3 knights in Gwent to a total of 5.", "buy 3 knights in Gwent"),
        ("A third of my gold goes on 3 knights in Gwent.", "buy 3 knights in Gwent"),
        ("Build a castle in Gwent as a last resort.", "buy 1 castle in Gwent"),
        ("Warwick knights to Oxford, keep some gold.", "move 4 knights from Warwick to Oxford"),
    ],
)
def test_the_same_words_about_something_else_hold_nothing_back(desk, text, order):
    reading = desk.read(text)

    assert [given.order.plain() for given in reading.orders] == [order]
    assert not reading.problems


@pytest.mark.parametrize(("part", "count"), [("a third", 2), ("two thirds", 4), ("two-thirds", 4), ("half", 3)])
def test_a_fraction_of_some_units_is_worked_out(desk, part, count):
    moved = desk.plain(f"Send {part} of the York knights to Elmet.", "Bagdemagus")

    assert moved == [f"move {count} knights from York to Elmet"]


def test_a_fraction_that_is_no_whole_number_is_queried(desk):
    reading = desk.read("Send three quarters of the York knights to Elmet.", "Bagdemagus")

    assert not reading.orders
    assert "how many of the 6 knights" in reading.problems[0].why


def test_instead_does_not_strike_the_order_that_an_and_joins_it_to(desk):
    text = "Declare war on Lot and cooperate with Marsil instead."

    assert desk.plain(text) == ["declare war on Lot", "cooperate with Marsil"]
