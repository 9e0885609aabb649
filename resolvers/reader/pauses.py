"""Tells an ellipsis or an emoji that ends a sentence from one that is only a pause or an ornament."""

import re
from collections.abc import Sequence
from itertools import groupby, takewhile

from resolvers.reader.breaks import GOVERNING, has_a_sentences_capital
from resolvers.reader.lexicon import Lexicon
from resolvers.reader.senses import PREPOSITIONS
from resolvers.reader.tokens import EMOJI, Token, words_in
from resolvers.reader.vocabulary import Role

_PAUSE = re.compile(rf"\.\.|{EMOJI.pattern}")
_FEELING = re.compile(  # faces, hearts and gestures, which stand for no word
    "[\U0001f600-\U0001f64f\U0001f910-\U0001f92f\U0001f970-\U0001f97a\U0001fae0-\U0001faef👍👌👋👀💪💀☺☹❤]"
)
_JOINTS = frozenset({Role.AND, Role.OR, Role.BUT, Role.THEN, Role.COMMA, Role.COLON, Role.DASH, Role.OPEN})
_DANGLING = PREPOSITIONS | _JOINTS | {Role.THE, Role.A, Role.WE}
_MAY_DANGLE = frozenset({Role.NUMBER, Role.VERB, Role.WILL, Role.IS, Role.POSSESSIVE, Role.NEW, Role.MORE})
_CONTINUING = PREPOSITIONS | _JOINTS | GOVERNING | {Role.INSTEAD, Role.EACH, Role.TOO, Role.EXCEPT, Role.CLOSE}
_FRAMING = GOVERNING - {Role.NOT} | {Role.MUSING, Role.OTHER_TURN}
_OF_A_LABEL = frozenset({Role.PLACE, Role.PLAYER, Role.ARMY, Role.UNIT, Role.VERB, Role.THE, Role.POSSESSIVE})
_OF_AN_ORDER = frozenset({Role.UNIT, Role.VERB, Role.ARMY, Role.GOLD, Role.TO})
_LONGEST_LEAD_IN = 5  # tokens
_NEARBY = 40  # tokens


def with_full_stops(text: str, lexicon: Lexicon) -> str:
    """The text with a full stop for each pause that ends a sentence, and with no pause at its end."""
    if not _PAUSE.search(text):
        return text
    runs = [list(run) for _, run in groupby(words_in(text, lexicon), _is_a_pause)]
    kept, done, sentence = list[str](), 0, list[Token]()
    for run, following in zip(runs, (*runs[1:], []), strict=True):
        if not _is_a_pause(run[0]):
            sentence = _last_sentence([*sentence, *run])
        elif sentence and (not following or _ends_a_sentence(sentence, run, following[:_NEARBY])):
            kept += (text[done : sentence[-1].end], ". " if following else "")
            done, sentence = following[0].start if following else len(text), []
        elif sentence and sentence[-1].role in PREPOSITIONS and following[0].role is Role.PLACE:  # "to... Kent"
            kept += (text[done : sentence[-1].end], " ")
            done = following[0].start
    return "".join(kept) + text[done:]


def _is_a_pause(token: Token) -> bool:
    return token.role in (Role.COMMA, Role.FILLER) and bool(_PAUSE.match(token.text))


def _last_sentence(tokens: Sequence[Token]) -> list[Token]:
    return list(takewhile(lambda token: token.role is not Role.STOP, reversed(tokens[-_NEARBY:])))[::-1]


def _ends_a_sentence(before: Sequence[Token], pause: Sequence[Token], after: Sequence[Token]) -> bool:
    is_felt = any(_FEELING.match(token.text) for token in pause)
    if not after[0].text[0].isalnum() or _is_a_condition(before) or _is_a_rider(after):
        return False
    if is_felt and len(before) > _LONGEST_LEAD_IN and not after[0].text.islower():
        return True
    if _dangles(before[-1]) or _leads_in(before):
        return False
    if has_a_sentences_capital(after[0]):
        return is_felt or not _lacks_a_subject(after)
    if after[0].role in _CONTINUING or (before[-1].role, after[0].role) == (Role.NUMBER, Role.UNIT):
        return False
    may_go_on = after[0].text.islower() or before[-1].role in _MAY_DANGLE or _is_a_route(before, after)
    return is_felt or (not may_go_on and _is_whole(after))


def _is_a_condition(tokens: Sequence[Token]) -> bool:
    """Whether they may be an "if" that still waits for its "then"."""
    roles = [token.role for token in tokens]
    has_its_then = _JOINTS.intersection(roles[1:]) or {Role.WILL, Role.CAN, Role.HE}.intersection(roles[4:])
    return bool({Role.IF, Role.WHEN}.intersection(roles[:2])) and not has_its_then


def _is_a_rider(tokens: Sequence[Token]) -> bool:
    """As "Next turn" and "Maybe" are, with nothing after them."""
    roles = {token.role for token in takewhile(lambda token: token.role is not Role.STOP, tokens)}
    return roles - {Role.FILLER} <= GOVERNING and bool(roles & GOVERNING)


def _dangles(token: Token) -> bool:
    return token.role in _DANGLING and token.text.casefold() not in ("that", "this", "either")


def _leads_in(tokens: Sequence[Token]) -> bool:
    """Whether the words only head what follows them: "Kent guards", "Next turn", "Lot told me his orders"."""
    roles = [token.role for token in tokens]
    if set(roles) <= _OF_A_LABEL:
        return Role.VERB not in roles[1:] and (len(roles) <= 2 or Role.VERB not in roles)
    if {Role.HEARSAY, Role.SAYS}.intersection(roles[-_LONGEST_LEAD_IN:]) and Role.UNIT not in roles:
        return True
    return len(roles) <= _LONGEST_LEAD_IN and bool(_FRAMING.intersection(roles))


def _lacks_a_subject(tokens: Sequence[Token]) -> bool:
    """As the end of "2 guards in Kent... Move to Essex" does."""
    return tokens[0].role is Role.VERB and any(token.role is Role.TO for token in tokens[1:2])


def _is_a_route(before: Sequence[Token], after: Sequence[Token]) -> bool:
    """As in "2 guards Kent ⚔ Essex"."""
    is_reached = any(token.role in PREPOSITIONS - {Role.FROM} for token in before[-3:-1])
    return before[-1].role is after[0].role is Role.PLACE and not is_reached


def _is_whole(tokens: Sequence[Token]) -> bool:
    roles = [token.role for token in takewhile(lambda token: token.role not in (Role.STOP, Role.COMMA), tokens)]
    return len(roles) > 1 and (roles[0] is Role.WE or bool(_OF_AN_ORDER.intersection(roles)))
