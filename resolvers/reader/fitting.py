"""Tries some words against one order, under any rules.

They fit if each part that they name is in the order already, or can replace one that is and leave a plain form.
"""

from collections.abc import Sequence
from enum import IntEnum
from itertools import pairwise, product

from msgspec import Struct, field
from msgspec.structs import replace

from resolvers.orders import Order
from resolvers.reader import cues
from resolvers.reader.clauses import Clause
from resolvers.reader.parser import Parser
from resolvers.reader.parts import FOREIGN, LEVEL, NAMES, Part, gaps_for, parts_in, rewritten, slots_for
from resolvers.reader.sheet import Sheet
from resolvers.reader.statements import Statement
from resolvers.reader.vocabulary import BUY, MOVE, Role

_MOST_NEW_PARTS = 2
_PLACING = frozenset({"put", "place", "go", "goes", "come", "swap", "switch", "shift", "move", "take", "bring"})


class _Chance(IntEnum):
    """How likely a slot is to be the one that changes."""

    AFFIRMED = 0
    A_WAY = 1  # where a journey starts, or passes
    AN_END = 2
    SAME_PREPOSITION = 3
    EXCHANGED = 4
    REJECTED = 5


class Fit(Struct, frozen=True):
    order: Order
    old: Sequence[Part]  # those that are named and that it has
    new: Sequence[Part]
    outcomes: Sequence[Order]  # what it may become: itself, if the words are all true of it
    replaced: Sequence[Part]
    gist: Clause
    is_cited: bool = False  # by its number
    is_recalled: bool = False  # by the words before

    @property
    def shared(self) -> int:
        """How many of its parts are named. The number in "make it 3" is no sign of an order that has one already."""
        told = (p for p in self.old if p.sort is not Role.NUMBER or p.definite or p.rejected or self.new)
        return len({(part.sort, part.value) for part in told})

    @property
    def is_named(self) -> bool:
        """Whether it is spoken of as something known: "the guards", "those three", "not Kent"."""
        return any(
            part.definite or part.rejected or (part.sort is Role.ARMY and self.gist.new_name) for part in self.old
        )

    @property
    def is_anchored(self) -> bool:
        """Whether something that stays is named, and not only what goes."""
        return any(not part.rejected and part.sort is not Role.VERB for part in self.old)


