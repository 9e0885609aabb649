"""What the steps of one turn share."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from events.base import Fact
from resolvers.answers import Answers
from resolvers.dice import Dice
from resolvers.empires.sight import agents_spotted
from resolvers.empires.state import Empires
from resolvers.empires.world import World
from resolvers.orders import Given, Illegal, Order

HeardT = TypeVar("HeardT", bound=Order)


class Turn:
    """A turn on the true board or, as a rehearsal for a receipt, one player's part of it on what that player sees."""

    def __init__(
        self,
        world: World,
        board: Empires,
        orders: Mapping[str, Sequence[Order]],
        dice: Dice,
        answers: Answers,
        *,
        rehearsal: bool = False,
    ) -> None:
        self.world, self.board, self.dice, self.answers, self.is_rehearsal = world, board, dice, answers, rehearsal
        self.settings, self.affairs = world.settings, board.own
        self.orders = [Given(p, number, order) for p in sorted(orders) for number, order in enumerate(orders[p], 1)]
        self.spotted = {player: set(agents_spotted(board, player)) for player in orders}  # as the turn began
        self.arrivals: Counter[tuple[str, str, str]] = Counter()  # by player, kind and place
        self.came_from: dict[tuple[str, str], str] = {}  # by player and place
        self.refusals: dict[Given[Order], Illegal] = {}
        self.warnings: dict[Given[Order], str] = {}

    def given(self, *order_types: type[HeardT]) -> list[Given[HeardT]]:
        """The orders of these kinds that have not been refused, player by player, each one's as written."""
        found: list[Given[Any]] = [given for given in self.orders if isinstance(given.order, order_types)]
        return [given for given in found if given not in self.refusals]

    def hear(
        self, orders: Sequence[Given[HeardT]], carry_out: Callable[["Turn", Given[HeardT]], Iterator[Fact] | None]
    ) -> Iterator[Fact]:
        """Hands over each order in turn, and records the failure of any that is illegal."""
        for given in orders:
            try:
                if not self.board.in_play(given.player):
                    raise Illegal("you are out of the game", "E6")
                yield from carry_out(self, given) or ()
            except Illegal as illegal:
                self.refusals[given] = illegal
                yield given.failed(illegal.why, illegal.rule)
