"""What a player or an army may be called."""

import re
from collections.abc import Iterable
from itertools import chain, count

from events.refusal import Refusal
from resolvers.maps import AnyMap

MOST_PLAYERS = 64
LONGEST_NAME = 40

_NAME_WORD = r"(?!I\b(?!\.?$))(?:[A-ZÀ-ÖØ-Þ]|\d+(?=st|nd|rd|th))[\w'’-]*"
# Capitals show where a name ends, in a plain form and in prose: "Sons of the North", "2nd Foot", "Army 12".
ARMY_NAME = rf"{_NAME_WORD}(?: (?:of (?:the )?)?{_NAME_WORD}){{0,4}}(?: \d{{1,3}}(?! ?\w))?"
_ORDINALS = ("First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth", "Ninth", "Tenth")


def check_name(name: str, taken: Iterable[str], game_map: AnyMap) -> None:
    """Refuse a name that could not stand in a header, or that orders could not tell from another."""
    if not 0 < len(name) <= LONGEST_NAME or not any(char.isalpha() for char in name):
        raise Refusal(f"A player's name needs a letter, and at most {LONGEST_NAME} characters: {name[:60]!r} won't do.")
    if not name.isprintable() or name != " ".join(name.split()):
        raise Refusal(f"The name {name!r} holds a line break, a stray space or an unseen character. Type it afresh.")
    if name.casefold() in {other.casefold() for other in taken}:
        raise Refusal(f"There is already a player called {name}. Choose another name.")
    if game_map.is_place(name):
        raise Refusal(f"{name} is a place on the map, so orders could not tell the two apart. Choose another name.")


def army_name(typed: str) -> str:
    """A name as it is kept, with capitals and no article: "the sons of thunder" is Sons of Thunder."""
    words = (typed.lower() if typed.isupper() and len(typed) > 4 else typed).replace("’", "'").split()
    words = words[len(words) > 1 and words[0].lower() == "the" :]
    small = [at > 0 and (word == "of" or words[at - 1 : at + 1] == ["of", "the"]) for at, word in enumerate(words)]
    return " ".join(word if stays else word[0].upper() + word[1:] for word, stays in zip(words, small, strict=True))


def army_name_fault(name: str, taken: Iterable[str], game_map: AnyMap) -> str:
    """Why an army cannot be called this, if it cannot. `taken` are the names of armies, players and units."""
    if len(name) > LONGEST_NAME or not re.fullmatch(ARMY_NAME, name):
        return f"an army's name is up to five words, each with a capital, and at most {LONGEST_NAME} characters"
    if game_map.is_place(name) or name.casefold() in map(str.casefold, taken):
        return f"the name {name} is in use"
    return ""


def fresh_army_name(taken: Iterable[str], noun: str = "Army") -> str:
    """For an army that its owner has not named: First Army, Second Army and so on."""
    used = {name.casefold() for name in taken}
    names = chain((f"{ordinal} {noun}" for ordinal in _ORDINALS), (f"{noun} {n}" for n in count(len(_ORDINALS) + 1)))
    return next(name for name in names if name.casefold() not in used)
