"""Second thoughts that alter an order: "make that six", "send them to Essex instead", "change 3 to…"."""

import re
from collections.abc import Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from resolvers.orders import Order
from resolvers.reader.alterations import altered, can_alter, end_of, gives_a_route, is_partial, keeps_some_back
from resolvers.reader.amendments import Draft
from resolvers.reader.clauses import Clause, Mood
from resolvers.reader.doubts import Doubts
from resolvers.reader.english import REST
from resolvers.reader.goods import Goods
from resolvers.reader.lexicon import Sense
from resolvers.reader.misgivings import WHOLE_ORDER, Misgivings
from resolvers.reader.phrasing import Focus, Unclear, either
from resolvers.reader.sheet import Entry, Sheet, quoted
from resolvers.reader.tokens import Token
from resolvers.reader.vocabulary import BUY, HOLD, MOVE, Role

_REVERSES = re.compile(r"\b(?:way|versa|front|swap|flip|reverse)\b", re.IGNORECASE)
_OF_TWO = re.compile(r"\b(?:both|each|those|numbers|quantities|places|destinations)\b", re.IGNORECASE)
_NARROWING = re.compile(r"\b(?:just|only) the\b", re.IGNORECASE)  # "actually, just the one in Kent"
_BELONGING = re.compile(r"\b(?:should|supposed to|meant to) (?:be|have been) (?:in|at)\b", re.IGNORECASE)
_WHICH_TO_CANCEL = ("It is not clear which order to cancel.", "Give its number, or say “start over”.")
_LESSENING = re.compile(r"\bof th[eo]se\b", re.IGNORECASE)  # "only one of those boats should go"


