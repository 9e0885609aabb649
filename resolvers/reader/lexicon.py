"""One game's dictionary: English, the rulebook's words, and the names of its places and players."""

import re
import sys
import unicodedata
from collections import ChainMap, Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, MutableMapping, Sequence
from functools import cache, lru_cache

from msgspec import Struct
from rapidfuzz import process
from rapidfuzz.distance import OSA

from events.wording import plural
from resolvers.reader.english import AMOUNTS, ENGLISH, NUMBERS, ORDINALS
from resolvers.reader.text import cleaned
from resolvers.reader.vocabulary import UNKNOWN_ACT, Role, Tense, Vocabulary, inflected, spelled_out

Key = tuple[str, ...]
Spellings = tuple[tuple[str, str], ...]  # each way to write a name, with the name

PIECE = re.compile(
    r"""[-=–—]{0,3}>{1,3} | \d{1,3}(?:,\d{3})+\b | \d+(?:st|nd|rd|th)\b | \d+(?:[.:]\d+)* | \.{2,}
    | \b[a-z](?=x\d) | (?<=\d)x(?=[a-z]\b)
    | [^\W\d_]+?(?=n't\b) | n't\b | (?<=\w)'(?:s|ll|m|d|ve|re)\b | [^\W\d_]+ | \S""",
    re.VERBOSE | re.IGNORECASE,
)
_CONTRACTIONS = {"n't": "not", "'ll": "will", "'m": "am", "'d": "would", "'ve": "have", "'re": "are"}
_NAMED = frozenset({Role.PLACE, Role.PLAYER, Role.UNIT})
_OF_A_PLACE = re.compile(r"(?:ish|ians?|shire)$")  # "Kentish"
_COMPASS = {"north": "northern", "south": "southern", "east": "eastern", "west": "western"}


class Sense(Struct, frozen=True):
    role: Role
    value: str = ""  # the act, kind, amount or name
    number: int = 0
    choices: tuple[str, ...] = ()  # the names that it might be, when there is more than one
    tense: Tense = Tense.BARE
    plural: bool = False
    collective: bool = False
    aimed: bool = False


def folded(piece: str) -> str:
    """A piece of text as the dictionary spells it: no capitals, accents or contractions."""
    piece = piece.casefold()
    if not piece.isascii():
        piece = "".join(char for char in unicodedata.normalize("NFD", piece) if not unicodedata.combining(char))
    return _CONTRACTIONS.get(piece, piece)


def key_of(phrase: str) -> Key:
    if phrase.isascii() and phrase.replace(" ", "").isalpha():  # nearly all, and thousands are spelt out at start-up
        return tuple(map(sys.intern, phrase.lower().split()))
    return tuple(folded(piece) for piece in PIECE.findall(phrase.replace("'s", "_'s")) if piece != "_")


@lru_cache(maxsize=16)
def _common_words(own: Vocabulary) -> dict[Key, tuple[Sense, ...]]:
    """A phrase keeps its latest sense as a verb, and its latest as anything else."""
    (english_verbs, english_others), (own_verbs, own_others) = _english_words(), _words_in(own)
    verbs, others = english_verbs | own_verbs, english_others | own_others
    for amount, words in AMOUNTS.items():
        others |= {key_of(phrase): Sense(Role.AMOUNT, amount) for phrase in spelled_out(words)}
    for number, words in NUMBERS.items():
        others |= {key_of(phrase): Sense(Role.NUMBER, number=number) for phrase in spelled_out(words)}
    for phrase in spelled_out(own.only_verbs):
        others.pop(key_of(phrase), None)
    alike: dict[tuple[Sense, ...], tuple[Sense, ...]] = {}  # Thousands of phrases mean the same, and share one copy.
    meanings = ((key, tuple(filter(None, (others.get(key), verbs.get(key))))) for key in verbs | others)
    return {key: alike.setdefault(senses, senses) for key, senses in meanings}


@cache
def _english_words() -> tuple[dict[Key, Sense], dict[Key, Sense]]:
    return _words_in(ENGLISH)


