"""How well and how fast the order reader reads: `python benchmarks/reading.py`."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from time import process_time
from typing import Any

from resolvers.reader import MAX_TYPED_LENGTH, read_orders
from tests.reader.corpus import HELD_OUT, MESSAGES, REPLIES, cases_in, outcome, situation_of

USUAL = """Evening! Sorry this is late, it has been a long week. I'd like two knights in Gwent and a jester.
Could one of the Warwick knights go over to Oxford? Lot says he is building a castle in Norfolk.

"""
STANDING = ["buy 2 knights in Gwent", "hire 1 jester", "move 1 knight from Warwick to Oxford"]
USUAL_REPLY = """Sorry to be a pain. The new knights should be in Powys, and two should go to Oxford.
The jester is fine.

"""


def milliseconds(case: dict[str, Any], *, readings: int = 3) -> float:
    """The least processor time of several readings, which other work on the machine disturbs least."""
    situation, times = situation_of(case), []
    for _ in range(readings):
        start = process_time()
        read_orders(case["text"], situation)
        times.append(1000 * (process_time() - start))
    return min(times)


def tally(files: Sequence[Path], *, reviewed: bool = True) -> str:
    outcomes = Counter(outcome(case, reviewed=reviewed) for file in files for case in cases_in(file))
    return f"of {outcomes.total():,}: " + ", ".join(f"{count:,} {name}" for name, count in outcomes.most_common())


def report_speed() -> None:
    first = milliseconds({"text": USUAL}, readings=1)
    print(f"first message, with the dictionary to build: {first:.0f} ms")
    times = [milliseconds(case) for case in cases_in(MESSAGES[0])]
    print(f"{MESSAGES[0].name}: median {median(times):.1f} ms, slowest {max(times):.1f} ms")
    for copies in (1, 10, 90):
        text = USUAL * copies
        print(f"a usual message x {copies} ({len(text):,} characters): {milliseconds({'text': text}):.1f} ms")
    for copies in (1, 10):
        print(f"a usual reply x {copies}: {milliseconds({'text': USUAL_REPLY * copies, 'standing': STANDING}):.1f} ms")
    print(f"past the limit on length: {milliseconds({'text': 'x' * (MAX_TYPED_LENGTH + 1)}):.1f} ms")


def report_accuracy() -> None:
    for file in HELD_OUT:
        print(f"held_out/{file.name}, {tally([file])}")
        print(f"  with no second opinion, {tally([file], reviewed=False)}")
    print(f"kept messages, {tally(MESSAGES)}")
    print(f"kept replies, {tally(REPLIES)}")


if __name__ == "__main__":
    report_speed()
    report_accuracy()
