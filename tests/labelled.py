"""The checks on a rulebook's labelled messages. A case has a text, the orders that it gives, and whether it `asks`."""

import json
import re
from collections import Counter
from pathlib import Path

import pytest

_MISREAD = pytest.mark.xfail(strict=True, reason="a known fault: take the flag off when it is mended")


def cases_beside(test_file, name="messages.jsonl"):
    lines = Path(test_file).with_name(name).read_text("utf-8").splitlines()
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


def assert_read_to_the_same_effect(reading, case):
    """For voices, whose writers had not seen the reader, and so spell some orders in another way."""
    given, meant = effects([read.order.plain() for read in reading.orders]), effects(case["orders"])
    if case.get("beyond_us"):
        assert given <= meant
        assert reading.problems
    else:
        assert (given, bool(reading.problems)) == (meant, case["asks"]), reading.problems


def effects(forms):
    """Without what happens anyway: an army that stands still holds, and one that takes a place occupies it."""
    reached = {form.rpartition(" to ")[2].removeprefix("the castle in ") for form in forms if form.startswith("march ")}
    idle = rf"(halt|hold) \D+|occupy the \w+ in ({'|'.join(reached)})"
    return Counter(_to_whichever_army(form) for form in forms if not re.fullmatch(idle, form))


def _to_whichever_army(form):
    """The second order for a new army may form it again, or add to it."""
    form = re.sub(r"^(recruit .*) in .* as ", r"\1 for ", form)
    return re.sub(r"^((?:raise|detach) .*) (?:as|into) ", r"\1 for ", form)
