"""What a king's orders come to before he meets anyone else: which are legal, and how much of each can be done.

The receipt and the turn both use this, so a receipt cannot promise what the turn then refuses.
"""

from collections.abc import Sequence
from typing import Any, Generic

from msgspec import Struct

from events.wording import counted, plural
from resolvers.arthurian.court import Kingdoms
from resolvers.arthurian.orders import (
    LONGEST_CHARGE,
    LONGEST_TITLE,
    Accuse,
    Buy,
    Dealing,
    Hire,
    Hold,
    Move,
    Pay,
    Receive,
    Title,
    Yield,
    is_fit_title,
)
from resolvers.arthurian.realms import Realms
from resolvers.arthurian.routes import Illegal, Routes
from resolvers.arthurian.settings import CASTLE, GALLEY, JESTER, PRICES, ArthurianSettings
from resolvers.orders import Given, Order, OrderT


class Step(Struct, Generic[OrderT]):
    """One order of a plan."""

    given: Given[OrderT]
    king: str
    order: OrderT
    void: Illegal | None = None  # it is illegal, or cut to nothing
    count: int = 0  # the units that it buys or draws on
    cost: int = 0
    cut: str = ""  # why that is fewer than it asked for
    seas: tuple[str, ...] = ()  # those that a jump crosses


def make_plan(
    realms: Realms, settings: ArthurianSettings, board: Kingdoms, king: str, orders: Sequence[Order]
) -> list[Step[Any]]:
    steps = [Step(Given(king, number, order), king, order) for number, order in enumerate(orders, 1)]
    planner = _Planner(realms, settings, board, king)
    for step in sorted(steps, key=_stage):
        try:
            planner.take(step)
        except Illegal as illegal:
            step.void = illegal
    return steps


def _stage(step: Step[Order]) -> int:
    """Units are paid for before jesters (A9) and can then move (A10); jumps wait to see which galleys stay (A14)."""
    match step.order:
        case Buy():
            return 0
        case Move(kind=kind) | Hold(kind=kind) if kind != GALLEY:
            return 2
    return 1


class _Planner:
    def __init__(self, realms: Realms, settings: ArthurianSettings, board: Kingdoms, king: str) -> None:
        self.realms, self.settings, self.board, self.king = realms, settings, board, king
        self.routes = Routes(realms, board, king)
        self.gold = board.gold.get(king, 0)
        self.undrawn = {(place, kind): count for place, kind, count in board.units_of(king)}
        self.castles = {place for place, kind in self.undrawn if kind == CASTLE}
        self.ferries = {place: count for (place, _), count in self.undrawn.items() if realms[place].is_sea}

    def take(self, step: Step[Order]) -> None:
        if not self.board.in_play(self.king):
            raise Illegal("A5", "you have no realm, and so can give no orders")
        match step.order:
            case Buy() as buy:
                self._buy(step, buy)
            case Hire(count):
                self._pay_for(step, count, JESTER)
            case Move() as move:
                step.seas = self.routes.check(move, [sea for sea, galleys in self.ferries.items() if galleys])
                self._draw(step, move.count, move.kind, move.origin)
                if move.origin in self.ferries:
                    self.ferries[move.origin] -= step.count
            case Hold(count, kind, place):
                self._draw(step, count, kind, place)
            case Dealing() as dealing:
                self._check_dealing(dealing)
            case Title(title) if not is_fit_title(title):
                raise Illegal("A32", f"a title has from 1 to {LONGEST_TITLE} characters, all of them visible")

    def _buy(self, step: Step[Order], buy: Buy) -> None:
        if self.board.owners.get(buy.place) != self.king:
            own = ", ".join(self.board.places_of(self.king))
            raise Illegal("A8", f"{buy.place} is not your realm", f"You can buy in {own}.")
        if buy.kind == GALLEY and not self.realms.seas_by[buy.place]:
            raise Illegal("A8", f"{buy.place} borders no sea", "Buy galleys in a realm on the coast.")
        if buy.kind == CASTLE and buy.place in self.castles:
            raise Illegal("A8", f"{buy.place} has a castle already, and a realm holds only one")
        if buy.kind == CASTLE and buy.count > 1:
            step.cut = "a realm holds only one castle"
        self._pay_for(step, min(buy.count, 1) if buy.kind == CASTLE else buy.count, buy.kind)
        if buy.kind == CASTLE:
            self.castles.add(buy.place)
        if self.settings.new_units_move:
            self.undrawn[buy.place, buy.kind] = self.undrawn.get((buy.place, buy.kind), 0) + step.count

    def _pay_for(self, step: Step[Order], wanted: int, kind: str) -> None:
        if wanted < 1:
            raise Illegal("A9", f"it asks for no {plural(kind)}")
        price = PRICES[kind]
        if self.gold < price:
            raise Illegal("A9", f"a {kind} costs {price} gold, and you have {self.gold} left", "Spend less elsewhere.")
        step.count = min(wanted, self.gold // price)
        if step.count < wanted:
            step.cut = f"the {self.gold} gold that you have left pays for {counted(step.count, kind)}"
        step.cost = step.count * price
        self.gold -= step.cost

    def _draw(self, step: Step[Order], wanted: int, kind: str, place: str) -> None:
        if wanted < 1:
            raise Illegal("A11", f"it asks for no {plural(kind)}")
        left = self.undrawn.get((place, kind))
        if left == 0:
            raise Illegal("A11", f"your {plural(kind)} in {place} all have earlier orders", "Send fewer elsewhere.")
        if not left:
            new = "" if self.settings.new_units_move else " from before this turn"
            raise Illegal("A11", f"you have no {plural(kind)} in {place}{new}")
        step.count = min(wanted, left)
        if step.count < wanted:
            step.cut = f"you have only {counted(left, kind)} there for this order"
        self.undrawn[place, kind] -= step.count

    def _check_dealing(self, dealing: Dealing) -> None:
        if dealing.king == self.king:
            raise Illegal("A37", "it names yourself", "Name another king.")
        if not self.board.in_play(dealing.king):
            raise Illegal("A5", f"{dealing.king} is out of the game")
        match dealing:
            case Pay(amount=amount) | Receive(amount=amount) if amount < 1:
                raise Illegal("A35", "tribute is at least 1 gold")
            case Yield(place=place) if self.realms[place].is_sea:
                raise Illegal("A29", "nobody can own a sea")
            case Accuse(charge=charge) if not 0 < len(charge) <= LONGEST_CHARGE:
                raise Illegal("A37", f"a charge has from 1 to {LONGEST_CHARGE} characters")
