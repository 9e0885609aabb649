"""What a message has asked for so far. Second thoughts edit it, before it is laid over the standing orders."""

from collections.abc import Collection, Iterable, Sequence

from msgspec import Struct

from resolvers.orders import Order
from resolvers.reader.amendments import Amendment, Draft
from resolvers.reader.clauses import Clause
from resolvers.reader.parser import Parser
from resolvers.reader.phrasing import Context, Unclear
from resolvers.reader.tokens import Token, wording_of
from resolvers.reader.vocabulary import REINFORCE, Role


class Entry(Struct, eq=False):
    """The orders that one clause gave."""

    words: str
    drafts: list[Draft]
    clause: Clause | None = None  # with its context, for reading it again; a plain form has neither
    context: Context | None = None
    corrects: bool = False  # it is a second thought
    repeated: bool = False  # they are last turn's, and give way to whatever else the message says


class Sheet:
    def __init__(self, parser: Parser) -> None:
        self.gist, self.situation = parser.gist, parser.situation
        self.standing = parser.situation.standing
        self._numbered = self.standing if parser.situation.numbered is None else parser.situation.numbered
        self.entries: list[Entry] = []
        self.ever_given: set[Order] = set()  # even if taken back since
        self.latest: Entry | None = None  # what "that" means in "make that 3"
        self.items: dict[int, list[Entry]] = {}  # by the number that the message's own list gives them
        self.withdrawn: set[int] = set()  # indexes into `standing`
        self.is_afresh = False  # they were all withdrawn at a stroke

    @property
    def can_be_edited(self) -> bool:
        """Not where any order replaces all the others, as a changed one then would."""
        return bool(self.situation.rules.settings.amend != "replace")

    def orders(self, entries: Iterable[Entry] | None = None) -> list[Order]:
        return [draft.order for entry in (self.entries if entries is None else entries) for draft in entry.drafts]

    def latest_orders(self) -> list[Order]:
        return self.orders([self.latest] if self.latest else [])

    def earlier(self) -> list[Order]:
        return [order for index, order in enumerate(self.standing) if index not in self.withdrawn]

    def cancelled(self) -> list[Order]:
        return [self.standing[index] for index in sorted(self.withdrawn)]

    def as_amended(self) -> list[Order]:
        """The earlier orders that nothing has replaced so far, and then the message's own."""
        drafts = [draft for entry in self.entries for draft in entry.drafts]
        replaced = {draft.replaces for draft in drafts}
        topics = {draft.order.topic() for draft in drafts if not (draft.adds or draft.replaces)}
        kept = [order for order in self.earlier() if order not in replaced and order.topic() not in topics]
        return [*kept, *self.orders()]

    def first_thought(self, order: Order) -> Order | None:
        """The standing order that would be replaced by a change to this one."""
        own = (draft.replaces for entry in self.entries for draft in entry.drafts if draft.order == order)
        return next(own, order)

    def numbered(self, number: int) -> Order:
        """The order that had this number in the receipt which the message answers."""
        if not 0 < number <= len(self._numbered):
            raise Unclear(f"Your receipt has no order {number}.", "Check the number, or say what the order was.")
        order = self._numbered[number - 1]
        if order not in self.standing:
            why = f"Order {number} of that receipt, “{order.plain()}”, has been cancelled or replaced since."
            raise Unclear(why, "Use the numbers in this receipt.")
        return order

    @property
    def last_number(self) -> int:
        return len(self._numbered)

    def take_item(self, number: int, first_entry: int) -> None:
        """A number that two lists share stands for nothing."""
        self.items[number] = [] if number in self.items else self.entries[first_entry:]

    def described(self, clause: Clause, orders: Iterable[Order]) -> list[Order]:
        return [order for order in orders if describes(clause, self.gist(order))]

    def strike(self, orders: Collection[Order], *, repeated_only: bool = False) -> None:
        """Removes orders of this message."""
        for entry in self.entries:
            if (entry.repeated or not repeated_only) and any(draft.order in orders for draft in entry.drafts):
                entry.drafts, entry.context = [draft for draft in entry.drafts if draft.order not in orders], None

    def withdraw(self, order: Order) -> None:
        """Cancels one standing order, if there is such an order."""
        for index, other in enumerate(self.standing):
            if other == order and index not in self.withdrawn:
                self.withdrawn.add(index)
                return

    def start_afresh(self) -> None:
        self.withdrawn.update(range(len(self.standing)))
        self.is_afresh = True

    def amendment(self) -> Amendment:
        own = [draft for entry in self.entries if not entry.repeated for draft in entry.drafts]
        topics = {draft.order.topic() for draft in own if not draft.adds}
        drafts = [
            draft
            for entry in self.entries
            for draft in entry.drafts
            if not (entry.repeated and draft.order.topic() in topics)
        ]
        return Amendment(drafts, frozenset(self.withdrawn))


def quoted(orders: Sequence[Order]) -> list[str]:
    return [f"“{order.plain()}”" for order in orders]


def by_their_verb(orders: list[Order], tokens: Iterable[Token]) -> list[Order]:
    """Of several moves, "the raid" means the one that is written so, if any is. "The moves" means them all."""
    verbs = wording_of(t for t in tokens if t.role is Role.VERB and not t.text.casefold().startswith(t.value[:3]))
    return [order for order in orders if any(verb.startswith(order.plain().split()[0]) for verb in verbs)] or orders


def describes(clause: Clause, gist: Clause) -> bool:
    """Whether all that a clause says is true of an order, given as its gist."""
    is_of_the_kind = clause.goods.kind in ("", gist.goods.kind, gist.goods.kind.rpartition(" ")[2])  # light "cavalry"
    if not is_of_the_kind or not {*clause.armies_after()} <= {*gist.armies_after(), gist.new_name}:
        return False
    places = {token.value for token in (gist.source, gist.destination, gist.via) if token}
    if REINFORCE in clause.acts and clause.destination:  # which a purchase does as well as a move
        return clause.destination.value in places
    if clause.at and clause.goods.kind and gist.source:
        places = {gist.source.value}
    acts = clause.firm_acts - {REINFORCE} if clause.verbs or Role.GOLD in clause.marks else clause.implied
    ends = ((clause.origin or clause.goods.place, gist.source), (clause.destination, gist.destination))
    player = clause.player.head.value if clause.player else ""
    return (
        (not acts or bool(acts & (gist.acts | gist.implied)))
        and clause.goods.count in (None, gist.goods.count)
        and {*clause.qualities} <= {*gist.qualities}
        and clause.gold in (None, gist.gold)
        and not (player and Role.GOLD in clause.marks and gist.gold is None)
        and all(token.value in places for token in (clause.at, *clause.places) if token)
        and all(not said or (given is not None and said.value == given.value) for said, given in ends)
        and (not player or (gist.player is not None and gist.player.head.value == player))
    )
