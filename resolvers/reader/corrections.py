"""Replies that give only the part of a standing order which changes: "those should be archers", "only 2 to Kent".

These are looked for before the clauses are read one by one, and leave alone any that make a whole order.
"""

from collections.abc import Callable, Iterator, Sequence

from resolvers.orders import Order
from resolvers.reader import cues
from resolvers.reader.fitting import Fitter
from resolvers.reader.in_mind import InMind
from resolvers.reader.loose_ends import LooseEnds
from resolvers.reader.parser import Parser
from resolvers.reader.parts import Part
from resolvers.reader.revisions import LONGEST_EDIT, Revision
from resolvers.reader.sentences import Sentence
from resolvers.reader.sheet import Sheet
from resolvers.reader.statements import Statement, is_hedged, statements_in
from resolvers.reader.vocabulary import Role
from resolvers.reader.warrants import Tone, is_asked_for, outweighs, tone_of

WholeOrders = Callable[[int, int], Sequence[Order]]  # those that a stretch of a sentence gives by itself
_MOST_JOINED = 4  # statements


class Corrections:
    def __init__(self, parser: Parser, sheet: Sheet, text: str) -> None:
        fitter = Fitter(parser, sheet)
        self._parser, self._sheet = parser, sheet
        reply = text if sheet.standing else ""
        self.in_mind = InMind(sheet, fitter)
        self.loose_ends = LooseEnds(parser, sheet, fitter, is_content=bool(cues.ACKNOWLEDGES.search(reply)))
        self._finds_fault = bool(cues.FINDS_FAULT.search(reply))
        self._put_in: list[Part] = []

    def found_in(self, sentence: Sentence, text: str, start: int, whole_orders: WholeOrders) -> Iterator[Revision]:
        """Each is to be carried out before the next is looked for. The words before `start` have been dealt with."""
        if not (self._sheet.standing and self._sheet.can_be_edited) or len(sentence.tokens) > LONGEST_EDIT:
            return
        words = sentence.words_in(text)
        statements = [s for s in statements_in(sentence, text, self._parser) if s.start >= start]
        follows_a_cancelling = start and self._sheet.withdrawn and not any(s.refers_back for s in statements)
        if is_hedged(sentence) or cues.LISTS_NUMBERS.search(words):
            self.loose_ends.note_hedged(words, statements, asks=sentence.asks)
            self.in_mind.hear(statements)
        elif not follows_a_cancelling:
            self.loose_ends.note_contrast(words, statements)
            yield from self._walk(statements, tone_of(statements, words, finds_fault=self._finds_fault), whole_orders)

    def wavers(self, sentence: Sentence) -> bool:
        """Whether a sentence casts doubt on the change just before it: "Or Essex.", "Maybe.\""""
        latest = self._sheet.latest_orders()
        follows_a_change = any(new in latest for _, new in self.loose_ends.changes[-1:])
        return follows_a_change and sentence.tokens[0].role in (Role.OR, Role.MAYBE) and len(sentence.tokens) < 8

    def _walk(self, statements: Sequence[Statement], tone: Tone, whole_orders: WholeOrders) -> Iterator[Revision]:
        """It stops at a cancelling that is left to the other layers, which would carry it out after the rest."""
        for statement in statements:
            self.loose_ends.note(statement)
        while statements:
            first = statements[0]
            if first.item is not None and not self.in_mind.cite(first.item):
                return
            if dropped := self._dropped_by(first):
                yield Revision(dropped=[dropped], start=first.start, end=first.end)
            elif first.calls_off and not first.is_talk:
                return
            tried = ((group, self._changes(group, tone, whole_orders)) for group in _groups_from(statements, tone))
            group, changes = next((found for found in tried if found[1]), ([first], []))
            yield from (Revision(changed=c, start=first.start, end=group[-1].end, guessed=True) for c in changes)
            taken = statements.index(group[-1]) + 1
            self.in_mind.hear(statements[:taken], changed=bool(changes))
            statements = statements[taken:]

    def _dropped_by(self, statement: Statement) -> Order | None:
        """After any other change, "scrap that" may as well take back the change."""
        is_first = not (self._sheet.entries or self._sheet.withdrawn or statement.is_talk)
        return self.in_mind.it() if is_first and statement.drops_it else None

    def _changes(self, group: Sequence[Statement], tone: Tone, whole_orders: WholeOrders) -> list[tuple[Order, Order]]:
        fits = self.in_mind.fits(group)
        if all(fit.outcomes == [fit.order] for fit in fits):
            return []
        is_of_both = len(fits) == 2 and any(statement.is_of_both for statement in group)
        is_single = (len(fits) == 1 or is_of_both) and all(len(fit.outcomes) == 1 for fit in fits)
        orders = whole_orders(group[0].start, group[-1].end)
        if orders and not (is_single and outweighs(fits[0], orders, group, tone)):
            return []
        undoes = any(part.is_the_same_as(slot) for part in self._put_in for fit in fits for slot in fit.replaced)
        if undoes or not (is_single and is_asked_for(fits[0], group, tone)):
            self.loose_ends.suspect(group, fits, tone)
            return []
        changes = [(fit.order, fit.outcomes[0]) for fit in fits]
        self._put_in += fits[0].new
        self.loose_ends.changes += changes
        self.in_mind.cited = fits[0].outcomes[0] if fits[0].is_cited else None
        return changes


def _groups_from(statements: Sequence[Statement], tone: Tone) -> Iterator[list[Statement]]:
    """The first statement with all that may go on with it, and then with fewer and fewer."""
    group: list[Statement] = []
    for statement in () if tone.shares_out else statements[:_MOST_JOINED]:
        names_something = bool(statement.parts) and not statement.is_talk
        if statement.calls_off or (statement.item is not None if group else not names_something):
            break
        if names_something and (not group or _goes_on(group[-1], statement)):
            group.append(statement)
    while group:
        following = statements[statements.index(group[-1]) + 1 :]
        if following and following[0].is_a_predicate and group[-1].is_a_rejection:
            return
        yield group
        if all(part.rejected for part in group[-1].parts):  # Without it, the words before would say something else.
            return
        group = group[:-1]


def _goes_on(before: Statement, statement: Statement) -> bool:
    is_terse = statement.is_a_fragment or statement.is_a_command
    return is_terse or statement.refers_back or statement.puts_right or all(part.rejected for part in before.parts)
