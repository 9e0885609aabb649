"""Picks out the words of a report that bear on its casualties."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum, auto
from functools import cache, lru_cache

from msgspec import Struct
from rapidfuzz import process
from rapidfuzz.distance import OSA

from events.wording import plural
from resolvers.reader.english import NUMBERS
from resolvers.reader.lexicon import folded
from resolvers.reader.vocabulary import spelled_out
from resolvers.tabletop.battle.terms import Row
from resolvers.tabletop.roster import Roster


class Kind(Enum):
    NUMBER = auto()
    ALL = auto()
    NOBODY = auto()
    MODELS = auto()
    UPGRADE = auto()
    STAT = auto()
    PLAYERS_OWN = auto()
    SUBJECT = auto()
    OWNER = auto()
    GARRISON = auto()
    LOST = auto()
    KILLED = auto()
    FELL = auto()
    FLED = auto()
    WIPED_OUT = auto()
    SPENT = auto()
    SURVIVED = auto()
    WITHDREW = auto()
    PLACE = auto()
    NOT = auto()
    BY = auto()
    ON = auto()
    COLON = auto()
    JOINT = auto()
    HARMLESS = auto()  # a number before it counts no models
    UNKNOWN = auto()


_WORDS: Mapping[Kind, str] = {
    Kind.ALL: "all, every, both, everything, everyone, everybody, the lot",
    Kind.NOBODY: """nobody, no one, nothing, none, (no|without|without any|zero) (casualties|losses|loss|deaths),
        not a (man|model|scratch), without losing (a|any|a single) (man|model|models), unscathed, anyone""",
    Kind.PLAYERS_OWN: "player, player 's, as a player",
    Kind.GARRISON: "garrison",
    Kind.LOST: "lost, lose, loses, losing, loss, losses, casualties, casualty, cost, suffered",
    Kind.KILLED: "killed, kill, kills, killing, slew, shot, (took|taking) (out|down), cut down",
    Kind.FELL: """fell, fall, falls, fallen, died, die, dies, [is|are] dead, slain, (went|is|was) down, perished,
        (was|were|got) (killed|slain)""",
    Kind.FLED: "fled, flee, flees, ran, ran (away|off), legged it, bolted",
    Kind.WIPED_OUT: "wiped out, tabled, annihilated, to the last (man|model)",
    Kind.SPENT: "spent, spend, spends, spending, used, use, uses, using, burned, burnt, took, taking",
    Kind.SURVIVED: "survived, survive, survives, surviving, survivors, left, remain, remaining, alive, unhurt, down to",
    Kind.WITHDREW: "retreat[s|ed|ing], withdraw[s|ing], withdrew, (fall|falls|falling|fell) back, pull[s|ed|ing] back",
    Kind.NOT: "not, n't, never, nearly, almost",
    Kind.BY: "by, to",
    Kind.ON: "on, from, off, for",
    Kind.COLON: ":, =",
    Kind.JOINT: "and, also, plus, &, +, but, while, then",
    Kind.HARMLESS: """turn[s], round[s], hour[s], minute[s], point[s], pts, vp[s], inch[es], dice, times, st, nd, rd,
        th, in, at, against, won, was, winner, ladder[s], ram[s], tower[s], battering, siege""",
}
_STATS = {"wound": "Wounds", "wounds": "Wounds", "might": "Might", "will": "Will", "fate": "Fate"}
_IGNORED = frozenset({"the", "of", "with", "only", "just", "more", *"x×-–—()*•"})
_PIECE = re.compile(r"n't\b|'s\b|[^\W\d_]+?(?=n't\b)|[^\W\d_]+|\d+(?:\.\d+)?|\S")
_HEADING = re.compile(r"\b(?:battle|result|confirm|confirmed|turn|round) ?#?\d+:?|#\d+|\bpoints? of\b", re.IGNORECASE)
_SENTENCE_END = re.compile(r"(?<=[.!?;])\s+|\n")


class Mention(Struct, frozen=True):
    kind: Kind
    text: str = ""
    value: str = ""  # a player, a side's role, a characteristic, an upgrade or a place
    number: int = 0
    names: frozenset[str] = frozenset()  # of the troops that it may mean


class Glossary:
    """The words of one battle."""

    def __init__(
        self, roster: Roster, rows: Sequence[Row], parties: Mapping[str, Mention], places: Iterable[str]
    ) -> None:
        self._parties = _by_key(parties)
        self._entries = _common_words() | self._parties | _words_of_campaign(roster, tuple(places))
        for key, names in _spellings(roster, rows).items():
            self._entries[key] = Mention(Kind.MODELS, names=frozenset(names))
        self._longest = max(map(len, self._entries))
        self._models = [key[0] for key, m in self._entries.items() if m.names and len(key) == 1 and len(key[0]) > 4]

    def sentences(self, text: str) -> Iterator[list[Mention]]:
        """A question or a supposition says nothing."""
        for sentence in _SENTENCE_END.split(text):
            if not re.search(r"\?|\b(?:if|would|next turn|last turn)\b", sentence, re.IGNORECASE):
                yield list(self._mentions(_words(_HEADING.sub(" ", sentence))))

    def _mentions(self, words: tuple[str, ...]) -> Iterator[Mention]:
        at, last = 0, Kind.JOINT
        while at < len(words):
            keys = (words[at : at + length] for length in range(self._longest, 0, -1))
            key = next((key for key in keys if key in self._entries), words[at : at + 1])
            found = self._entries.get(key) or self._unlisted(key[0], is_counted=last is Kind.NUMBER)
            if last not in (Kind.NUMBER, Kind.PLAYERS_OWN, Kind.ALL, Kind.OWNER):  # a player may be called Will
                found = self._parties.get(key, found)
            at += len(key)
            if key in self._entries or key[0] not in _IGNORED:
                is_owner = found.kind is Kind.SUBJECT and words[at : at + 1] == ("'s",)
                at, last = at + is_owner, Kind.OWNER if is_owner else found.kind
                yield Mention(last, " ".join(key), found.value, found.number, found.names)

    def _unlisted(self, word: str, *, is_counted: bool) -> Mention:
        if word.isdecimal():
            return Mention(Kind.NUMBER, number=int(word[:9]))
        near = process.extractOne(word, self._models, scorer=OSA.distance, score_cutoff=1) if is_counted else None
        return self._entries[near[0],] if near else Mention(Kind.UNKNOWN if word[0].isalnum() else Kind.JOINT)


@cache
def _common_words() -> dict[tuple[str, ...], Mention]:
    entries = {phrase: Mention(kind) for kind, words in _WORDS.items() for phrase in spelled_out(words)}
    entries |= {
        w: Mention(Kind.NUMBER, number=n) for n, words in NUMBERS.items() for w in spelled_out(words) if w != "none"
    }
    entries |= {word: Mention(Kind.NUMBER, number=n) for word, n in (("a", 1), ("an", 1), ("no", 0))}
    return _by_key(entries | {",": Mention(Kind.JOINT)})


@lru_cache(maxsize=16)
def _words_of_campaign(roster: Roster, places: tuple[str, ...]) -> dict[tuple[str, ...], Mention]:
    entries = {word: Mention(Kind.STAT, value=stat) for word, stat in _STATS.items()}
    entries |= {place: Mention(Kind.PLACE, value=place) for place in places}
    entries |= {w: Mention(Kind.UPGRADE, value=u) for u in roster.upgrades for w in (u, plural(u))}
    return _by_key(entries)


def _by_key(entries: Mapping[str, Mention]) -> dict[tuple[str, ...], Mention]:
    return {_key(phrase): mention for phrase, mention in entries.items()}


def _spellings(roster: Roster, rows: Sequence[Row]) -> dict[tuple[str, ...], set[str]]:
    """A whole name outranks a word of one, or a word for its kind. Units that are not in the battle are known too."""
    whole: defaultdict[str, set[str]] = defaultdict(set)
    loose: defaultdict[str, set[str]] = defaultdict(set)
    for row in rows:
        unit, name = roster[row.troop.unit], row.troop.name
        for spelling in {unit.name, unit.listed_as}:
            whole[spelling].add(name)
            whole[spelling + name.removeprefix(unit.name)].add(name)
        generic = ("captain", "hero", "leader", "general") if unit.is_hero else (unit.kind, "model", "man", "troop")
        for word in (*generic, *(word for word in unit.name.split() if len(word) > 3)):
            loose[word].add(name)
    absent = {spelling: {unit.name} for unit in roster.units.values() for spelling in (unit.name, unit.listed_as)}
    spellings: dict[tuple[str, ...], set[str]] = {}
    for names in (absent, loose, whole):
        layer: defaultdict[tuple[str, ...], set[str]] = defaultdict(set)
        for spelling, meant in names.items():
            for form in (spelling, plural(spelling), spelling.removesuffix("s"), re.sub("men$", "man", spelling)):
                layer[_key(form)] |= meant
        spellings |= layer
    return spellings


def _words(phrase: str) -> tuple[str, ...]:
    return tuple(folded(piece) for piece in _PIECE.findall(phrase.replace("’", "'").lower()))


_key = lru_cache(maxsize=4096)(_words)  # Nearly all of one battle's glossary was in that of the last.
