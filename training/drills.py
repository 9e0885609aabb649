"""The texts that the reader's tests try: most of the awkward cases that are known."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from random import Random
from unittest.mock import patch

import pytest
from msgspec import Struct
from msgspec.structs import replace

from resolvers.reader import Reading, Situation, read_orders
from resolvers.registry import set_up
from tests.reader.corpus import FOLDER, rules_of

_KEPT_OR_RANDOM = ("test_messages.py", "test_properties.py", "test_replies.py", "test_opinion.py", "test_changes.py")
_MOST_FROM_A_TEST, _LONGEST = 6, 1_000  # texts, and characters in one


class Drill(Struct, frozen=True):
    text: str
    situation: Situation  # with no second opinion
    reading: Reading  # for which its test vouches


class _Recorder:
    def __init__(self, is_wanted: Callable[[Situation], bool]) -> None:
        self.by_test: dict[str, list[Drill]] = defaultdict(list)
        self._is_wanted, self._test = is_wanted, ""

    def pytest_runtest_setup(self, item: pytest.Item) -> None:
        self._test = item.nodeid

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        """A test that needs the second opinion fails here, and so vouches for nothing."""
        if not report.passed:
            self.by_test.pop(report.nodeid, None)

    def read_orders(self, text: str, situation: Situation) -> Reading:
        reading, name = read_orders(text, situation), situation.rules.name
        is_usual = situation.rules is set_up(name) and not situation.previous
        if is_usual and self._is_wanted(situation) and len(text) < _LONGEST:
            unreviewed = replace(situation, rules=rules_of(name, reviewed=False))
            self.by_test[self._test].append(Drill(text, unreviewed, reading))
        return reading


def drills(is_wanted: Callable[[Situation], bool]) -> Iterator[Drill]:
    recorder, random = _Recorder(is_wanted), Random(0)
    ignored = [f"--ignore={FOLDER / name}" for name in _KEPT_OR_RANDOM]
    without_review = patch("resolvers.reader.read.LONGEST_REVIEWED", -1)
    with without_review, patch("resolvers.reader.read_orders", recorder.read_orders):
        ending = pytest.main([str(FOLDER), *ignored, "--quiet", "--quiet", "--tb=no"], plugins=[recorder])
    if ending not in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED):
        raise SystemExit("The reader's tests could not be run. Mend that first.")
    for tried in recorder.by_test.values():
        yield from random.sample(tried, min(len(tried), _MOST_FROM_A_TEST))