def _words_in(vocabulary: Vocabulary) -> tuple[dict[Key, Sense], dict[Key, Sense]]:
    """Its verbs, and its other words."""
    verbs = {key_of(phrase): sense for phrase, sense in _verb_senses(vocabulary)}
    return verbs, {key_of(phrase): sense for phrase, sense in _other_senses(vocabulary)}


def _verb_senses(vocabulary: Vocabulary) -> Iterator[tuple[str, Sense]]:
    for act, words in vocabulary.nouns.items():
        sense = Sense(Role.VERB, act, tense=Tense.NOUN, aimed=True)
        yield from ((form, sense) for phrase in spelled_out(words) for form in (phrase, plural(phrase)))
    for aimed, acts in ((False, vocabulary.verbs), (True, vocabulary.aimed_verbs)):
        for act, words in acts.items():
            forms = (form for phrase in spelled_out(words) for form in inflected(phrase))
            yield from ((form, Sense(Role.VERB, act, tense=tense, aimed=aimed)) for form, tense in forms)


def _other_senses(vocabulary: Vocabulary) -> Iterator[tuple[str, Sense]]:
    for role, words in vocabulary.words.items():
        yield from ((phrase, Sense(role)) for phrase in spelled_out(words))
    for quality, words in vocabulary.qualities.items():
        forms = (form for phrase in spelled_out(words) for form in (phrase, plural(phrase)))
        yield from ((form, Sense(Role.QUALITY, quality)) for form in forms)
    for kind, words in vocabulary.units.items():
        for phrase in spelled_out(words):
            yield phrase, Sense(Role.UNIT, kind, plural=phrase.endswith(("s", "men")) and not phrase.endswith("ss"))
            yield plural(phrase), Sense(Role.UNIT, kind, plural=True)
    for kind, words in vocabulary.collectives.items():
        yield from ((phrase, Sense(Role.UNIT, kind, collective=True)) for phrase in spelled_out(words))


