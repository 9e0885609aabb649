"""Joins up the lines that a mail program wrapped, and leaves apart those that the player typed so."""

import re
from collections.abc import Sequence
from typing import Protocol

from resolvers.reader.listings import BULLET, FATE

_DANGLING = re.compile(
    r"(?:\b(?:to|from|into|in|at|of|the|my|and|or|with|by|via|for|not|will|if|but|next|last)|n't|[,&>])$", re.IGNORECASE
)
# Within a name, or before a title.
_IS_CUT_SHORT = re.compile(r'\b(?:North|South|East|West)\n[A-Z][a-z]|:\n"?the [A-Z]')
_PREDICATE = re.compile(r"(?:should|shall|will|would|can|must|is|are|was|were|has|which|who|so that)\b")
_FIRST_WORDS = re.compile(r"[a-z]{2}[.?!] (?:Attack|Buy|Build|Hire|Move|Send|Recruit|The|One|Two|Three|Four|Five)$")
_ITEM = re.compile(r"\d+ [a-z]|I\b")
_WANTS_AN_OBJECT = re.compile(r"\b(?:buy|hire|move|send|pay|build|like|want|have|that|then|so|other|all)$|ing$")
_NUMBER_WORD = re.compile(r"\b(?:a|two|three|four|five|six|seven|eight|nine|ten|more|new|same|on|\d)$", re.I)
_RIDER = re.compile(r"(?:but |only |if |unless |provided |via |by |next turn|next year)[^,:]*$")
_CONTINUATION = re.compile(
    r"(?:(?:to|into|of|or|with|through)\b[^:]*"
    r"|(?:in|at|from)(?: [A-Z][a-z]+){1,2}\.?|(?:[-=]+>|→) ?[A-Za-z ]+)$"
)
_LABEL = re.compile(r"\[|\d{3,4}:|[*_]{0,2}[a-z]+[*_]{0,2}:|[*_]{0,2}[A-Z][\w ]{0,20}\*{0,2}:")
# A row of a table, which may end in an empty cell, or in "to".
_ROW = re.compile(r"[,;]\S[^,;]{0,40}[,;](?! )|\w {2,30}\w.{0,40}\w {2,30}\w")
_NARROWEST_WRAP, _PROSE_WRAP, _USUAL_WRAP, _WIDEST_USUAL_WRAP, _WIDEST_WRAP = 28, 58, 66, 80, 100


class Lines(Protocol):
    """What the dictionary can tell of a line."""

    def is_plain(self, line: str) -> bool: ...

    def opens_a_sentence(self, line: str) -> bool: ...

    def names_a_player(self, words: str) -> bool: ...

    def cuts_a_name(self, last: str, line: str) -> bool: ...

    def parts_two_orders(self, last: str, line: str) -> bool: ...

    def parts_two_sentences(self, last: str, line: str) -> bool: ...


def unwrapped(paragraph: Sequence[str], lines: Lines) -> list[list[str]]:
    is_prose = any(re.search(r"[A-Za-z]{2}[.?!] [A-Za-z]", line) for line in paragraph)
    ends_in_a_stop = paragraph[-1].endswith((".", "!", "?"))
    # Only prose is taken to be wrapped narrowly: in a list, the longest line says nothing.
    is_a_list = not (is_prose or ends_in_a_stop)
    longest = max(map(len, paragraph)) if is_prose else _PROSE_WRAP
    width = _USUAL_WRAP if is_a_list else max(min(longest, _PROSE_WRAP), _NARROWEST_WRAP)
    is_written_out = is_prose and paragraph[0][0].isupper() and ends_in_a_stop
    groups = [[paragraph[0]]]
    last_stop = max((at for at, line in enumerate(paragraph) if not line[-1].isalnum()), default=0)
    for at, line in enumerate(paragraph[1:], start=1):
        last = groups[-1][-1]
        ends_an_order = len(groups[-1]) == 1 and lines.is_plain(last)
        starts_one = lines.opens_a_sentence(line.strip()) or (
            is_a_list and (lines.is_plain(line) or _opens_an_item(last, line))
        )
        dangles = _DANGLING.search(last[-8:])
        joins = _continues(last, line, width, is_prose, stand_apart=ends_an_order or (starts_one and not dangles))
        may_be_typed = not (is_prose or dangles) and len(groups[-1]) == 1 and len(last) <= _WIDEST_WRAP
        spares_stops = (at > last_stop or len(last) > _WIDEST_USUAL_WRAP) and not line.isupper()
        if joins and (  # the dearest tests come last
            (may_be_typed and lines.parts_two_orders(last, line.strip()))
            or (spares_stops and lines.parts_two_sentences(last, line.strip()))
        ):
            joins = _continues(last, line, width, is_prose, stand_apart=True)
        if not (joins or ends_an_order or BULLET.match(line)):
            is_long = len(last) > _PROSE_WRAP - 8
            joins = is_long and lines.cuts_a_name(last, line.strip())
            joins |= is_written_out and _is_mid_sentence(groups[-1], line)
        if joins:
            groups[-1].append(line)
        else:
            groups.append([line])
    return groups


def _is_mid_sentence(group: Sequence[str], line: str) -> bool:
    """In prose with capitals and stops, however ragged a second wrapping has left its lines."""
    if not group[-1][-1].isalnum() or _LABEL.match(line):
        return False
    return bool(_FIRST_WORDS.search(group[-1][-20:])) or (len(group) > 1 and bool(_PREDICATE.match(line)))


def _opens_an_item(last: str, line: str) -> bool:
    """Where no line ends in a stop, a number or an "I" opens an order, unless a verb or a name calls for it."""
    return bool(_ITEM.match(line)) and not _WANTS_AN_OBJECT.search(last[-12:])


def _continues(last: str, line: str, width: int, is_prose: bool, *, stand_apart: bool) -> bool:
    if (
        BULLET.match(line)
        or last.startswith("//")
        or any(sign in last.strip() or sign in line.strip() for sign in "|\t")
    ):
        return False
    line = line.strip()
    is_cut_short = len(last) > _PROSE_WRAP - 8 and bool(_IS_CUT_SHORT.search(f"{last[-12:]}\n{line[:5]}"))
    if is_cut_short or last.endswith((".", "!", "?", ":")) or FATE.search(last[-20:]):
        return is_cut_short
    is_label = _LABEL.match(line)
    if last.isupper() and line.isupper() and len(last) > _NARROWEST_WRAP * 2:  # capitals say nothing here
        last, line = last.lower(), line.lower()
    if _RIDER.match(line) or FATE.match(line):
        return True
    if stand_apart:
        return False
    if _ROW.search(last[-200:]) or " // " in last or " # " in last:
        return False
    if _DANGLING.search(last[-8:]) or _CONTINUATION.match(line):
        return True
    may_be_wrapped = is_prose or len(last) > _PROSE_WRAP - 8 or last.istitle()
    if may_be_wrapped and line[0].islower() and _NUMBER_WORD.search(last[-8:]):
        return True
    is_listed = line[0].isupper() and last.split()[-1][0].isupper() and not is_prose and len(last) <= _USUAL_WRAP
    if is_label or is_listed:
        return False
    return len(last) + 1 + len(line.split()[0]) > width and len(last) <= _WIDEST_WRAP
