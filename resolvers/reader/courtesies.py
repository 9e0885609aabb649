"""Drops each "if" that only asks whether an order is in time, allowed or affordable, which the rules settle anyway."""

from collections.abc import Sequence

from resolvers.reader.english import REST
from resolvers.reader.tokens import Token, wording_of
from resolvers.reader.vocabulary import Role

_TOPICS = """late time deadline afford affordable budget purse treasury coffers gold money funds cash sums maths math
    arithmetic counted calculations reckoning allowed legal permitted rules mind kind trouble bother
    same sec second moment minute chance convenient ok okay alright left"""
_COURTEOUS = frozenset(_TOPICS.split())
_ENDS = frozenset(
    {Role.STOP, Role.COMMA, Role.COLON, Role.DASH, Role.CLOSE, Role.THEN, Role.AND, Role.BUT, Role.SO, Role.PLEASE}
)
_OPENS_AN_ORDER = frozenset({Role.NUMBER, Role.UNIT})
_IDLE = frozenset({Role.FILLER, Role.THE, Role.POSSESSIVE, Role.TO, Role.AMOUNT})
_IN_THE_GAME = frozenset({Role.PLAYER, Role.HE, Role.HIS, Role.PLACE, Role.HEARSAY, Role.AS_BEFORE, Role.UP_TO_YOU})
_LAST_WORDS = ("right", "correct", "correctly", "late", "allowed", "ok", "okay")  # unlike "the gold I get"
_LONGEST = 12  # tokens


def without_courtesies(tokens: Sequence[Token]) -> list[Token]:
    kept = list(tokens)
    for at, token in enumerate(tokens):
        if token.role in (Role.IF, Role.WHEN) and (condition := _courtesy(tokens[at : at + _LONGEST])):
            kept[at : at + len(condition)] = [t if t.value == REST else t.meaning(Role.FILLER) for t in condition]
    return kept


def _courtesy(tokens: Sequence[Token]) -> Sequence[Token]:
    """The tokens of the condition that these begin with, if it is one."""
    end = next((at for at in range(len(tokens)) if _ends_before(tokens, at)), len(tokens))
    condition = list(tokens[:end])
    words = wording_of(condition)
    is_a_plan = tokens[0].role is Role.WHEN and "you" not in words  # "when I have the gold"
    if is_a_plan or (len(tokens[0].text.split()) > 2 and not tokens[0].text.casefold().endswith("long as")):
        return []
    if words & {"kind", "trouble"} and not words & {"you", "no", "not", "n't"}:  # "if the dice are kind"
        return []
    if not words & _COURTEOUS or words & {"had", "were", "unless"} or any(t.role in _IN_THE_GAME for t in condition):
        return []
    if end == len(tokens) or tokens[end].role in _ENDS:
        return condition if end < _LONGEST else []
    # With no comma, these begin the order.
    while len(condition) > 1 and condition[-1].role in (Role.A, Role.VERB, Role.WE, Role.WILL):
        condition.pop()
    last = max(at for at, token in enumerate(condition) if not at or _COURTEOUS & wording_of([token]))
    is_idle = all(token.role in _IDLE for token in condition[last + 1 :])
    return condition if last and is_idle else []


def _ends_before(tokens: Sequence[Token], at: int) -> bool:
    is_a_second_subject = at > 2 and tokens[at].role is Role.WE and tokens[at - 1].text in _LAST_WORDS
    return tokens[at].role in _ENDS | _OPENS_AN_ORDER or is_a_second_subject