class Fitter(Struct):
    parser: Parser
    sheet: Sheet
    _slots: dict[Order, list[Part]] = field(default_factory=dict)

    def slots(self, order: Order) -> list[Part]:
        """The parts of its plain form, of which the first is the verb."""
        if order not in self._slots:
            line = order.plain()
            self._slots[order] = list(parts_in(self.parser.tokens(line), line, self.parser))
        return self._slots[order]

    def has(self, order: Order, part: Part) -> bool:
        if part.sort is Role.VERB:
            gist = self.sheet.gist(order)
            return part.value in gist.acts | gist.implied
        return any(part.is_the_same_as(slot) for slot in self.slots(order))

    def has_all(self, order: Order, parts: Sequence[Part]) -> bool:
        return all(self.has(order, part) for part in parts)

    def likeness(self, order: Order, parts: Sequence[Part]) -> int:
        """How many of the things that are named it has. Numbers and verbs say little."""
        return len({p.value for p in parts if p.sort not in (Role.NUMBER, Role.VERB) and self._has_in_place(order, p)})

    def fit(self, order: Order, statements: Sequence[Statement]) -> Fit | None:
        words = " ".join(statement.words for statement in statements)
        is_exchange = bool(cues.EXCHANGES.search(words))
        said = [part for statement in statements for part in statement.parts]
        if is_exchange:
            said = self._without_idle_links(said, order, switches=bool(cues.SWITCHES.search(words)))
        new = [part for part in said if self._is_new(part, order, said)]
        old = [part for part in said if part not in new and self.has(order, part)]
        if not all(self._only_places(part, order, said) for part in said if part not in (*old, *new)):
            return None
        new = list(
            {(part.sort, part.value, part.step): part for part in (*new, *self._implied_count(order, new))}.values()
        )
        counts = [part for part in new if part.sort is Role.NUMBER]
        is_no_count = any(part.value == "0" or (part.definite and not cues.NARROWS.search(words)) for part in counts)
        if is_no_count or len(new) > _MOST_NEW_PARTS or (not new and any(part.rejected for part in old)):
            return None
        outcomes = self._outcomes(order, old, new, is_exchange=is_exchange) if new else [order]
        replaced = [slot for slot in self.slots(order) if not all(self.has(outcome, slot) for outcome in outcomes)]
        return Fit(order, old, new, outcomes, replaced, self.sheet.gist(order)) if outcomes else None

    def _without_idle_links(self, said: Sequence[Part], order: Order, *, switches: bool) -> list[Part]:
        """The prepositions of "change it from Kent to Essex" need not say what the places are for."""
        parts = list(said)
        for at, (old, new) in enumerate(pairwise(said)):
            is_a_journey = old.link is Role.FROM and (self._has_in_place(order, old) or not switches)
            if old.sort is new.sort and new.link is not Role.FROM and self.has(order, old) and not is_a_journey:
                is_put_for_it = new.link is None or (switches and new.link in (Role.TO, Role.FOR, Role.WITH))
                parts[at : at + 2] = (replace(p, link=None) for p in (old, new)) if is_put_for_it else (old, new)
        return parts

    def _implied_count(self, order: Order, new: Sequence[Part]) -> list[Part]:
        """A fort in place of two guards is one fort. Guards in place of a fort are a number that nobody has given."""
        unit = next((part for part in new if part.sort is Role.UNIT and part.link is not Role.BY), None)
        count = self.sheet.gist(order).goods.count
        if (
            not (unit and unit.count and count)
            or any(p.sort is Role.NUMBER for p in new)
            or unit.count == min(count, 2)
        ):
            return []
        return [Part(Role.NUMBER if unit.count == 1 else FOREIGN, "1", "", unit.start, unit.start)]

    def _has_in_place(self, order: Order, part: Part) -> bool:
        return any(part.is_the_same_as(slot) and part.could_stand_for(slot) for slot in self.slots(order))

    def _is_new(self, part: Part, order: Order, said: Sequence[Part]) -> bool:
        if part.rejected:
            return False
        return (
            self._is_another_verb(part, order, said) if part.sort is Role.VERB else not self._has_in_place(order, part)
        )

    def _is_another_verb(self, part: Part, order: Order, said: Sequence[Part]) -> bool:
        """As "raid" is for "attack", though both are moves."""
        verb, others = self.slots(order)[0], [other for other in said if other is not part]
        is_contrasted = any(other.rejected and other.text.casefold() == verb.text for other in others)
        may_be = (is_contrasted or self.has_all(order, others)) and not (part.definite and self.has(order, part))
        return may_be and self.parser.plain(rewritten(order.plain(), [(verb, part)])) not in (None, order)

    def _only_places(self, verb: Part, order: Order, said: Sequence[Part]) -> bool:
        """Whether a part is a verb that says only where something belongs. What is bought may really be moved."""
        if verb.sort is not Role.VERB or verb.rejected:
            return False
        is_of_a_number = any(p.sort is Role.NUMBER and (p.rejected or p.link is Role.TO) for p in said)  # "go to 45"
        is_of_a_number |= any(part.sort is LEVEL for part in said)
        if is_of_a_number or verb.text.casefold() == "join":
            return True
        gist = self.sheet.gist(order)
        is_a_journey = not any(part.sort in NAMES and part.link in (Role.IN, Role.WITH, None) for part in said)
        may_travel = BUY in gist.acts and gist.goods.kind not in self.parser.vocabulary.immobile
        word = verb.text.casefold().partition(" ")[0]
        is_sent = may_travel and word not in ("swap", "switch", "come") and is_a_journey
        return verb.value == MOVE and word in _PLACING and not is_sent

    def _outcomes(self, order: Order, old: Sequence[Part], new: Sequence[Part], *, is_exchange: bool) -> list[Order]:
        """Where a part could go in several slots, the rules may allow only one."""
        slots, ranked = self.slots(order), dict[Order, int]()
        rejected = [slot for slot in slots if any(part.rejected and _names(part, slot) for part in old)]
        for chosen in product(*(slots_for(part, slots) or gaps_for(part, slots) for part in new)):
            changes = list(zip(chosen, new, strict=True))
            ranks = [
                _Chance.REJECTED if s in rejected else _rank(s, part, old, is_exchange=is_exchange)
                for s, part in changes
            ]
            if (
                len(set(chosen)) < len(chosen)
                or _Chance.AFFIRMED in ranks
                or (rejected and _Chance.REJECTED not in ranks)
            ):
                continue
            if (changed := self.parser.plain(rewritten(order.plain(), changes))) and changed != order:
                ranked[self._without_a_useless_way(changed, order, new)] = sum(ranks)
        legal = [outcome for outcome in ranked if len(ranked) > 1 and self._is_legal(outcome, order)] or list(ranked)
        best = max((ranked[outcome] for outcome in legal), default=0)
        return [outcome for outcome in legal if ranked[outcome] == best]

    def _without_a_useless_way(self, changed: Order, order: Order, new: Sequence[Part]) -> Order:
        """The old route may not serve for the new journey."""
        way = next((slot for slot in self.slots(changed) if slot.link in (Role.VIA, Role.BY)), None)
        if way is None or any(way.is_the_same_as(part) for part in new) or self._is_legal(changed, order):
            return changed
        direct = self.parser.plain(changed.plain()[: way.start].rsplit(maxsplit=1)[0])
        return direct if direct and self._is_legal(direct, order) else changed

    def _is_legal(self, changed: Order, order: Order) -> bool:
        orders = [changed if other == order else other for other in self.sheet.as_amended()]
        return not self.sheet.situation.verdicts(orders)[orders.index(changed)].fault


def _names(part: Part, slot: Part) -> bool:
    return part.is_the_same_as(slot) or part.sort is slot.sort is Role.VERB


def _rank(slot: Part, part: Part, old: Sequence[Part], *, is_exchange: bool) -> _Chance:
    if named := next((other for other in old if other.is_the_same_as(slot) and slot.sort is not Role.VERB), None):
        only_describes = slot.link is Role.FROM and any(named.start < other.start < part.start for other in old)
        return (
            _Chance.EXCHANGED if is_exchange and named.start < part.start and not only_describes else _Chance.AFFIRMED
        )
    if part.link is not None and part.link is slot.link:
        return _Chance.SAME_PREPOSITION
    return _Chance.A_WAY if slot.link in (Role.FROM, Role.VIA) and part.sort in NAMES else _Chance.AN_END
