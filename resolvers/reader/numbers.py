"""Joins the tokens that make up one number, or that show a number to be no count."""

import re
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from resolvers.reader.english import SOME
from resolvers.reader.lexicon import Sense
from resolvers.reader.markers import PREFERRING
from resolvers.reader.neighbours import EDGE
from resolvers.reader.tokens import Token
from resolvers.reader.vocabulary import Role, spelled_out

_TURN_WORDS = frozenset({"turn", "year", "round", "t"})
_LIST_WORDS = frozenset(spelled_out("step, phase, stage, task, para, part, serial, section, line, priority, obj"))
_POSTPONING = frozenset(spelled_out("not (before|until|till) turn"))
_MULTIPLIER = re.compile(r"[0-9]{1,3}(?:\.[0-9]{1,2})?")
_PLACE_TAKEN_BACK = [[Role.PLACE, sign, Role.NOT, Role.PLACE] for sign in (Role.SORRY, Role.ACTUALLY)]
_RETRACTIONS = frozenset({"no", "sorry", "no wait", "no sorry", "i mean"})

_NAMES = (Role.PLACE, Role.PLAYER, Role.ARMY)
_LEADING = (Role.TO, Role.IN, Role.ON, Role.WITH, Role.FOR)


class Today(NamedTuple):
    turn: int
    year: int = 0  # if the rulebook dates its turns


def with_numbers_joined(tokens: Sequence[Token], today: Today) -> list[Token]:
    return _with_references_joined(_with_hundreds_joined(_with_pairs_joined(tokens, today)))


def _with_pairs_joined(tokens: Sequence[Token], today: Today) -> Iterator[Token]:
    """Makes one token of "twenty-one", "two hundred", "2 or 3" and "turn 7"."""
    held: list[Token] = []
    for token in tokens:
        link = held[-1] if len(held) == 2 else None
        if held and token.role is Role.NUMBER and (sense := _joined(held[0], link, token, today)):
            held = [replace(held[0], end=token.end, sense=sense, others=(), guessed=False)]
        elif len(held) == 1 and (token.role in (Role.DASH, Role.OR) or _is_arithmetic(held[0], token)):
            held.append(token)
        else:
            yield from held
            held = [token]
    yield from held


def _is_arithmetic(number: Token, sign: Token) -> bool:
    return number.text.isdecimal() and len(number.text) == 1 and sign.text in "+/" and number.end == sign.start


def _with_hundreds_joined(tokens: Iterable[Token]) -> list[Token]:
    """Makes one token of "two thousand five hundred" and of "three hundred and fifty"."""
    joined: list[Token] = []
    for token in tokens:
        at = -2 if len(joined) > 1 and joined[-1].text.casefold() == "and" else -1
        first = joined[at] if joined else EDGE
        in_words = all(part.role is Role.NUMBER and part.text[0].isalpha() for part in (first, token))
        left, right = first.sense.number, token.sense.number
        if in_words and left and any(left % unit == 0 and 0 < right < unit for unit in (100, 1000)):
            joined[at:] = [replace(first, end=token.end, sense=Sense(Role.NUMBER, number=left + right))]
        else:
            joined.append(token)
    return joined


def _with_references_joined(tokens: list[Token]) -> list[Token]:
    """Makes one token of "change order 3 to", which keeps the number, and of "2 fewer", which is no count."""
    joined: list[Token] = []
    for token, following in pairwise([*tokens, EDGE]):
        counted = bool(joined) and joined[-1].role is Role.NUMBER
        first = -3 if len(joined) > 2 and joined[-2].text.casefold() in ("order", "number", "#") else -2
        verb = joined[first] if counted and len(joined) > 1 else EDGE
        if verb.text.casefold() in ("change", "replace", "amend") and token.role in (Role.TO, Role.WITH, Role.COLON):
            joined[first:] = [replace(verb, end=token.end, sense=Sense(Role.INSTEAD, number=joined[-1].sense.number))]
        elif length := _retracted(joined, token):
            joined[-length:] = [replace(token, start=joined[-length].start)]
        elif token.role is Role.NUMBER and following.role is Role.UNIT and _prefers_a_number(joined[-3:]):
            joined.pop()
        elif counted and token.text.casefold() in ("fewer", "less"):
            joined[-1] = replace(token.meaning(Role.AMOUNT, SOME), start=joined[-1].start)
        else:
            joined.append(token)
    return joined


