"""Later messages, model-written and model-labelled, each with the orders that stand before it and after it."""

import random
from pathlib import Path

import pytest

from benchmarks.reading import REPLIES, cases_in, outcome_of_reply
from mailer.incoming.quotes import without_quotes
from tests.labelled import assert_read_to_the_same_effect, cases_beside

RULEBOOKS = ("conquest", "tabletop", "civilizations", "empires")
CASES = [case for file in REPLIES for case in cases_in(file)]
OF_OTHER_RULEBOOKS = [
    pytest.param(rulebook, *case.values, id=f"{rulebook}-{case.id}", marks=case.marks)
    for rulebook in RULEBOOKS
    for case in cases_beside(Path(__file__).parents[1] / rulebook / "scenes.py", "replies.jsonl")
]
LOOKALIKES = Path(__file__).with_name("lookalikes.jsonl")
MISREAD = pytest.mark.xfail(strict=True, reason="a known fault: take the flag off when it is mended")


@pytest.mark.parametrize(
    "case", [pytest.param(case, id=case["id"], marks=[MISREAD] if case.get("misread") else []) for case in CASES]
)
def test_a_reply_changes_what_it_means_to_and_nothing_else(case):
    assert outcome_of_reply(case) == ("asked needlessly" if case.get("beyond_us") else "right")


@pytest.mark.parametrize(("rulebook", "case"), OF_OTHER_RULEBOOKS)
def test_so_does_a_reply_under_any_other_rulebook(read, case):
    standing = [given.order for given in read("\n".join(case["standing"])).orders]

    assert_read_to_the_same_effect(read(without_quotes(case["text"]), standing=standing), case)


@pytest.mark.parametrize(("rulebook", "case"), [(case["rulebook"], case) for case in cases_in(LOOKALIKES)])
def test_words_that_only_look_like_a_correction_leave_every_order_standing(read, case):
    standing = [given.order for given in read("\n".join(case["standing"])).orders]

    reading = read(without_quotes(case["text"]), standing=standing)

    assert [given.order.plain() for given in reading.orders] == case["standing"] + case["added"], case["text"]


@pytest.mark.parametrize("rulebook", RULEBOOKS)
def test_no_jumble_of_replies_crashes_the_reader_or_loses_an_order_unreported(read, rulebook):
    cases = [case.values[1] for case in OF_OTHER_RULEBOOKS if case.values[0] == rulebook]
    words, dice = [word for case in cases for word in case["text"].split(" ")], random.Random(rulebook)

    for case in dice.sample(cases, 100):
        standing = [given.order for given in read("\n".join(case["standing"])).orders]
        starts = (dice.randrange(len(words)) for _ in range(3))
        reading = read(" ".join(word for start in starts for word in words[start : start + 5]), standing=standing)

        assert set(standing) <= {*reading.cancelled, *(given.order for given in reading.orders)}
