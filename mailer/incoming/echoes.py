"""Knows our own words when they come back, however they have been wrapped, marked or decorated."""

import re
from collections.abc import Sequence
from itertools import pairwise

from mailer.frame import CAPTION, WIDTH

_WORD = re.compile(r"[^\W_]+")
# What a mail program adds as it turns our HTML into plain text.
_ADDED = re.compile(r"<(?:https?|mailto|tel):[^<>]*>?|\[(?:image|cid):[^\[\]]*\]?|" + CAPTION.pattern)
_LIST_NUMBER = re.compile(r"^\W{0,12}\d{1,3}[.)]\s")
_FEWEST_TELLING_WORDS = 3
_MOST_STRANGE_LINES = 3  # in a row, within a quote that has lost its head


def words_of(line: str) -> list[str]:
    return _WORD.findall(_ADDED.sub(" ", line).casefold())


class OurLetters:
    """The letters that a reply answers, as one string of bare words, so that line breaks and marks do not matter."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._line_starts: set[int] = set()  # Not those that we made by wrapping.
        self._first_lines: list[list[str]] = []
        self._word_counts: list[int] = []
        pieces, length = [], 0
        for text in filter(words_of, texts):
            lines = [words for line in _unwrapped(text) if (words := words_of(line))]
            self._first_lines += lines[:1]
            self._word_counts.append(sum(map(len, lines)))
            for words in [*lines, ["|"]]:  # Nothing matches across the bar between two letters.
                self._line_starts.add(length)
                pieces.append(" " + " ".join(words))
                length += len(pieces[-1])
        self._words = "".join(pieces)

    def __bool__(self) -> bool:
        return bool(self._words)

    def hold(self, line: str) -> bool:
        """Whether we wrote these words in this order. An HTML list gains its numbers on the way back."""
        return bool(self) and any(_phrase(words_of(form)) in self._words for form in (line, _LIST_NUMBER.sub("", line)))

    def are_mostly_in(self, lines: Sequence[str]) -> bool:
        """Whether those of the lines that are ours amount to the greater part of a letter."""
        return sum(len(words_of(line)) for line in lines if self.hold(line)) * 2 > min(self._word_counts)

    def share_of(self, line: str) -> float:
        """How much of the line is made of words that we used, from 0 to 1."""
        words = words_of(line)
        return sum(_phrase([word]) in self._words for word in words) / max(len(words), 1)

    def begin_with(self, line: str) -> bool:
        words = words_of(line) if self else []
        return len(words) >= _FEWEST_TELLING_WORDS and any(words == first[: len(words)] for first in self._first_lines)

    def wrap_between(self, above: str, line: str) -> bool:
        """Whether `line` is the tail of a line of ours that begins in `above`.

        A line that starts where one of ours starts is no tail: it may be a sample order, copied.
        """
        head, tail = (words_of(above)[-6:], words_of(line)) if self else ([], [])
        at = self._words.find(_phrase(head + tail)) if head and tail else -1
        return at >= 0 and at + len(_phrase(head)) - 1 not in self._line_starts

    def length_of_echo(self, lines: Sequence[str]) -> int:
        """How many of the lines it takes to reach the last that follows our letter onward, or 0 if none does.

        A sample order copied below the quote goes back in our letter, so it is not counted.
        """
        length = reached = 0
        for count, line in enumerate(lines, start=1):
            words = words_of(line)
            at = self._words.find(_phrase(words), reached) if words else -1
            if at >= 0 and (len(words) >= _FEWEST_TELLING_WORDS or at == reached):
                length, reached = count, at + len(_phrase(words)) - 1
        return length

    def start_of_echo(self, lines: Sequence[str]) -> int:
        """The same backward: the first of the lines from which they follow our letter to their end."""
        start, reached, strange = len(lines), len(self._words), 0
        for number in reversed(range(len(lines))):
            if not (words := words_of(_LIST_NUMBER.sub("", lines[number]))):
                continue
            at = self._words.rfind(_phrase(words), 0, reached + 1)
            if at >= 0 and (len(words) >= _FEWEST_TELLING_WORDS or at + len(_phrase(words)) - 1 == reached):
                start, reached, strange = number, at, 0
            elif (strange := strange + (not self.hold(lines[number]))) > _MOST_STRANGE_LINES:
                break
        return start


def _unwrapped(text: str) -> list[str]:
    lines: list[str] = []
    for above, line in pairwise(["", *text.splitlines()]):
        first_word = line.split()[:1]
        is_tail = len(lines) > 1 and first_word and len(f"{above} {first_word[0]}") > WIDTH
        lines.append(f"{lines.pop()} {line}" if is_tail else line)
    return lines


def _phrase(words: Sequence[str]) -> str:
    return " ".join(["", *words, ""])
