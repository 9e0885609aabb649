"""Checks a player's own arithmetic. A sum buys nothing, but a wrong one shows that the two of us disagree."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate

from msgspec import Struct

from resolvers.reader.tokens import Token
from resolvers.reader.vocabulary import Role

_SKIPPED = frozenset({Role.FILLER, Role.COLON, Role.DASH, Role.IS, Role.OF, Role.IN, Role.WITH, Role.COMMA})
_ACCOUNTS = re.compile(r"\b(?:total|budget|ledger|balance|costs|spent)\b|= ?\d", re.IGNORECASE)
_LEFT_WORDS = frozenset({"left", "left over", "remaining", "leftover"})


class Sum(Struct, frozen=True):
    role: Role  # TREASURY, TOTAL or LEFT
    figure: int


def keeps_accounts(text: str) -> bool:
    return bool(_ACCOUNTS.search(text))


def sums_in(tokens: Sequence[Token]) -> Iterator[Sum]:
    words = [token for token in tokens if token.role not in _SKIPPED]
    if any(token.role in (Role.PLAYER, Role.HE, Role.LATER, Role.EARLIER, Role.WILL) for token in words):
        return
    for at, token in enumerate(words):
        if token.role is not Role.NUMBER:
            continue
        before = words[at - 1] if at else token
        following = words[at + 1 : at + 3]
        in_gold = bool(following) and following[0].role is Role.GOLD
        after = next(iter(following[in_gold:]), None)
        if after and after.role in (Role.UNIT, Role.UNKNOWN, Role.NUMBER) and not in_gold:
            continue
        if after and (after.text.casefold() in _LEFT_WORDS or after.role is Role.LEFT):
            yield Sum(Role.LEFT, token.sense.number)
        elif marker := next((t.role for t in (before, after) if t and t.role in (Role.TOTAL, Role.TREASURY)), None):
            yield Sum(marker, token.sense.number)
        elif before.role is Role.LEFT:
            yield Sum(Role.LEFT, token.sense.number)
        elif (before.role is Role.HAS and in_gold) or (before.role is Role.GOLD and at == 1):
            yield Sum(Role.TREASURY, token.sense.number)


def wrong_sums(sums: Sequence[Sum], gold: int, costs: Sequence[int]) -> Iterator[str]:
    """A player may add up as they go, so any running total is right."""
    totals = {0, *accumulate(costs)}
    spent = sum(costs)
    for stated in dict.fromkeys(sums):
        if stated.role is Role.TOTAL and stated.figure not in totals.union(costs):
            yield f"You make the total {stated.figure} gold, but the orders that stand cost {spent}."
        elif stated.role is Role.LEFT and gold - stated.figure not in totals:
            yield f"You expect {stated.figure} gold to be left, but the orders that stand leave {gold - spent}."
        elif stated.role is Role.TREASURY and gold - stated.figure not in totals:
            yield f"You count {stated.figure} gold, but your treasury holds {gold}."
