"""First messages made into replies, by giving each some orders from another. Real replies are few."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random

from tests.reader.corpus import RIGHT, outcome

_TRIED, _MOST_STANDING = 8_000, 2


def spliced(cases: Sequence[dict], random: Random) -> Iterator[dict]:
    """The other's orders should stand, and be joined by its own. If the rules do not agree, they may be at odds."""
    by_writer = defaultdict(list)
    for case in cases:
        by_writer[_writer(case)].append(case["orders"])
    for case in random.sample(cases, _TRIED):
        lent = random.choice(by_writer[_writer(case)])
        standing = [order for order in lent if order != "pass" and order not in case["orders"]][:_MOST_STANDING]
        reply = case | {"standing": standing, "orders": [*standing, *case["orders"]]}
        if standing and outcome(reply, reviewed=False) == RIGHT:
            yield reply


def _writer(case: dict) -> tuple[str | None, ...]:
    return case["rulebook"], case.get("position"), case.get("player")
