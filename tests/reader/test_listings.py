"""Lists whose layout says something that no single line does."""

import pytest

ORDERS = ["buy 3 knights in Gwent", "buy 1 castle in Warwick", "move 1 galley from Severn Sea to Irish Sea"]


@pytest.mark.parametrize(
    "text",
    [
        "1 Buy 3 knights in Gwent\n2 Castle in Warwick\n3 Galley from Severn Sea to Irish Sea",
        "1. 3 knights gwent 2. castle warwick 3. galley severn sea to irish sea",
        "0600 3 knights raised in Gwent\n0700 castle built in Warwick\n0900 galley sails Severn Sea to Irish Sea",
        "-12 three knights Gwent\n-7 castle Warwick\n-0 galley Severn Sea to Irish Sea",
        "Buy 3 knights\nin Gwent\nBuy a castle\nin Warwick\nMove the galley\nfrom Severn Sea\nto Irish Sea",
        "[ ] 3 knights in Gwent\n[ ] castle in Warwick\n[ ] galley Severn Sea to Irish Sea",
        "1. 3 knights in Gwent\n2. 4 jesters\n3. Castle in Warwick\n4. Galley Severn Sea to Irish Sea\n\nCancel 2.",
    ],
)
def test_the_marks_of_a_list_count_no_units(desk, text):
    reading = desk.read(text)

    assert [read.order.plain() for read in reading.orders] == ORDERS
    assert not reading.problems


def test_counts_that_happen_to_rise_are_still_counts(desk):
    text = "1 knight in Gwent\n2 knights in Powys\n3 jesters"

    assert desk.plain(text) == ["buy 1 knight in Gwent", "buy 2 knights in Powys", "hire 3 jesters"]


@pytest.mark.parametrize(("chosen", "left"), [("[x]", "[ ]"), ("☑", "☐"), ("", "//")])
def test_a_line_that_is_unticked_or_commented_out_earns_only_a_warning(desk, chosen, left):
    reading = desk.read(f"{chosen} 3 knights in Gwent\n{left} 4 jesters")

    assert [read.order.plain() for read in reading.orders] == ["buy 3 knights in Gwent"]
    assert not reading.problems
    assert "4 jesters" in reading.warnings[0]


def test_a_number_that_two_lists_share_cancels_nothing_unseen(desk):
    reading = desk.read("1. 3 knights in Gwent\n2. 4 jesters\n\n1. Castle in Warwick\n2. Castle in Powys\n\nCancel 2.")

    assert not reading.orders
    assert len(reading.problems) > 1
