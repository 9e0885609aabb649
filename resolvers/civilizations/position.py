"""These rules' part of a position, what each reader sights of it, and the facts that would build it."""

from collections.abc import Iterator

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from events.base import EVERYONE, Fact, private, public
from events.refusal import Refusal
from resolvers.civilizations.army_changes import ArmyFormed, RanksChanged, TargetsSet
from resolvers.civilizations.changes import (
    CastleSet,
    ChoiceSet,
    CityLevelSet,
    CityLost,
    CitySacked,
    GarrisonLossesSet,
    OfferSet,
    RulerShaken,
    UprisingSet,
    WallsSet,
)
from resolvers.civilizations.ranks import set_camp, set_march
from resolvers.civilizations.roads import Spot
from resolvers.civilizations.soldiers import together
from resolvers.civilizations.state import Army, Castle, City, Site, Uprising, World, WorldBoard
from resolvers.civilizations.survey import Survey
from resolvers.names import fresh_army_name
from resolvers.position import Position
from resolvers.stored import as_stored


class _Written(Struct):
    """The keys that these rules add."""

    cities: dict[str, City] = {}
    castles: dict[str, Castle] = {}
    armies: list[Army] = []
    offers: list[tuple[str, str]] = []
    choices: list[tuple[str, Site]] = []
    uprisings: list[Uprising] = []
    shaken: list[str] = []


def write_world(world: World) -> Position:
    written = _Written(
        dict(sorted(world.cities.items())),
        dict(sorted(world.castles.items())),
        [army for _, army in sorted(world.armies.items())],
        sorted(world.offers),
        sorted(world.choices),
        sorted(world.uprisings),
        sorted(world.shaken),
    )
    position: Position = as_stored(written)
    return position


def read_world(board: WorldBoard, position: Position) -> None:
    try:
        written = msgspec.convert(position, _Written)
    except msgspec.ValidationError as error:
        raise Refusal(f"The position cannot be read: {error}.") from None
    if len({army.key for army in written.armies}) < len(written.armies):
        raise Refusal("In the position, two armies of one player have the same name. Rename one.")
    cities = {place: city for place, city in written.cities.items() if city != City()}
    lists = set(written.offers), set(written.choices), set(written.uprisings), set(written.shaken)
    board.own = World(cities, dict(written.castles), {}, *lists)
    for army in written.armies:
        board.own.put(army)
    board.out = {name for name, player in position["players"].items() if player.get("out")}
    _fill_in_soldiers(board)


def _fill_in_soldiers(board: WorldBoard) -> None:
    """A position may give a player's soldiers in a region as armies, as units, or as both."""
    armies = board.own.armies
    counted = {(place, player) for place, here in board.units.items() for player in here}
    for place, player in sorted(counted - {(army.at.place, army.player) for army in armies.values()}):
        name = fresh_army_name(board.own.forces.get(player, ()))
        board.own.put(Army(player, name, Spot(place), together([board.units[place][player]])))
    for army in armies.values():
        for arm, count in army.soldiers.items() if (army.at.place, army.player) not in counted else ():
            board.add_units(army.player, arm, army.at.place, max(0, count))


def sighted(survey: Survey, reader: str | None) -> WorldBoard:
    """Everyone sees cities, castles, alliances and where armies are. The rest is each player's own."""
    board, world = survey.board, survey.world
    offers = {offer for offer in world.offers if reader in offer or survey.friends(*offer)}
    seen = World(world.cities, world.castles, {}, offers, world.choices, world.uprisings, world.shaken)
    for army in survey.armies():
        seen.put(army if army.player == reader else Army(army.player, army.name, army.at, camped=army.camped))
    gold = {player: gold if player == reader else 0 for player, gold in board.gold.items()}
    units = {place: {reader: here[reader]} for place, here in board.units.items() if reader and reader in here}
    return WorldBoard(seen, board.turn, gold, board.out, board.owners, units)


def establish_world(survey: Survey) -> Iterator[Fact]:
    world = survey.world
    for place, city in sorted(world.cities.items()):
        yield from map(public, (CityLevelSet(place, city.level), WallsSet(place, city.walls)))
        yield from (public(CityLost(place, player, turn)) for player, turn in sorted(city.lost_by.items()))
        if city.sacked:
            yield public(CitySacked(place, city.sacked))
        if city.garrison_lost:
            yield public(GarrisonLossesSet(place, city.garrison_lost))
    yield from (public(CastleSet(place, c.player, c.level)) for place, c in sorted(world.castles.items()))
    for army in survey.armies():
        yield public(ArmyFormed(*army.key, army.at))
        yield from (private(army.player, RanksChanged(*army.key, *arm)) for arm in army.soldiers.items())
        yield from (private(army.player, TargetsSet(*army.key, *targets)) for targets in army.targets.items())
        yield from set_camp(replace(army, camped=False), army.camped, "")
        yield from set_march(replace(army, march=None), army.march, "")
    for offer in sorted(world.offers):
        yield Fact(OfferSet(*offer, True), EVERYONE if survey.friends(*offer) else offer)
    yield from (public(ChoiceSet(*choice, True)) for choice in sorted(world.choices))
    yield from (public(UprisingSet(u.place, u.against, u.last_turn, True)) for u in sorted(world.uprisings))
    yield from (public(RulerShaken(player, True)) for player in sorted(world.shaken))
