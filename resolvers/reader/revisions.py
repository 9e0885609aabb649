"""Edits to orders that have been given: "take the fort off", "3 should be Essex", "one fewer guard".

An order is changed by rewriting its plain form, so this works under any rules. Words are taken for an edit only if a
template fits all of them and they point at an order. Any others are left to the other layers.
"""

import re
from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct

from events.wording import plural
from resolvers.orders import Order
from resolvers.reader.clauses import Clause
from resolvers.reader.edits import Edit, Wording, wordings_of
from resolvers.reader.parser import Parser
from resolvers.reader.phrasing import Unclear, either
from resolvers.reader.references import Reference, by_description, by_number
from resolvers.reader.senses import PREPOSITIONS
from resolvers.reader.sentences import Sentence
from resolvers.reader.sheet import Sheet, quoted
from resolvers.reader.tokens import Token
from resolvers.reader.vocabulary import Role

_NOT_MEANT = frozenset(
    {Role.IF, Role.WHEN, Role.LATER, Role.OTHER_TURN, Role.HEARSAY, Role.SAYS, Role.MAYBE, Role.MUSING, Role.WONDER}
) | {Role.EARLIER, Role.OR, Role.TENTATIVE}
_THINGS = frozenset({Role.UNIT, Role.PLACE, Role.PLAYER, Role.ARMY})
_LISTED = frozenset({Role.THE, Role.A, Role.NUMBER, Role.AMOUNT, Role.UNIT, Role.PLACE})
_RECOUNTS: dict[Edit, Callable[[int, int], float]] = {
    Edit.LESSEN: lambda count, by: count - by,
    Edit.INCREASE: lambda count, by: count + by,
    Edit.DOUBLE: lambda count, _: count * 2,
    Edit.HALVE: lambda count, _: count / 2,
}
_MOST_RUNS, _LONGEST_SENTENCE = 4, 60  # in one edit; tokens


class Revision(Struct, frozen=True):
    start: int
    end: int
    dropped: Sequence[Order] = ()
    changed: tuple[Order, Order] | None = None  # from one to the other
    unclear: Unclear | None = None

    def covers(self, clause: Clause) -> bool:
        """Or it is only words that lead up to the edit: "Correction:"."""
        leads_up = clause.end <= self.start and not (clause.has_objects or clause.verbs)
        return leads_up or self.start <= clause.start < self.end


