"""Whole messages, model-written and model-labelled, each with the orders that it gives and whether it needs a query."""

from collections import Counter

import pytest

from tests.reader.corpus import MESSAGES, cases_in, reading_of

CASES = [case for file in MESSAGES for case in cases_in(file)]
MISREAD = pytest.mark.xfail(strict=True, reason="a known fault: take the flag off when it is mended")


@pytest.mark.parametrize(
    "case", [pytest.param(case, id=case["id"], marks=[MISREAD] if case.get("misread") else []) for case in CASES]
)
def test_a_message_gives_its_orders_and_no_others(case):
    reading = reading_of(case)
    forms = [read.order.plain() for read in reading.orders]
    given = Counter(form for form in forms if not form.startswith("hold "))  # units hold with or without an order

    if case.get("beyond_us"):  # a person would understand it; the reader must at least ask, and invent nothing
        assert given <= Counter(case["orders"])
        assert reading.problems
    else:
        assert given == Counter(case["orders"])
        assert bool(reading.problems) == case["asks"]
