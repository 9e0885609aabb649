"""How a pair is timed, and how its figure is judged."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from statistics import median
from typing import Any, Generic, TypeVar

from msgspec import Struct, field

PATIENCE_SECONDS = 120
POLL_SECONDS = 0.05

ResultT = TypeVar("ResultT")


class WrongResult(Exception):
    """What was timed did not do its work, so its time means nothing."""


def check(holds: object, claim: str) -> None:
    if not holds:
        raise WrongResult(f"It is not so that {claim}.")


def wait_until(holds: Callable[[], bool], claim: str) -> None:
    give_up_at = time.monotonic() + PATIENCE_SECONDS
    while not holds():
        check(time.monotonic() < give_up_at, claim)
        time.sleep(POLL_SECONDS)


class Figure(Struct, frozen=True):
    work: str
    value: float
    workings: str  # the measurements that it comes from
    unit: str = "×"
    at_least: float | None = None
    at_most: float | None = None

    @property
    def target(self) -> str:
        if self.at_least is not None:
            return f"at least {self.at_least:g}{self.unit}"
        return "" if self.at_most is None else f"at most {self.at_most:g}{self.unit}"

    @property
    def missed(self) -> bool:
        too_low = self.at_least is not None and self.value < self.at_least
        return too_low or (self.at_most is not None and self.value > self.at_most)


class Stopwatch(Struct, Generic[ResultT]):
    laps: list[float] = field(default_factory=list)

    def time(self, work: Callable[..., ResultT], *arguments: Any) -> ResultT:
        started = time.perf_counter()
        result = work(*arguments)
        self.laps.append(time.perf_counter() - started)
        return result

    @property
    def seconds(self) -> float:
        """The median, which a passing disturbance of the machine does not move."""
        return median(self.laps)

    def __str__(self) -> str:
        return duration(self.seconds)


def interleave(cases: Iterable[Any], *sides: Callable[[Any], object]) -> None:
    """Run each side on each case, taking turns to go first."""
    for number, case in enumerate(cases):
        for side in _rotated(sides, number):
            side(case)


def duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"


def _rotated(sides: Sequence[ResultT], steps: int) -> Iterator[ResultT]:
    return (sides[(steps + index) % len(sides)] for index in range(len(sides)))
