"""The territories (C5), and the ways between them."""

import re
from collections import deque
from collections.abc import Collection

from resolvers.maps import Map, MapFault, Region

_CODE = re.compile(r"[A-Z]\d{1,3}")


class Territory(Region, frozen=True, kw_only=True):
    code: str
    map_type: tuple[str, ...]
    map_size: str
    map_type_by_sea: str = ""
    capital_of: str = ""  # a nation

    @property
    def spellings(self) -> tuple[str, ...]:
        return self.name, self.code, *self.aliases

    @property
    def rank(self) -> tuple[str, int]:
        """Code order: by letter, and then by number."""
        return self.code[0], int(self.code[1:])

    @property
    def title(self) -> str:
        return f"{self.name} ({self.code})"


World = Map[Territory]


def check_world(world: World) -> None:
    codes = [territory.code for territory in world.regions]
    for territory in world.regions:
        if not _CODE.fullmatch(territory.code) or codes.count(territory.code) > 1:
            raise MapFault(f"{territory.name} needs a code of its own: a capital letter and a number.")
        if not territory.map_type or territory.is_sea:
            raise MapFault(f"{territory.name} must be land, with at least one map_type.")


def capitals(world: World) -> dict[str, str]:
    """By nation."""
    return {territory.capital_of: territory.name for territory in world.regions if territory.capital_of}


def is_lane(world: World, one: str, other: str) -> bool:
    return (one, other) in world.lanes or (other, one) in world.lanes


def way_through(world: World, own: Collection[str], origin: str, destination: str) -> list[str] | None:
    """The places between the two on a shortest way through `own`. Of equal ways, one that ends by land."""
    ways, frontier = {origin: list[str]()}, deque([origin])
    while frontier:
        place = frontier.popleft()
        for neighbour in sorted(world[place].neighbours, key=lambda name: world[name].rank):
            if neighbour in own and neighbour not in ways and neighbour != destination:
                ways[neighbour] = [*ways[place], neighbour]
                frontier.append(neighbour)
    last_steps = [place for place in ways if destination in world[place].neighbours]
    last = min(last_steps, key=lambda place: (len(ways[place]), is_lane(world, place, destination)), default=None)
    return None if last is None else ways[last]
