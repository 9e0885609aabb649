"""Edits to orders that have been given: "take the fort off", "order 3 should be Essex", "one fewer guard".

An order is changed by rewriting its plain form, so this works under any rules. Edits are looked for before moods are
known, so they must open a sentence, fit a template and point at an order. All else is left to the other layers.
"""

import re
from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct

from events.wording import plural
from resolvers.orders import Order
from resolvers.reader.cancelling import BY_NUMBER
from resolvers.reader.clauses import Clause
from resolvers.reader.edits import Edit, Pointer, Wording, wordings_of
from resolvers.reader.english import REST
from resolvers.reader.parser import Parser
from resolvers.reader.phrasing import Unclear
from resolvers.reader.references import Reference, References
from resolvers.reader.senses import PREPOSITIONS
from resolvers.reader.sentences import Sentence
from resolvers.reader.sheet import Sheet
from resolvers.reader.statements import is_a_predicate
from resolvers.reader.tokens import Token
from resolvers.reader.vocabulary import HOLD, Role

_RETHINKING = frozenset({Role.ACTUALLY, Role.INSTEAD, Role.SORRY})
_LEADING_UP = _RETHINKING | {Role.FILLER, Role.PLEASE, Role.COMMA, Role.COLON, Role.DASH, Role.AND, Role.SO, Role.BUT}
_HEDGING = frozenset({Role.IF, Role.WHEN, Role.LATER, Role.OTHER_TURN, Role.HEARSAY, Role.SAYS, Role.MAYBE, Role.OR})
_GOING_ON = PREPOSITIONS | {Role.THE, Role.A, Role.NUMBER, Role.AMOUNT, Role.UNIT, Role.PLACE, Role.TOO}
_RECOUNTS: dict[Edit, Callable[[int, int], float]] = {
    Edit.LESSEN: lambda count, by: count - by,
    Edit.INCREASE: lambda count, by: count + by,
    Edit.DOUBLE: lambda count, _: count * 2,
    Edit.HALVE: lambda count, _: count / 2,
}
_TAKES_IT_BACK = re.compile(
    r"""\W{1,9}(?:(?:just|only)\s(?:joking|kidding)
    |(?:(?:no|actually|wait)\W{1,9}){1,3}(?:(?:scratch|scrap|cancel|forget|undo)\sthat|(?:leave|keep)\s(?:it|them)))
    \s?(?:[.!,]|$)""",
    re.IGNORECASE | re.VERBOSE,
)
_IN_TWO_MINDS = Unclear("This seems to be taken back, so nothing is cancelled.", BY_NUMBER)
_MOST_RUNS = 4  # in one edit
LONGEST_EDIT = 60  # tokens in its sentence


class Revision(Struct):
    dropped: Sequence[Order] = ()
    afresh: bool = False  # it drops all the standing orders as one
    changed: tuple[Order, Order] | None = None  # from one to the other
    unclear: Unclear | None = None
    guessed: bool = False
    start: int = 0
    end: int = 0


class Revisions(Struct):
    parser: Parser
    sheet: Sheet
    of_letters: bool  # see `References`

    def found_in(self, sentence: Sentence, text: str, *, rethinks: bool) -> Iterator[Revision]:
        """Each is to be carried out before the next is looked for. `rethinks`: a second thought is under way."""
        if not self._may_have_any(sentence):
            return
        rethinks |= any(token.role in _RETHINKING for token in sentence.tokens)
        references = References(self.parser, self.sheet, rethinks, self.of_letters)
        spans, done = sorted((run.tokens[0].start, run.tokens[-1].end) for run in sentence.runs), 0
        for at, (start, _) in enumerate(spans):
            lead = [token for token in sentence.tokens if done <= token.start < start]
            if start < done or not _leads_up(lead):
                continue
            for _, end in reversed(spans[at : at + _MOST_RUNS]):
                rest = [token for token in sentence.tokens if token.start >= end]
                if found := self._revision(text[start:end], rest, references):
                    if found.dropped and _TAKES_IT_BACK.match(text, end):
                        found = Revision(unclear=_IN_TWO_MINDS)
                    found.start, found.end, done = start, end, end
                    yield found
                    break

    def _may_have_any(self, sentence: Sentence) -> bool:
        tokens, sheet = sentence.tokens, self.sheet
        if not (sheet.standing or sheet.entries) or not sheet.can_be_edited:
            return False
        is_a_question = sentence.asks and not any(token.role is Role.CAN for token in (*tokens[:3], *tokens[-2:]))
        return len(tokens) <= LONGEST_EDIT and not is_a_question and not any(token.overheard for token in tokens)

    def _revision(self, words: str, rest: Sequence[Token], references: References) -> Revision | None:
        for wording in wordings_of(words):
            try:
                if _leaves_it_whole(rest, wording) and (revision := self._made(wording, references)):
                    return revision
            except Unclear as unclear:
                return Revision(unclear=unclear)
        return None

    def _made(self, wording: Wording, references: References) -> Revision | None:
        earlier, drops_all = self.sheet.earlier(), wording.edit is Edit.DROP_ALL
        if wording.pointer is None:
            return (Revision(earlier, afresh=True) if drops_all else Revision()) if self.sheet.standing else None
        if (reference := references.to(wording.order, wording.pointer)) is None:
            return None
        match wording.edit:
            case Edit.KEEP:  # but to keep units that have been sent somewhere is to keep them at home
                gists = [self.sheet.gist(order) for order in reference.orders]
                kinds = {token.value for token in self.parser.tokens(wording.order) if token.role is Role.UNIT}
                are_sent = any(gist.destination and gist.goods.kind in kinds for gist in gists)
                return Revision() if set(reference.orders) <= set(earlier) and not are_sent else None
            case Edit.DROP:
                return Revision(dropped=reference.meant())
            case Edit.KEEP_ONLY:
                kept = reference.meant()
                return Revision(dropped=[order for order in (*earlier, *self.sheet.orders()) if order not in kept])
        return self._change(wording, reference)

    def _change(self, wording: Wording, reference: Reference) -> Revision | None:
        new, old = (
            [token for token in self.parser.tokens(part) if token.role not in PREPOSITIONS]
            for part in (wording.new, wording.old)
        )
        if wording.pointer is Pointer.NAME and not _is_of_a_sort(self.parser.tokens(wording.order)[0], new):
            return None
        if wording.pointer is Pointer.NAME and new and self._was_just_ordered(new[0]):
            return None
        lines = {o: _rewritten(o.plain(), self.sheet.gist(o), wording.edit, new, old) for o in reference.orders}
        changes = {order: changed for order, line in lines.items() if line and (changed := self.parser.plain(line))}
        if not changes:
            return None
        (order,) = Reference(list(changes), means_all=False).meant()
        if _count_in(self.sheet.gist(changes[order])) == 0:
            return Revision(dropped=[order])
        return Revision() if changes[order] == order else Revision(changed=(order, changes[order]))

    def _was_just_ordered(self, name: Token) -> bool:
        """Then the words only stress that order: "War on Mark. Mark, not Lot!\""""
        return any(name.value in self.sheet.gist(order).names for order in self.sheet.latest_orders())


