"""A map: its regions, how they touch, and how they are drawn."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, Generic, Literal, TypeVar

from msgspec import Struct

from events.refusal import Refusal, pick

Point = tuple[float, float]
Borders = Mapping[str, Sequence[str]]  # each place's neighbours


class MapFault(Refusal):
    """`fault` is a sentence that can also stand in a list of a map's faults."""

    def __init__(self, fault: str) -> None:
        super().__init__(f"The map cannot be used. {fault}")
        self.fault = fault


class Region(Struct, frozen=True, kw_only=True):
    """What every rulebook knows of a place. A rulebook subclasses it to read fields of its own."""

    name: str
    kind: Literal["land", "sea"] = "land"
    aliases: tuple[str, ...] = ()
    neighbours: tuple[str, ...]
    label: Point
    path: str

    @property
    def spellings(self) -> tuple[str, ...]:
        """All that it may be called. A rulebook can add to them, as with a code."""
        return self.name, *self.aliases

    @property
    def is_sea(self) -> bool:
        return self.kind == "sea"


RegionT = TypeVar("RegionT", bound=Region)


class Map(Struct, Generic[RegionT], frozen=True, kw_only=True, dict=True):
    name: str = ""
    credit: str = ""
    size: Point
    regions: tuple[RegionT, ...]
    scenery: str = ""
    background: str = ""  # a picture, as a data: URI
    diagram: bool = False  # its outlines are only discs, and its lane lines are its borders
    title_at: Point | None = None
    lanes: tuple[tuple[str, str], ...] = ()
    lane_lines: tuple[tuple[tuple[Point, ...], ...], ...] = ()
    distances_km: tuple[tuple[str, str, int], ...] = ()

    @cached_property
    def places(self) -> Mapping[str, RegionT]:
        return {region.name: region for region in self.regions}

    @cached_property
    def borders(self) -> Borders:
        return {region.name: region.neighbours for region in self.regions}

    @cached_property
    def seas_by(self) -> Mapping[str, tuple[str, ...]]:
        """Each place's neighbours that are seas."""
        return {region.name: tuple(near for near in region.neighbours if self[near].is_sea) for region in self.regions}

    @cached_property
    def lands_by(self) -> Mapping[str, tuple[str, ...]]:
        return {
            region.name: tuple(near for near in region.neighbours if not self[near].is_sea) for region in self.regions
        }

    @cached_property
    def _spelt(self) -> Mapping[str, str]:
        return {spelling: region.name for region in self.regions for spelling in region.spellings}

    @cached_property
    def _folded(self) -> frozenset[str]:
        return frozenset(map(str.casefold, self._spelt))

    @cached_property
    def _searched(self) -> dict[tuple[str, bool], Mapping[str, int]]:
        return {}

    def __getitem__(self, place: str) -> RegionT:
        return self.places[place]

    def find(self, name: str) -> str:
        """The place that a name or alias spells, in any letter case, or a refusal."""
        if name in self.places:
            return name
        return self._spelt.get(name) or self._spelt[pick(name, self._spelt, "place")]

    def is_place(self, name: str) -> bool:
        """Whether a name spells one, in any letter case."""
        return name.casefold() in self._folded

    def check(self) -> None:
        """Refuse a map on which no rules could be sure of who borders whom."""
        if len(self.places) < len(self.regions):
            names = [region.name for region in self.regions]
            raise MapFault(f"It gives {max(names, key=names.count)} twice. Each region needs a name of its own.")
        for region in self.regions:
            for neighbour in region.neighbours:
                if neighbour not in self.places:
                    raise MapFault(f"{region.name} borders {neighbour}, which is not among the regions.")
                if region.name not in self[neighbour].neighbours:
                    raise MapFault(f"{region.name} borders {neighbour} one way only. List it on both.")

    def steps_from(self, start: str, *, by_land: bool = False) -> Mapping[str, int]:
        """The fewest steps between neighbours to every place that can be reached."""
        if (start, by_land) not in self._searched:
            self._searched[start, by_land] = steps_from(start, self.lands_by if by_land else self.borders)
        return self._searched[start, by_land]


AnyMap = Map[Any]


def steps_from(start: str, borders: Borders) -> dict[str, int]:
    steps, queue = {start: 0}, [start]
    for place in queue:
        for neighbour in borders[place]:
            if neighbour not in steps:
                steps[neighbour] = steps[place] + 1
                queue.append(neighbour)
    return steps
