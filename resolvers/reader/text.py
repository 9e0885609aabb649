"""The first layer: from typed text to passages, each a line as its author meant it, free of markup."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from resolvers.reader.listings import tidied, unticked

_UNSEEN = re.compile("[\x00-\x08\x0e-\x1f\x7f\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufe0f\ufeff\ud800-\udfff]")
_SIGNS = str.maketrans(
    {**dict.fromkeys("‘’ʼ´", "'"), **dict.fromkeys("“”„«»", '"'), **dict.fromkeys("‐‑−", "-")}
    | dict.fromkeys("→⇒⟶➔➜➡⇨►▶", " -> ")
    | dict.fromkeys("←⇐⟵⬅⇦", " <- ")
)
_STRUCK_OUT = re.compile(
    r"~~[^~]{1,500}~~|\[(s|strike|del)\][^\[]{0,500}\[/\1\]|<(s|strike|del)>[^<]{0,500}</\2>", re.IGNORECASE
)
_TAG = re.compile(
    r"\[/?(?:[biu*]|color|colour|size|font|list|ul|ol|li|center|centre|left|right|spoiler|code|url|img|hr|h\d|indent"
    r"|table|tr|td|th|story|post|new|changed|kept|guess)(?:=[^\]]{0,200})?\]|https?://\S+|(?<!\S):[a-z_]{2,20}:"
    r"|</?(?:[biup]|br|em|strong|li|ul|ol|div|span|h\d) ?/?>"
    r"|\b(?!\d+\b)[0-9a-f]{16,}\b",  # the last is a hash, full of "7f" and "2c"
    re.IGNORECASE,
)
_SMILEY = re.compile(r"(?<!\S)[:;]-?[()DPxo/](?![\w)])", re.IGNORECASE)
_SPOILER = re.compile(r'\[spoiler="?(what\s[^\]"]{1,200})"?\]', re.IGNORECASE)  # such a title is a label
_HTML_BREAK = re.compile(r"</(?:li|p|div|h\d)>(?!\n)|<br ?/?>(?!\n)", re.IGNORECASE)
_CELL_END = re.compile(r"\[/t[dh]\]", re.IGNORECASE)
_EMPHASIS = re.compile(r"((?<=[^\W_])[*_`]+(?=[^\W_]))|[*_`]+")  # between words, it parts them
_SPARE_SPACE = re.compile(r" (?= (?! {0,80}\d{1,6}$)|[,.:;?!]{1,9}(?:\s|$)|'s\b)")  # A price may stand off.
_MISSING_SPACE = re.compile(r"(?<=[a-z],)(?=[A-Za-z])|(?<=[a-z]{2}[.?!])(?=[A-Z][a-z])")
_OPENING = re.compile(
    r"""(?:(?:hi|hiya|hello|hey|(?:good\ )?(?:morning|afternoon|evening))(?:\ \w{1,20})?(?:,|\ [-–—])
    | (?:(?:my\ )?orders(?:\ for)?(?:\ this\ turn)?|(?:for\ )?this\ turn):)\ +(?=\w)(?!\d[.)])""",
    re.IGNORECASE | re.VERBOSE,
)
_STARRED_CORRECTION = re.compile(  # "Buy 3 in Kent. *Essex"
    r"(?<=[.,!] )\*(\w{1,20}(?: \w{1,20})?)(?:\.?$|(?:, [a-z' ]{0,20}(?:autocorrect|sorry|typo|oops))(?=\.|$))"
)
_STARRED_LINE = re.compile(
    r"(?:\*((?:to |in )?\w{1,20}(?: [A-Za-z]{1,20})?)|(\w{1,20})\*)"
    r"(?:,? \(?(?:sorry|soz|oops|typo|even)\)?|, [a-z\d' ]{1,20})?\.?"
)
_BULLET = re.compile(
    r"\s*(?:\[\*\]|\[[ x]\]|[-–—*•·▪◦‣●○■□✓✔]+(?!>| \|)|\+ |o\t|#?[1-3]?\d\d?(?:[.)](?!\d)|[.)]?: | - )"
    r"|0\d{3} |#\d\d? |\d\d?/ |\d\.\d\.? (?=\d|[A-Z])"
    r"|\(\w{1,3}\)|(?:[a-zA-Z]|[ivx]{2,4})\)|(?:[a-dA-D]|i{1,3}|iv)\.\s)\s*"
)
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
_FATE = re.compile(r"\[(?:carried\s+out|in\s+part|failed)\]")  # as a report marks last turn's orders
POSTSCRIPT = re.compile(r"(?:p\.?){1,3}s\b", re.IGNORECASE)
_NARROWEST_WRAP, _PROSE_WRAP, _USUAL_WRAP, _WIDEST_USUAL_WRAP, _WIDEST_WRAP = 28, 58, 66, 80, 100


class Passage(Struct):
    text: str  # cleaned, and without its bullet
    typed: str
    after_gap: bool = False
    bulleted: bool = False
    number: int | None = None  # in a numbered list
    disowned: bool = False  # it is commented out, or its box is not ticked
    is_prose: bool = False  # it does not begin its line, and so is no plain form
    leads: bool = False  # other lines follow it in its paragraph
    trails: bool = False  # it ends a paragraph that other lines began
    doubtful: bool = False  # it is disowned, stands in a signature, or was pasted from a report
    spent: bool = False  # it is an order of a past turn, with the fate that a report gave it
    statistic: bool = False  # it is the row of a table that only says how things are
    census: bool = False  # it is the row of a table that may only count what the player has


def visible(text: str) -> str:
    return _UNSEEN.sub("", text)


def cleaned(line: str) -> str:
    line = unicodedata.normalize("NFKC", line.translate(_SIGNS))
    line = _SPOILER.sub(r"\1: ", line)
    line = _TAG.sub("", _CELL_END.sub("|", _STRUCK_OUT.sub(" ", line)))
    line = _STARRED_CORRECTION.sub(r" I mean \1", _SMILEY.sub("🙂", line))
    return _EMPHASIS.sub(lambda marks: " " if marks[1] else "", line).strip(" #")


def evenly_spaced(text: str) -> str:
    """With one space between words and after a stop, and none before it. A table needs its own spaces first."""
    return _MISSING_SPACE.sub(" ", _SPARE_SPACE.sub("", text))


class Lines(Protocol):
    """What the dictionary can tell of a line."""

    def is_plain(self, line: str) -> bool: ...

    def opens_a_sentence(self, line: str) -> bool: ...

    def names_a_player(self, words: str) -> bool: ...

    def cuts_a_name(self, last: str, line: str) -> bool: ...

    def parts_two_orders(self, last: str, line: str) -> bool: ...

    def parts_two_sentences(self, last: str, line: str) -> bool: ...


def passages(text: str, lines: Lines) -> Iterator[Passage]:
    """The lines of a text, with those that a mail program wrapped joined up again."""
    in_signature, has_one_star = False, text.count("*") == 1 and "*" not in text.lstrip().partition("\n")[0]
    for paragraph in _paragraphs(_HTML_BREAK.sub("\n", text).replace("[*]", "\n[*]").replace("[/tr]", "\n")):
        groups = _unwrapped(tidied(paragraph), lines)
        stars, left_out = sum(line.count("*") for line in paragraph), unticked(paragraph)
        for number, group in enumerate(groups):
            typed = " ".join(group)
            bullet = _BULLET.match(typed)
            body = cleaned(typed[bullet.end() :] if bullet else typed)
            is_only_star = stars == 1 if number else has_one_star  # several are bullets or footnotes
            if is_only_star and (correction := _STARRED_LINE.fullmatch(typed)):
                body = f"I mean {correction[1] or correction[2]}"
            if second := _BULLET.match(body):
                body = body[second.end() :]
            in_signature = typed == "--" or (in_signature and not POSTSCRIPT.match(body))
            spent = bool(_FATE.search(typed))
            disowned = typed.startswith("//") or group[0] in left_out
            digits = re.search(r"\d+", bullet[0]) if bullet else None
            passage = Passage(
                body,
                typed,
                after_gap=number == 0,
                bulleted=bool(bullet or second),
                number=int(digits[0]) if digits else None,
                disowned=disowned,
                leads=number < len(groups) - 1,
                trails=0 < number == len(groups) - 1,
                doubtful=in_signature or spent or disowned,
                spent=spent,
            )
            yield from _with_opening_apart(passage, lines)


def _with_opening_apart(passage: Passage, lines: Lines) -> Iterator[Passage]:
    """What follows "Hi Sam," or "Orders:" reads as prose would on the next line."""
    opening = None if passage.bulleted or passage.doubtful else _OPENING.match(passage.text)
    if not opening or not passage.typed.startswith(opening[0]) or lines.names_a_player(opening[0]):
        yield passage
        return
    words, end = opening[0].strip(), opening.end()
    yield replace(passage, text=words, typed=words, trails=False)
    yield replace(passage, text=passage.text[end:], typed=passage.typed[end:], after_gap=False, is_prose=True)


def _paragraphs(text: str) -> Iterator[list[str]]:
    lines: list[str] = []
    for line in (*text.replace("\n\n[*]", "\n[*]").splitlines(), ""):
        if line.strip():
            lines.append(line.rstrip())
        elif lines:
            yield lines
            lines = []


def _unwrapped(paragraph: Sequence[str], lines: Lines) -> list[list[str]]:
    is_prose = any(re.search(r"[A-Za-z]{2}[.?!] [A-Za-z]", line) for line in paragraph)
    # Only prose is taken to be wrapped narrowly: in a list, the longest line says nothing.
    ends_in_a_stop = paragraph[-1].endswith((".", "!", "?"))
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
        if not (joins or ends_an_order or _BULLET.match(line)):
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
        _BULLET.match(line)
        or last.startswith("//")
        or any(sign in last.strip() or sign in line.strip() for sign in "|\t")
    ):
        return False
    line = line.strip()
    is_cut_short = len(last) > _PROSE_WRAP - 8 and bool(_IS_CUT_SHORT.search(f"{last[-12:]}\n{line[:5]}"))
    if is_cut_short or last.endswith((".", "!", "?", ":")) or _FATE.search(last[-20:]):
        return is_cut_short
    is_label = _LABEL.match(line)
    if last.isupper() and line.isupper() and len(last) > _NARROWEST_WRAP * 2:  # capitals say nothing here
        last, line = last.lower(), line.lower()
    if _RIDER.match(line) or _FATE.match(line):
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
