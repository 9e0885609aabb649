"""Later messages, model-written and model-labelled, each with the orders that stand before it and after it."""

import random

import pytest

from tests.reader.corpus import LOOKALIKES, NEEDLESS, REPLIES, RIGHT, cases_in, outcome, reading_of, situation_of

CASES = [case for file in REPLIES for case in cases_in(file)]
MISREAD = pytest.mark.xfail(strict=True, reason="a known fault: take the flag off when it is mended")


@pytest.mark.parametrize(
    "case",
    [
        pytest.param(case, id=f"{case['rulebook']}-{case['id']}", marks=[MISREAD] if case.get("misread") else [])
        for case in CASES
    ],
)
def test_a_reply_changes_what_it_means_to_and_nothing_else(case):
    assert outcome(case) == (NEEDLESS if case.get("beyond_us") else RIGHT)


@pytest.mark.parametrize("case", cases_in(LOOKALIKES))
def test_words_that_only_look_like_a_correction_leave_every_order_standing(case):
    assert [given.order.plain() for given in reading_of(case).orders] == case["standing"] + case["added"], case["text"]


@pytest.mark.parametrize("rulebook", sorted({case["rulebook"] for case in CASES}))
def test_no_jumble_of_replies_crashes_the_reader_or_loses_an_order_unreported(rulebook):
    cases = [case for case in CASES if case["rulebook"] == rulebook]
    words, dice = [word for case in cases for word in case["text"].split(" ")], random.Random(rulebook)

    for case in dice.sample(cases, 100):
        starts = (dice.randrange(len(words)) for _ in range(3))
        reading = reading_of(case | {"text": " ".join(word for start in starts for word in words[start : start + 5])})

        accounted_for = [*reading.cancelled, *(given.order for given in reading.orders)]
        assert {order.plain() for order in accounted_for} >= {order.plain() for order in situation_of(case).standing}
