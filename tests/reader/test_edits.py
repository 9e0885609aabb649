"""Words that are nearly an edit of a standing order, and must leave that order alone."""

import pytest

BUY, MARCH, JESTERS = "buy 3 knights in Warwick", "move 1 knight from Gwent to Glamorgan", "hire 3 jesters"
EARLIER = [BUY, MARCH, JESTERS]


@pytest.fixture(scope="module")
def standing(desk):
    return desk.orders("\n".join(EARLIER))


@pytest.mark.parametrize(
    ("text", "new"),
    [
        ("Just 2 knights in Gwent.", "buy 2 knights in Gwent"),
        ("Warwick: 2 -> Oxford", "move 2 knights from Warwick to Oxford"),
        ("Two Warwick knights should go to Oxford.", "move 2 knights from Warwick to Oxford"),
        ("Take 2 from Warwick to Oxford.", "move 2 knights from Warwick to Oxford"),
        ("Withdraw 2 knights from Warwick to Shropshire.", "move 2 knights from Warwick to Shropshire"),
        ("Make peace with Lot.", "make peace with Lot"),
        ("The 2 in Shropshire can go to Cheshire.", "move 2 knights from Shropshire to Cheshire"),
    ],
)
def test_an_order_in_the_words_of_an_edit_is_added(desk, standing, text, new):
    assert desk.plain(text, standing=standing) == [*EARLIER, new]


@pytest.mark.parametrize(
    "text",
    [
        "If Lot attacks, take the jesters off.",
        "Next turn, double the jesters.",
        "Should I halve the jesters?",
        "Lot says drop the jesters.",
        "Don't take the jesters off.",
        "I had to reset my password.",
        "Keep all that.",
        "Ignore what I said about the weather.",
        "Cancel the twelfth one.",
        "Cancel one of the purchases.",
        "Halve the jesters.",
    ],
)
def test_an_edit_that_is_not_meant_or_cannot_be_made_changes_nothing(desk, standing, text):
    assert desk.plain(text, standing=standing) == EARLIER


@pytest.mark.parametrize(
    "text",
    [
        "Take the jesters off. No wait, leave them.",
        "The jesters are cancelled. Only joking.",
        "Only TWO knights out of Warwick, the others stay.",
    ],
)
def test_an_edit_that_is_not_understood_is_queried_and_changes_nothing(desk, text):
    standing = desk.orders(f"{JESTERS}\nmove 4 knights from Warwick to Oxford")

    reading = desk.read(text, standing=standing)

    assert [read.order for read in reading.orders] == list(standing)
    assert reading.problems


@pytest.mark.parametrize("text", ["The rest of the Warwick knights stay.", "Warwick: the rest hold."])
def test_holding_the_rest_does_not_call_off_an_earlier_move(desk, text):
    move = "move 2 knights from Warwick to Oxford"

    assert desk.plain(text, standing=desk.orders(move)) == [move]


@pytest.mark.parametrize(
    "text",
    [
        "Just keep 2 knights in Shropshire.",
        "Keep only 1 knight in Shropshire.",
        "Password: reset please",
        "Take Lot out.",
        "Buy 3 knights in Warwick.",
    ],
)
def test_the_words_of_an_edit_in_another_sense_withdraw_nothing(desk, standing, text):
    assert [order for order in desk.plain(text, standing=standing) if not order.startswith("hold")] == EARLIER


def test_a_list_of_things_to_cancel_buys_none_of_them(desk, standing):
    assert desk.plain("Cancel the jesters and the 3 knights in Warwick.", standing=standing) == [MARCH]


def test_a_position_is_that_in_the_receipt_which_is_answered(desk, standing):
    orders = desk.plain("Cancel the first one.", standing=standing, numbered=standing[::-1])

    assert orders == [BUY, MARCH]


def test_a_changed_order_keeps_its_place_and_an_illegal_change_leaves_it(desk, standing):
    changed = desk.read("Change Glamorgan to Powys.", standing=standing)
    refused = desk.read("Change Glamorgan to Kent.", standing=standing)

    assert [read.change for read in changed.orders] == ["kept", "changed", "kept"]
    assert [read.order.plain() for read in refused.orders] == EARLIER
    assert MARCH in refused.problems[0].otherwise


def test_orders_take_the_place_of_an_earlier_pass(desk):
    assert desk.plain(JESTERS, standing=desk.orders("pass")) == [JESTERS]
