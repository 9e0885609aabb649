"""Tells an ellipsis or an emoji that ends a sentence from one that is only a pause or an ornament."""

import re
from collections.abc import Sequence
from itertools import groupby, takewhile

from resolvers.reader.breaks import GOVERNING, has_a_sentences_capital, is_a_condition, last_sentence
from resolvers.reader.lexicon import Lexicon
from resolvers.reader.senses import PREPOSITIONS
from resolvers.reader.tokens import EMOJI, Token, names_units, words_in
from resolvers.reader.vocabulary import Role

_PAUSE = re.compile(rf"\.\.|{EMOJI.pattern}")
_FEELING = re.compile(  # faces, hearts and gestures, which stand for no word
    "[\U0001f600-\U0001f64f\U0001f910-\U0001f92f\U0001f970-\U0001f97a\U0001fae0-\U0001faef👍👌👋👀💪💀☺☹❤]"
)
_JOINTS = frozenset({Role.AND, Role.OR, Role.BUT, Role.THEN, Role.COMMA, Role.COLON, Role.DASH, Role.OPEN})
_DANGLING = PREPOSITIONS | _JOINTS | {Role.THE, Role.A, Role.WE}
_MAY_DANGLE = frozenset(
    {Role.NUMBER, Role.VERB, Role.NOT, Role.WILL, Role.CAN, Role.IS, Role.POSSESSIVE, Role.NEW, Role.MORE}
)
_CONTINUING = PREPOSITIONS | _JOINTS | GOVERNING | {Role.INSTEAD, Role.EACH, Role.TOO, Role.EXCEPT, Role.CLOSE}
_FRAMING = GOVERNING - {Role.NOT} | {Role.MUSING, Role.OTHER_TURN, Role.HAS}
_OF_A_LABEL = frozenset({Role.PLACE, Role.PLAYER, Role.ARMY, Role.UNIT, Role.VERB, Role.THE, Role.POSSESSIVE})
_OF_AN_ORDER = frozenset({Role.UNIT, Role.VERB, Role.ARMY, Role.GOLD, Role.TO})
_STOP = ". "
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
            sentence = last_sentence([*sentence, *run])
        elif sentence and not following:
            return "".join(kept) + text[done : sentence[-1].end]
        elif sentence and (sign := _sign_for(sentence, run, following[:_NEARBY])):
            kept += (text[done : sentence[-1].end], sign)
            done, sentence = following[0].start, [] if sign == _STOP else sentence
    return "".join(kept) + text[done:]


def _sign_for(before: Sequence[Token], pause: Sequence[Token], after: Sequence[Token]) -> str:
    """What a careful typist would have put, or nothing if the pause may stay."""
    is_felt = any(_FEELING.match(token.text) for token in pause)
    if _ends_a_sentence(before, after, is_felt=is_felt):
        return _STOP
    if before[-1].role in PREPOSITIONS and after[0].role is Role.PLACE:  # "to... Kent"
        return " "
    is_a_break = after[0].text[0].isupper() and after[0].role not in PREPOSITIONS and not _dangles(before[-1])
    return ", " if is_felt and is_a_break else ""


def _is_a_pause(token: Token) -> bool:
    return token.role in (Role.COMMA, Role.FILLER) and bool(_PAUSE.match(token.text))


def _ends_a_sentence(before: Sequence[Token], after: Sequence[Token], *, is_felt: bool) -> bool:
    """In doubt it does not, since a full stop would free an order from the words that hold it back."""
    is_supposed = is_a_condition(before) or (before[0].role is Role.IF and not names_units(before))
    if _dangles(before[-1]) or is_supposed or _leads_in(before) or _goes_on(before, after):
        return False
    if has_a_sentences_capital(after[0]):
        return True
    if _is_slight(before) and any(token.role is Role.NOT for token in before):  # "Can't afford 😭 a fort"
        return False
    if is_felt:
        return before[-1].role not in (Role.NOT, Role.WILL, Role.CAN)
    may_go_on = after[0].text.islower() or before[-1].role in _MAY_DANGLE or _is_a_route(before, after)
    return not may_go_on and _is_whole(after)


def _dangles(token: Token) -> bool:
    return token.role in _DANGLING and token.text.casefold() not in ("that", "this", "either")


def _leads_in(tokens: Sequence[Token]) -> bool:
    """Whether the words only head what follows them: "Kent guards", "What I did last turn"."""
    roles = [token.role for token in tokens]
    if set(roles) <= _OF_A_LABEL:
        return Role.VERB not in roles[1:] and (len(roles) <= 2 or Role.VERB not in roles)
    is_a_topic = roles[:2] == [Role.THE, Role.UNIT] and not {Role.VERB, Role.PLACE}.intersection(roles)
    return is_a_topic or (_is_slight(tokens) and bool(_FRAMING.intersection(roles[-_LONGEST_LEAD_IN:])))


def _is_slight(tokens: Sequence[Token]) -> bool:
    is_of_the_game = any(token.role in (Role.UNIT, Role.PLACE, Role.ARMY, Role.GOLD) for token in tokens)
    return len(tokens) <= _LONGEST_LEAD_IN or not is_of_the_game


def _goes_on(before: Sequence[Token], after: Sequence[Token]) -> bool:
    """Whether the words after a pause need those before it: "Only if he pays", "Stay put", "5 gold", "Level 2"."""
    words = _first_clause(after)
    roles = [token.role for token in words if token.role is not Role.FILLER]
    if not (roles and after[0].text[0].isalnum()):
        return not words
    opens_anew = roles[0] in _JOINTS or (roles[0] in GOVERNING and names_units(after))
    is_joined = roles[0] in _CONTINUING and not (opens_anew and after[0].text[0].isupper())
    is_joined |= roles[0] in (Role.IS, Role.HAS) and after[0].text.islower()
    is_a_figure = len(words) <= 2 and Role.NUMBER in roles and Role.UNIT not in roles
    is_counted = (before[-1].role, roles[0]) == (Role.NUMBER, Role.UNIT)
    has_a_subject = {Role.UNIT, Role.ARMY, Role.NUMBER, Role.PLAYER, Role.WE}.intersection(roles)
    is_a_predicate = roles[0] is Role.VERB and not has_a_subject and all(t.role is not Role.VERB for t in before)
    is_named = any(token.role in (Role.UNIT, Role.ARMY) for token in before)
    return is_joined or is_a_figure or is_counted or (is_a_predicate and is_named)


def _is_a_route(before: Sequence[Token], after: Sequence[Token]) -> bool:
    """As in "2 guards Kent ⚔ Essex"."""
    is_reached = any(token.role in PREPOSITIONS - {Role.FROM} for token in before[-3:-1])
    return before[-1].role is after[0].role is Role.PLACE and not is_reached


def _first_clause(tokens: Sequence[Token]) -> list[Token]:
    return list(takewhile(lambda token: token.role not in (Role.STOP, Role.COMMA), tokens))


def _is_whole(tokens: Sequence[Token]) -> bool:
    roles = [token.role for token in _first_clause(tokens)]
    return len(roles) > 1 and (roles[0] is Role.WE or bool(_OF_AN_ORDER.intersection(roles)))
