"""The moderator's rulings on cities and special units, and what follows from any ruling."""

from collections.abc import Iterator

from msgspec.structs import replace

from events.base import Event, Fact, private
from events.holdings import RegionTaken, UnitsMoved
from events.refusal import Refusal, pick
from resolvers.empires.changes import CitySet, QueueCut
from resolvers.empires.joining import special_called
from resolvers.empires.kinds import ECONOMY, KING, WALLS
from resolvers.empires.state import BUILDING, Empires, capital_of
from resolvers.empires.statecraft import SpecialChosen
from resolvers.empires.steps.consequences import change_of_hands, fall, home_from, lift_idle_sieges, recall_spies
from resolvers.empires.tables import BUILDINGS
from resolvers.empires.world import World


def set_value(world: World, board: Empires, subject: str, value: str, text: str) -> Iterator[Fact]:
    value = pick(value, (ECONOMY, WALLS, "special", *BUILDINGS), "value")
    if value == "special":
        player = pick(subject, board.players, "player")
        yield private(player, SpecialChosen(player, special_called(text)))
        return
    place = world.map.find(subject)
    city, owner = board.own.city(place), board.owners.get(place)
    if not owner:
        raise Refusal(f"{place} has no owner, and all unowned cities are alike (E1).")
    if value in BUILDINGS:
        built = {value} if pick(text, ("yes", "no"), "answer") == "yes" else set()
        burnt = {name: turns for name, turns in city.burnt.items() if name != value}
        city = replace(city, buildings=tuple(sorted(set(city.buildings) - {value} | built)), burnt=burnt)
    elif text.isascii() and text.isdigit() and len(text) < 3:
        city = replace(city, **{value: int(text)})
    else:
        raise Refusal(f"The {value} of a city is a level, and cannot be {text[:40]!r}.")
    yield private(owner, CitySet(place, city))
    queued = [job.item for job in board.own.queue(place, BUILDING)]
    if value in queued:  # It was ordered for a city that is no longer as it was.
        yield private(owner, QueueCut(place, BUILDING, queued.index(value)))


def after_ruling(world: World, board: Empires, event: Event) -> Iterator[Fact]:
    """A king whose city is given away moves to the nearest that he still has. A player left with no king is out."""
    if isinstance(event, RegionTaken):
        yield from change_of_hands(board, event, "E16")
        if (loser := event.previous) and capital_of(board, loser) == event.place:
            if board.places_of(loser):
                refuge = home_from(world, board, loser, event.place)
                yield private(loser, UnitsMoved(loser, KING, 1, event.place, refuge), "E6")
            else:
                yield from fall(board, loser)
    for player in board.players:
        if not capital_of(board, player):
            yield from fall(board, player)
    yield from lift_idle_sieges(board)
    yield from recall_spies(board)