class Lexicon:
    def __init__(
        self,
        vocabulary: Vocabulary,
        places: Spellings,
        players: Spellings,
        units: Spellings,
        armies: tuple[str, ...] | None = None,  # None under rules that name no armies
    ) -> None:
        self.vocabulary, self.has_armies = vocabulary, armies is not None
        common, own = _common_words(vocabulary), dict[Key, tuple[Sense, ...]]()
        self.senses: MutableMapping[Key, tuple[Sense, ...]] = ChainMap(own, common)
        self._add_names(Role.PLACE, places)
        self._add_names(Role.PLAYER, players)
        self.senses.update({key_of(word): (Sense(Role.UNIT, kind),) for word, kind in units})
        self._add_armies(armies or ())
        self.last_words = _last_words(own) if self.has_armies else {}
        self.senses = common | own
        # Armies come and go, so only the names are indexed afresh.
        shared, added = _common_index(vocabulary), _index_of(own)
        self.beginnings, self.known = shared.beginnings | added.beginnings, shared.known | added.known
        self._spelt = shared.spelt | added.spelt
        self._names = _words_of(own, {Role.PLACE, Role.PLAYER, Role.ARMY})
        self._pairs: dict[str, list[Key]] = defaultdict(list)
        for key in (key for key, senses in own.items() if len(key) == 2 and senses[0].role is Role.PLACE):
            for word in key:
                self._pairs[word].append(key)
        self._targets: dict[str, list[str]] = defaultdict(list)
        for word in sorted(self._names | shared.targets | added.targets):
            self._targets[word[0]].append(word)

    def longest(self, words: Sequence[str], start: int) -> Key:
        """The longest phrase that begins at `start`, or nothing."""
        found: Key = ()
        for end in range(start + 1, len(words) + 1):
            key = tuple(words[start:end])
            if key in self.senses:
                found = key
            if key not in self.beginnings:
                break
        return found

    def names_something(self, phrase: str) -> bool:
        """Whether it is a place, a player or a kind of unit."""
        return bool(_NAMED & self.roles_of(phrase))

    def is_in_a_name(self, word: str) -> bool:
        return word in self._names or any(sense.role is Role.PLAYER for sense in self.senses.get((word,), ()))

    def roles_of(self, phrase: str) -> set[Role]:
        return {sense.role for sense in self.senses.get(key_of(cleaned(phrase)), ())}

    def near_pair(self, first: str, second: str) -> Key:
        """The name of two words that these are one slip away from, though each may be a word: "north see"."""
        if (first, second) in self.senses or min(len(first), len(second)) < 3:
            return ()
        names = [name for word in (first, second) for name in self._pairs.get(word, ())]
        return next((name for name in names if OSA.distance(name[0] + name[1], first + second) == 1), ())

    def near(self, word: str) -> list[str]:
        """The words that an unknown one may be a slip or an abbreviation for. Few slips are in the first letter."""
        if slip := self.vocabulary.slips.get(word) or ENGLISH.slips.get(word):
            return [slip]
        if not 3 <= len(word) <= 30:
            return []
        if (swapped := word[1] + word[0] + word[2:]) in self._targets.get(word[1], ()):
            return [swapped]
        if len(word) > 3 and word not in self._spelt and (meant := self._spelt.intersection(_unfumbled(word))):
            return sorted(meant)
        targets = self._targets.get(word[0], [])
        if shortened := [name for name in targets if name in self._names and _abbreviates(word, name)]:
            return [name for name in shortened if name[:-1] == word] or shortened
        stem = _OF_A_PLACE.sub("", word)
        if 3 < len(stem) < len(word) and (named := [n for n in targets if n in self._names and n.startswith(stem)]):
            return named
        slack = 2 if len(word) >= 7 else 1 if len(word) >= 4 else 0
        found = process.extract(word, targets, scorer=OSA.distance, score_cutoff=slack, limit=None)
        nearest = [target for target, distance, _ in found if distance == found[0][1]]
        return [target for target in nearest if target + "s" not in nearest or not word.endswith("s")]

    def _add_names(self, role: Role, spellings: Spellings) -> None:
        whole: dict[Key, set[str]] = defaultdict(set)
        parts: dict[Key, set[str]] = defaultdict(set)
        for spelling, name in spellings:
            key = key_of(cleaned(spelling))
            for variant in _variants(key):
                whole[variant].add(name)
            for word in key:
                if len(word) > 2 and word.isalpha() and (word,) not in self.senses:
                    parts[word,].add(name)
        for key, names in (parts | whole).items():
            choices = tuple(sorted(names))
            sense = Sense(role, choices[0]) if len(choices) == 1 else Sense(role, choices=choices)
            # A player may be called Will or Mark, so the word keeps its other senses. A place's name has no other.
            self.senses[key] = (*self.senses.get(key, ()), sense) if role is Role.PLAYER else (sense,)

    def _add_armies(self, armies: Sequence[str]) -> None:
        """A word of a name will do for the whole, and so will its initials, if they mean nothing else."""
        keys = {key_of(cleaned(army)): army for army in armies if not self.names_something(army)}
        words = Counter(word for key in keys for word in set(key))
        initials = Counter(map(_initials, keys))
        for key, army in keys.items():
            sense = Sense(Role.ARMY, army)
            parts: list[Key] = [(w,) for w in key if words[w] == 1 and len(w) > 3 and (w,) not in self.senses]
            if len(key) > 1:  # or "the Second Army" would begin with "the second", which is a number
                parts += [("the", *key), *_with_numeral(key)]
                parts += [(short,)] if initials[short := _initials(key)] == 1 and (short,) not in self.senses else []
            self.senses.update(dict.fromkeys(parts, (sense,)))
            self.senses[key] = (*(self.senses.get(key, ()) if len(key) == 1 and key not in parts else ()), sense)


class _Index(Struct, frozen=True):
    beginnings: set[Key]
    known: set[str]
    spelt: set[str]  # every word of every phrase
    targets: set[str]  # besides names, the words that a slip may be taken for


