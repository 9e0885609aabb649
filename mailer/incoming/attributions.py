"""Lines such as "On 5 May 2025, Lot <lot@example.org> wrote:", known mostly by their shape, so in any language."""

import re
from collections.abc import Sequence

from mailer.frame import SENDER

ADDRESS = re.compile(r"[\w\"]@[\w-]{1,63}\.\w|<[\w.+-]{1,64}@[\w.-]{1,99}>")
TIME = re.compile(r"(?<!\d)\d{1,2}\u200e?(?:[:.h：]|\sh\s)\u200e?\d\d(?!\d|\.\d{3})")
# A real date. The years of a game, such as 905 or 1914, do not count without a time of day.
DATE = re.compile(
    r"(?<!\d)(?:20\d\d|[٢۲२২][٠۰०০]\d\d|25[6-9]\d(?=.{1,20}\d:\d\d)"  # Also in other numerals, and in the Thai era.
    r"|\d{1,2}([./-])\d{1,2}\1\d\d(?:\d\d)?|19\d\d(?=.{1,20}\d:\d\d)|(?<=:\d\d )19\d\d)(?!\d)"
)

_LONGEST = 400
_MOST_LINES = 4

_WROTE = r"""(?:
      \b(?: wrote | writes | a\ écrit | schrieb | escribió | escreveu | ha\ scritto | schreef | geschreven | skrev
      | skreiv | skrifaði | kirjoitti | kirjutas | rašė | rakstīja | napisał | pisze | napsal | napísal | napisao
      | napisal | írta | a\ scris | (?:va|ha)\ escri(?:ure|t) | yazdı | έγραψε | (?:на)?писал | написав | пишет | написа
      | menulis | đã\ viết | כתב | מאת | كتب | نوشت | लिखा ) (?:\(\w{1,2}\)|/\w{1,2}|[aаи])? (?!\w)
    | 写道 | 寫道 | 書きました | のメッセージ | のメール | 작성 | 썼습니다 | เขียนว่า )"""
# Not as a person uses it: "I wrote", "Marsil wrote of peace".
_AS_A_PERSON_SAYS = r"wrote\ (?!on\ |at\ |in\ message|to\ me:|the\ following:)[a-z\"“]"
_VERB = re.compile(rf"(?ix) (?<!\bI\ ) (?<!\bwe\ ) (?!{_AS_A_PERSON_SAYS}) {_WROTE}")
_ENDS_WITH_VERB = re.compile(rf"(?ix) {_WROTE} \W{{0,3}} $")
_OPENER = re.compile(r"(?:On|Le|Am|El|Il|In data|Em|No dia|Op|Den|På|Dne|Dňa|W dniu|Dnia|Pe|Στις|Vào|Pada|在)\b")
_OPENS_WITH_DAY = re.compile(rf"{_OPENER.pattern}(?: \w{{2,9}}\.?,?){{0,2}} ?\d|(?:On [A-Z][a-z]{{2,5}}|Yester)day\b")
_NAME_ALONE = re.compile(r"(?:you|[Tt]he \w+|[^\W\da-z][^\s\d]*)(?: [^\W\da-z][^\s\d]*){0,3}")
_ENDS_WITH_ADDRESS = re.compile(r"@[\w.-]{1,99}\s?[>)\]\"]{0,3}\s?[:：]?$")
_BRACKETED_ADDRESS = re.compile(r"[<(\[] ?[\w.+:-]{1,99}@")
_YOU_WROTE = re.compile(r"\byou wrote\b")  # The programs that say so also mark their quotes.
_TIME_WITH_ZONE = re.compile(r"\d:\d\d [+-]\d\d:?\d\d\b")
_FIELD = re.compile(r"[^\W\d]{1,20} ?: ")
_TRIM = " \t\xa0-*_\u200e\u200f\u202a\u202b\u202c"


def attribution_at(lines: Sequence[str], start: int, *, over_quote: bool = False) -> int:
    """How many lines the attribution at `start` takes up, or 0.

    `over_quote` says that what follows is plainly a quote. Less evidence will then do, since a mistake costs
    these lines only, not all that follows.
    """
    first = lines[start].strip(_TRIM)
    if len(first) > _LONGEST or _FIELD.match(first):
        return 0
    is_cut_in_address = first.rfind("<") > first.rfind(">")  # Then the ">" on the next line is no quote mark.
    if not is_cut_in_address and _is_attribution(first, over_quote):
        return 1
    if not (DATE.search(first) or ADDRESS.search(first) or first.endswith("<")):
        return 0
    rest = ""
    for taken, line in enumerate(lines[start + 1 : start + _MOST_LINES], start=2):
        rest = f"{rest} {line[:_LONGEST].strip(_TRIM)}".strip()
        if not line.strip() or _stands_alone(rest, first):
            return 0
        if _is_attribution(f"{first} {rest}", over_quote):
            return taken
    return 0


def _stands_alone(rest: str, first: str) -> bool:
    """Whether `rest` needs no first line, which is then the last of the typed text."""
    if first.endswith("<"):
        return False
    if _OPENER.match(rest):
        return True
    if _BRACKETED_ADDRESS.search(first) and not ADDRESS.search(rest):
        return False
    if DATE.search(rest) and (_VERB.search(rest) or ADDRESS.search(rest)):
        return True
    return not _OPENER.match(first) and (_is_name_and_verb(rest) or not TIME.search(first))


def _is_name_and_verb(line: str) -> bool:
    verb = _VERB.search(line)
    return bool(verb and _NAME_ALONE.fullmatch(line[: verb.start()].strip()))


def _is_attribution(line: str, over_quote: bool) -> bool:
    has_colon = line.endswith((":", "："))
    ends_with_verb = _ENDS_WITH_VERB.search(line[-20:])
    ends_with_address = "@" in line and _ENDS_WITH_ADDRESS.search(line[-110:])
    if not (has_colon or ends_with_verb or ends_with_address):
        return False
    verb, address, date, time = (sign.search(line) for sign in (_VERB, ADDRESS, DATE, TIME))
    if verb and (has_colon or ends_with_verb):
        clues = sum(map(bool, (date, time, _OPENS_WITH_DAY.match(line))))
        if address or SENDER.search(line):
            return True
        if over_quote:
            return bool(clues or _is_name_and_verb(line))
        return clues >= 2 and bool(date or "Turnpost" in line) and not _YOU_WROTE.search(line)
    if over_quote:
        return bool((address and (date or has_colon)) or (date and time and has_colon))
    if not (date and (_BRACKETED_ADDRESS.search(line) or (address and _TIME_WITH_ZONE.search(line)))):
        return False
    return bool(has_colon and (time or ends_with_address)) or (line[0].isdigit() and line.endswith(">"))
