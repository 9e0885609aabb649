"""Tells a line break that the player typed from one that a mail program made, where no full stop shows it."""

import re
from collections.abc import Sequence

from resolvers.reader.neighbours import EDGE
from resolvers.reader.senses import PREPOSITIONS
from resolvers.reader.tokens import Token, since_last
from resolvers.reader.vocabulary import Role, Tense

GOVERNING = frozenset(
    {Role.IF, Role.WHEN, Role.BECAUSE, Role.NOT, Role.HEARSAY, Role.SAYS, Role.LATER, Role.EARLIER, Role.MAYBE}
)
_MAY_HAVE_A_CAPITAL = frozenset(
    {Role.PLACE, Role.PLAYER, Role.ARMY, Role.RULER, Role.UNIT, Role.QUALITY, Role.GOLD, Role.MEANS, Role.UNKNOWN}
)
# For each role that may open an order, those that may come next.
_OPENINGS = {
    Role.NUMBER: {Role.UNIT, Role.PLACE, Role.GOLD, Role.NEW},
    Role.WE: {Role.VERB, Role.WILL},
    Role.PLACE: {Role.UNIT, Role.NUMBER, Role.VERB},
    Role.UNIT: {Role.PLACE, Role.FROM, Role.TO, Role.IN},
}
_SUBJECTS = {
    Role.ARMY: {Role.VERB, Role.TO, Role.WILL, Role.IS, Role.FILLER, Role.THEN},
    Role.PLACE: {Role.TO, Role.POSSESSIVE},
    Role.UNIT: {Role.FOR},
    Role.WE: {Role.IS, Role.FILLER},
}
_LEADING_ON = PREPOSITIONS | {Role.IF, Role.WHEN, Role.BECAUSE, Role.SAYS, Role.HEARSAY, Role.A, Role.THE, Role.WE}
_LEADING_ON |= {Role.AND, Role.OR, Role.BUT, Role.SO, Role.COMMA, Role.DASH, Role.WILL, Role.IS, Role.HAS, Role.CAN}
_LEADING_ON |= {Role.NUMBER, Role.AMOUNT, Role.POSSESSIVE, Role.NOW, Role.EARLIER, Role.LATER}
_NEARBY = 40  # tokens


def has_a_sentences_capital(token: Token) -> bool:
    """Whether only the start of a sentence would give that word its capital."""
    return token.text[:2].istitle() and not re.match(r"I\b", token.text) and token.role not in _MAY_HAVE_A_CAPITAL


def are_two_orders(last: Sequence[Token], line: Sequence[Token]) -> bool:
    """Whether one line ends as an order does, with nothing in it to govern the next, which begins as one does."""
    if any(token.role in GOVERNING or token.text.casefold() in ("should", "were") for token in last):
        return False
    return _opens_an_order(line) and _ends_an_order(last, before=line[0])


def are_two_sentences(last: Sequence[Token], line: Sequence[Token]) -> bool:
    """For a player who ends no line with a stop: whether one line could end a sentence, and the next begin one."""
    end, first, second = (EDGE, *last)[-1], *(*line, EDGE, EDGE)[:2]
    if first.role is Role.PLACE and {Role.UNIT, Role.NUMBER}.intersection(token.role for token in last[-2:]):
        return False  # "…2 guards" over "Kent to Essex"
    is_open = end.role in _LEADING_ON or (end.role is Role.VERB and end.sense.tense is Tense.BARE)
    sentence = last_sentence(last)
    if first.role is Role.NUMBER:  # It may be the object of a verb, even of one that we lack.
        is_open |= end.role not in (Role.PLACE, Role.UNIT, Role.GOLD) or any(t.role in GOVERNING for t in sentence)
    if is_open or is_a_condition(sentence) or _awaits_its_verb(last) or first.text.islower():
        return False
    if first.role is Role.THE or has_a_sentences_capital(first):
        return first.text.istitle()
    return second.role in _SUBJECTS.get(first.role, ()) or _opens_an_order(line)


def last_sentence(tokens: Sequence[Token]) -> list[Token]:
    return since_last(Role.STOP, tokens[-_NEARBY:])


def is_a_condition(tokens: Sequence[Token]) -> bool:
    """Whether they may end in an "if" that still waits for its "then"."""
    clause = since_last(Role.COMMA, tokens)
    is_inverted = bool(clause) and clause[0].text.casefold() in ("should", "were", "had")
    return is_inverted or any(token.role in (Role.IF, Role.WHEN) for token in clause)


def _awaits_its_verb(tokens: Sequence[Token]) -> bool:
    """As "…and two of the Kent", "…unless Lot" and "…. In Kent" do."""
    opening, lead, name = (token.role for token in (EDGE, EDGE, EDGE, *tokens)[-3:])
    is_led = lead in (Role.THE, Role.IF, Role.AND) or (opening is Role.STOP and lead in PREPOSITIONS)
    return is_led and name in (Role.PLACE, Role.PLAYER)


def _ends_an_order(tokens: Sequence[Token], before: Token) -> bool:
    """Not so "two of the Kent", whose noun is on the next line, or a wording that goes on in small letters."""
    lead, last = (EDGE, EDGE, *tokens)[-2:]
    if last.role is Role.TEXT:
        return not before.text[0].islower()
    return last.role is Role.PLACE and lead.role in (Role.TO, Role.VIA)


def _opens_an_order(tokens: Sequence[Token]) -> bool:
    first, second, *_ = (*tokens, EDGE, EDGE)
    if first.role is Role.VERB:
        is_a_command = first.sense.tense is Tense.BARE and second.role in (Role.NUMBER, Role.A)
        return is_a_command or (first.sense.tense is Tense.NOUN and second.role in (Role.ON, Role.WITH))
    return second.role in _OPENINGS.get(first.role, ())
