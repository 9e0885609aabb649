"""One turn in the making: the board, the orders, and what one step leaves for the next."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from msgspec import Struct

from events.base import Fact, order_cause
from events.holdings import GoldSpent
from resolvers.answers import Answers
from resolvers.civilizations.orders import Decide
from resolvers.civilizations.state import Army, ArmyKey, Fate, Site
from resolvers.civilizations.survey import Survey
from resolvers.dice import Dice
from resolvers.orders import Given, Illegal, Order, Verdict

OrderT = TypeVar("OrderT", bound=Order)
Duty = Callable[["Campaign", Given[Any]], Iterator[Fact]]


class Capture(Struct, frozen=True):
    player: str
    fate: Fate | None


class Campaign:
    def __init__(self, survey: Survey, orders: Mapping[str, Sequence[Order]], dice: Dice, answers: Answers) -> None:
        self.survey, self.board, self.world, self.settings = survey, survey.board, survey.world, survey.settings
        self.dice, self.answers = dice, answers
        self.orders = [
            Given(player, number, order) for player in sorted(orders) for number, order in enumerate(orders[player], 1)
        ]
        self.verdicts: dict[tuple[str, int], Verdict] = {}  # by player and number, for receipts
        self.builders: dict[str, str] = {}  # by place: who gets the one site for a castle that several want
        self.renamed: dict[ArmyKey, str] = {}
        self.merged: dict[ArmyKey, str] = {}
        self.decisions: list[Given[Decide]] = []  # on last turn's captures
        self.marched: set[ArmyKey] = set()  # those that set out, even if they were stopped at once
        self.moved: set[ArmyKey] = set()
        self.captures: dict[tuple[str, Site], Capture] = {}

    def given(self, order_type: type[OrderT]) -> list[Given[OrderT]]:
        return [Given(g.player, g.number, g.order) for g in self.orders if isinstance(g.order, order_type)]

    def obey(self, duties: Mapping[type[Order], Duty]) -> Iterator[Fact]:
        """Each player's orders of these kinds, as written."""
        for given in self.orders:
            if duty := duties.get(type(given.order)):
                yield from self._attempt(duty, given)

    def _attempt(self, duty: Duty, given: Given[Order]) -> Iterator[Fact]:
        try:
            if not self.board.in_play(given.player):
                raise Illegal("you are out of the game", "V20")
            for fact in duty(self, given):
                yield Fact(fact.event, fact.audience, fact.rule, order_cause(given.player, given.number))
        except Illegal as illegal:
            self.verdicts[given.player, given.number] = illegal.verdict
            yield given.failed(illegal.why, illegal.rule)

    def advise(self, given: Given[Order], *, cost: int = 0, note: str = "", warning: str = "") -> None:
        self.verdicts[given.player, given.number] = Verdict(cost=cost, note=note, warning=warning)

    def pay(self, given: Given[Order], cost: int, what: str, place: str, rule: str) -> Iterator[Fact]:
        if cost > (gold := self.board.gold[given.player]):
            raise Illegal(f"it costs {cost} gold, and you would have {gold}", rule, "Spend less elsewhere, or save up.")
        self.advise(given, cost=cost)
        yield given.causes(GoldSpent(given.player, cost, what, place), rule)

    def army(self, player: str, name: str) -> Army:
        """One that was renamed this turn still answers to its old name."""
        key = player, self.renamed.get((player, name), name)
        if key in self.merged:
            raise Illegal(f"{name} merges into {self.merged[key]}", "V7", f"Give the order to {self.merged[key]}.")
        if key not in self.world.armies:
            raise Illegal(f"you have no army called {name}", "V7")
        return self.world.armies[key]

    def successor(self, key: ArmyKey) -> ArmyKey:
        """What an army has become, since a new name is no escape from a chase."""
        key = key[0], self.renamed.get(key, key[1])
        while key in self.merged:
            key = key[0], self.merged[key]
        return key
