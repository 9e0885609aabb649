"""The parts of an order that some words of a reply mention, and which of them they reject."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from resolvers.reader import cues
from resolvers.reader.parser import Parser
from resolvers.reader.parts import FOREIGN, Part, parts_in
from resolvers.reader.tokens import Token, words_in
from resolvers.reader.vocabulary import LOOSE_ACTS, UNKNOWN_ACT, Role

CONTRASTS = frozenset({"not", "no", "instead of", "rather than", "in place of", "than", "vice"})
_STANDS_FOR_A_NOUN = re.compile(r"\b(?:this|that|which|no|(?<!just )(?<!only )(?:the|a)(?: \w+)?) $", re.IGNORECASE)
OBJECTS = frozenset({Role.UNIT, Role.PLACE, Role.PLAYER, Role.ARMY, Role.NUMBER})


def parts_said(
    tokens: Sequence[Token], strange: Sequence[Token], text: str, span: tuple[int, int], parser: Parser
) -> list[Part]:
    start, end = span
    rejected = [token.start for token in _rejected_among(tokens)]
    parts = [part for part in parts_in(tokens, text, parser) if _tells(part, text, parser)]
    parts = [replace(part, rejected=part.start in rejected) for part in parts]
    parts = [replace(part, sort=FOREIGN) if _counts_something_else(part, strange, text) else part for part in parts]
    parts = _with_steps(parts, text[start:end], start, parser)
    if not cues.HINTS_AT_A_DIFFERENCE.search(text, max(start - len("+ "), 0), end):
        return parts
    return [replace(part, sort=FOREIGN) if _may_be_a_difference(part) else part for part in parts]


def strange_among(tokens: Sequence[Token], text: str) -> list[Token]:
    """Those that neither the dictionary nor the cues explain."""
    unknown = [t for t in tokens if t.role is Role.UNKNOWN or t.value == UNKNOWN_ACT or t.sense.choices]
    explained = list(cues.EXPLAINED.finditer(text, tokens[0].start, tokens[-1].end)) if unknown else []
    return [token for token in unknown if not any(cue.start() <= token.start < cue.end() for cue in explained)]


def _may_be_a_difference(part: Part) -> bool:
    """As in "+1" and "take off 2", which must not pass for totals."""
    return part.sort is Role.NUMBER and not (part.step or part.link is Role.TO or part.definite)


def _counts_something_else(part: Part, strange: Sequence[Token], text: str) -> bool:
    """As in "12 stamps", "one change" and "at 8"."""
    is_of_a_stranger = any(token.start == part.end + 1 for token in strange) and not part.definite
    is_an_hour = bool(cues.AN_HOUR.match(text, max(part.start - len("at "), 0)))
    is_uncounted = is_of_a_stranger or is_an_hour or bool(cues.NOT_COUNTED.match(text, part.end + 1))
    return part.sort is Role.NUMBER and is_uncounted


def _rejected_among(tokens: Sequence[Token]) -> Iterator[Token]:
    """What follows "not" or "instead of", as far as the next subject or verb."""
    is_rejecting = has_object = False
    for token in tokens:
        if token.role is Role.NOT or token.text.casefold() in CONTRASTS:
            is_rejecting, has_object = True, False
        elif has_object and token.role in (Role.WE, Role.VERB, Role.INSTEAD):
            is_rejecting = False
        elif is_rejecting:
            has_object |= token.role in OBJECTS
            yield token


def _tells(part: Part, text: str, parser: Parser) -> bool:
    """Not so "want", "the troops" where there are several kinds, or the "one" of "the other one"."""
    kinds = parser.situation.rules.unit_kinds
    match part.sort:
        case Role.VERB if part.text == "new":
            return len(kinds) > 1
        case Role.VERB:
            return part.value not in LOOSE_ACTS | {UNKNOWN_ACT} and not cues.PUTS_RIGHT.match(text, part.start)
        case Role.UNIT if cues.ANY_UNITS.fullmatch(part.text):
            return part.value in kinds and len(kinds) > 1
        case Role.NUMBER if part.text.casefold() == "one":
            return not _STANDS_FOR_A_NOUN.search(text[max(part.start - 24, 0) : part.start])
        case Role.PLAYER if part.value == parser.situation.player:
            return part.link is not None  # or it is a signature
    return part.sort is Role.GOLD or bool(part.value)


def _with_steps(parts: list[Part], words: str, start: int, parser: Parser) -> list[Part]:
    """A number after "by" is of no use unless it is said to raise or to lower something."""
    by = 1 if cues.RAISES.search(words) else -1 if cues.LOWERS.search(words) else 0
    for cue, step in ((cues.MORE, 1), (cues.FEWER, -1), (cues.BY, by)):
        for found in cue.finditer(words):
            left, right = (start + offset for offset in found.span(found.lastindex or 0))
            count = words_in(found[found.lastindex or 0], parser.lexicon)[0]
            if count.role is Role.NUMBER:
                sort = Role.NUMBER if step else FOREIGN
                difference = Part(sort, str(count.sense.number), count.text, left, right, step=step)
                parts = [difference, *(part for part in parts if not part.start <= left < part.end)]
    return parts
