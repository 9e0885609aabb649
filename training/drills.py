"""The texts that the reader's tests try: most of the awkward cases that are known."""

from collections import defaultdict
from collections.abc import Iterator
from random import Random
from unittest.mock import patch

import pytest
from msgspec.structs import replace

from benchmarks.reading import RULES, TESTS, UNREVIEWED
from resolvers.reader import Reading, Situation, read_orders
from training.examples import Example, example_of

_KEPT_OR_RANDOM = ("test_messages.py", "test_properties.py", "test_replies.py", "test_opinion.py")
_MOST_FROM_A_TEST, _LONGEST = 6, 1_000  # texts, and characters in one


class _Recorder:
    def __init__(self) -> None:
        self.by_test: dict[str, list[tuple[str, Situation, Reading]]] = defaultdict(list)
        self._test = ""

    def pytest_runtest_setup(self, item: pytest.Item) -> None:
        self._test = item.nodeid

    def read_orders(self, text: str, situation: Situation) -> Reading:
        reading = read_orders(text, situation)
        is_usual = situation.rules is RULES and not (situation.standing or situation.previous)
        if is_usual and len(text) < _LONGEST:
            self.by_test[self._test].append((text, replace(situation, rules=UNREVIEWED), reading))
        return reading


def drills() -> Iterator[Example]:
    """Each is labelled with its first reading, for which its test vouches."""
    recorder, folder, random = _Recorder(), TESTS / "reader", Random(0)
    ignored = [f"--ignore={folder / name}" for name in _KEPT_OR_RANDOM]
    without_review = patch("resolvers.reader.read.LONGEST_REVIEWED", -1)
    with without_review, patch("resolvers.reader.read_orders", recorder.read_orders):
        if pytest.main([str(folder), *ignored, "--quiet", "--quiet"], plugins=[recorder]):
            raise SystemExit("The reader's tests fail even without a second opinion. Mend that first.")
    for tried in recorder.by_test.values():
        for text, situation, reading in random.sample(tried, min(len(tried), _MOST_FROM_A_TEST)):
            yield example_of(
                text, situation, [each.order.plain() for each in reading.orders], asks=bool(reading.problems)
            )
