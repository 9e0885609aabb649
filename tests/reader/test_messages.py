"""Whole messages, model-written and model-labelled, each with the orders that it gives and whether it needs a query."""

import json
from collections import Counter
from pathlib import Path

import pytest

from mailer.incoming.quotes import without_quotes

FILES = [Path(__file__).with_name("orders.jsonl"), *sorted(Path(__file__).with_name("voices").glob("*.jsonl"))]
CASES = [json.loads(line) for file in FILES for line in file.read_text("utf-8").splitlines()]
MISREAD = pytest.mark.xfail(strict=True, reason="a known fault: take the flag off when it is mended")


@pytest.mark.parametrize(
    "case", [pytest.param(case, id=case["id"], marks=[MISREAD] if case.get("misread") else []) for case in CASES]
)
def test_a_message_gives_its_orders_and_no_others(desk, case):
    reading = desk.read(without_quotes(case["text"]), case["player"])
    forms = [read.order.plain() for read in reading.orders]
    given = Counter(form for form in forms if not form.startswith("hold "))  # units hold with or without an order

    if case.get("beyond_us"):  # a person would understand it; the reader must at least ask, and invent nothing
        assert given <= Counter(case["orders"])
        assert reading.problems
    else:
        assert given == Counter(case["orders"])
        assert bool(reading.problems) == case["asks"]
