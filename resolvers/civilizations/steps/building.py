"""Cities, walls and castles are built (V2, V4 and V5)."""

from collections.abc import Iterator

from events.base import Fact, public
from events.holdings import RegionTaken
from resolvers.civilizations.campaign import Campaign
from resolvers.civilizations.changes import CastleSet, CityLevelSet, WallsSet
from resolvers.civilizations.orders import BuildCastle, BuildWalls, Grow
from resolvers.civilizations.settings import (
    CASTLE_COST,
    CASTLE_LEVEL_COST,
    HIGHEST_CASTLE,
    HIGHEST_CITY,
    WALL_COST,
    CivilizationsSettings,
)
from resolvers.civilizations.state import CITY, City
from resolvers.civilizations.survey import Survey
from resolvers.orders import Given, Illegal


def build(campaign: Campaign) -> Iterator[Fact]:
    """Cities grow first, so that walls which are built in the same turn match them."""
    yield from campaign.obey({Grow: _grow})
    yield from campaign.obey({BuildWalls: _build_walls, BuildCastle: _build_castle})


def growth_cost(settings: CivilizationsSettings, level: int, new_level: int) -> int:
    return settings.growth_cost * sum(range(level + 1, new_level + 1))


def castle_cost(level: int, new_level: int) -> int:
    return sum(CASTLE_COST if step == 1 else CASTLE_LEVEL_COST for step in range(level + 1, new_level + 1))


def settle_owner(survey: Survey, place: str, means: str, rule: str) -> Iterator[Fact]:
    """A region with no city belongs to its castle's holder (V1)."""
    castle, previous = survey.world.castles.get(place), survey.board.owners.get(place)
    owner = castle.player if castle else None
    if not survey.has(place, CITY) and owner != previous:
        yield public(RegionTaken(place, owner, previous, means), rule)


def _own_city(survey: Survey, player: str, place: str, rule: str) -> City:
    if survey.holder(place, CITY) != player:
        raise Illegal(f"you hold no city in {place}", rule)
    return survey.city(place)


def _grow(campaign: Campaign, given: Given[Grow]) -> Iterator[Fact]:
    place, level = given.order.place, given.order.level
    city, name = _own_city(campaign.survey, given.player, place, "V2"), campaign.survey.name_of(place, CITY)
    if not city.level < level <= HIGHEST_CITY:
        raise Illegal(f"{name} is at level {city.level}, and a city only grows, to {HIGHEST_CITY} at most", "V2")
    cost = growth_cost(campaign.settings, city.level, level)
    yield from campaign.pay(given, cost, f"growth of {name}", place, "V2")
    if city.walls and not any(g.player == given.player and g.order.place == place for g in campaign.given(BuildWalls)):
        campaign.advise(given, cost=cost, warning="its walls will count for nothing until they are raised to match")
    yield public(CityLevelSet(place, level), "V2")
    yield given.carried_out(f"{name} is at level {level}", "V2")


def _build_walls(campaign: Campaign, given: Given[BuildWalls]) -> Iterator[Fact]:
    place = given.order.place
    city, name = _own_city(campaign.survey, given.player, place, "V4"), campaign.survey.name_of(place, CITY)
    if city.is_walled:
        raise Illegal(f"the walls of {name} match its level already", "V4", "Walls go higher only when a city grows.")
    yield from campaign.pay(given, WALL_COST * (city.level - city.walls), f"walls of {name}", place, "V4")
    yield public(WallsSet(place, city.level), "V4")
    yield given.carried_out(f"{name} has walls to match its level", "V4")


def _build_castle(campaign: Campaign, given: Given[BuildCastle]) -> Iterator[Fact]:
    survey, player, place, level = campaign.survey, given.player, given.order.place, given.order.level
    castle = campaign.world.castles.get(place)
    built, holder = (castle.level, castle.player) if castle else (0, campaign.builders.get(place, player))
    if holder != player:
        raise Illegal(f"{place} has room for one castle, and that falls to {holder}", "V5")
    if not (castle or campaign.board.owners.get(place) == player or survey.armies_in(place, player)):
        raise Illegal(f"{place} is not yours, and you have no army there", "V5", "Camp an army there first.")
    if level > HIGHEST_CASTLE or level <= built:
        standing = f"the castle there is at level {built}, and " if built else ""
        raise Illegal(f"{standing}a castle is built up from level 1 to level {HIGHEST_CASTLE} at most", "V5")
    yield from campaign.pay(given, castle_cost(built, level), f"castle in {place}", place, "V5")
    yield public(CastleSet(place, player, level), "V5")
    yield from settle_owner(survey, place, "building a castle", "V1")
    yield given.carried_out(f"your castle in {place} is at level {level}", "V5")
