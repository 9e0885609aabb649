"""The bits of English that events, rules and letters share."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


@lru_cache(maxsize=1024)
def plural(noun: str) -> str:
    """One that is plural already, as a club's name for a unit may be, stays as it is."""
    head, of, rest = noun.partition(" of ")
    if of:
        return plural(head) + of + rest
    if noun.endswith(("men", "folk", "Folk", "nfantry", "avalry")) or re.search("[^siua]s$", noun):
        return noun
    if noun.lower().endswith(("cavalry", "infantry", "militia")):
        return noun
    if noun.endswith("man") and not noun.lower().endswith(("human", "shaman")):
        return noun[:-3] + "men"
    if noun.endswith(("lf", "arf")):
        return noun[:-1] + "ves"
    if noun.endswith("y") and noun[-2:-1] not in "aeiou":
        return noun[:-1] + "ies"
    return noun + ("es" if noun.endswith(("s", "x", "ch", "sh")) else "s")


def counted(count: int, noun: str) -> str:
    """`1 knight`, `3 knights`."""
    return f"{count} {noun if count == 1 else plural(noun)}"


def listed(items: Iterable[str], last: str = "and") -> str:
    """`Kent`, `Kent and Essex`, `Kent, Essex and London`."""
    *most, final = list(items) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def tallied(units: Mapping[str, int]) -> str:
    """`3 knights and 1 castle`."""
    return listed(counted(count, kind) for kind, count in units.items() if count)


def without_controls(text: str) -> str:
    """Less whatever could move a terminal's cursor, or turn a line round. Tabs and line feeds stay."""
    return _CONTROLS.sub("", text)


def one_line(text: str) -> str:
    """With single spaces, and nothing that cannot be printed."""
    return "".join(filter(str.isprintable, " ".join(text.split())))


def dated(turn: int, date: str) -> str:
    """`turn 6 (the year 905)`, or just `turn 6` under rules that have no other name for it."""
    return date if date.startswith(f"turn {turn}") else f"turn {turn} ({date})"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
