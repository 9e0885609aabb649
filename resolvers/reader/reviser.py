"""Carries out what a sentence does to orders that have been given, and leaves its other clauses to be read."""

from resolvers.orders import Order
from resolvers.reader.clauses import Clause, Mood
from resolvers.reader.corrections import Corrections
from resolvers.reader.cues import OF_LETTERS
from resolvers.reader.headings import Headings
from resolvers.reader.meaning import Interpreter
from resolvers.reader.parser import Parser
from resolvers.reader.revisions import Revisions
from resolvers.reader.sentences import Sentence
from resolvers.reader.text import POSTSCRIPT, Passage


class Reviser:
    """Each of its two steps returns the clauses that are left, or None if the sentence held nothing else."""

    def __init__(self, parser: Parser, interpreter: Interpreter, headings: Headings, text: str) -> None:
        self._interpreter, self._headings = interpreter, headings
        reply = text if interpreter.sheet.standing else ""
        of_letters = bool(OF_LETTERS.search(reply))
        self._revisions = Revisions(parser, interpreter.sheet, of_letters=of_letters)
        self.corrections = Corrections(parser, interpreter.sheet, reply, of_letters=of_letters)
        self._edited_to = 0  # in the latest sentence

    def after_edits(self, passage: Passage, sentence: Sentence, clauses: list[Clause]) -> list[Clause] | None:
        """Comes before the clauses have their moods."""
        self._edited_to = 0
        if not self._is_free(passage):
            return clauses
        rethinks = bool(self._interpreter.rethinking.signs or POSTSCRIPT.match(passage.text))
        for revision in self._revisions.found_in(sentence, passage.text, rethinks=rethinks):
            self._interpreter.take_revision(revision, passage.text[revision.start : revision.end])
            self._edited_to = revision.end
            if revision.changed:
                self.corrections.loose_ends.note_change(revision.changed)
        return self._if_any([c for c in clauses if c.start >= self._edited_to]) if self._edited_to else clauses

    def after_corrections(self, passage: Passage, sentence: Sentence, clauses: list[Clause]) -> list[Clause] | None:
        """Comes after they are linked, when it can be told which of them make whole orders."""
        interpreter, heading, left = self._interpreter, self._headings.current, clauses
        if not self._is_free(passage):
            return clauses
        if self.corrections.wavers(sentence):
            interpreter.misgivings.note(interpreter.misgivings.latest(), sentence.words_in(passage.text))

        def whole_orders(start: int, end: int) -> list[Order]:
            within = (clause for clause in clauses if _overlaps(clause, start, end))
            return [order for clause in within for order in interpreter.whole_orders(clause, heading)]

        for revision in self.corrections.found_in(sentence, passage.text, self._edited_to, whole_orders):
            interpreter.take_revision(revision, passage.text[revision.start : revision.end])
            left = [clause for clause in left if not _overlaps(clause, revision.start, revision.end)]
        return clauses if left is clauses else self._if_any(left)

    def _is_free(self, passage: Passage) -> bool:
        heading = self._headings.current
        return heading.mood is Mood.ORDER and not (heading.has_objects or passage.doubtful)

    def _if_any(self, left: list[Clause]) -> list[Clause] | None:
        if any(clause.has_objects or clause.verbs for clause in left):
            return left
        self._interpreter.end_sentence()
        return None


def _overlaps(clause: Clause, start: int, end: int) -> bool:
    return clause.start < end and start < clause.end
