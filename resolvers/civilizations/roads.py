"""The map as a net of roads, and the quickest way from any spot on it to any other (V7)."""

from collections.abc import Iterator, Mapping, Sequence
from heapq import heappop, heappush
from itertools import pairwise

from msgspec import Struct

from resolvers.maps import Map, MapFault, Region


class Land(Region, frozen=True, kw_only=True):
    city: str = ""  # its name; a region without one has none
    start: bool = False

    @property
    def spellings(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, (self.name, *self.aliases, self.city))))


class Spot(Struct, frozen=True, order=True, omit_defaults=True):
    """A region, or a point so many km along the road from it towards a neighbour."""

    place: str
    towards: str = ""
    km: int = 0

    def __str__(self) -> str:
        return f"on the road from {self.place} to {self.towards}, {self.km} km out" if self.km else f"in {self.place}"


class Route(Struct, frozen=True):
    km: int
    places: tuple[str, ...]  # the regions that it enters
    end: Spot


class Roads:
    def __init__(self, lands: Map[Land]) -> None:
        self._km: dict[str, dict[str, int]] = {place: {} for place in lands.places}
        for one, other, km in lands.distances_km:
            if one not in lands.places or other not in lands[one].neighbours or km < 1:
                raise MapFault(f"Its `distances_km` has {km} km from {one} to {other}, which is no road.")
            self._km[one][other] = self._km[other][one] = km
        for land in lands.regions:
            if missing := sorted(set(land.neighbours) - self._km[land.name].keys()):
                raise MapFault(f"Its `distances_km` must say how far it is from {land.name} to {missing[0]}.")
        self._searched: dict[str, Mapping[str, tuple[int, tuple[str, ...]]]] = {}

    def length(self, one: str, other: str) -> int:
        """0 where there is no road."""
        return self._km[one].get(other, 0)

    def point(self, spot: Spot) -> Spot:
        """The one name for a spot, whichever end of its road an army came from."""
        if spot.km and spot.towards < spot.place:
            return Spot(spot.towards, spot.place, self.length(spot.place, spot.towards) - spot.km)
        return spot

    def region_of(self, spot: Spot) -> str:
        """A road belongs to the nearer of its ends."""
        ends = self._ends(spot)
        return min(ends, key=lambda end: (ends[end], end))

    def route(self, start: Spot, end: Spot) -> Route | None:
        """Of equally quick routes, the first in alphabetical order."""
        ways = [
            (out + km + back, (gate, *places) if start.km else places)
            for gate, out in self._ends(start).items()
            for last, back in self._ends(end).items()
            if last in self._search(gate)
            for km, places in [self._search(gate)[last]]
        ]
        if start.km and self._ends(start).keys() == self._ends(end).keys():
            ways.append((abs(start.km - self._ends(end)[start.place]), ()))
        return Route(*min(ways), end) if ways else None

    def steps(self, start: Spot, route: Route) -> Iterator[Spot]:
        """Where an army is after each km."""
        stops: Sequence[Spot] = (start, *map(Spot, route.places), route.end)
        for here, there in pairwise(stops):
            if self.point(here) != self.point(there):
                yield from self._along_one_road(here, there)

    def _along_one_road(self, here: Spot, there: Spot) -> Iterator[Spot]:
        towards = here.towards or next(end for end in self._ends(there) if end != here.place)
        length = self.length(here.place, towards)
        goal = self._ends(there).get(here.place, length)
        pace = 1 if goal > here.km else -1
        for km in range(here.km + pace, goal + pace, pace):
            yield Spot(here.place, towards, km) if 0 < km < length else Spot(towards if km else here.place)

    def _ends(self, spot: Spot) -> dict[str, int]:
        """The regions that can be reached without passing another, and how far they are."""
        if not spot.km:
            return {spot.place: 0}
        return {spot.place: spot.km, spot.towards: self.length(spot.place, spot.towards) - spot.km}

    def _search(self, start: str) -> Mapping[str, tuple[int, tuple[str, ...]]]:
        if start not in self._searched:
            found: dict[str, tuple[int, tuple[str, ...]]] = {}
            frontier: list[tuple[int, tuple[str, ...], str]] = [(0, (), start)]
            while frontier:
                km, places, place = heappop(frontier)
                if place not in found:
                    found[place] = km, places
                    for neighbour, further in self._km[place].items():
                        heappush(frontier, (km + further, (*places, neighbour), neighbour))
            self._searched[start] = found
        return self._searched[start]
