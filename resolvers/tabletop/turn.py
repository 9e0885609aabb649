"""What the steps of one turn share."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from events.base import Fact, order_cause
from events.wording import listed
from resolvers.orders import Given, Illegal, Order, OrderT
from resolvers.tabletop.armies import Army
from resolvers.tabletop.campaign import Marches
from resolvers.tabletop.charter import Charter


class Arrival(Struct, frozen=True):
    """Of an army that marched this turn, or was ordered to attack where it stood."""

    origin: str  # the last space that it passed
    attacks: bool


class Turn:
    def __init__(self, charter: Charter, board: Marches, orders: Mapping[str, Sequence[Order]]) -> None:
        self.charter, self.board, self.campaign, self.roster = charter, board, board.own, charter.roster
        self.players = [player for player in board.own.priority if board.in_play(player)]
        self.players += [player for player in board.players if player not in self.players]
        self.orders: list[Given[Any]] = [
            Given(player, number, order)
            for player in (*self.players, *sorted(orders.keys() - set(self.players)))
            for number, order in enumerate(orders.get(player, ()), 1)
        ]
        self.arrivals: dict[str, Arrival] = {}  # by `Army.key`, the earliest first
        self.renamed: dict[tuple[str, str], str] = {}
        # By the cause that names an order, for its receipt.
        self.faults: dict[str, Illegal] = {}
        self.warnings: dict[str, str] = {}

    def given(self, *order_types: type[OrderT], by: str | None = None) -> list[Given[OrderT]]:
        """By priority, and each player's as written."""
        return [
            given
            for given in self.orders
            if isinstance(given.order, order_types) and by in (None, given.player) and self.board.in_play(given.player)
        ]

    def obey(self, given: Given[OrderT], step: Callable[["Turn", Given[OrderT]], Iterator[Fact]]) -> Iterator[Fact]:
        """The facts of one order, each with the order as its cause."""
        try:
            yield from (replace(fact, cause=cause_of(given)) for fact in step(self, given))
        except Illegal as illegal:
            yield self.refuse(given, illegal)

    def refuse(self, given: Given[Any], illegal: Illegal) -> Fact:
        self.faults[cause_of(given)] = illegal
        return given.failed(illegal.why, illegal.rule)

    def warn(self, given: Given[Any], warning: str) -> None:
        self.warnings[cause_of(given)] = warning

    def army(self, player: str, name: str) -> Army:
        """One that was renamed this turn still answers to its old name."""
        new_name = self.renamed.get((player, name), name)
        if army := self.campaign.army(player, name) or self.campaign.army(player, new_name):
            return army
        own = listed(army.name for army in self.campaign.armies_of(player))
        raise Illegal(f"you have no army called {name} by then", "T3", f"You have {own}." if own else "")


def cause_of(given: Given[Any]) -> str:
    return order_cause(given.player, given.number)