class Rethinking(Struct):
    """A word such as "actually" or "instead" is kept here until the clause that it announces."""

    sheet: Sheet
    doubts: Doubts
    misgivings: Misgivings
    signs: set[Role] = field(default_factory=set)
    target: Order | None = None  # the order that was named by its number
    undone: Sequence[Order] = ()  # by a "scratch that", after which "them" can still mean its units
    lingers: bool = False  # this sentence has had a second thought
    made_room: bool = False  # it has cancelled an order, so an "instead" has nothing more to replace
    outright: bool = False  # the latest clause itself says "instead"
    conjoined: bool = False  # and only an "and" parts it from the order before, which it then goes with
    first_thoughts: Sequence[Entry] = ()  # the orders that came before the latest second thought

    def notice(self, clause: Clause, words: str) -> None:
        if clause.leads_with(Role.BECAUSE):  # "…to replace the ones I lost"
            clause.marks.discard(Role.INSTEAD)
        if (
            clause.phrases[0].head.text == "instead"
            and len(clause.phrases) == 1
            and not clause.joints
            and self.sheet.latest
            and self.sheet.latest.corrects
        ):
            return  # it only ends a second thought that has been followed
        self._doubt_what_it_unsettles(clause, words)
        if clause.mood is Mood.ORDER and clause.source and _BELONGING.search(words) and self._places_a_purchase(clause):
            clause.marks.add(Role.INSTEAD)
        if clause.marks & {Role.ACTUALLY, Role.INSTEAD}:
            self.first_thoughts, self.lingers = list(self.sheet.entries), True
        self.outright = Role.INSTEAD in clause.marks
        before = self.sheet.latest and self.sheet.latest.clause
        self.conjoined = bool(
            self.outright and before and not before.is_last and Role.AND in clause.joints and not self.signs
        )
        self.signs |= clause.marks & {Role.ACTUALLY, Role.INSTEAD}
        if Role.SORRY in clause.joints and self.sheet.latest:
            self.signs.add(Role.SORRY)
        for phrase in clause.phrases:
            if phrase.head.role is Role.INSTEAD and phrase.head.sense.number:
                self.target = self.sheet.numbered(phrase.head.sense.number)

    def _doubt_what_it_unsettles(self, clause: Clause, words: str) -> None:
        renames = clause.first_word.startswith("make ") and clause.phrases[-1].head.text.istitle()
        if renames and Role.INSTEAD in clause.marks and not clause.has_objects:
            self.doubts.add(words, Unclear("It is not clear which order this changes.", WHOLE_ORDER))
        is_a_tag = Role.TENTATIVE in clause.marks and clause.joints and clause.mood is not Mood.PLAN
        if is_a_tag or (Role.RETRACTION in clause.marks and not (clause.theirs or clause.mood is Mood.CONDITIONAL)):
            latest = self.misgivings.latest_alike() if _REVERSES.search(words) else self.misgivings.latest()
            self.misgivings.note(self.sheet.entries[-2:] if not is_a_tag and _OF_TWO.search(words) else latest, words)
        if self.signs | clause.marks >= {Role.ACTUALLY} and _NARROWING.search(words):
            self.misgivings.note(self.misgivings.latest_alike(), words)
        if self.signs and keeps_some_back(clause):  # "all of them" makes room, but a number cannot
            self.misgivings.note([e for e in self.misgivings.latest() if not e.clause or e.clause.goods.count], words)
        if clause.marks >= {Role.EXCEPT, Role.EACH}:  # "…except for one in each"
            self.misgivings.note(self.misgivings.latest_alike(), words)
        if clause.acts == {MOVE} and not clause.destination and _LESSENING.search(words):
            self.misgivings.note(self.misgivings.concerned(clause), words)

    def bears_on(self, clause: Clause) -> bool:
        """Whether a clause is a second thought. A mere "sorry" makes one only of its own clause, or of a fragment."""
        if clause.theirs or clause.adds or (Role.TOO in clause.marks and Role.INSTEAD not in clause.marks):
            return False
        if Role.RETRACTION in clause.marks or keeps_some_back(clause):
            return False
        if gives_a_route(clause) and self.sheet.latest and self._is_on_its_way(clause):
            return True
        if self.signs != {Role.SORRY}:
            return bool(self.signs)
        is_fragment = is_partial(clause) and not (clause.goods.counted and (clause.source or clause.destination))
        return Role.AND not in clause.joints and (is_fragment or Role.SORRY in clause.joints)

    def aims(self, clause: Clause) -> bool:
        """Takes "swap the fort" or "change the 5" to name the order that the next clause replaces."""
        goods = clause.goods
        if not (clause.leads_with(Role.INSTEAD) and goods.definite) or goods.pronoun or clause.destination:
            return False
        if (goods.counted and (goods.kind or clause.source)) or clause.verbs:
            return False
        named = self.sheet.described(clause, self.sheet.orders() or self.sheet.earlier())
        self.target = named[0] if len(named) == 1 else self.target
        return len(named) == 1

    def withdraws(self, clause: Clause, remark: Clause) -> bool:
        """Obeys "leave them where they are" or "the fort can wait", said on reflection of an order just given."""
        waits = Role.LATER in clause.marks and not clause.unknown and clause.acts <= {HOLD}
        stays = clause.mood is Mood.ORDER and clause.acts == {HOLD} and bool(self.signs - {Role.SORRY})
        if (
            not (waits or stays)
            or clause.goods.count
            or clause.goods.amount == REST
            or not clause.goods.definite
            or clause.destination
        ):
            return False
        meant = self.misgivings.concerned(clause) if self.signs or clause.goods.kind else []
        are_others = bool(remark.armies or remark.goods.kind) and self.misgivings.concerned(remark) != meant
        if len(meant) != 1 or (clause.goods.pronoun and (are_others or not self.signs)):
            return False
        self.sheet.strike(self.sheet.orders(meant))
        return True

    def settle(self) -> None:
        self.signs, self.target, self.undone = set(), None, ()

    def undo(self) -> None:
        if self.sheet.latest:
            self.undone = self.sheet.orders([self.sheet.latest])
            self.sheet.latest.drafts, self.sheet.latest.context = [], None
            self.signs.add(Role.UNDO)
        elif self.sheet.standing and not self.sheet.entries:
            raise Unclear(*_WHICH_TO_CANCEL)

    def undo_the_recalled(self, recalled: Clause, words: str) -> None:
        """In "I said Essex on the phone, but ignore that", it is Essex that goes, and not the order before."""
        named = Clause(goods=recalled.goods, places=[*filter(None, (recalled.source, recalled.destination))])
        named.player, named.armies, named.gold = recalled.player, recalled.armies, recalled.gold
        is_a_reason = bool(self.signs) or Role.WILL in recalled.marks or "order" in words.casefold()  # "Wait, I said…"
        if is_a_reason or not (named.names or named.goods.kind or named.goods.count):
            self.misgivings.note(self.misgivings.latest(), words)
        elif self.sheet.described(named, self.sheet.latest_orders()):
            self.undo()
        elif self.sheet.described(named, (*self.sheet.orders(), *self.sheet.earlier())):
            raise Unclear(*_WHICH_TO_CANCEL, firm=True)

    def completed(self, change: Clause, focus: Focus, mooted: Clause | None) -> Clause:
        """Words that give only the part which changes, as "make it 3" does, with the rest of the order filled in."""
        if Role.THERE in change.marks and change.goods.pronoun and focus.place and not (focus.act or change.source):
            change = replace(change, destination=change.destination or Token("", 0, 0, Sense(Role.PLACE, focus.place)))
        subject = _subject_of(change, focus)
        if subject and subject.kind:
            change = replace(change, goods=replace(change.goods, kind=subject.kind))
        if subject and not self.sheet.described(Clause(goods=subject), self.sheet.orders() or self.sheet.earlier()):
            self.settle()  # they have no order yet, so it is a first thought
            return change
        if (self.made_room and Role.THERE in change.marks) or not (
            is_partial(change) or self._moves_a_purchase(change)
        ):
            return change
        fitting = next(filter(None, (self._alterable(change, pool) for pool in self._pools(change))), [])
        if len(fitting) > 1:
            raise Unclear(f"That could be a change to {either(quoted(fitting))}.", WHOLE_ORDER)
        if not fitting and mooted and focus.near and not mooted.theirs and can_alter(change, mooted):
            return replace(altered(mooted, change), mood=Mood.ORDER, marks=set(), unknown=0)  # an idea, not an order
        if not fitting:
            self._query_what_fits_nothing(change)
            return change
        self.target = fitting[0]
        if not (focus.remark.has_objects or change.wording & {"instead"}) and self._corrects_the_origin(change):
            change = replace(change, origin=change.places[0], places=[])
        return altered(self.sheet.gist(self.target), change)

    def _query_what_fits_nothing(self, change: Clause) -> None:
        if len(change.phrases) == 1 and change.goods.count and not change.goods.kind and self.lingers:
            self.misgivings.note(self.sheet.entries[-1:], str(change.goods.count))
        if Role.INSTEAD in change.marks and not change.goods.kind and not change.verbs:
            placed = [e for e in self.sheet.entries if any(self.sheet.gist(d.order).source for d in e.drafts)]
            self.misgivings.note(placed[-1:] if change.names else [], change.first_word)
            raise Unclear("It is not clear which order this changes.", WHOLE_ORDER)

    def _corrects_the_origin(self, change: Clause) -> bool:
        """As in "Attack Essex from Kent. Sorry, Sussex", where only Kent and Sussex are the player's."""
        said, situation = self.sheet.latest and self.sheet.latest.clause, self.sheet.situation
        if not (said and said.origin and said.destination and change.places) or change.destination or change.instead_of:
            return False
        was_own, is_own = (
            situation.view.owners.get(place.value) == situation.player for place in (said.destination, change.places[0])
        )
        is_bare = not (change.has_goods or change.verbs) and self.target in self.sheet.latest_orders()
        return is_bare and said.origin.start > said.destination.start and is_own and not was_own

    def recalls(self, change: Clause) -> Order | None:
        """The one move that "send the Kent guards to Essex instead" undoes, so that its units are free to go."""
        goods = change.goods
        if not (goods.definite and change.source and change.destination) or goods.counted or goods.new:
            return None
        moves = self.sheet.described(Clause(goods=goods, origin=change.source), self.sheet.orders())
        moves = [order for order in moves if end_of(self.sheet.gist(order))]
        return moves[0] if len(moves) == 1 and self.signs != {Role.SORRY} else None

    def superseding(self, drafts: Sequence[Draft]) -> list[Draft]:
        """Takes away the order that these replace. One that stands from before goes only if they prove legal."""
        first, *others = drafts
        old = self.target or self._replaced_by(first.order)
        if old is None:
            return list(drafts)
        if old in self.sheet.orders() or old in self.undone:
            self.sheet.strike([old])
            return list(drafts)
        return [replace(first, replaces=old), *others]

    def revise(self, drafts: Sequence[Draft]) -> None:
        """Once the player has thought again, any later order about the same thing and place replaces the first."""
        for draft in drafts:
            self.sheet.strike(self._rivals(draft.order, self.sheet.orders(self.first_thoughts), same_end=True))

    def doubt_the_reversed(self, drafts: Sequence[Draft], words: str) -> None:
        """As in "Pay Lot 3 gold. No wait, he pays me 3", where the same sum may turn out to go the other way."""
        for new in (draft.order for draft in drafts if self.signs - {Role.SORRY}):
            entries = (
                entry for entry in self.sheet.entries for draft in entry.drafts if self._are_opposite(draft.order, new)
            )
            self.misgivings.note(list(entries), words)

    def _are_opposite(self, one: Order, other: Order) -> bool:
        first, second = self.sheet.gist(one), self.sheet.gist(other)
        return bool(first.gold) and (first.gold, first.names) == (second.gold, second.names) and one != other

    def _rivals(self, new: Order, orders: Sequence[Order], *, same_end: bool) -> list[Order]:
        end = end_of(self.sheet.gist(new))
        rivals = [order for order in orders if order.topic() == new.topic()]
        return [order for order in rivals if end_of(self.sheet.gist(order)) == end] or ([] if same_end else rivals)

    def falter(self, clause: Clause, words: str) -> None:
        """An unclear clause may be the second half of a second thought: "I mean three forts and two guards"."""
        if self.signs and self.misgivings.is_another_kind(clause):
            self.misgivings.note(self.misgivings.latest(), words)
        if self.lingers:
            self.misgivings.note([e for e in self.misgivings.concerned(clause) if e in self.first_thoughts], words)

    def give_up(self, change: Clause, words: str) -> None:
        """A second thought that cannot be followed still shows that the first was not meant."""
        if self.target:
            self.misgivings.unheeded = words
        refers_back = change.goods.pronoun and bool(change.verbs)
        differs = Role.INSTEAD in self.signs and bool(change.goods.count or change.destination)
        if refers_back or differs or change.via:
            self.misgivings.note(self.misgivings.concerned(change) or self.misgivings.latest(), words)

    def _is_on_its_way(self, clause: Clause) -> bool:
        """Whether the units that a clause names, if it names any, have been sent somewhere."""
        if not clause.source:
            return not clause.goods.kind or clause.goods.definite
        origins = (self.sheet.gist(order).origin for order in self.sheet.orders())
        return any(origin and origin.value == clause.source.value for origin in origins)

    def _moves_a_purchase(self, change: Clause) -> bool:
        """As in "actually, put the fort in Kent"."""
        return self._places_a_purchase(change) and (bool(change.verbs) or Role.INSTEAD in change.marks)

    def _places_a_purchase(self, change: Clause) -> bool:
        names_one = change.goods.definite and change.at is not None and not (change.destination or change.unknown)
        gists = (self.sheet.gist(order) for order in self.sheet.orders() or self.sheet.earlier())
        bought = any(BUY in gist.acts and gist.goods.kind == change.goods.kind for gist in gists)
        return names_one and (bought or change.goods.pronoun) and change.firm_acts <= {BUY}

    def _replaced_by(self, new: Order) -> Order | None:
        sheet, firm = self.sheet, Role.INSTEAD in self.signs
        if same_topic := self._rivals(new, sheet.orders(), same_end=False):
            return same_topic[-1]
        if self.signs <= {Role.SORRY}:
            return self._of_another_kind(new)
        if (
            firm
            and len(alikes := [order for order in sheet.orders() if self._alike(order, new)]) == 1
            and not end_of(sheet.gist(new))
        ):
            return alikes[0]
        if self._is_put_in_its_place(new):
            return None
        if sheet.latest and sheet.latest.drafts and not (Role.UNDO in self.signs or self.made_room or self.conjoined):
            last = sheet.latest.drafts[-1]
            alike = self._alike(last.order, new) or self._of_another_kind(new) == last.order
            firm &= bool(end_of(sheet.gist(last.order))) == bool(end_of(sheet.gist(new)))  # a move for a move
            firm &= bool(sheet.gist(last.order).text) == bool(sheet.gist(new).text)  # "change my title"
            if (firm or alike) and not (self.outright or (firm and alike)):
                why = "It is not clear whether the order after this one replaces it or is as well as it."
                self.doubts.add(last.words, Unclear(why, "Send it again if you want both."))
            return last.order if firm or alike else None
        if not firm or any(order.topic() == new.topic() for order in sheet.earlier()):
            return None
        earlier = [order for order in sheet.earlier() if self._alike(order, new)]
        return earlier[0] if len(earlier) == 1 else None

    def _is_put_in_its_place(self, new: Order) -> bool:
        """As in "I end my alliance with Lot. I will ally with Mark instead.\""""
        endings, gist = self.sheet.situation.rules.phrasing.vocabulary.endings, self.sheet.gist
        has_ended = any(gist(order).acts & endings for order in self.sheet.latest_orders())
        return has_ended and self.signs == {Role.INSTEAD} and not gist(new).acts & endings

    def _of_another_kind(self, new: Order) -> Order | None:
        """The latest order, if nothing else differs: "2 guards in Kent. Sorry, 2 boats in Kent.\""""
        gist, sheet = self.sheet.gist(new), self.sheet
        all_but_kind = replace(gist, goods=replace(gist.goods, kind=""))
        latest = sheet.described(all_but_kind, sheet.latest_orders())
        return latest[-1] if latest and gist.goods.kind and (gist.source or gist.armies) else None

    def _alike(self, one: Order, other: Order) -> bool:
        first, second = self.sheet.gist(one), self.sheet.gist(other)
        return first.acts == second.acts and first.goods.kind == second.goods.kind

    def _pools(self, change: Clause) -> list[Sequence[Order]]:
        """Where to look for the order that is meant, likeliest first."""
        if self.target:
            return [[self.target]]
        sheet = self.sheet
        everything = sheet.orders() or sheet.earlier()
        if change.goods.new and self._moves_a_purchase(change):
            return [[order for order in everything if BUY in sheet.gist(order).acts]]
        if change.instead_of:
            return [sheet.described(change.instead_of, everything)]
        named = (
            change.source.value if change.source and (change.goods.counted or change.means) else None
        )  # "make the York ones 5"
        end = end_of(change) if change.goods.counted else ""
        return [
            [order for order in everything if end and end_of(sheet.gist(order)) == end],
            [order for order in everything if (source := sheet.gist(order).source) and source.value == named],
            sheet.latest_orders()[-1:],
            self.undone[-1:],
            everything if change.goods.kind or change.firm_acts or not (sheet.orders() or self.doubts.raised) else [],
        ]

    def _alterable(self, change: Clause, orders: Sequence[Order]) -> list[Order]:
        return [order for order in orders if can_alter(change, self.sheet.gist(order))]


def _subject_of(change: Clause, focus: Focus) -> Goods | None:
    """The units that its sentence has just named: "the forts: make that 2", "the Kent guards? No, they go to Essex"."""
    if focus.near and not (focus.act or focus.place or change.goods.kind) and change.goods.count:
        return Goods(kind=focus.kind)
    place = focus.remark.goods.place if focus.near and change.goods.pronoun and not change.source else None
    return Goods(place=place) if place else None
