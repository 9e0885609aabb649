"""Which lines are commands. A command is a whole line, so that its word inside a sentence does nothing."""

import re
from collections.abc import Collection, Container
from difflib import get_close_matches

from msgspec import Struct

LONGEST_LINE = 300

FINAL = r"final|(?:(?:my|these|the|those) )?(?:orders )?(?:are )?final|(?:that['’]?s|that is|this is) final"
NOT_FINAL = r"not final(?: yet)?"
_TURN = r"(?: (?:for |of )?(?:the )?(?:turn |year )?(?P<argument>\d{1,6}))?"
_SHOW = r"(?:(?:show|send|resend|get)(?: me)? )?(?:my |the )?"
_WISH = r"(?:(?:i would|i['’]d) (?:like|love) to |i want to |(?:can|could|may) i )?"
_ABSENCE = r"(?:absence|absent(?= (?:until|till|from|for) ))"
_FORMS = {
    "help": r"help|commands",
    "games": r"(?:list )?games",
    "join": rf"{_WISH}join(?: (?:the game )?(?P<game>[\w.-]+)(?:,? (?P<argument>.+))?)?",
    "observe": rf"{_WISH}observe(?: (?:the game )?(?P<game>[\w.-]+))?",
    "unsubscribe": r"unsubscribe(?: me)?(?: (?:from )?(?P<game>[\w.-]+))?",
    "status": rf"{_SHOW}status",
    "orders": rf"{_SHOW}orders",
    "rules": rf"{_SHOW}rules",
    "report": rf"{_SHOW}report{_TURN}",
    "post": rf"{_SHOW}post{_TURN}",
    "map": rf"{_SHOW}map{_TURN}",
    "not final": NOT_FINAL,
    "final": FINAL,
    "wait": r"wait(?: for me)?",
    "absence": rf"{_ABSENCE}(?::? (?P<argument>(?:until|till|to|from|for|off|cancel)\b.*|.*\d.*|\w+(?: \w+)?))?",
    "timezone": r"(?:(?:set|my) )?time ?zone(?::? (?:is |to )?(?P<argument>\S+(?: \S+)?))?",
    "address": r"(?:(?:change|new)(?: my)? address:?|address)(?: to)? <?(?P<argument>[^\s<>]+@[^\s<>]+)>?(?: ?<.*>)?",
    "resign": r"(?:i )?resign",
    "no draw": r"(?:vote )?no draw|draw:? no",
    "draw": r"(?:(?:i )?vote )?(?:for )?(?:a )?draw(?::? yes)?",
}
_PATTERNS = {name: re.compile(form, re.IGNORECASE) for name, form in _FORMS.items()}
_NEVER_A_QUESTION = ("final", "not final", "absence", "timezone", "address", "resign", "draw", "no draw")
_DRESS = re.compile(r"^(?:[-*•#/]+|\d\d?[.)] |p\.?s\.?:? )|\[/?[biu]\]|[*`\"“”\u200b\ufeff]", re.IGNORECASE)
_COURTESY = re.compile(r"^please,? |(?:,? (?:please|thanks|thank you))?(?:(?<!\.)\.|[!?]+)?$", re.IGNORECASE)

_PRESS = re.compile(
    r"(?P<unsigned>(?:anonymous|anon|grey|gray) )?(?:press\b(?:(?P<to> to\b)| for\b)?|(?P<everyone>broadcast\b))"
    r"(?P<readers>[^:]*)(?::(?P<text>.*))?",
    re.IGNORECASE,
)
_NEARLY_PRESS = re.compile(
    r"(?:please )?(?:send )?(?:an? )?(?:anon\w* )?"
    r"(?:(?:pres+|prss|perss|message|msg|letter|note)(?: anon\w*)?(?: to| for)?|to) (?P<readers>[^:]+)(?::.*)?",
    re.IGNORECASE,
)
_DISPUTE = re.compile(r"(?:i )?dispute\b(?P<set_off>(?: turn \d+)? ?(?:[:–—-]|\.?$))?", re.IGNORECASE)
_END = re.compile(r"\W*(?:end[ -]?(?:of )?(?:pres+|dispute|broadcast)|/press)\W*", re.IGNORECASE)
_VAGUE_END = re.compile(r"\W*end(?: (?:of )?(?:message|letter))?\W*", re.IGNORECASE)
_AND = re.compile(r"\s*(?:,\s*and\b|,|&|\band\b)\s*", re.IGNORECASE)
EVERYONE = ("all", "everyone", "everybody", "all players")


class Command(Struct, frozen=True):
    name: str
    words: str  # its line, as the player wrote it
    argument: str = ""
    game: str = ""
    text: str = ""  # of press, or of a dispute


def command_in(line: str, games: Container[str] | None) -> Command | None:
    """`games` are their names in lower case, so that “join Lot” is no command. With None, any name will do."""
    if len(line) > LONGEST_LINE:
        return None
    words = _COURTESY.sub("", _undressed(line))
    for name, pattern in _PATTERNS.items():
        if found := pattern.fullmatch(words):
            if name in _NEVER_A_QUESTION and "?" in line:
                return None
            argument, game = (found.groupdict().get(group) or "" for group in ("argument", "game"))
            return Command(name, words, argument, game) if games is None or not game or game.lower() in games else None
    return None


def press_in(line: str, players: Collection[str], places: Collection[str]) -> Command | None:
    """The first line of press, even to a misspelt name; but not “press on to Kent”. Names are in lower case."""
    found = _PRESS.fullmatch(_undressed(line))
    if found is None:
        return None
    readers = found["readers"].strip(" .,-–—")
    names = [name.casefold() for name in names_in(readers)]
    all_known = all(name in players or name in EVERYONE for name in names)
    marching = any(re.search(rf"^(?:the )?{re.escape(place)}\b", readers.casefold()) for place in places)
    if not (all_known or (found["to"] and not marching) or found["unsigned"]):
        return None
    heading = found[0].partition(":")[0][:LONGEST_LINE]
    name = "anonymous press" if found["unsigned"] else "press"
    return Command(name, heading, "all" if found["everyone"] else readers, text=line.partition(":")[2].strip())


def nearly_press_to(line: str, players: Collection[str]) -> set[str]:
    """Those whom a line such as “pres to Lot” or “Message for Lott:” seems to address."""
    found = _NEARLY_PRESS.fullmatch(_undressed(line[:LONGEST_LINE]))
    names = names_in(found["readers"].strip(" .,-–—").casefold()) if found else []
    likely = [get_close_matches(name, [*players, *EVERYONE], n=1, cutoff=0.8) for name in names]
    return {name for [name] in likely} if all(likely) else set()


def dispute_in(line: str, *, opens_letter: bool) -> Command | None:
    """A tale can begin a line with the word, so further down it has to stand alone, or before a colon."""
    found = _DISPUTE.match(words := _undressed(line))
    return (
        Command("dispute", "dispute", text=words) if found and (opens_letter or found["set_off"] is not None) else None
    )


def is_end(line: str) -> bool:
    return len(line) < LONGEST_LINE and bool(_END.fullmatch(line))


def is_vague_end(line: str) -> bool:
    """It may as well end a story, or the whole letter with its orders."""
    return len(line) < LONGEST_LINE and bool(_VAGUE_END.fullmatch(line))


def names_in(readers: str) -> list[str]:
    return [name for name in _AND.split(readers) if name]


def _undressed(line: str) -> str:
    return " ".join(_DRESS.sub("", line.strip()).split())
