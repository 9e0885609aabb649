"""The first layer: from typed text to passages, each a line as its author meant it, free of markup."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from resolvers.reader.listings import BULLET, FATE, tidied, unticked
from resolvers.reader.wrapping import Lines, unwrapped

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
POSTSCRIPT = re.compile(r"(?:p\.?){1,3}s\b", re.IGNORECASE)


class Passage(Struct):
    text: str  # cleaned, and without its bullet
    typed: str
    after_gap: bool = False
    bulleted: bool = False
    number: int | None = None  # in a numbered list
    disowned: bool = False  # it is commented out, or its box is not ticked
    is_mid_line: bool = False  # it follows a greeting or a label, and so is no plain form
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


def with_speeches_joined(passages: Iterable[Passage], lines: Lines) -> Iterator[Passage]:
    """A paragraph in quotation marks belongs to the "Lot sent me this:" above it."""
    held: Passage | None = None
    for passage in passages:
        is_a_speech = passage.text.startswith('"') and passage.text.endswith('"')
        if held and is_a_speech and held.text.endswith(":") and lines.names_a_player(" ".join(held.text.split()[:2])):
            passage = replace(held, text=f"{held.text} {passage.text}", typed=f"{held.typed} {passage.typed}")
        elif held:
            yield held
        held = passage
    yield from [held] if held else ()


def passages(text: str, lines: Lines) -> Iterator[Passage]:
    """The lines of a text, with those that a mail program wrapped joined up again."""
    in_signature, has_one_star = False, text.count("*") == 1 and "*" not in text.lstrip().partition("\n")[0]
    for paragraph in _paragraphs(_HTML_BREAK.sub("\n", text).replace("[*]", "\n[*]").replace("[/tr]", "\n")):
        groups = unwrapped(tidied(paragraph), lines)
        stars, left_out = sum(line.count("*") for line in paragraph), unticked(paragraph)
        for number, group in enumerate(groups):
            typed = " ".join(group)
            bullet = BULLET.match(typed)
            body = cleaned(typed[bullet.end() :] if bullet else typed)
            is_only_star = stars == 1 if number else has_one_star  # several are bullets or footnotes
            if is_only_star and (correction := _STARRED_LINE.fullmatch(typed)):
                body = f"I mean {correction[1] or correction[2]}"
            if second := BULLET.match(body):
                body = body[second.end() :]
            in_signature = typed == "--" or (in_signature and not POSTSCRIPT.match(body))
            spent = bool(FATE.search(typed))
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
    yield replace(passage, text=passage.text[end:], typed=passage.typed[end:], after_gap=False, is_mid_line=True)


def _paragraphs(text: str) -> Iterator[list[str]]:
    lines: list[str] = []
    for line in (*text.replace("\n\n[*]", "\n[*]").splitlines(), ""):
        if line.strip():
            lines.append(line.rstrip())
        elif lines:
            yield lines
            lines = []
