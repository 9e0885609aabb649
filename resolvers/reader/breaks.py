"""Tells a line break that the player typed from one that a mail program made, where no full stop shows it."""

from collections.abc import Sequence

from resolvers.reader.neighbours import EDGE
from resolvers.reader.tokens import Token
from resolvers.reader.vocabulary import Role, Tense

_GOVERNING = frozenset(
    {Role.IF, Role.WHEN, Role.NOT, Role.HEARSAY, Role.SAYS, Role.LATER, Role.EARLIER, Role.OTHER_TURN, Role.MAYBE}
)
# For each role that may open an order, those that may come next.
_OPENINGS = {
    Role.NUMBER: {Role.UNIT, Role.PLACE, Role.GOLD, Role.NEW},
    Role.WE: {Role.VERB, Role.WILL},
    Role.PLACE: {Role.UNIT, Role.NUMBER, Role.VERB},
    Role.UNIT: {Role.PLACE, Role.FROM, Role.TO, Role.IN},
}


def are_two_orders(last: Sequence[Token], line: Sequence[Token]) -> bool:
    """Whether one line ends as an order does, with nothing in it to govern the next, which begins as one does."""
    return _ends_an_order(last) and not any(token.role in _GOVERNING for token in last) and _opens_an_order(line)


def _ends_an_order(tokens: Sequence[Token]) -> bool:
    """Not so "two of the Kent", whose noun is on the next line."""
    before, last = (EDGE, EDGE, *tokens)[-2:]
    return last.role in (Role.TEXT, Role.MEANS) or (last.role is Role.PLACE and before.role in (Role.TO, Role.VIA))


def _opens_an_order(tokens: Sequence[Token]) -> bool:
    first, second, *_ = (*tokens, EDGE, EDGE)
    if first.role is Role.VERB:
        is_a_command = first.sense.tense is Tense.BARE and second.role in (Role.NUMBER, Role.A)
        return is_a_command or (first.sense.tense is Tense.NOUN and second.role in (Role.ON, Role.WITH))
    return second.role in _OPENINGS.get(first.role, ())
