"""The net under replies: what seemed to ask for a change and got none is queried, and a word about a change is not."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct, field

from resolvers.orders import Order
from resolvers.reader import cues
from resolvers.reader.amendments import NOTHING_DONE
from resolvers.reader.fitting import Fit, Fitter
from resolvers.reader.limits import excerpt
from resolvers.reader.misgivings import WHOLE_ORDER
from resolvers.reader.parser import Parser
from resolvers.reader.parts import Part
from resolvers.reader.phrasing import either
from resolvers.reader.reading import Problem
from resolvers.reader.sheet import Sheet, quoted
from resolvers.reader.statements import Statement, is_hedged, statements_in
from resolvers.reader.vocabulary import Role
from resolvers.reader.warrants import Request

_WHICH_AND_HOW = "It is not clear which order this changes, or how."


class _Suspect(Struct, frozen=True):
    words: str
    why: str
    parts: Sequence[Part]


class LooseEnds(Struct):
    parser: Parser
    sheet: Sheet
    fitter: Fitter
    is_content: bool  # the reply says that the receipt is right
    changes: list[tuple[Order, Order]] = field(default_factory=list)
    _suspects: list[_Suspect] = field(default_factory=list)  # each would make a whole order of one that stands
    _requests: list[str] = field(default_factory=list)  # these only sound like asking
    _hints: list[str] = field(default_factory=list)  # and these less so
    _sentences: list[str] = field(default_factory=list)  # since the latest change
    _lead_ups: list[str] = field(default_factory=list)
    _contrasts: list[str] = field(default_factory=list)

    def note_change(self, change: tuple[Order, Order]) -> None:
        """What the message has said so far may have led up to it."""
        self.changes.append(change)
        self._lead_ups += self._sentences
        self._sentences, self._requests, self._hints = [], [], []

    def suspect(self, request: Request, fits: Sequence[Fit]) -> None:
        group, fit = request.group, request.fit
        is_pointed_at = fit.shared or request.is_located or request.refers_back
        is_outright = any(
            cues.SAYS_INSTEAD.search(s.words) or cues.COMMANDS.match(s.lead) or s.contrasts for s in group
        )
        is_worded = any(statement.puts_right for statement in group)
        is_plain = not any(statement.unknown for statement in group)
        if is_outright or (is_pointed_at and (is_worded or is_plain)) or (is_plain and request.finds_fault):
            self._suspects.append(_Suspect(group[0].words, _why(fits), request.parts))
        elif (is_worded and request.only_recounts) or is_pointed_at:
            self._hints.append(group[0].words)

    def note(self, words: str, statements: Sequence[Statement]) -> None:
        self._sentences.append(words)
        for statement in statements:
            excuses_a_change = self.changes and not statement.parts and cues.OWNS_A_SLIP.search(statement.words)
            if statement.is_reported or excuses_a_change or cues.LEAVES_IT.search(statement.words):
                continue
            if _is_a_request(statement):
                self._requests.append(statement.words)
            elif _hints_at_a_wish(statement):
                self._hints.append(words)
        # The "not attack" of "raid it, not attack" may cancel an order, though the other half is not followed.
        for first, second in pairwise(statements):
            is_contrast = second.parts and all(part.rejected for part in second.parts) and second.is_a_rejection
            if is_contrast and first.parts and not (first.is_reported or first.calls_off or first.is_a_rejection):
                self._contrasts.append(words)

    def note_hedged(self, words: str, statements: Sequence[Statement], *, asks: bool) -> None:
        own = [statement for statement in statements if not statement.is_reported]
        parts = [part for statement in own for part in statement.parts if part.sort is not Role.VERB]
        if not asks and parts and any(cues.SAYS_INSTEAD.search(s.words) for s in own):
            self._suspects.append(_Suspect(words, _WHICH_AND_HOW, parts))
        elif not asks and any(cues.DOES_SOMETHING.match(s.words) or (s.is_a_command and not s.is_talk) for s in own):
            self._requests.append(words)
        elif any(s.item for s in own) or (not asks and any(_hints_at_a_wish(s) or s.calls_off for s in own)):
            self._hints.append(words)

    def settled(self, problems: Sequence[Problem]) -> list[Problem]:
        """The problems of a whole message, less the needless ones, and with any that it lacks."""
        if not self.sheet.standing:
            return list(problems)
        left = [problem for problem in problems if problem.fix == WHOLE_ORDER or not self._is_explained(problem.text)]
        for suspect in self._suspects:
            is_queried = any(suspect.words in problem.text or problem.text in suspect.words for problem in left)
            if not (is_queried or self._has_come_about(suspect.parts)):
                left.append(_problem(suspect.words, suspect.why))
        return left or [_problem(words, _WHICH_AND_HOW) for words in self._unmet()[:1]]

    def _unmet(self) -> list[str]:
        """The more that the message has done, the plainer a request must be to be one that is left over."""
        if self.sheet.entries:
            only_corrects = self.changes and len(self.sheet.entries) == len(self.changes)
            return [*self._requests, *self._hints] if only_corrects and not self.sheet.withdrawn else []
        hints = [] if self.is_content else [*self._hints, *self._contrasts]
        return self._contrasts if self.sheet.withdrawn else [*self._requests, *hints]

    def _has_come_about(self, parts: Sequence[Part]) -> bool:
        wanted = [part for part in parts if not (part.rejected or part.step or part.sort is Role.VERB)]
        return any(self.fitter.has_all(order, wanted) for order in self.sheet.orders())

    def _is_explained(self, words: str) -> bool:
        """Whether they say no more than is true of an order that was changed, or of one that they let stand."""
        if words == "Order":  # the label of words that were typed under a quoted order
            return True
        sentences = [sentence for sentence, _ in self.parser.sentences(words)]
        statements = [s for sentence in sentences for s in statements_in(sentence, words, self.parser)]
        is_hedge = any(is_hedged(sentence, words) for sentence in sentences)
        if is_hedge or any(
            s.calls_off or (s.adds and not s.is_talk) or (s.unknown and s.is_a_command) for s in statements
        ):
            return False
        return self._reaffirms(words, statements) or self._leads_up(words, statements)

    def _reaffirms(self, words: str, statements: Sequence[Statement]) -> bool:
        """As "the Kent move still goes ahead" does."""
        parts = [part for statement in statements for part in statement.parts]
        is_said_so = cues.REAFFIRMS.search(words) and parts and not any(s.is_talk or s.contrasts for s in statements)
        return bool(is_said_so) and any(self.fitter.has_all(order, parts) for order in self.sheet.as_amended())

    def _leads_up(self, words: str, statements: Sequence[Statement]) -> bool:
        """As "two ladders won't do" does, before "make it four"."""
        parts, has = [part for statement in statements for part in statement.parts], self.fitter.has
        is_a_remark = all(statement.is_talk or statement.puts_right for statement in statements)
        if not (parts or is_a_remark) or not any(words in sentence for sentence in self._lead_ups):
            return False
        orders = self.sheet.as_amended()
        kept = [(old, new) for old, new in self.changes if new in orders]
        return any(all(has(new, part) or (is_a_remark and has(old, part)) for part in parts) for old, new in kept)


def _is_a_request(statement: Statement) -> bool:
    words, lead = statement.words, statement.lead
    is_about_an_order = statement.parts or statement.refers_back or statement.item
    is_worded = (
        statement.contrasts or cues.SAYS_INSTEAD.search(words) or (statement.puts_right and statement.refers_back)
    )
    asks = (statement.is_a_command or is_worded) and is_about_an_order and not cues.REAFFIRMS.search(words)
    sounds_so = statement.calls_off or cues.DROPS_IT.fullmatch(lead) or cues.DOES_SOMETHING.match(words)
    return not statement.is_talk and bool(asks or sounds_so or cues.FINDS_FAULT.search(words))


def _hints_at_a_wish(statement: Statement) -> bool:
    words = statement.words
    is_of_a_part = any(part.definite or part.step or part.sort is Role.ARMY for part in statement.parts)
    is_worded = statement.parts and (cues.SAYS_INSTEAD.search(words) or cues.NAMES_A_PART.search(words))
    is_a_label = statement.item is not None and not cues.REAFFIRMS.search(words)
    asks = cues.ASKS_SOMETHING.search(words) or cues.COURTEOUS.search(words.casefold())
    return bool((is_of_a_part and statement.prescribes) or is_worded or is_a_label or asks)


def _why(fits: Sequence[Fit]) -> str:
    if len(fits) > 1:
        return f"That could be a change to {either(quoted([fit.order for fit in fits]))}."
    return f"It is not clear whether “{fits[0].order.plain()}” is to become {either(quoted(fits[0].outcomes))}."


def _problem(words: str, why: str) -> Problem:
    return Problem(excerpt(words), why, WHOLE_ORDER, NOTHING_DONE)
