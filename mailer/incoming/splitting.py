"""Walks down a text and parts what was typed from what was quoted."""

import re
from collections.abc import Sequence

from mailer.frame import CLOSING, OPENING
from mailer.incoming.echoes import OurLetters
from mailer.incoming.introductions import credits_us, introduction_at, next_written
from mailer.incoming.marks import is_barred, mark_of

_MOST_LINES_OF_FRAME = 6
_WRAPPED = range(60, 81)  # characters in a line that a mail program has cut
_ARROW = re.compile(r"\w > \w")
_DECORATION = re.compile(r"\W*(?:\w{1,12}>\W*)?")


class Split:
    """`typed` holds the typed lines. Each of `quotes` holds one quoted letter, less its outermost marks.

    Without `ours`, nothing is a quote merely for being a letter of ours. That is how a quote of one is looked into.
    """

    def __init__(self, lines: Sequence[str], ours: OurLetters | None) -> None:
        self.typed: list[str] = []
        self.quotes: list[list[str]] = [[]]
        self._lines = lines
        self._ours = ours
        self._introduced = False
        self._bars_are_marks = False
        self._writes_arrows = any(_ARROW.search(line) and not mark_of(line) for line in lines)
        self._settled = 0  # The typed lines before this one will not be taken back.
        at = 0
        while at < len(lines):
            at = self._take(at)

    def _take(self, at: int) -> int:
        """Sorts one line or more, and says where to go on."""
        lines = self._lines
        if taken := introduction_at(lines, at):
            self._begin_quote(next_written(lines, at + taken))
            below = at + taken
            if self._marks_follow(below) or (credits_us(lines[at:below]) and self._was_deleted(below)):
                return below
            return self._take_unmarked(below)
        if not self._mark_at(at) and self._opens_our_letter(at):
            self._begin_quote(at)
            if not self._mark_at(at):
                return self._take_unmarked(at)
        if self._is_a_wrapped_arrow(at):
            self.typed[-1] += f" {lines[at]}"
            return at + 1
        if mark := self._mark_at(at):
            return self._take_marked(at, mark)
        if taken := self._closing_at(at):
            self._take_back_headless_quote()
            return at + taken
        self.typed.append(lines[at])
        return at + 1

    def _is_a_wrapped_arrow(self, at: int) -> bool:
        """As in "York > Kent", cut before the sign. The sender must write such arrows, and have quoted nothing yet."""
        lines = self._lines
        if not (at and self._writes_arrows and lines[at].startswith("> ") and self.quotes == [[]]):
            return False
        is_cut_short = len(lines[at - 1]) in _WRAPPED and lines[at - 1].rstrip()[-1:].isalnum()
        is_alone = not any(map(mark_of, lines[at + 1 : at + 2]))
        return is_cut_short and is_alone and not (self._ours and self._ours.hold(lines[at]))

    def _begin_quote(self, first: int) -> None:
        """From here on the rarer marks count too; bars only if this quote opens with one."""
        self.quotes.append([])
        self._introduced = True
        self._bars_are_marks = first < len(self._lines) and is_barred(self._lines[first])

    def _take_marked(self, at: int, mark: str) -> int:
        line = self._lines[at][len(mark) :]
        at += 1
        # Some programs wrap a quoted line after marking it, which leaves its tail bare.
        while self._ours and at < len(self._lines) and not self._mark_at(at):
            if not self._ours.wrap_between(line, self._lines[at]):
                break
            line += " " + self._lines[at]
            at += 1
        self.quotes[-1].append(line)
        self.typed.append("")
        return at

    def _take_unmarked(self, start: int) -> int:
        end = self._end_of_unmarked(start)
        self.quotes[-1] += self._lines[start:end]
        self.quotes.append([])
        self.typed.append("")
        return end

    def _take_back_headless_quote(self) -> None:
        """A closing line with no opening: what stands above is a quote if it is most of our letter, else a copy."""
        if self._ours:
            above = self.typed[self._settled :]
            quote = above[self._ours.start_of_echo(above) :]
            if self._ours.are_mostly_in(quote):
                self.quotes += [quote, []]
                self.typed[len(self.typed) - len(quote) :] = [""]
        self._settled = len(self.typed)

    def _end_of_unmarked(self, start: int) -> int:
        """After our closing line, or else after our last words. With neither, all the rest is quoted."""
        lines = self._lines
        is_ours = self._opens_our_letter(next_written(lines, start))
        for at in range(start, len(lines)):
            if not is_ours and (introduction_at(lines, at) or mark_of(lines[at])):
                # A quote within the quote. What lies below its end may be old orders, typed below it back then.
                return len(lines)
            if taken := self._closing_at(at):
                return at + taken
        return self._end_of_echo(start)

    def _end_of_echo(self, start: int) -> int:
        lines = self._lines
        first = next_written(lines, start)
        if not self._ours or first == len(lines) or not self._ours.hold(lines[first]):
            return len(lines)
        length = self._ours.length_of_echo(lines[start:])
        is_last = not any(self._opens_our_letter(at) for at in range(start + length, len(lines)))
        return start + length if length and is_last else len(lines)

    def _marks_follow(self, start: int) -> bool:
        """Whether the quote that was just introduced is a marked one."""
        lines = self._lines
        first = next_written(lines, start)
        if first == len(lines) or self._mark_at(first):
            return True
        # People also type between the attribution and the marked quote of our letter.
        for at in range(first, len(lines)):
            if introduction_at(lines, at) or (not mark_of(lines[at]) and self._opens_our_letter(at)):
                return False
            if mark_of(lines[at]):
                return self._opens_our_letter(at)
        return False

    def _was_deleted(self, start: int) -> bool:
        """Whether our letter is gone from under its attribution, and the only typed text stands in its place."""
        lines = self._lines
        if not self._ours or self._ours.hold(lines[next_written(lines, start)]):
            return False
        for at in range(start, len(lines)):
            if introduction_at(lines, at) or self._opens_our_letter(at) or self._closing_at(at):
                return False
        return not any(map(str.strip, self.typed)) and not self._ours.are_mostly_in(lines[start:])

    def _mark_at(self, at: int) -> str:
        lines = self._lines
        if lines[at].startswith(">From "):
            # Mail stores put a ">" before any line that begins with "From ", as an order may.
            around = [*lines[max(at - 1, 0) : at], *lines[at + 1 : at + 2]]
            is_escape = all(line.startswith(">From ") or not mark_of(line) for line in around)
            if is_escape and not (self._ours and self._ours.hold(lines[at])):
                return ""
        return mark_of(lines[at], any_style=self._bars_are_marks if is_barred(lines[at]) else self._introduced)

    def _opens_our_letter(self, at: int) -> bool:
        if self._ours is None or at >= len(self._lines):
            return False
        return bool(self._frame_at(at, OPENING, "Turnpost")) or self._ours.begin_with(self._lines[at])

    def _closing_at(self, at: int) -> int:
        return 0 if self._ours is None else self._frame_at(at, CLOSING, "Sent")

    def _frame_at(self, at: int, pattern: re.Pattern[str], first_word: str) -> int:
        """How many lines that line of our frame takes up from here, or 0."""
        if first_word not in self._lines[at]:
            return 0
        text = "\n".join(self._lines[at : at + _MOST_LINES_OF_FRAME])
        found = pattern.search(text)
        before = text[: found.start()] if found else ""
        if not found or "\n" in before or not _DECORATION.fullmatch(before[:40]):
            return 0
        return found[0].count("\n") + 1