class Revisions(Struct):
    parser: Parser
    sheet: Sheet

    def found_in(self, sentence: Sentence, text: str) -> Iterator[Revision]:
        """Each is to be carried out before the next is looked for."""
        is_a_question = sentence.asks and not any(
            token.role is Role.CAN for token in (*sentence.tokens[:3], *sentence.tokens[-2:])
        )
        if not (self.sheet.standing or self.sheet.entries) or is_a_question or len(sentence.tokens) > _LONGEST_SENTENCE:
            return
        spans = sorted((run.tokens[0].start, run.tokens[-1].end) for run in sentence.runs)
        done = 0
        for at, (start, _) in enumerate(spans):
            ends = [end for _, end in spans[at : at + _MOST_RUNS]] if start >= done else []
            if found := next(filter(None, (self._revision(sentence, text, start, end) for end in ends[::-1])), None):
                done = found.end
                yield found

    def _revision(self, sentence: Sentence, text: str, start: int, end: int) -> Revision | None:
        if not _stands_by_itself(sentence.tokens, start, end):
            return None
        for wording in wordings_of(text[start:end]):
            try:
                if outcome := self._outcome(wording):
                    return Revision(start, end, *outcome)
            except Unclear as unclear:
                return Revision(start, end, unclear=unclear)
        return None

    def _outcome(self, wording: Wording) -> tuple[Sequence[Order], tuple[Order, Order] | None] | None:
        if not wording.order:
            return (self.sheet.earlier() if wording.edit is Edit.DROP else (), None) if self.sheet.standing else None
        if (reference := self._reference(wording)) is None:
            return None
        match wording.edit:
            case Edit.KEEP:
                # To keep units that have been sent somewhere is to keep them at home.
                gists = [self.sheet.gist(order) for order in reference.orders]
                are_sent = any(gist.destination and gist.goods.kind in wording.order for gist in gists)
                return ((), None) if set(reference.orders) <= set(self.sheet.earlier()) and not are_sent else None
            case Edit.DROP:
                return _all_of(reference), None
            case Edit.KEEP_ONLY:
                kept = _all_of(reference)
                return [order for order in (*self.sheet.earlier(), *self.sheet.orders()) if order not in kept], None
        return self._change(wording, reference)

    def _reference(self, wording: Wording) -> Reference | None:
        if not wording.may_be_a_count and (numbered := by_number(wording.order, self.sheet)):
            return numbered
        if (wording.travels or wording.edit is Edit.KEEP) and any(
            token.role is Role.NUMBER for token in self._tokens(wording.order)[:1]
        ):
            return None  # "2 guards should go to Kent" is an order of its own
        parts = re.split(r" (?:, and|and|,) ", wording.order) if wording.edit is not Edit.CHANGE else [wording.order]
        found = [
            reference
            for part in parts
            if (reference := by_description(self._tokens(part), self.sheet, bought=not wording.travels))
        ]
        if len(found) < len(parts):
            return None
        return Reference([order for each in found for order in _all_of(each)], True) if found[1:] else found[0]

    def _change(
        self, wording: Wording, reference: Reference
    ) -> tuple[Sequence[Order], tuple[Order, Order] | None] | None:
        new, old = (
            [t for t in self._tokens(part) if t.role not in PREPOSITIONS] for part in (wording.new, wording.old)
        )
        lines = {order: self._rewritten(order, wording.edit, new, old, reference.name) for order in reference.orders}
        changes = {order: changed for order, line in lines.items() if line and (changed := self.parser.plain(line))}
        if not changes:
            return None
        (order,) = _all_of(Reference(list(changes), means_all=False))
        is_emptied = 0 in (self.sheet.gist(changes[order]).goods.count, self.sheet.gist(changes[order]).gold)
        return ([order], None) if is_emptied else ((), (order, changes[order]))

    def _rewritten(self, order: Order, edit: Edit, new: Sequence[Token], old: Sequence[Token], name: str) -> str:
        """The plain form of an order after an edit, or nothing if the edit does not fit it."""
        gist, line = self.sheet.gist(order), order.plain()
        count = gist.gold if gist.goods.count is None else gist.goods.count
        if edit in _RECOUNTS:
            if count is None or any(token.role is not Role.NUMBER for token in new):
                return ""
            total = _RECOUNTS[edit](count, new[0].sense.number if new else 0)
            return _with(line, str(count), str(int(total))) if total >= 0 and total == int(total) else ""
        if not new or not all(_is_in(gist, token, count) for token in old):
            return ""
        name = name or next((token.value for token in old if token.role in (Role.PLACE, Role.PLAYER)), "")
        for token in new:
            if token.role is not Role.GOLD or gist.gold is None:
                line = _with(line, *_replacement(gist, token, count, name, self.parser))
        return line

    def _tokens(self, words: str) -> list[Token]:
        return [token for sentence, _ in self.parser.sentences(words) for token in sentence.tokens]


def _stands_by_itself(tokens: Sequence[Token], start: int, end: int) -> bool:
    """Not if the rest of its sentence hedges it, or gives the order that it is about, which has yet to be read."""
    following = next(
        (token for token in tokens if token.start >= end and token.role not in (Role.AND, Role.COMMA)), None
    )
    if following and following.role in PREPOSITIONS:
        return False  # "guards, not boats, in Kent"
    if following and following.role in _LISTED and any(token.role is Role.CANCEL for token in tokens):
        return False  # "cancel the fort and the 2 guards"
    before = {token.value for token in tokens if token.end <= start and token.role in _THINGS}
    return not any(
        token.overheard or (token.value in before if start <= token.start < end else token.role in _NOT_MEANT)
        for token in tokens
    )


def _all_of(reference: Reference) -> Sequence[Order]:
    if len(set(reference.orders)) > 1 and not reference.means_all:
        raise Unclear(f"That could mean {either(quoted(reference.orders))}.", "Give its number in your receipt.")
    return reference.orders


def _is_in(gist: Clause, token: Token, count: int | None) -> bool:
    if token.role is Role.NUMBER:
        return token.sense.number == count
    return token.role is Role.GOLD or token.value in {*gist.names, gist.goods.kind} - {""}


def _replacement(gist: Clause, token: Token, count: int | None, name: str, parser: Parser) -> tuple[str, str]:
    """The words of a plain form that a token takes the place of, and its own. `name`: those, if they were given."""
    is_a_player = name in parser.situation.view.gold
    if token.role is Role.NUMBER and count is not None and not name:
        return str(count), str(token.sense.number)
    if token.role is Role.UNIT and gist.goods.noun and not name:
        return gist.goods.noun.text, plural(token.value) if gist.goods.plural else token.value
    if token.role is Role.PLAYER and gist.player and (is_a_player or not name):
        return gist.player.head.value, token.value
    if token.role is Role.PLACE and token.value and not is_a_player and (place := gist.destination or gist.source):
        return name or place.value, token.value
    return "", ""


def _with(line: str, old: str, new: str) -> str:
    changed, times = re.subn(rf"(?<!\w){re.escape(old)}(?!\w)", lambda _: new, line, count=1)
    return changed if old and times else ""
