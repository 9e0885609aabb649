"""A message as the network sees it. A name shows only as its standing on the board, so any map and players will do."""

import re
from bisect import bisect, bisect_left
from collections.abc import Iterable, Iterator
from itertools import groupby

from msgspec import Struct

from resolvers.reader.limits import excerpt
from resolvers.reader.parser import Parser
from resolvers.reader.reading import Situation
from resolvers.reader.text import Passage
from resolvers.reader.tokens import Token
from resolvers.reader.vocabulary import Role

SORTS = {Role.NUMBER: "number", Role.UNIT: "unit", Role.PLACE: "place", Role.PLAYER: "player"}
_LAYOUT = ("after_gap", "bulleted", "disowned", "doubtful", "spent", "statistic", "census")
_ENDS = (None, Role.STOP)
_STOP = re.compile(r"[.!?]+")
_SIZES = (1, 2, 25, 100)  # The numbers between two of these are all alike.
_LONGEST_PHRASE = 4  # words


class Word(Struct, frozen=True):
    """A token, or the break before a passage."""

    features: list[str]
    start: int
    end: int
    role: Role | None = None
    sort: str = ""  # of blank that it could fill
    value: int | str = ""

    @property
    def subject(self) -> str:
        """The name, number or deed that it speaks of, if any."""
        return str(self.value) or next((each for each in self.features if each.startswith(("act:", "role:GOLD"))), "")


class Transcript:
    def __init__(self, text: str, words: list[Word]) -> None:
        """`text` has the passages, a line each."""
        self.text, self.words = text, words
        self._sentences = [list(run) for ends, run in groupby(words, lambda word: word.role in _ENDS) if not ends]

    def subjects(self) -> list[int]:
        """For each word, a number that it shares with those on the same subject. 0 is for none."""
        numbers = {"": 0}
        return [numbers.setdefault(word.subject, len(numbers)) for word in self.words]

    def sentence_of(self, word: Word) -> list[Word]:
        """That which a word is in. A stop, or a break between passages, goes with the sentence before it."""
        begun = bisect_left(self._sentences, word.end, key=lambda sentence: sentence[0].start)
        return self._sentences[max(0, begun - 1)] if self._sentences else [word]

    def headings_over(self, word: Word) -> list[Word]:
        """The words of all the earlier lines that end in a colon."""
        above = (sentence for sentence in self._sentences if sentence[-1].end <= word.start)
        return [each for sentence in above if sentence[-1].role is Role.COLON for each in sentence]

    def quoted(self, word: Word) -> str:
        """The sentence that a word is in, as it was written."""
        sentence = self.sentence_of(word)
        stop = _STOP.match(self.text, sentence[-1].end)
        return excerpt(self.text[sentence[0].start : stop.end() if stop else sentence[-1].end])

    def names_in(self, words: str) -> set[int | str]:
        """The places and players in some words of the message."""
        start = self.text.index(words)
        within = (word for word in self.words if start <= word.start < start + len(words))
        return {word.value for word in within if word.sort in ("place", "player")}


def transcribed(passages: Iterable[Passage], parser: Parser) -> Transcript:
    text, words, board = "", [], Board(parser.situation)
    for passage in passages:
        words.append(Word(layout_of(passage), len(text), len(text)))
        line = parser.punctuated(passage.text)
        for token in parser.as_written(line):
            features = [*wording_features(token), *grammar_of(token), *board.standing_of(token)]
            filling = _filling(token, parser.situation.player)
            words.append(Word(features, len(text) + token.start, len(text) + token.end, token.role, *filling))
        text += f"{line}\n"
    return Transcript(text, [*words, Word(["end"], len(text), len(text))])


def _filling(token: Token, player: str) -> tuple[str, int | str]:
    if token.role is Role.NUMBER:
        return "number", token.sense.number
    is_a_name = token.role in SORTS and token.value not in ("", player)
    return (SORTS[token.role], token.value) if is_a_name else ("", "")


def layout_of(passage: Passage) -> list[str]:
    return ["break", *(flag for flag in _LAYOUT if getattr(passage, flag))]


def wording_features(token: Token) -> Iterator[str]:
    if token.role in (Role.PLACE, Role.PLAYER, Role.ARMY, Role.TEXT) or token.text.isdigit():
        return
    words = token.text.casefold().split()
    yield from (f"word:{word}" for word in words[:_LONGEST_PHRASE])
    if token.role is Role.UNKNOWN:
        yield f"ending:{token.text[-2:].casefold()}"
    if token.text.istitle():
        yield "capital"


def grammar_of(token: Token) -> Iterator[str]:
    yield f"role:{token.role.name}"
    if token.guessed:
        yield "guessed"
    if token.role is Role.VERB:
        yield from (f"act:{token.value}", f"tense:{token.sense.tense.name}")
    elif token.role is Role.UNIT:
        yield from (f"unit:{token.value}", f"plural:{token.sense.plural}")
    elif token.role is Role.AMOUNT:
        yield f"amount:{token.value}"
    elif token.role is Role.NUMBER:
        yield f"size:{bisect(_SIZES, token.sense.number)}"


class Board:
    """Says how each name stands to the writer, and to the names before it."""

    def __init__(self, situation: Situation) -> None:
        self._view, self._player, self._places = situation.view, situation.player, situation.rules.map.places
        self._named: list[str] = []

    def standing_of(self, token: Token) -> Iterator[str]:
        if token.role is Role.PLAYER:
            yield "player:self" if token.value == self._player else "player:other"
        elif token.role is Role.PLACE and (place := self._places.get(token.value)):
            owner = self._view.owners.get(place.name)
            yield f"owner:{'self' if owner == self._player else 'other' if owner else 'none'}"
            yield f"ground:{place.kind}"
            yield from (f"holds:{kind}" for kind in self._view.units.get(place.name, {}).get(self._player, {}))
            if place.name in self._named:
                yield "place:again" if place.name == self._named[-1] else "place:known"
            if self._named and self._named[-1] in place.neighbours:
                yield "place:beside"
            self._named.append(place.name)
