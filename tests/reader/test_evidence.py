"""Where the words alone do not settle an order, the position and the rest of the message are the evidence."""

import pytest

MARCH = "move 2 knights from Warwick to Oxford"


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("I need a castle. Put it in Gwent.", "buy 1 castle in Gwent"),
        ("I can run to four knights, which should be raised in Powys.", "buy 4 knights in Powys"),
        ("Warwick to Oxford. Two knights.", MARCH),
        ("Two of the Warwick knights try their luck in Oxford.", MARCH),
        ("Wheel out three jesters.", "hire 3 jesters"),
        ("Lot has proposed an alliance, which I accept.", "cooperate with Lot"),
    ],
)
def test_an_order_that_had_to_be_pieced_together_is_marked_as_a_guess(desk, text, order):
    reading = desk.read(text)

    assert [(read.order.plain(), bool(read.guess)) for read in reading.orders] == [(order, True)]
    assert not reading.problems


@pytest.mark.parametrize(
    "text",
    [
        "I need a castle. Put it in London.",
        "Buy 5 knights.\nPellinore, King of Gwent",
        "Buy 5 knights. Gwent is fine.",
        "Send 2 knights from Camelot to Glamorgan.",
    ],
)
def test_pieces_that_do_not_make_a_legal_order_are_queried(desk, text):
    reading = desk.read(text)

    assert not reading.orders
    assert reading.problems


@pytest.mark.parametrize(
    "musing",
    [
        "A braver king would march two knights from Warwick to Oxford.",
        "Building a castle in Gwent is a waste of money.",
        "In the last game I built a castle in Gwent.",
        "In theory, I buy 3 knights in Powys.",
    ],
)
def test_a_musing_earns_a_warning_beside_orders_and_a_query_without_them(desk, musing):
    beside, alone = desk.read(f"Hire 2 jesters. {musing}"), desk.read(musing)

    assert [read.order.plain() for read in beside.orders] == ["hire 2 jesters"]
    assert not beside.problems
    assert "taken for talk" in beside.warnings[0]
    assert [story.text for story in beside.story] == [musing]
    assert alone.problems
    assert not alone.orders


def test_a_true_count_of_the_players_units_buys_nothing(desk):
    reading = desk.read("Warwick 4 knights\nGwent 2 knights, 1 galley\n\nHire 2 jesters")

    assert [read.order.plain() for read in reading.orders] == ["hire 2 jesters"]
    assert not reading.problems


def test_one_true_count_may_be_chance_and_is_queried(desk):
    assert desk.read("Warwick: 4 knights").problems


def test_a_number_after_one_unit_is_its_price_only_in_a_message_that_adds_up(desk):
    assert desk.plain("Knight, Powys: 4\nJester: 3\nTotal: 7") == ["buy 1 knight in Powys", "hire 1 jester"]
    assert desk.read("Knight, Powys: 4").problems


def test_one_sort_of_last_turns_orders_can_be_repeated(desk):
    previous = desk.orders(f"{MARCH}\nbuy 2 knights in Gwent")

    assert desk.plain("Same purchases as last turn.", previous=previous) == ["buy 2 knights in Gwent"]
