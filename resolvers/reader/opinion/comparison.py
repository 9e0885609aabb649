"""The two readings of a message, side by side."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from resolvers.orders import Order
from resolvers.reader.limits import excerpt
from resolvers.reader.meaning import Interpreter
from resolvers.reader.opinion.network import networks_in
from resolvers.reader.opinion.opinion import Opinion, Suggestion
from resolvers.reader.opinion.outlines import Outline, outline_of
from resolvers.reader.opinion.transcript import Word, transcribed
from resolvers.reader.parser import Parser
from resolvers.reader.reading import Problem
from resolvers.reader.text import Passage


class Comparison:
    def __init__(self, passages: Sequence[Passage], parser: Parser, first: Interpreter, weights: Path) -> None:
        self.sheet, self.doubts, self._parser = first.sheet, first.doubts, parser
        self.transcript = transcribed(passages, parser)
        self.opinion = Opinion(self.transcript, parser, networks_in(weights))
        # The first reading is the better judge of what was taken back, and of what only counts the board.
        self._taken_back = self.sheet.ever_given.difference(self.sheet.orders())
        suggestions = self.opinion.suggestions(self.sheet.orders())
        self._suggestions = [each for each in suggestions if not self.is_among(each.head, first.census)]

    def missed(self) -> list[Suggestion]:
        """The networks' orders that have no like on the sheet, as it now is."""
        given = self.outlines([*self.sheet.orders(), *self._taken_back])
        seen = [outline.as_said_in(self.transcript) for outline in given]
        return [each for each in self._suggestions if not any(map(each.outline.may_be, seen))]

    def outlines(self, orders: Sequence[Order]) -> list[Outline]:
        return [outline for order in orders if (outline := outline_of(order, self._parser))]

    def is_among(self, word: Word, quotations: Iterable[str]) -> bool:
        """Whether any of them is of the sentence that a word is in."""
        sentence = self.transcript.quoted(word)
        return any(overlap(sentence, excerpt(words)) for words in quotations)

    def answers(self, suggestion: Suggestion, problem: Problem) -> bool:
        return self.is_among(suggestion.head, [problem.text])

    def refused(self) -> set[Order]:
        """The orders on the sheet that the rules do not allow."""
        orders = self.sheet.orders()
        return {order for order, each in zip(orders, self.sheet.situation.verdicts(orders), strict=True) if each.fault}

    def allows(self, *more: Order) -> bool:
        """Whether the rules allow these after the orders on the sheet."""
        orders = self.sheet.orders()
        return not any(verdict.fault for verdict in self.sheet.situation.verdicts([*orders, *more])[len(orders) :])


def overlap(one: str, other: str) -> bool:
    return one in other or other in one
