"""What the steps of one turn share."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from events.base import Event, Fact, private
from events.holdings import UnitsLost, UnitsMoved
from resolvers.answers import Answers
from resolvers.arthurian.court import Kingdoms
from resolvers.arthurian.forces import Force, Party
from resolvers.arthurian.plans import Step, make_plan
from resolvers.arthurian.realms import Realms
from resolvers.arthurian.settings import ArthurianSettings
from resolvers.dice import Dice
from resolvers.orders import Order, OrderT


class Year:
    def __init__(
        self,
        realms: Realms,
        settings: ArthurianSettings,
        board: Kingdoms,
        orders: Mapping[str, Sequence[Order]],
        dice: Dice,
        answers: Answers,
    ) -> None:
        self.realms, self.settings, self.board, self.dice, self.answers = realms, settings, board, dice, answers
        self.owners_at_start = dict(board.owners)
        self.plan: list[Step[Any]] = [
            step for king in sorted(orders) for step in make_plan(realms, settings, board, king, orders[king])
        ]
        self._legal: defaultdict[type[Order], list[Step[Any]]] = defaultdict(list)
        for step in self.plan:
            if not step.void:
                self._legal[type(step.order)].append(step)
        self.sides = {king: frozenset({king}) for king in board.players}
        self.parties: list[Party] = []
        self.arrivals: defaultdict[str, list[Party]] = defaultdict(list)  # those still where they were sent
        self.routed: list[tuple[str, Party]] = []  # beaten landings, with their battle's label, that may yet escape
        self.homeward: list[Party] = []
        self.captors: dict[str, Force] = {}

    def steps(self, order_type: type[OrderT]) -> list[Step[OrderT]]:
        """The legal orders of one kind, king by king, each king's in the order written."""
        return list(self._legal[order_type])

    def forces(self, parties: Iterable[Party]) -> list[Force]:
        by_side: defaultdict[frozenset[str], list[Party]] = defaultdict(list)
        for party in parties:
            by_side[self.sides[party.king]].append(party)
        return sorted(map(Force, by_side.values()), key=lambda force: force.leader)

    def are_enemies(self, force: Force, other: Force) -> bool:
        return any(self.board.own.at_war(king, rival) for king in force.kings for rival in other.kings)

    def turn_back(self, parties: Iterable[Party], why: str, rule: str) -> Iterator[Fact]:
        """The units stay where they started: they are back at once, and count as having been there all along."""
        for party in list(parties):
            self.arrivals[party.place].remove(party)
            party.tell(why, rule)
            party.failed = True
            if party.count:
                yield from send(party, party.home, "turned back", rule)


def send(party: Party, destination: str, manner: str, rule: str) -> Iterator[Fact]:
    yield _of(party, UnitsMoved(party.king, party.kind, party.count, party.place, destination, manner), rule)
    party.place = destination


def destroy(party: Party, count: int, reason: str, rule: str) -> Iterator[Fact]:
    if count:
        party.count -= count
        yield _of(party, UnitsLost(party.king, party.kind, count, party.place, reason), rule)


def _of(party: Party, event: Event, rule: str) -> Fact:
    return party.step.given.causes(event, rule) if party.step else private(party.king, event, rule)
