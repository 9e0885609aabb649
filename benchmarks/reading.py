"""How well and how fast the order reader reads: `python benchmarks/reading.py`."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from copy import copy
from functools import cache
from pathlib import Path
from statistics import median
from time import process_time
from typing import Any

from msgspec.structs import replace

from mailer.incoming.quotes import without_quotes
from resolvers.board import AnyBoard
from resolvers.orders import Order
from resolvers.reader import MAX_TYPED_LENGTH, Reading, Situation, read_orders
from resolvers.registry import set_up
from resolvers.rulebook import AnyRulebook

TESTS = Path(__file__).parents[1] / "tests"
MESSAGES = [TESTS / "reader" / "orders.jsonl", *sorted((TESTS / "reader" / "voices").glob("*.jsonl"))]
REPLIES = sorted((TESTS / "reader" / "replies").glob("*.jsonl"))
HELD_OUT = sorted((TESTS / "reader" / "held_out").glob("*.jsonl"))
RULES = set_up("arthurian")
UNREVIEWED = copy(RULES)  # the same, with no second opinion
UNREVIEWED.phrasing = replace(RULES.phrasing, weights=None)
USUAL = """Evening! Sorry this is late, it has been a long week. I'd like two knights in Gwent and a jester.
Could one of the Warwick knights go over to Oxford? Lot says he is building a castle in Norfolk.

"""
USUAL_REPLY = """Sorry to be a pain. The new knights should be in Powys, and two should go to Oxford.
The jester is fine.

"""


@cache
def view_of(position: str | None) -> AnyBoard:
    file = TESTS / "reader" / "positions" / f"{position}.json" if position else TESTS / "position.json"
    return RULES.read_position(json.loads(file.read_text("utf-8")))


def situation_of(case: dict[str, Any], rules: AnyRulebook = RULES) -> Situation:
    return Situation(rules=rules, view=view_of(case.get("position")), player=case["player"])


def read(text: str, player: str = "Pellinore", standing: Sequence[Order] = ()) -> Reading:
    return read_orders(text, Situation(rules=RULES, view=view_of(None), player=player, standing=standing))


def milliseconds(text: str, player: str = "Pellinore", standing: Sequence[Order] = ()) -> float:
    """The least processor time of three readings, which other work on the machine disturbs least."""
    times = []
    for _ in range(3):
        start = process_time()
        read(text, player, standing)
        times.append(1000 * (process_time() - start))
    return min(times)


def outcome(case: dict[str, Any], rules: AnyRulebook = RULES) -> str:
    reading = read_orders(without_quotes(case["text"]), situation_of(case, rules))
    forms = [order.order.plain() for order in reading.orders]
    given, meant = Counter(form for form in forms if not form.startswith("hold ")), Counter(case["orders"])
    if given - meant:
        return "invented"
    if meant - given or bool(reading.problems) != case["asks"]:
        return "asked needlessly" if reading.problems else "dropped in silence"
    return "right"


def totals(forms: Iterable[str]) -> set[tuple[str, int]]:
    """Orders for more of the same are added up, since a label may give them either way. Holds are left out."""
    counts: Counter[str] = Counter()
    for form in (form for form in forms if not form.startswith("hold ")):
        counted = re.fullmatch(r"(\w+) (\d+) (\w+?)s?\b(.*)", form)
        counts[counted.expand(r"\1 \3\4") if counted else form] += int(counted[2]) if counted else 1
    return set(counts.items())


def outcome_of_reply(case: dict[str, Any]) -> str:
    """Of a message that amends the orders in `standing`. Its label has all that should stand after it."""
    standing = [each.order for each in read("\n".join(case["standing"]), case["player"]).orders]
    reading = read(without_quotes(case["text"]), case["player"], standing)
    given, meant = totals(each.order.plain() for each in reading.orders), totals(case["orders"])
    if given - meant - totals(case["standing"]):
        return "invented"
    if given != meant or bool(reading.problems) != case["asks"]:
        return "asked needlessly" if reading.problems else "dropped in silence"
    return "right"


def cases_in(file: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in file.read_text("utf-8").splitlines()]


def tally(outcomes: Counter[str]) -> str:
    return ", ".join(f"{count:,} {name}" for name, count in outcomes.most_common())


def main() -> None:
    start = process_time()
    read(USUAL)
    print(f"first message, with the dictionary to build: {1000 * (process_time() - start):.0f} ms")
    times = [milliseconds(case["text"], case["player"]) for case in cases_in(MESSAGES[0])]
    print(f"{MESSAGES[0].name}: median {median(times):.1f} ms, slowest {max(times):.1f} ms")
    for file in HELD_OUT:
        print(f"held_out/{file.name}: {tally(Counter(map(outcome, cases_in(file))))}")
        print(f"  with no second opinion: {tally(Counter(outcome(case, UNREVIEWED) for case in cases_in(file)))}")
    kept = Counter(outcome(case) for file in MESSAGES for case in cases_in(file))
    print(f"all {kept.total():,} kept messages: {tally(kept)}")
    for file in REPLIES:
        print(f"replies/{file.name}: {tally(Counter(map(outcome_of_reply, cases_in(file))))}")
    for copies in (1, 10, 90):
        print(f"a usual message x {copies} ({copies * len(USUAL):,} characters): {milliseconds(USUAL * copies):.1f} ms")
    standing = [each.order for each in read(USUAL).orders]
    for copies in (1, 10):
        print(f"a usual reply x {copies}: {milliseconds(USUAL_REPLY * copies, standing=standing):.1f} ms")
    print(f"past the limit on length: {milliseconds('x' * (MAX_TYPED_LENGTH + 1)):.1f} ms")


if __name__ == "__main__":
    main()
