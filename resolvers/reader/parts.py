"""The parts of an order that a reply can put right one by one, and the plain forms that come of doing so."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from resolvers.reader.neighbours import EDGE
from resolvers.reader.parser import Parser
from resolvers.reader.senses import PREPOSITIONS
from resolvers.reader.tokens import Token, words_in
from resolvers.reader.vocabulary import BUY, Role

LEVEL, FOREIGN = Role.FIGURE, Role.UNKNOWN  # two more sorts of part; no order has a foreign one
NAMES = frozenset({Role.PLACE, Role.PLAYER, Role.ARMY, Role.NEW_NAME})
_SORTS = NAMES | {Role.NUMBER, Role.UNIT, Role.QUALITY, Role.VERB, Role.GOLD}
_BETWEEN = frozenset({Role.THE, Role.A, Role.HIS, Role.NEW, Role.NUMBER, Role.AMOUNT})  # a preposition and its object
_LEVELLED = re.compile(r"level (?P<level>\d+) (?P<kind>.+)")
_OF_A_LEVEL = re.compile(r"\b(?:level|lvl|lv)\.? ?$", re.IGNORECASE)
# The prepositions that a plain form may have where a player writes each of these.
_ANSWERS_TO: dict[Role | None, tuple[Role | None, ...]] = {
    Role.FROM: (Role.FROM, Role.IN),
    Role.TO: (Role.TO, Role.FOR, Role.IN, Role.WITH, None),
    Role.IN: (Role.IN, Role.TO, Role.FROM),
    Role.OF: (Role.OF, Role.FROM, Role.IN),
    Role.FOR: (Role.FOR, Role.TO, Role.IN, Role.WITH, None),
    Role.ON: (Role.ON, Role.TO, None),
    Role.WITH: (Role.WITH, Role.TO, Role.FOR),
    Role.VIA: (Role.VIA,),
    Role.BY: (Role.BY,),
}
_ADDED_WITH = {Role.VIA: "via", Role.WITH: "with", Role.BY: "by"}


class Part(Struct, frozen=True):
    sort: Role
    value: str
    text: str
    start: int
    end: int
    link: Role | None = None  # its preposition
    definite: bool = False  # "the guards", "those three"
    locates: bool = False  # "the guards in Kent"
    describes: bool = False  # "the Kent guards", who may come from there or be bound for it
    count: int | None = None  # of a unit, by its grammar alone: 1 for "a fort", and 2 for "guards"
    rejected: bool = False  # "not Kent"
    step: int = 0  # 1 for "two more", and -1 for "two fewer"

    def is_the_same_as(self, other: "Part") -> bool:
        are_armies = {self.sort, other.sort} == {Role.ARMY, Role.NEW_NAME}
        is_its_sort = self.sort is Role.UNIT and other.value.endswith(f" {self.value}")  # light "cavalry"
        return (self.sort is other.sort or are_armies) and (self.value == other.value or is_its_sort) and not self.step

    def could_stand_for(self, slot: "Part") -> bool:
        """Whether the prepositions agree. They matter only to names and to means of travel."""
        if self.sort not in NAMES:
            return (self.link is Role.BY and self.sort is Role.UNIT) == (slot.link is Role.BY)
        if self.locates:
            return slot.link in (Role.IN, Role.FROM)
        return self.link is None or slot.link in _ANSWERS_TO[self.link]


def parts_in(tokens: Sequence[Token], text: str, parser: Parser) -> Iterator[Part]:
    before, link, is_definite, locates = EDGE, None, False, False
    for token, following in pairwise([*_without_wordings(tokens, parser), EDGE]):
        if link is Role.OF and is_definite and following.role is Role.VERB:  # "both of the Kent moves"
            link = None
        part = Part(token.role, token.value, token.text, token.start, token.end, link, is_definite, locates)
        describes = token.role is Role.PLACE and link is None and following.role in (Role.UNIT, Role.POSSESSIVE)
        count = 2 if token.sense.plural else 1 if before.role is Role.A else None
        yield from _parts_of(token, replace(part, describes=describes, count=count), text, parser)
        if token.role is Role.UNIT and before.role is Role.NEW:
            yield replace(part, sort=Role.VERB, value=BUY, text="new", link=None)
        link = token.role if token.role in PREPOSITIONS else link if token.role in _BETWEEN else None
        is_definite = token.role is Role.THE or (is_definite and token.role in _BETWEEN | NAMES)
        before, locates = token, token.role is Role.IN and before.role is Role.UNIT


def _parts_of(token: Token, part: Part, text: str, parser: Parser) -> Iterator[Part]:
    if token.role is Role.NUMBER:
        is_a_level = _OF_A_LEVEL.search(text, max(token.start - len("level. "), 0), token.start)
        yield replace(part, sort=LEVEL if is_a_level else Role.NUMBER, value=str(token.sense.number))
    elif token.role is Role.UNIT and (levelled := _LEVELLED.fullmatch(token.value)):
        for group, sort in (("level", LEVEL), ("kind", Role.UNIT)):
            start, end = (part.start + offset for offset in levelled.span(group))
            yield replace(part, sort=sort, value=levelled[group], text=levelled[group], start=start, end=end)
    elif token.role is Role.MEANS:
        yield from (replace(part, sort=Role.UNIT, value=kind, link=Role.BY) for kind in parser.vocabulary.carriers)
    elif token.role in _SORTS and not token.sense.collective:
        yield part


def _without_wordings(tokens: Sequence[Token], parser: Parser) -> Iterator[Token]:
    """Some rulebooks take the end of an order for free text, though it has names or a number in it."""
    for token in tokens:
        if token.role is Role.TEXT:
            words = words_in(token.text, parser.lexicon)
            yield from (replace(word, start=token.start + word.start, end=token.start + word.end) for word in words)
        else:
            yield token


def slots_for(part: Part, slots: Sequence[Part]) -> list[Part]:
    """The parts of a plain form whose place it could take. A bare number is a level where there is no count."""
    fitting = [slot for slot in slots if slot.sort is part.sort and part.could_stand_for(slot)]
    if part.sort is Role.NUMBER and not fitting:
        return [slot for slot in slots if slot.sort is LEVEL]
    if part.describes:
        return [slot for slot in fitting if slot.link in (Role.FROM, Role.IN)]
    return fitting[:1] if part.sort is Role.VERB else fitting


def gaps_for(part: Part, slots: Sequence[Part]) -> list[Part]:
    """Where a plain form could gain a part that it lacks, such as a route."""
    if part.link not in _ADDED_WITH or part.sort is Role.NUMBER:
        return []
    return [Part(part.sort, "", f" {_ADDED_WITH[part.link]} ", slot.end, slot.end, part.link) for slot in slots]


def rewritten(line: str, changes: Sequence[tuple[Part, Part]]) -> str:
    """A plain form with each slot, or gap, filled by the part that is paired with it."""
    for slot, part in sorted(changes, key=lambda change: (change[0].start, change[0].end), reverse=True):
        line = f"{line[: slot.start]}{'' if slot.value else slot.text}{_spelt(part, slot)}{line[slot.end :]}"
    return line


def _spelt(part: Part, slot: Part) -> str:
    if part.step:
        return str(int(slot.value) + part.step * int(part.value))
    if part.sort is Role.NEW_NAME:
        return slot.text.removesuffix(slot.value) + part.value
    is_a_phrase = part.sort is Role.QUALITY and slot.value and slot.link is None and " " in slot.text
    return part.text.casefold() if part.sort is Role.VERB or is_a_phrase else part.value
