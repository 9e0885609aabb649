"""Movement (E6, E8, E15 and E19). Every move is judged on the board as it stood before any was made."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from events.base import Fact
from events.holdings import UnitsMoved
from events.wording import counted, plural, tallied
from resolvers.empires.kinds import AGENTS, FIGHTERS, KING, TROOPS
from resolvers.empires.orders import Hold, March, Move
from resolvers.empires.state import held, is_shut_in, pair
from resolvers.empires.steps.treaties import require_freedom_for_war, start_war
from resolvers.empires.tables import Trait
from resolvers.empires.turn import Turn
from resolvers.orders import Given, Illegal


class _Column(Struct, frozen=True):
    given: Given[Move | March]
    units: dict[str, int]
    shortfall: str = ""

    @property
    def road(self) -> tuple[str, str]:
        return self.given.order.origin, self.given.order.destination

    @property
    def fights(self) -> bool:
        return any(kind in FIGHTERS for kind in self.units)


def move_units(turn: Turn) -> Iterator[Fact]:
    muster = _Muster(turn)
    yield from turn.hear(turn.given(Hold), lambda _, given: muster.hold(given))
    yield from turn.hear(turn.given(Move), lambda _, given: muster.detach(given))
    yield from turn.hear(turn.given(March), lambda _, given: muster.march(given))
    for invader, victim in muster.invasions:
        yield from start_war(turn.board, invader, victim, "E15")
    stopped = _met_on_the_border(turn, muster.columns)
    for column in muster.columns:
        if column in stopped:
            yield column.given.failed("the enemy came the other way, and fell on them before they could leave", "E19")
        else:
            yield from _arrive(turn, column)


class _Muster:
    """Shares out the units among the orders."""

    def __init__(self, turn: Turn) -> None:
        self.turn, self.board = turn, turn.board
        self.columns: list[_Column] = []
        self.invasions: list[tuple[str, str]] = []
        self._spoken_for: Counter[tuple[str, str, str]] = Counter()

    def hold(self, given: Given[Hold]) -> Iterator[Fact]:
        order = given.order
        count = self._available(given.player, order.count, order.kind, order.place)
        self._spoken_for[given.player, order.kind, order.place] += count
        yield given.carried_out(f"{counted(count, order.kind)} stayed", "E8", in_part=count < order.count)

    def detach(self, given: Given[Move]) -> None:
        order = given.order
        count = self._available(given.player, order.count, order.kind, order.origin)
        shortfall = f"only {counted(count, order.kind)} could go" if count < order.count else ""
        self._set_out(_Column(given, {order.kind: count}, shortfall))

    def march(self, given: Given[March]) -> None:
        player, origin = given.player, given.order.origin
        units = {kind: free for kind in held(self.board, player, origin) if (free := self._free(player, kind, origin))}
        if not units:
            raise Illegal(f"you have no army in {origin} that is free to go", "E8", _NEW_UNITS)
        self._set_out(_Column(given, units))

    def _free(self, player: str, kind: str, place: str) -> int:
        return self.board.count(player, kind, place) - self._spoken_for[player, kind, place]

    def _available(self, player: str, count: int, kind: str, place: str) -> int:
        if (available := min(count, self._free(player, kind, place))) < 1:
            raise Illegal(f"you have no {plural(kind)} in {place} that are free for it", "E8", _NEW_UNITS)
        return available

    def _set_out(self, column: _Column) -> None:
        player, (origin, destination) = column.given.player, column.road
        self._require_road(column)
        if any(kind not in AGENTS for kind in column.units):
            if is_shut_in(self.board, player, origin):
                raise Illegal(f"{origin} is besieged", "E6" if KING in column.units else "E16", "A garrison can sally.")
            self._require_entry(column, self.board.owners.get(destination))
        self._spoken_for.update({(player, kind, origin): count for kind, count in column.units.items()})
        self.columns.append(column)

    def _require_road(self, column: _Column) -> None:
        world, affairs, (origin, destination) = self.turn.world, self.board.own, column.road
        if destination == origin:
            raise Illegal(f"they are in {origin} already", "E8")
        if destination in world.map[origin].neighbours:
            return
        between = sorted(set(world.map[origin].neighbours) & set(world.map[destination].neighbours))
        rides = all(kind != KING and Trait.CAVALRY in world.unit(kind).traits for kind in column.units)
        if not (between and rides):
            step = world.nearest(destination, world.map[origin].neighbours)
            why = f"{destination} is too far from {origin}: cavalry goes two countries a turn, and all else one"
            raise Illegal(why, "E8", f"The way there begins with {step}.")
        player, owners = column.given.player, self.board.owners
        if not any(affairs.has_leave(player, owners.get(place)) and place not in affairs.sieges for place in between):
            why = "cavalry rides through a country only if it has leave, and there is no siege"
            raise Illegal(why, "E8", f"Go as far as {between[0]}.")

    def _require_entry(self, column: _Column, owner: str | None) -> None:
        affairs, player, destination = self.board.own, column.given.player, column.road[1]
        if KING in column.units and (owner != player or destination in affairs.sieges):
            raise Illegal("the king moves only to a city of his own that is not besieged", "E6")
        is_army = any(kind in TROOPS for kind in column.units)
        if not is_army and (not affairs.has_leave(player, owner) or destination in affairs.sieges):
            raise Illegal("a mayor goes only where you have leave, and there is no siege", "E8")
        if owner and not affairs.has_leave(player, owner) and not affairs.at_war(player, owner):
            require_freedom_for_war(self.board, player, owner)
            self.invasions.append((player, owner))
            self.turn.warnings[column.given] = f"this starts a war with {owner} (E15)"


_NEW_UNITS = "Units can move from the turn after they are trained."


def _met_on_the_border(turn: Turn, columns: list[_Column]) -> list[_Column]:
    """Of enemies who would swap countries, those whose own starting place the dice pick for the battle."""
    stopped = []
    for column in columns:
        player, (origin, destination) = column.given.player, column.road
        own = [other for other in columns if (other.given.player, other.road) == (player, column.road)]
        oncoming = {
            other.given.player
            for other in columns
            if other.road == (destination, origin) and other.fights and turn.affairs.at_war(player, other.given.player)
        }
        if oncoming and any(other.fights for other in own) and any(kind in TROOPS for kind in column.units):
            first, second = pair(origin, destination)
            label, witnesses = f"{first}: meeting on the border with {second}", tuple(sorted({player, *oncoming}))
            if turn.dice.choose(label, column.road, "E19", seen_by=witnesses, hidden=True) == origin:
                stopped.append(column)
    return stopped


def _arrive(turn: Turn, column: _Column) -> Iterator[Fact]:
    given, (origin, destination) = column.given, column.road
    for kind, count in column.units.items():
        yield given.causes(UnitsMoved(given.player, kind, count, origin, destination), "E8")
        turn.arrivals[given.player, kind, destination] += count
    if column.fights:
        turn.came_from.setdefault((given.player, destination), origin)
    news = column.shortfall or f"{tallied(column.units)} reached {destination}"
    yield given.carried_out(news, "E8", in_part=bool(column.shortfall))
