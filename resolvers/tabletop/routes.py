"""How far an army can go, and by which way (T12 to T14)."""

from collections.abc import Callable, Iterator

from resolvers.tabletop.armies import Army
from resolvers.tabletop.campaign import Marches, is_friendly, is_hostile
from resolvers.tabletop.charter import TRAIT_FOR, Charter
from resolvers.tabletop.roster import MOUNTED
from resolvers.tabletop.settings import FORCED_MARCH

Path = tuple[str, ...]  # the spaces entered


def pace(charter: Charter, board: Marches, army: Army) -> int:
    """In spaces, outside own and allied land."""
    doubled = (army.is_all(MOUNTED, charter.roster), board.own.realms[army.player].event == FORCED_MARCH)
    return (1 << sum(doubled)) if army.is_led else 0


def halts(board: Marches, place: str, player: str) -> bool:
    return is_hostile(board, place, player) or bool(board.own.enemies_in(place, player))


def rough_for(charter: Charter, army: Army) -> set[str]:
    """The terrains that slow it (T13)."""
    return {terrain for terrain, trait in TRAIT_FOR.items() if not army.is_all(trait, charter.roster)}


def routes(charter: Charter, board: Marches, army: Army, via: str = "") -> dict[str, Path]:
    """The best way to each space within reach: one that no enemy bars, and of those the shortest."""
    spaces = pace(charter, board, army)
    holders = (*board.owners.items(), *((other.place, other.player) for other in board.own.armies.values()))
    barred = {place for place, player in holders if not board.own.are_friends(army.player, player)}

    rough = rough_for(charter, army)

    def is_open(place: str) -> bool:
        return charter.map[place].terrain not in rough

    def is_home(place: str) -> bool:
        return is_friendly(board, place, army.player) and is_open(place)

    found: list[Path] = [(place,) for place in charter.map[army.place].neighbours if spaces and via in ("", place)]
    for stops in (barred, set()):
        found += _paths(charter, army.place, via, spaces, is_open, stops)
        found += _paths(charter, army.place, via, 2 * spaces, is_home, stops)
    best_last = sorted(found, key=lambda path: (bool(barred & set(path[:-1])), len(path), path), reverse=True)
    return {path[-1]: path for path in best_last}


def _paths(
    charter: Charter, start: str, via: str, longest: int, may_enter: Callable[[str], bool], stops: set[str]
) -> Iterator[Path]:
    """Breadth first. A space is reached once before the waypoint, and once after it."""
    paths: list[Path] = [()]
    seen = {(start, False), (start, True)}
    for path in paths:
        if len(path) == longest or (path and path[-1] in stops):
            continue
        for place in charter.map[path[-1] if path else start].neighbours:
            has_passed = via in ("", *path, place)
            if (place, has_passed) not in seen and may_enter(place):
                seen.add((place, has_passed))
                paths.append((*path, place))
                yield from paths[-1:] if has_passed else ()