def _prefers_a_number(tokens: Sequence[Token]) -> bool:
    """As "buy 3 rather than" does. In "pay Lot 6 instead of 2 guards", the first number counts something else."""
    lead, number, link = (EDGE, EDGE, EDGE, *tokens)[-3:]
    is_counting = lead.role not in (Role.PLAYER, Role.UNIT, Role.COLON, Role.HE)
    return is_counting and number.role is Role.NUMBER and link.text.casefold() in PREFERRING


def _retracted(tokens: Sequence[Token], token: Token) -> int:
    """How many tokens this one takes the place of: "four no three", "guards, sorry, boats", "from Kent sorry from"."""
    words = [at for at in range(1, min(len(tokens), 7) + 1) if tokens[-at].role not in (Role.COMMA, Role.DASH)]
    recent = [tokens[-at] for at in reversed(words[:4])]
    if token.role is Role.PLACE and [t.role for t in recent] in _PLACE_TAKEN_BACK:
        return words[3] if recent[0].value == recent[3].value else 0  # "Kent sorry not Kent Essex"
    if length := _set_against(recent, token):
        return words[length - 1]
    if len(words) < 2 or tokens[-words[0]].text.casefold() not in _RETRACTIONS:
        return 0
    old = tokens[-words[1]]
    if old.role is token.role is Role.NUMBER:
        return words[1]
    if old.role is token.role is Role.UNIT and tokens[-words[0]].text.casefold() != "no":
        return words[1]
    repeats = len(words) > 2 and token.role is tokens[-words[2]].role and token.role in (Role.FROM, Role.IN, Role.TO)
    return words[2] if repeats and old.role is Role.PLACE else 0


def _set_against(recent: Sequence[Token], token: Token) -> int:
    """How many words lead up to it in "not 5 but 3" and "not to Kent but to"."""
    roles = [word.role for word in recent]
    is_led = token.role is Role.NUMBER or (token.role in _NAMES and roles[:1] and roles[0] in _LEADING)
    if is_led and roles[-3:] == [Role.NOT, token.role, Role.BUT]:
        return 3
    if token.role in _LEADING and any(roles == [Role.NOT, token.role, name, Role.BUT] for name in _NAMES):
        return 4 if recent[0].text.casefold() == "not" else 0
    return 3 if token.role in (Role.TO, Role.IN) and roles == [Role.PLACE, Role.NOT, token.role, Role.PLACE] else 0


def _joined(first: Token, link: Token | None, second: Token, today: Today) -> Sense | None:
    left, right = first.sense.number, second.sense.number
    if not link and (sense := _date_or_label(first, second, today)):
        return sense
    if second.text.isalpha() and right in (100, 1000) and not link and _MULTIPLIER.fullmatch(first.text):
        return Sense(Role.NUMBER, number=int(Fraction(first.text) * right))  # "1.5 thousand"
    if first.role is not Role.NUMBER:
        return None
    if first.text.isalpha() and second.text.isalpha() and not (link and link.role is Role.OR):
        if right >= 100 > left:
            return Sense(Role.NUMBER, number=left * right)
        if 20 <= left < 100 and left % 10 == 0 and right < 10:
            return Sense(Role.NUMBER, number=left + right)
    is_a_range = link is not None and (link.role is Role.OR or first.end + 1 == second.start)  # or a sum, or a fraction
    return Sense(Role.AMOUNT, SOME) if is_a_range else None


def _date_or_label(word: Token, number: Token, today: Today) -> Sense | None:
    """What "turn 7", "in 906" and "step 2" come to."""
    lead, count = word.text.casefold(), number.sense.number
    is_a_year = bool(today.year) and abs(count - today.year) < 20
    if lead in _TURN_WORDS and number.text != "dozen":
        if is_a_year and count not in (today.year, today.year - 1):  # a player may be a year behind
            return Sense(Role.OTHER_TURN)
        return Sense(Role.NOW if count == today.turn or count > today.turn + 99 else Role.OTHER_TURN)  # or a date
    if lead in _POSTPONING:
        return Sense(Role.LATER if count > today.turn else Role.NOW)
    if lead in ("in", "by") and is_a_year:
        return Sense(Role.NOW if count == today.year else Role.OTHER_TURN)
    return Sense(Role.FILLER) if lead in _LIST_WORDS else None
