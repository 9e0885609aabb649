"""The position format: the part that all rulebooks share. Each adds keys of its own."""

from collections.abc import Collection, Iterator, Mapping
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta

from events.base import Fact, private, public
from events.holdings import GoldGained, PlayerEliminated, PlayerEntered, RegionTaken, UnitsRaised
from events.refusal import Refusal, pick
from resolvers.board import AnyBoard
from resolvers.maps import AnyMap
from resolvers.names import MOST_PLAYERS, check_name

Position = dict[str, Any]
PartT = TypeVar("PartT")

MOST_UNITS = 100_000
MOST_GOLD = 1_000_000_000
LATEST_TURN = 1_000_000


def value_at(where: str, value: object, kind: Any, expected: str) -> Any:
    """One value of a position as `kind`, or a refusal that says where it is and what belongs there."""
    try:
        return msgspec.convert(value, kind, strict=False)
    except msgspec.ValidationError:
        found = "is missing" if value is None else f"is {msgspec.json.encode(value).decode()[:60]}"
        raise Refusal(f"In the position, {where} {found}. It must be {expected}.") from None


def part_at(where: str, value: object, kind: type[PartT], *, strict: bool = True) -> PartT:
    """The same for a part with fields of its own, where msgspec can say which is wrong."""
    try:
        return msgspec.convert(value, kind, strict=strict)
    except msgspec.ValidationError as error:
        raise Refusal(f"In the position, {where} cannot be read: {error}.") from None


def read_holdings(board: AnyBoard, position: Position, game_map: AnyMap, kinds: Collection[str]) -> None:
    """Set an empty board's turn, gold, owners and units."""
    board.turn = _whole("`turn`", position.get("turn"), least=1)
    players = _keyed("`players`", position.get("players"))
    if len(players) > MOST_PLAYERS:
        raise Refusal(f"The position has {len(players)} players, and a game takes at most {MOST_PLAYERS}.")
    for name, player in players.items():
        check_name(name, board.gold, game_map)
        board.gold[name] = _whole(f"the gold of {name}", _keyed(name, player).get("gold", 0))  # A sighting may lack it.
    seen: set[str] = set()
    for spelling, region in _keyed("`regions`", position.get("regions")).items():
        place = game_map.find(spelling)
        if place in seen:
            raise Refusal(f"The position gives {place} twice. Put its owner and units in one entry.")
        seen.add(place)
        _read_region(board, place, _keyed(place, region), kinds)


def check_limits(board: AnyBoard, with_gold: Position | None) -> None:
    """For a position that is brought in. Play may go on to pass these, and its sightings must still be read."""
    for name, player in with_gold["players"].items() if with_gold else ():
        _whole(f"the gold of {name}", player.get("gold"))
    figures = [
        ("turn", board.turn, LATEST_TURN),
        *((f"gold of {p}", gold, MOST_GOLD) for p, gold in board.gold.items()),
    ]
    figures += (
        (f"number of {kind} in {place}", n, MOST_UNITS) for p in board.gold for place, kind, n in board.units_of(p)
    )
    for what, figure, most in figures:
        if figure > most:
            raise Refusal(f"In the position, the {what} is over {most:,}, which is the limit.")


def write_holdings(board: AnyBoard, game_map: AnyMap) -> Position:
    regions: dict[str, Any] = {}
    for place in game_map.places:
        if place in board.owners:
            regions[place] = {"owner": board.owners[place]}
        if here := board.units.get(place):
            units = {player: dict(sorted(here[player].items())) for player in sorted(here)}
            regions.setdefault(place, {})["units"] = units
    players: dict[str, Any] = {player: {"gold": gold} for player, gold in board.gold.items()}
    for player in board.out:
        players[player]["out"] = True
    return {"turn": board.turn, "players": players, "regions": regions}


def establish_holdings(board: AnyBoard, coin: str) -> Iterator[Fact]:
    """The facts that build a board's shared part from nothing, so that even a game moved in is accounted for."""
    for player, gold in board.gold.items():
        yield public(PlayerEntered(player))
        if coin:
            yield private(player, GoldGained(player, gold, "brought forward", coin=coin))
        for place in board.places_of(player):
            yield public(RegionTaken(place, player, None, "start"))
        for place, kind, count in board.units_of(player):
            yield private(player, UnitsRaised(player, kind, count, place))
        if player in board.out:
            yield public(PlayerEliminated(player))


def _read_region(board: AnyBoard, place: str, region: Mapping[str, Any], kinds: Collection[str]) -> None:
    if region.get("owner"):
        owner = value_at(f"the owner of {place}", region["owner"], str, "a player's name")
        board.owners[place] = pick(owner, board.gold, "player in the position")
    for name, held in _keyed(f"the units in {place}", region.get("units") or {}).items():
        player = pick(name, board.gold, "player in the position")
        for kind, count in _keyed(f"the units of {player} in {place}", held).items():
            number = _whole(f"the number of {kind} in {place}", count)
            board.add_units(player, pick(kind, kinds, "kind of unit"), place, number)


def _keyed(where: str, value: object) -> dict[str, Any]:
    keyed: dict[str, Any] = value_at(where, value, dict[str, Any], "a JSON object")
    return keyed


def _whole(where: str, value: object, least: int = 0) -> int:
    if type(value) is int and value >= least:  # Every view is read through here, so the usual case is quick.
        return value
    return int(value_at(where, value, Annotated[int, Meta(ge=least)], f"a whole number, {least} or more"))