def _index_of(senses: Mapping[Key, tuple[Sense, ...]]) -> _Index:
    return _Index(
        {key[:length] for key in senses for length in range(1, len(key))},
        {key[0] for key in senses if len(key) == 1},
        {word for key in senses for word in key},
        {unit for unit in _words_of(senses, {Role.UNIT}) if len(unit) > 5},
    )


@lru_cache(maxsize=32)
def _common_index(vocabulary: Vocabulary) -> _Index:
    index = _index_of(_common_words(vocabulary))
    index.targets.update(_firm_verbs(ENGLISH), _firm_verbs(vocabulary))
    return index


def _words_of(senses: Mapping[Key, tuple[Sense, ...]], roles: set[Role]) -> set[str]:
    keys = (key for key, found in senses.items() if found[-1].role in roles or found[0].role in roles)
    return {word for key in keys for word in key if len(word) > 3}


def _firm_verbs(vocabulary: Vocabulary) -> Iterable[str]:
    """Short verbs are one slip away from too many other words."""
    acts = (*vocabulary.verbs.items(), *vocabulary.aimed_verbs.items())
    for words in (words for act, words in acts if act != UNKNOWN_ACT):
        verbs = [phrase.split()[0].split("/")[0] for phrase in spelled_out(words)]
        yield from (verb for index, verb in enumerate(verbs) if len(verb) > 5 or index < 5)


def _variants(key: Key) -> Iterable[Key]:
    if key[:1] == ("the",):
        key = key[1:]
    if key:
        yield key
    if len(key) > 1 and key[0] in _COMPASS:
        first, *rest = key
        for start in ((first[0],), (first[0], "."), (first[0] + first[-2:],), (_COMPASS[first],), (first, "-")):
            yield (*start, *rest)
        yield from ((*rest, first), (*rest, "(", first, ")"), (*rest, "(", first[0], ")"))
        yield from (("".join(key),), (first[0] + "".join(rest),), (first[0] + rest[0][0],))


def _last_words(names: Mapping[Key, tuple[Sense, ...]]) -> dict[str, Sense]:
    """The words that end the name of just one army or place, as those of "the Host" and "the Keep" may."""
    named: dict[str, set[Sense]] = defaultdict(set)
    for key, senses in names.items():
        if len(key) > 1 and senses[-1].role in (Role.ARMY, Role.PLACE) and key[-1] not in ("army", *_COMPASS):
            named[key[-1]].add(senses[-1])
    return {word: senses.pop() for word, senses in named.items() if len(senses) == 1}


def _initials(key: Key) -> str:
    return "".join(word[0] for word in key)


def _with_numeral(key: Key) -> list[Key]:
    """The "1st Army" of "First Army"."""
    number = ORDINALS.get(key[0])
    return [(word, *key[1:]) for word, other in ORDINALS.items() if other == number and word != key[0]]


def _unfumbled(word: str) -> Iterator[str]:
    """With two letters swapped back, or a doubled one made single. In a short word that makes another: "good"."""
    yield from (word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(1, len(word) - 1))
    if len(word) > 4:
        yield from undoubled(word)


def undoubled(word: str) -> Iterator[str]:
    """With each doubled letter made single in turn."""
    return (word[:at] + word[at + 1 :] for at in range(1, len(word)) if word[at] == word[at - 1])


def _abbreviates(short: str, name: str) -> bool:
    """In the ways that counties are shortened: "Glam", "Lincs", "Warks", "Nfk"."""
    stem = short.removesuffix("s") if len(short) > 4 else short
    if name.startswith(stem) or (len(stem) > 3 and name.startswith(stem[:-1]) and name.endswith(stem[-1])):
        return True
    letters = iter(name)
    return not set(short[1:]) & set("aeiouy") and short[-1] == name[-1] and all(letter in letters for letter in short)


lexicon_for = lru_cache(maxsize=8)(Lexicon)  # Each takes about a megabyte, and a few milliseconds to make.
