"""One part of a standing order set against another, in any words: "those should be archers, not cavalry"."""

import re
from collections.abc import Sequence

from msgspec import Struct

from resolvers.orders import Order
from resolvers.reader.breaks import GOVERNING
from resolvers.reader.markers import PREFERRING
from resolvers.reader.neighbours import EDGE
from resolvers.reader.parser import Parser
from resolvers.reader.senses import PREPOSITIONS
from resolvers.reader.tokens import Token, since_last, wording_of
from resolvers.reader.vocabulary import GIVE, Role, Tense

_PARTS = frozenset({Role.NUMBER, Role.UNIT, Role.PLACE, Role.PLAYER, Role.ARMY})
_IDLE = PREPOSITIONS | {Role.THE, Role.STOP, Role.COMMA, Role.PLEASE, Role.FILLER, Role.SORRY}
_OF_TALK = GOVERNING | {Role.OR, Role.AND, Role.OTHER_TURN, Role.MUSING, Role.HAS, Role.HE, Role.ME}
_OF_OTHER_UNITS = frozenset({Role.MORE, Role.TOO, Role.AMOUNT, Role.A, Role.EACH, Role.TOTAL})
_DIRECTIONS = frozenset({Role.FROM, Role.TO, Role.VIA})


class _Contrast(Struct):
    before: Sequence[Token]
    new: Token
    after: Sequence[Token]  # up to the "not"
    old: Token

    @property
    def others(self) -> list[Token]:
        return [*self.before, *self.after]


def substitution_in(tokens: Sequence[Token], standing: Sequence[Order], parser: Parser) -> tuple[Order, Order] | None:
    """The one order that has the rejected part and all else that is named, and that order with the new part."""
    if not (contrast := _contrast_in(tokens)) or _is_talk(contrast):
        return None
    fitting = [(order, part) for order in standing if (part := _part_meant(parser.tokens(order.plain()), contrast))]
    if len(fitting) != 1:
        return None
    (order, part), new = fitting[0], contrast.new
    line = order.plain()
    changed = parser.plain(f"{line[: part.start]}{new.value or new.sense.number}{line[part.end :]}")
    return (order, changed) if changed else None


def _contrast_in(tokens: Sequence[Token]) -> _Contrast | None:
    """The rejected part must end the sentence."""
    link = next((at for at, token in enumerate(tokens) if token.text.casefold() in ("not", *PREFERRING)), 0)
    rejected = [token for token in tokens[link + 1 :] if token.role not in _IDLE]
    if len(rejected) != 1 or rejected[0].role not in _PARTS or wording_of(tokens) & {"just", "only", "other", "last"}:
        return None
    at = next((at for at in reversed(range(link)) if tokens[at].role is rejected[0].role), None)
    if at is None or tokens[at].guessed or tokens[at].sense.choices:
        return None
    return _Contrast(tokens[:at], tokens[at], tokens[at + 1 : link], rejected[0])


def _is_talk(contrast: _Contrast) -> bool:
    """Any remark may set one thing against another. Only an apology before a number may have words that we lack."""
    words, roles = contrast.others, {word.role for word in contrast.others}
    if roles & (_OF_TALK | _OF_OTHER_UNITS) or any(word.narrates or word.sense.tense is Tense.PAST for word in words):
        return True
    lead = since_last(Role.COMMA, contrast.before)
    is_stated = any(re.search(r"(?:\b(?:is|was|am)|'(?:m|re|s))\b", word.text) for word in lead)
    is_of_people = bool(wording_of(lead) & {"i", "we", "you"}) and Role.VERB not in roles
    subject = lead[0] if lead else contrast.new
    if is_stated or is_of_people or subject.role is Role.PLAYER or "you" in wording_of([subject]):  # "Lot should pay 6"
        return True
    if contrast.new.role is Role.NUMBER:
        strange = (*lead, *contrast.after) if wording_of(words) & {"sorry", "oops", "typo"} else words
        return _has_unknown(strange) or any(word.role is Role.IN for word in lead)
    return _has_unknown(words) or (contrast.new.role is Role.PLAYER and Role.VERB not in roles)


def _has_unknown(words: Sequence[Token]) -> bool:
    return any(word.role is Role.UNKNOWN for word in words)


def _part_meant(order: Sequence[Token], contrast: _Contrast) -> Token | None:
    """The rejected part of a plain form, if all the other words are true of it."""
    named = [word for word in contrast.others if word.role in _PARTS | {Role.VERB, Role.GOLD}]
    if contrast.new.role is not Role.PLAYER or any(part.role is Role.GOLD for part in order):
        named = [word for word in named if word.value != GIVE]
    rejected = [at for at, part in enumerate(order) if _are_alike(part, contrast.old)]
    if len(rejected) != 1 or any(_are_alike(part, contrast.new) for part in order):
        return None
    if not all(any(_are_alike(word, part) for part in order) for word in named):
        return None
    directions = {(EDGE, *contrast.before)[-1].role, order[rejected[0] - 1].role} & _DIRECTIONS
    is_alike = len(directions) < 2 and (contrast.new.role is not Role.UNIT or _keeps_its_count(order, contrast))
    return order[rejected[0]] if is_alike else None


def _keeps_its_count(order: Sequence[Token], contrast: _Contrast) -> bool:
    """Not so "guards instead of the fort". Units that have a place of their own make an order of their own."""
    count = next((part.sense.number for part in order if part.role is Role.NUMBER), 1)
    is_placed = any(word.role is Role.PLACE for word in contrast.others)
    return not is_placed and (count > 1 or not contrast.new.sense.plural)


def _are_alike(one: Token, other: Token) -> bool:
    return (one.role, one.value, one.sense.number) == (other.role, other.value, other.sense.number)
