"""The check on each rulebook's `messages.jsonl`. A case has a text, the orders that it gives, and whether it `asks`."""

import json
from collections import Counter
from pathlib import Path

import pytest

_MISREAD = pytest.mark.xfail(strict=True, reason="a known fault: take the flag off when it is mended")


def cases_beside(test_file):
    lines = Path(test_file).with_name("messages.jsonl").read_text("utf-8").splitlines()
    return [
        pytest.param(case, id=case.get("id", case["text"][:40]), marks=[_MISREAD] if case.get("misread") else [])
        for case in map(json.loads, lines)
    ]


def assert_read_as_labelled(reading, case, *, in_order=True):
    given = [read.order.plain() for read in reading.orders]
    if case.get("beyond_us"):  # a person would understand it; the reader must at least ask, and invent nothing
        assert Counter(given) <= Counter(case["orders"])
        assert reading.problems
    else:
        assert given == case["orders"] if in_order else Counter(given) == Counter(case["orders"])
        assert bool(reading.problems) == case["asks"], reading.problems