def _leads_up(words: Sequence[Token]) -> bool:
    """Whether they leave an edit as it is. A reason does: "I can afford it, so"."""
    is_a_reason = bool(words) and words[-1].role is Role.SO
    allowed = _LEADING_UP | {Role.WE, Role.THEM, Role.CAN, Role.IS} if is_a_reason else _LEADING_UP
    return all(word.role in allowed for word in words)


def _leaves_it_whole(rest: Sequence[Token], wording: Wording) -> bool:
    """Whether the rest of the sentence neither hedges an edit nor goes on with it: "…and the 2 guards"."""
    words = [token for token in rest if token.role not in (Role.AND, Role.COMMA, Role.BUT, Role.STOP, Role.FILLER)]
    edit = wording.edit
    if wording.pointer is Pointer.NAME and words and is_a_predicate(words[0]):  # "Mark, not Lot, is the threat"
        return False
    if edit in (Edit.DROP_ALL, Edit.KEEP_ONLY):  # so much is at stake that nothing may follow but new orders
        return not words or words[0].role is Role.COLON
    keeps_the_rest = any(word.value == REST for word in words[:2]) and any(word.value == HOLD for word in words)
    goes_on = edit is not Edit.KEEP and not keeps_the_rest and any(word.role in _GOING_ON for word in words[:1])
    return not goes_on and not any(word.role in _HEDGING for word in words)


def _is_of_a_sort(name: Token, new: Sequence[Token]) -> bool:
    """Only a player takes the place of a player, and an army of an army."""
    return [token.role for token in new] == [name.role] or (
        name.role is Role.PLACE and not any(token.role in (Role.PLAYER, Role.ARMY) for token in new)
    )


def _count_in(gist: Clause) -> int | None:
    return gist.gold if gist.goods.count is None else gist.goods.count


def _rewritten(line: str, gist: Clause, edit: Edit, new: Sequence[Token], old: Sequence[Token]) -> str:
    """A plain form after an edit, or nothing if the edit does not fit it."""
    count = _count_in(gist)
    if edit in _RECOUNTS:
        total = _RECOUNTS[edit](count, new[0].sense.number if new else 0) if count else -1
        return _with(line, str(count), str(int(total))) if total >= 0 and total == int(total) else ""
    new, old = ([token for token in part if token.role is not Role.GOLD or gist.gold is None] for part in (new, old))
    if not new or not all(_spelt(token, gist) == _part_for(token, gist) for token in old):
        return ""
    if [token.role for token in new] == [Role.UNIT] and new[0].sense.plural and count == 1:
        return ""  # "change the fort to guards" does not say how many
    for token in new:
        line = _with(line, _part_for(token, gist), _spelt(token, gist))
    return line


def _part_for(token: Token, gist: Clause) -> str:
    """The words of a plain form that a token could take the place of."""
    match token.role:
        case Role.NUMBER if _count_in(gist) is not None:
            return str(_count_in(gist))
        case Role.UNIT if gist.goods.noun:
            return gist.goods.noun.text
        case Role.PLAYER if gist.player:
            return gist.player.head.value
        case Role.ARMY if len(gist.armies) == 1:
            return gist.armies[0].head.value
        case Role.PLACE if token.value and (place := gist.destination or gist.source):
            return place.value
    return ""


def _spelt(token: Token, gist: Clause) -> str:
    if token.role is Role.UNIT and gist.goods.plural:
        return plural(token.value)
    return str(token.sense.number) if token.role is Role.NUMBER else token.value or token.text


def _with(line: str, old: str, new: str) -> str:
    changed, times = re.subn(rf"(?<!\w){re.escape(old)}(?!\w)", lambda _: new, line, count=1)
    return changed if old and times else ""
