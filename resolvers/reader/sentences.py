"""Cuts a passage's tokens into sentences, and each sentence into runs of words with no joint among them."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec import Struct

from resolvers.reader.markers import PREFERRING
from resolvers.reader.speeches import without_speech_marks
from resolvers.reader.tokens import Token, names_units
from resolvers.reader.vocabulary import BUY, HOLD, SWEEPING, Role

_JOINTS = frozenset({Role.AND, Role.OR, Role.THEN, Role.BUT, Role.SO, Role.COMMA, Role.COLON, Role.DASH, Role.SORRY})
_ALSO_JOINS_AS = {Role.SORRY: Role.COMMA, Role.SO: Role.BUT}
_OPENERS = frozenset({Role.IF, Role.WHEN, Role.BECAUSE}) | SWEEPING
_DETAILS = frozenset({Role.NUMBER, Role.UNIT, Role.PLACE, Role.GOLD, Role.MEANS, Role.FILLER, Role.COMMA, Role.EACH})
_DETAILS |= {Role.VERB, Role.BY, Role.VIA, Role.FROM, Role.TO, Role.IN, Role.THE, Role.AMOUNT, Role.NEW, Role.PLAYER}
_DETAILS |= {Role.QUALITY}
_WEIGHTY = frozenset({Role.LATER, Role.UNIT, Role.PLACE, Role.PLAYER, Role.IF, Role.INSTEAD, Role.ACTUALLY, Role.SORRY})
_NUMERAL = re.compile(r"[a-e]|[ivxIVX]{1,4}")  # of a list that runs on in one line
_LONGEST_ASIDE = 60  # tokens


class Run(Struct):
    tokens: list[Token]
    joints: frozenset[Role]  # those between it and the run before; OPEN if it stood in brackets


class Sentence(Struct):
    tokens: list[Token]
    runs: list[Run]
    asks: bool  # it ends in a question mark

    @property
    def announces(self) -> bool:
        return self.tokens[-1].role is Role.COLON

    def words_in(self, text: str) -> str:
        return text[self.tokens[0].start : self.tokens[-1].end]


def sentences(tokens: Sequence[Token], player: str) -> Iterator[Sentence]:
    current: list[Token] = []
    tokens = _with_brackets_whole(list(without_speech_marks(tokens, player)))
    for at, token in enumerate(tokens):
        if token.role is Role.COMMA and _starts_anew(current, tokens[at + 1 : at + 4]):
            token = token.meaning(Role.STOP)  # "Kent: 2 guards, Essex: a fort"
        if token.role is Role.STOP and len(current) == 1 and current[0].role is Role.SORRY:
            continue  # "Hmm." belongs to what follows
        if current or token.role is not Role.STOP:
            current.append(token)
        if current and token.role is Role.STOP:
            yield Sentence(current, _runs(current[:-1]), token.text == "?")
            current = []
    if current:
        yield Sentence(current, _runs(current), asks=False)


def _with_brackets_whole(tokens: list[Token]) -> list[Token]:
    """A stop inside the brackets of a heading ends no sentence: "Later (not yet! only a note):"."""
    if [token.role for token in tokens[-2:]] == [Role.CLOSE, Role.COLON]:
        opened = max((at for at, token in enumerate(tokens) if token.role is Role.OPEN), default=len(tokens))
        tokens[opened:] = [t.meaning(Role.COMMA) if t.role is Role.STOP else t for t in tokens[opened:]]
    return tokens


def _starts_anew(current: Sequence[Token], following: Sequence[Token]) -> bool:
    """Whether the words after a comma have a label of their own."""
    roles = [token.role for token in following]
    if roles[1:] in ([Role.COLON, Role.VERB], [Role.DASH, Role.VERB]) and any(
        t.role is Role.PLACE for t in current[-4:]
    ):
        return roles[0] is Role.ARMY or (roles[0] is Role.PLACE and (following[2].value == BUY or _is_a_label(current)))
    return _is_a_label(current) and _is_a_label(following)


def _is_a_label(tokens: Sequence[Token]) -> bool:
    return [token.role for token in tokens[:2]] in ([Role.PLACE, Role.COLON], [Role.PLACE, Role.DASH])


def _runs(tokens: Sequence[Token]) -> list[Run]:
    runs = [Run([], frozenset())]
    asides: list[Run] = []
    for at, token in enumerate(main := _without_asides(tokens)):
        if isinstance(token, Token) and _makes_exception(token, runs[-1]) and _denies(runs, token):
            token = token.meaning(Role.BUT)  # "nothing except two guards"
        if isinstance(token, list):
            asides += [Run(run.tokens, run.joints | {Role.OPEN, Role.COMMA}) for run in _runs(token)]
        elif token.role in _JOINTS and not runs[-1].tokens:
            runs[-1].joints |= _joint(token)
        elif token.role in _JOINTS:
            runs += (*asides, Run([], _joint(token)))
            asides = []
        elif runs[-1].tokens and _opens_a_run(token, runs[-1], main[at + 1 : at + 3]):
            runs.append(Run([token], frozenset()))
        else:
            runs[-1].tokens.append(token)
    return [run for run in (*runs, *asides) if run.tokens]


def _opens_a_run(token: Token, run: Run, following: Sequence[Token | list[Token]]) -> bool:
    if token.role is Role.ANYWAY:
        return _roles_of(following[:1]) == [Role.NUMBER] and names_units(run.tokens[-8:])
    if token.text == "n't" and _roles_of(following) == [Role.VERB, Role.THEM]:  # "2 guards in Kent don't move them"
        return _roles_of(run.tokens[-2:]) == [Role.PLACE, Role.FILLER]
    return token.role in _OPENERS or _sets_against(token, run, following)


def _roles_of(parts: Sequence[Token | list[Token]]) -> list[Role]:
    """A remark in brackets counts as its opening bracket."""
    return [part.role if isinstance(part, Token) else Role.OPEN for part in parts]


def _joint(token: Token) -> frozenset[Role]:
    return frozenset({token.role, _ALSO_JOINS_AS.get(token.role, token.role)})


def _makes_exception(token: Token, run: Run) -> bool:
    narrows = token.text.casefold() in ("just", "only") and bool(run.tokens) and run.tokens[-1].role is not Role.NOT
    return narrows or token.role is Role.EXCEPT


def _denies(runs: Sequence[Run], exception: Token) -> bool:
    """As "nothing" does, and "everyone stays" before an "except"."""
    tokens = (runs[-1].tokens or runs[-2:][0].tokens)[-8:]
    stays = exception.role is Role.EXCEPT and any(token.value == HOLD for token in tokens[1:])
    return stays or any(token.role is Role.NOT for token in tokens)


def _sets_against(token: Token, run: Run, following: Sequence[Token | list[Token]]) -> bool:
    """Whether a "not" or a "make that" starts afresh, as in "to Kent not Essex", or belongs to the words before."""
    if token.role not in (Role.NOT, Role.INSTEAD, Role.ACTUALLY) or not following or isinstance(following[0], list):
        return False
    last = next((word for word in reversed(run.tokens[-3:]) if word.role is not Role.FILLER), token)
    last = run.tokens[-1] if token.role is Role.NOT else last
    after_object = last.role in (Role.PLACE, Role.UNIT, Role.NUMBER, Role.PLAYER, Role.GOLD)
    after_object |= last.role in (Role.VERB, Role.ARMY, Role.TEXT) and token.text.casefold() in PREFERRING
    return after_object and not (token.role is Role.NOT and following[0].role is Role.VERB and token.text == "not")


def _without_asides(tokens: Sequence[Token]) -> list[Token | list[Token]]:
    """Brackets around mere details, as in "2 units (Kent)", are dropped. A remark in brackets becomes a list."""
    main: list[Token | list[Token]] = []
    inside: list[Token] | None = None
    for token in tokens:
        if token.role is Role.OPEN:
            main += inside or []
            inside = []
        elif token.role is Role.CLOSE and inside is not None:
            if main and isinstance(last := main[-1], Token) and last.role is Role.NUMBER and _is_an_item(inside):
                main[-1] = last.meaning(Role.COMMA)  # a price, as in "7 (fort, Kent)"
            main += _bracketed(inside, main)
            inside = None
        elif token.role is Role.CLOSE:
            if main and isinstance(main[-1], Token) and main[-1].role is Role.NUMBER:  # "1) this 2) that"
                main[-1] = token.meaning(Role.COMMA)
        else:
            (main if inside is None else inside).append(token)
    return main + list(inside or [])


def _is_an_item(tokens: Sequence[Token]) -> bool:
    """Not so "by boat", which only says how units travel."""
    return names_units(tokens) and tokens[0].role not in (Role.BY, Role.VIA)


def _bracketed(inside: list[Token], before: Sequence[Token | list[Token]]) -> Sequence[Token | list[Token]]:
    roles = {token.role for token in inside}
    if len(inside) == 2 and inside[0].text.casefold() == "sorry" and inside[1].role is Role.PLAYER:
        return []  # an apology, and no part of the order
    lead = _roles_of(before[-2:])
    after_pause = not lead or lead[-1] in _JOINTS - {Role.DASH}
    is_a_field = lead == [Role.VERB, Role.COLON]  # "Hire: (4)"
    after_pause &= not (is_a_field and any(token.sense.number > 1 for token in inside))
    if len(inside) == 1 and (_NUMERAL.fullmatch(inside[0].text) or (after_pause and inside[0].text.isdecimal())):
        return [inside[0].meaning(Role.COMMA)]
    if roles & {Role.NUMBER, Role.FIGURE} and not roles & _WEIGHTY:
        counted = _has_a_count([token for token in before[-8:] if isinstance(token, Token)])
        is_a_part = inside[0].role is Role.NUMBER and Role.OF in roles  # "(3 of the 4)"
        if not counted and (len(inside) == 1 or is_a_part):
            return inside[:1]
        holds = any(token.value == HOLD for token in inside) and Role.GOLD not in roles  # "(one stays)"
        return [inside] if holds and not counted else []  # or else it is a sum
    follows_a_thing = bool(lead) and lead[-1] in (Role.THEM, Role.PLACE)
    if follows_a_thing and roles >= {Role.PLAYER, Role.TO} and inside[0].role is Role.VERB:
        return [inside]  # an order of its own: "he can have it (yield Kent to Lot)"
    return inside if roles <= _DETAILS and len(inside) < _LONGEST_ASIDE else [inside]


def _has_a_count(tokens: Sequence[Token]) -> bool:
    """Not if the number is that of the place before, as in "Kent (2) and Essex"."""
    roles = [token.role for token in tokens]
    if Role.UNIT in roles and roles[-3:] == [Role.PLACE, Role.AND, Role.PLACE]:
        return True  # the price of "forts in Kent and Essex"
    is_listed = roles[-4:-2] == [Role.PLACE, Role.NUMBER] and roles[-2] in _JOINTS and roles[-1] is Role.PLACE
    is_one = (Role.A, Role.UNIT) in pairwise(roles[-5:])
    return Role.EACH in roles or is_one or (Role.NUMBER in roles[-5:] and not is_listed)
