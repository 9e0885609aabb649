"""How players put their action."""

from functools import lru_cache

from resolvers.conquest.orders import Move, Relinquish, Stay
from resolvers.conquest.phrasing.acts import ACTIONS, make_orders
from resolvers.conquest.settings import AGES
from resolvers.conquest.vocabulary import vocabulary_for
from resolvers.conquest.world import World
from resolvers.reader.forms import Form
from resolvers.reader.phrasing import Phrasing

_MOVE = "move from {origin:place} to {destination:place}"


@lru_cache(maxsize=8)  # The reader keeps its dictionary for as long as the vocabulary is the same one.
def phrasing_for(world: World) -> Phrasing:
    def move(origin: str, destination: str, partner: str | None = None, keeper: str | None = None, **via: str) -> Move:
        way = tuple(world[place].code for place in via.values())
        return Move(world[origin].code, world[destination].code, way, partner, keeper)

    def relinquish(place: str, army_in: str | None = None, army_to: str | None = None) -> Relinquish:
        return Relinquish(world[place].code, army_in and world[army_in].code, army_to)

    ways = (", ".join(f"{{via{step}:place}}" for step in range(steps)) for steps in range(1, len(AGES)))
    forms = (
        Form(_MOVE, move),
        *(Form(f"{_MOVE} via {way}", move) for way in ways),
        Form(_MOVE + " with {partner:player} for {keeper:player}", move),
        Form("stay", Stay),
        Form("relinquish {place:place} for an army in {army_in:place}", relinquish),
        Form("relinquish {place:place} for an army to {army_to:player}", relinquish),
    )
    return Phrasing(
        forms=forms, vocabulary=vocabulary_for(world), make=make_orders, repertoire=ACTIONS, reviews_replies=True
    )
