"""Later messages, model-written and model-labelled, each with the orders that stand before it and after it."""

import pytest

from benchmarks.reading import REPLIES, cases_in, outcome_of_reply

CASES = [case for file in REPLIES for case in cases_in(file)]
MISREAD = pytest.mark.xfail(strict=True, reason="a known fault: take the flag off when it is mended")


@pytest.mark.parametrize(
    "case", [pytest.param(case, id=case["id"], marks=[MISREAD] if case.get("misread") else []) for case in CASES]
)
def test_a_reply_changes_what_it_means_to_and_nothing_else(case):
    assert outcome_of_reply(case) == ("asked needlessly" if case.get("beyond_us") else "right")
