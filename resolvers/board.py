"""The board, and the fold of the events that every rulebook shares."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any, Generic, TypeVar

from msgspec import Struct, field

from events.base import Event
from events.holdings import (
    GoldGained,
    GoldSpent,
    PlayerEliminated,
    PlayerEntered,
    RegionTaken,
    UnitsHandedOver,
    UnitsLost,
    UnitsMoved,
    UnitsRaised,
)

OwnT = TypeVar("OwnT")


class Board(Struct, Generic[OwnT]):
    """A position: the true one, or as much of it as one reader has sighted. Only folding events changes it."""

    own: OwnT  # what only this rulebook has
    turn: int = 1
    gold: dict[str, int] = field(default_factory=dict)  # by player, in the order in which they entered play
    out: set[str] = field(default_factory=set)
    owners: dict[str, str] = field(default_factory=dict)
    units: dict[str, dict[str, dict[str, int]]] = field(default_factory=dict)  # by place, player and kind; never 0

    @property
    def players(self) -> list[str]:
        """Those who are in play, by name, so that nothing turns on who joined or wrote first."""
        return sorted(self.gold.keys() - self.out)

    def in_play(self, player: str) -> bool:
        return player in self.gold and player not in self.out

    def places_of(self, player: str) -> list[str]:
        return sorted([place for place, owner in self.owners.items() if owner == player])

    def count(self, player: str, kind: str, place: str) -> int:
        return self.units.get(place, {}).get(player, {}).get(kind, 0)

    def units_of(self, player: str) -> Iterator[tuple[str, str, int]]:
        """Place, kind and count."""
        for place in sorted([place for place, here in self.units.items() if player in here]):
            for kind, count in sorted(self.units[place][player].items()):
                yield place, kind, count

    def copy(self) -> "Board[OwnT]":
        units = {place: {player: dict(held) for player, held in here.items()} for place, here in self.units.items()}
        return Board(deepcopy(self.own), self.turn, dict(self.gold), set(self.out), dict(self.owners), units)

    def apply(self, event: Event) -> None:
        """Fold one shared event, and pass over any other. No rule runs here, so old games open under new rules."""
        if fold := _FOLDS.get(type(event)):
            fold(self, event)

    def add_units(self, player: str, kind: str, place: str, count: int) -> None:
        here = self.units.setdefault(place, {})
        held = here.setdefault(player, {})
        held[kind] = total = held.get(kind, 0) + count
        if total > 0:
            return
        if total < 0:
            raise ValueError(f"{player} cannot lose {-count} of {kind} in {place}: there are fewer")
        del held[kind]
        if not held:
            del here[player]
        if not here:
            del self.units[place]

    def _enter(self, event: PlayerEntered) -> None:
        self.gold.setdefault(event.player, 0)
        self.out.discard(event.player)

    def _eliminate(self, event: PlayerEliminated) -> None:
        self.out.add(event.player)

    def _gain(self, event: GoldGained) -> None:
        self.gold[event.player] += event.amount

    def _spend(self, event: GoldSpent) -> None:
        self.gold[event.player] -= event.amount

    def _raise(self, event: UnitsRaised) -> None:
        self.add_units(event.player, event.kind, event.place, event.count)

    def _lose(self, event: UnitsLost) -> None:
        self.add_units(event.player, event.kind, event.place, -event.count)

    def _move(self, event: UnitsMoved) -> None:
        self.add_units(event.player, event.kind, event.origin, -event.count)
        self.add_units(event.player, event.kind, event.destination, event.count)

    def _hand_over(self, event: UnitsHandedOver) -> None:
        self.add_units(event.player, event.kind, event.place, -event.count)
        self.add_units(event.taker, event.kind, event.place, event.count)

    def _take(self, event: RegionTaken) -> None:
        if event.player is None:
            self.owners.pop(event.place, None)
        else:
            self.owners[event.place] = event.player


AnyBoard = Board[Any]

# A table, because a long replay would spend its time trying the arms of a match.
_FOLDS: dict[type[Event], Any] = {
    PlayerEntered: Board._enter,
    PlayerEliminated: Board._eliminate,
    GoldGained: Board._gain,
    GoldSpent: Board._spend,
    UnitsRaised: Board._raise,
    UnitsLost: Board._lose,
    UnitsMoved: Board._move,
    UnitsHandedOver: Board._hand_over,
    RegionTaken: Board._take,
}
