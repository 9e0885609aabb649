"""Which orders some words point at: "3 to 5", "the last one", "the Kent move", "the bit about Lot"."""

import re
from collections.abc import Sequence

from msgspec import Struct

from resolvers.orders import Order
from resolvers.reader.clauses import Clause
from resolvers.reader.english import ALL, BOTH, ORDINALS
from resolvers.reader.limits import MOST_ORDERS
from resolvers.reader.senses import PREPOSITIONS
from resolvers.reader.sheet import Sheet
from resolvers.reader.tokens import Token
from resolvers.reader.vocabulary import BUY, LOOSE_ACTS, Role, Tense, spelled_out

_ITEM = r"(?:orders?|numbers?|items?|lines?|nos?(?: \.)?|#) (?:# )?"
_NUMBERS = re.compile(rf"(?:{_ITEM})?(\d{{1,3}})(?: (?:-|–|to|through|thru) (?:{_ITEM})?(\d{{1,3}}))?")
_BY_POSITION = re.compile(
    r"(?:the|my) (\w+)(?: (?:one|order|item|line))?(?: (?:on|in) (?:the|my|your) (?:list|receipt))?"
)
_IDLE_ROLES = PREPOSITIONS | {Role.THE, Role.POSSESSIVE, Role.WE}
_IDLE_WORDS = frozenset(
    spelled_out("bit, about, part, line, thing, one, ones, number, am, 'm, was, earlier, own, out, which, declaration")
)
_NAMES = frozenset({Role.PLACE, Role.PLAYER, Role.ARMY})


class Reference(Struct, frozen=True):
    orders: Sequence[Order]
    means_all: bool  # if there are several, it is not a choice among them
    name: str = ""  # the place or player that is all that it consists of


def by_number(words: str, sheet: Sheet) -> Reference | None:
    """The numbers are those of the receipt that is answered."""
    if not sheet.standing:
        return None
    if (position := _BY_POSITION.fullmatch(words)) and not (sheet.entries and "receipt" not in words):
        number = sheet.last_number if position[1] in ("last", "final", "bottom") else ORDINALS.get(position[1])
        return Reference([sheet.numbered(number)], means_all=True) if number else None
    spans = [_NUMBERS.fullmatch(part) for part in re.split(r" (?:, and|and|&|,) ", words)]
    numbers = [n for span in spans if span for n in range(int(span[1]), min(int(span[2] or span[1]), MOST_ORDERS) + 1)]
    return Reference([sheet.numbered(n) for n in numbers], means_all=True) if numbers and all(spans) else None


def by_description(tokens: Sequence[Token], sheet: Sheet, *, bought: bool) -> Reference | None:
    """Every word must be true of the orders, or idle. Those of this message come before those that stand.

    `bought`: they may be purchases.
    """
    pairs = zip([None, *tokens], tokens, strict=False)
    telling = [(before, token) for before, token in pairs if not _is_idle(token) or (token.sense.number and not before)]
    if not any(token.role is not Role.NUMBER for _, token in telling):
        return None
    for pool in (sheet.orders(), sheet.earlier()):
        candidates = (order for order in pool if bought or BUY not in sheet.gist(order).acts)
        if orders := [order for order in candidates if all(_fits(*word, sheet.gist(order)) for word in telling)]:
            is_a_name = len(tokens) == 1 and tokens[0].role in _NAMES
            return Reference(orders, _means_all(tokens, orders, sheet), tokens[0].value if is_a_name else "")
    return None


def _is_idle(token: Token) -> bool:
    is_loose = token.role is Role.VERB and token.value in LOOSE_ACTS
    return is_loose or token.role in _IDLE_ROLES or token.value in (ALL, BOTH) or token.text.casefold() in _IDLE_WORDS


def _fits(before: Token | None, token: Token, gist: Clause) -> bool:
    match token.role:
        case Role.PLACE if before and before.role in (Role.FROM, Role.TO) and gist.destination:
            end = gist.destination if before.role is Role.TO else gist.source
            return end is not None and end.value == token.value
        case Role.PLACE | Role.PLAYER | Role.ARMY:
            return token.value in gist.names
        case Role.UNIT:
            return token.value == gist.goods.kind
        case Role.VERB:
            return token.value in gist.acts | gist.implied
        case Role.NUMBER:
            return token.sense.number in (gist.goods.count, gist.gold)
        case Role.GOLD:
            return gist.gold is not None
    return token.role is Role.NEW and BUY in gist.acts


def _means_all(tokens: Sequence[Token], orders: Sequence[Order], sheet: Sheet) -> bool:
    """ "The guards" may be all that are bought or all that are moved, but hardly both."""
    are_acts = any(token.sense.tense is Tense.NOUN and token.text.casefold().endswith("s") for token in tokens)
    is_plural = are_acts or any(token.sense.plural or token.value in (ALL, BOTH) for token in tokens)
    return is_plural and (are_acts or len({sheet.gist(order).acts for order in orders}) == 1)
