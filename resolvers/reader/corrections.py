"""Replies that give only the part of a standing order which changes: "those should be archers", "only 2 to Kent".

These are looked for before the clauses are read one by one, and leave alone any that make a whole order.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import takewhile

from resolvers.orders import Order
from resolvers.reader import cues
from resolvers.reader.fitting import Fit, Fitter
from resolvers.reader.in_mind import InMind
from resolvers.reader.loose_ends import LooseEnds
from resolvers.reader.parser import Parser
from resolvers.reader.parts import FOREIGN, Part
from resolvers.reader.revisions import LONGEST_EDIT, Revision
from resolvers.reader.sentences import Sentence
from resolvers.reader.sheet import Sheet
from resolvers.reader.statements import Statement, is_hedged, statements_in
from resolvers.reader.vocabulary import Role
from resolvers.reader.warrants import Request, is_warranted, outweighs

WholeOrders = Callable[[int, int], Sequence[Order]]  # those that a stretch of a sentence gives by itself
_MOST_JOINED = 4  # statements
_LONGEST_WAVERING = 7  # tokens


class Corrections:
    def __init__(self, parser: Parser, sheet: Sheet, reply: str, *, of_letters: bool) -> None:
        fitter = Fitter(parser, sheet)
        self._parser, self._sheet, self._fitter = parser, sheet, fitter
        self.in_mind = InMind(sheet, fitter)
        self.loose_ends = LooseEnds(parser, sheet, fitter, is_content=bool(cues.ACKNOWLEDGES.search(reply)))
        self._of_letters = of_letters
        self._retracts = bool(cues.RETRACTS.search(reply))
        self._faults = (False, False)  # whether the sentence before found any, and whether this one does
        self._put_in: list[Part] = []

    def found_in(self, sentence: Sentence, text: str, start: int, whole_orders: WholeOrders) -> Iterator[Revision]:
        """Each is to be carried out before the next is looked for. The words before `start` have been dealt with."""
        if not (self._sheet.standing and self._sheet.can_be_edited) or len(sentence.tokens) > LONGEST_EDIT:
            return
        words = sentence.words_in(text)
        self._faults = (self._faults[1], bool(cues.FINDS_FAULT.search(words)))
        statements = [s for s in statements_in(sentence, text, self._parser) if s.start >= start]
        follows_a_cancelling = start and self._sheet.withdrawn and not any(s.refers_back for s in statements)
        if is_hedged(sentence, words) or cues.LISTS_NUMBERS.search(words):
            self.loose_ends.note_hedged(words, statements, asks=sentence.asks)
            self.in_mind.hear(statements)
        elif len(statements) == 1 and statements[0].only_faults_an_order:
            # "Order 3 is wrong." leads up to the next sentence, and its number must not be taken for a count.
            self.loose_ends.note(words, statements)
            self.in_mind.cite(statements[0].item)
            yield Revision(start=statements[0].start, end=statements[0].end)
            return
        elif not follows_a_cancelling:
            self.loose_ends.note(words, statements)
            makes_more = bool(cues.SHARES_OUT.search(words)) or any(s.adds and not s.is_talk for s in statements)
            yield from self._walk(statements, whole_orders, makes_more=makes_more)
        self.in_mind.cite(None)

    def wavers(self, sentence: Sentence) -> bool:
        """Whether a sentence casts doubt on the change just before it: "Or Essex.", "Fat chance.\""""
        follows_a_change = any(new in self._sheet.latest_orders() for _, new in self.loose_ends.changes[-1:])
        first, roles = sentence.tokens[0], {token.role for token in sentence.tokens}
        is_doubt = first.role in (Role.OR, Role.MAYBE, Role.REFUSAL, Role.IF)
        is_doubt |= roles <= {Role.ACTUALLY, Role.STOP, Role.COMMA}
        return follows_a_change and is_doubt and len(sentence.tokens) <= _LONGEST_WAVERING

    def _walk(
        self, sentence: Sequence[Statement], whole_orders: WholeOrders, *, makes_more: bool
    ) -> Iterator[Revision]:
        """It stops at a cancelling that is left to the other layers, which would carry it out after the rest."""
        left = sentence
        while left:
            first = left[0]
            if first.item is not None and not self.in_mind.cite(first.item):
                return
            if not any(statement.disowns for statement in left) and (dropped := self._dropped_by(first)):
                yield Revision(dropped=[dropped], start=first.start, end=first.end)
            elif first.calls_off and not first.is_talk:
                return
            tried = (self._fits_asked_for(group, sentence, whole_orders) for group in _groups_from(left))
            group, fits = next(filter(None, () if makes_more else tried), ([first], []))
            for fit in fits:
                lead_up = takewhile(partial(self._leads_up_to, fit), reversed(sentence[: sentence.index(first)]))
                yield self._made(fit, min(statement.start for statement in (first, *lead_up)), group[-1].end)
            taken = left.index(group[-1]) + 1
            self.in_mind.hear(left[:taken], changed=bool(fits))
            left = left[taken:]

    def _dropped_by(self, statement: Statement) -> Order | None:
        """After any other change, "scrap that" may as well take back the change."""
        if self._sheet.entries or self._sheet.withdrawn or self._retracts or statement.is_talk:
            return None
        is_an_order = bool(cues.DROPS_THE_ORDER.fullmatch(statement.lead))
        is_it = cues.DROPS_IT.fullmatch(statement.lead) and (self.in_mind.cited or not self._of_letters)
        return self.in_mind.it(is_an_order=is_an_order) if is_an_order or is_it else None

    def _fits_asked_for(
        self, group: Sequence[Statement], sentence: Sequence[Statement], whole_orders: WholeOrders
    ) -> tuple[Sequence[Statement], list[Fit]] | None:
        """What fits but is not plainly asked for is left as a loose end."""
        fits = self.in_mind.fits(group)
        if all(fit.outcomes == [fit.order] for fit in fits):
            return None
        request = Request(fits[0], group, sentence, any(self._faults), self.in_mind.has_chatted, self._of_letters)
        is_of_both = len(fits) == 2 and any(statement.is_of_both for statement in group)
        is_single = (len(fits) == 1 or is_of_both) and all(len(fit.outcomes) == 1 for fit in fits)
        orders = whole_orders(group[0].start, group[-1].end)
        if orders and not (is_single and outweighs(request, orders)):
            return None
        undoes = any(part.is_the_same_as(slot) for part in self._put_in for fit in fits for slot in fit.replaced)
        if is_single and not undoes and is_warranted(request):
            return group, fits
        self.loose_ends.suspect(request, fits)
        return None

    def _leads_up_to(self, fit: Fit, statement: Statement) -> bool:
        """Words that say nothing new go with the change. Read after it, they could seem to change it back."""
        parts = [part for part in statement.parts if part.sort is not FOREIGN]
        return not (statement.calls_off or statement.unknown) and self._fitter.has_all(fit.order, parts)

    def _made(self, fit: Fit, start: int, end: int) -> Revision:
        change = (fit.order, fit.outcomes[0])
        self._put_in += fit.new
        self.loose_ends.note_change(change)
        self.in_mind.cited = fit.outcomes[0] if fit.is_cited else None
        return Revision(changed=change, start=start, end=end, guessed=True)


def _groups_from(statements: Sequence[Statement]) -> Iterator[list[Statement]]:
    """The first statement with all that may go on with it, and then with fewer and fewer."""
    group: list[Statement] = []
    for statement in statements[:_MOST_JOINED]:
        names_something = any(part.sort is not FOREIGN for part in statement.parts) and not statement.is_talk
        if statement.calls_off or (statement.item is not None if group else not names_something):
            break
        if (
            group
            and (statement.parts or statement.unknown)
            and not (names_something and _goes_on(group[-1], statement))
        ):
            break  # Whatever lies within a change is not read again.
        if names_something:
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
    counts = [part for part in (*before.parts, *statement.parts) if part.sort is Role.NUMBER]
    if sum(not (count.rejected or count.definite) for count in counts) > 1:  # "one more in Kent, and one less to Essex"
        return False
    is_terse = statement.is_a_fragment or statement.is_a_command
    return is_terse or statement.refers_back or statement.puts_right or all(part.rejected for part in before.parts)
