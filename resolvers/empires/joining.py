"""How a player comes into play (E1)."""

from collections.abc import Iterator, Mapping
from typing import Final

from events.base import Fact, private, public
from events.holdings import GoldGained, PlayerEntered, RegionTaken, UnitsRaised
from events.refusal import Refusal, pick
from events.wording import listed, plural
from resolvers.empires.changes import CitySet
from resolvers.empires.kinds import ELEPHANT, KING, SPECIALS
from resolvers.empires.state import City, Empires
from resolvers.empires.statecraft import SpecialChosen
from resolvers.empires.steps.consequences import send_trespassers_home
from resolvers.empires.steps.contests import TOWNSFOLK
from resolvers.empires.world import World

STARTING_GOLD: Final = 100
FIRST_CITY: Final = City(economy=3, walls=2, buildings=("barracks",))


def special_called(name: str) -> str:
    spellings = {word: kind for kind in SPECIALS for word in (plural(kind), kind)} | {"elephants": ELEPHANT}
    return spellings[pick(name, spellings, "special unit")]


def crown(world: World, board: Empires, player: str, place: str, choices: Mapping[str, str]) -> Iterator[Fact]:
    chosen = {pick(key, ["special"], "choice"): special_called(value) for key, value in choices.items()}
    if player == TOWNSFOLK:
        raise Refusal(f"“{TOWNSFOLK}” are those who defend an unowned city. Choose another name.")
    if place not in (free := _free_starts(world, board)):
        raise Refusal(f"{place} is not a free starting country (E1). Choose {listed(free, 'or')}.")
    yield public(PlayerEntered(player), "E1")
    yield public(RegionTaken(place, player, None, "start"), "E1")
    yield private(player, CitySet(place, FIRST_CITY), "E1")
    yield private(player, UnitsRaised(player, KING, 1, place), "E1")
    yield private(player, GoldGained(player, STARTING_GOLD, "a new king's treasury"), "E1")
    yield private(player, SpecialChosen(player, chosen.get("special", SPECIALS[len(board.gold) % len(SPECIALS)])), "E1")
    yield from send_trespassers_home(world, board)


def roomiest_start(world: World, board: Empires) -> str:
    distances = [world.map.steps_from(place) for place in board.owners]
    far = len(world.map.regions)
    return max(_free_starts(world, board), key=lambda start: min((d.get(start, far) for d in distances), default=0))


def _free_starts(world: World, board: Empires) -> list[str]:
    free = [country.name for country in world.map.regions if country.start and country.name not in board.owners]
    if not free:
        raise Refusal("No starting country is free (E1). The moderator can free one with “give PLACE to nobody”.")
    return free
