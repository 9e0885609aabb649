"""A route that is said once, and the journeys that it holds for."""

import pytest

from tests.reader.corpus import reading_of

FIRST, SECOND = "move 1 knight from Warwick to Glamorgan", "move 2 knights from Warwick to Powys"
BOTH = "1 knight from Warwick to Glamorgan and 2 knights from Warwick to Powys"


@pytest.mark.parametrize(
    "text",
    [
        f"Via Gwent, send {BOTH}.",
        f"Going by way of Gwent: {BOTH}.",
        f"{BOTH}, both through Gwent.",
        f"{BOTH}, each by way of Gwent.",
        "Via Gwent:\nWarwick to Glamorgan, 1 knight\nWarwick to Powys, 2 knights",
    ],
)
def test_it_holds_for_all_if_it_comes_first_or_says_so(desk, text):
    assert desk.plain(text) == [f"{FIRST} via Gwent", f"{SECOND} via Gwent"]


@pytest.mark.parametrize("text", [f"{BOTH} via Gwent.", f"{BOTH}, via Gwent."])
def test_otherwise_it_holds_for_its_own(desk, text):
    assert desk.plain(text) == [FIRST, f"{SECOND} via Gwent"]


@pytest.mark.parametrize(
    "text",
    [
        "Via Gwent, 1 knight from Warwick to Glamorgan, and 3 knights from Shropshire to Cheshire.",
        "Via Gwent:\n1 knight from Warwick to Glamorgan\n\n3 knights from Shropshire to Cheshire",
        "Via Gwent: 1 knight from Warwick to Glamorgan\n3 knights from Shropshire to Cheshire",
    ],
)
def test_nor_do_the_rules_lend_it_to_a_journey_of_another_party(text):
    orders = [read.order.plain() for read in reading_of({"text": text}, reviewed=False).orders]

    assert orders == [f"{FIRST} via Gwent", "move 3 knights from Shropshire to Cheshire"]
