"""Putting the board in order after treaties, captures and rulings: who must go home, what lapses, and who is out."""

from collections.abc import Iterator

from events.base import Fact, private, public
from events.holdings import GoldSpent, PlayerEliminated, RegionTaken, UnitsLost, UnitsMoved
from resolvers.empires.changes import CitySet, QueueCut, SiegeEnded
from resolvers.empires.kinds import FIGHTERS, MAYORS, SPY, TROOPS
from resolvers.empires.state import BUILDING, TRAINING, Empires, Mole, held
from resolvers.empires.statecraft import DealClosed, SpyLeft, TreatyEnded, WarEnded
from resolvers.empires.world import World


def home_from(world: World, board: Empires, player: str, place: str) -> str:
    """A player's nearest country, passing over those under siege if there is any other."""
    own = board.places_of(player)
    return world.nearest(place, [home for home in own if home not in board.own.sieges] or own)


def send_home(world: World, board: Empires, player: str, place: str, rule: str) -> Iterator[Fact]:
    for kind, count in held(board, player, place, (*TROOPS, *MAYORS)).items():
        home = home_from(world, board, player, place)
        yield private(player, UnitsMoved(player, kind, count, place, home, "went home"), rule)


def send_trespassers_home(world: World, board: Empires) -> Iterator[Fact]:
    """Those who have neither leave to be where they are, nor a fight to pick there."""
    for place in sorted(board.units):
        owner = board.owners.get(place)
        for player in sorted(board.units.get(place, ())):
            invades = held(board, player, place, FIGHTERS) and (not owner or board.own.at_war(player, owner))
            if not invades and not board.own.has_leave(player, owner):
                yield from send_home(world, board, player, place, "E15")


def lift_sieges_at_peace(board: Empires) -> Iterator[Fact]:
    for place, siege in sorted(board.own.sieges.items()):
        if not board.own.at_war(siege.besieger, board.owners.get(place, "")):
            yield public(SiegeEnded(place), "E14")


def lift_idle_sieges(board: Empires) -> Iterator[Fact]:
    yield from lift_sieges_at_peace(board)
    for place, siege in sorted(board.own.sieges.items()):
        if not held(board, siege.besieger, place, FIGHTERS):
            yield public(SiegeEnded(place), "E17")


def recall_spies(board: Empires) -> Iterator[Fact]:
    """A spy is inside only while in the country, and while there is a foreign city or camp to be inside."""
    lodged: list[Mole] = []
    for mole in sorted(board.own.moles):
        has_host = held(board, mole.camp, mole.place) if mole.camp else board.owners.get(mole.place) != mole.player
        others = sum((other.player, other.place) == (mole.player, mole.place) for other in lodged)
        if has_host and others < board.count(mole.player, SPY, mole.place):
            lodged.append(mole)
        else:
            yield private(mole.player, SpyLeft(mole), "E10")


def change_of_hands(board: Empires, taken: RegionTaken, rule: str) -> Iterator[Fact]:
    """What a city loses with its owner."""
    place = taken.place
    if place in board.own.sieges:
        yield public(SiegeEnded(place), rule)
    for lane in (BUILDING, TRAINING):
        if taken.previous and board.own.queue(place, lane):
            yield private(taken.previous, QueueCut(place, lane), rule)
    if taken.player is None and place in board.own.cities:
        yield public(CitySet(place, None), "E1")


def hand_over(board: Empires, place: str, player: str | None, means: str, rule: str) -> Iterator[Fact]:
    taken = RegionTaken(place, player, board.owners.get(place), means)
    yield public(taken, rule)
    yield from change_of_hands(board, taken, rule)


def fall(board: Empires, player: str) -> Iterator[Fact]:
    """E6."""
    for place, kind, count in list(board.units_of(player)):
        yield private(player, UnitsLost(player, kind, count, place, "disbanded on the king's death"), "E6")
    for place in board.places_of(player):
        yield from hand_over(board, place, None, "the king's death", "E6")
    if board.gold[player]:
        yield private(player, GoldSpent(player, board.gold[player], "lost with the king"), "E6")
    for deal in board.own.open_deals():
        if player in deal.parties:
            yield Fact(DealClosed(deal, "lapsed"), deal.parties, "E6")
    for treaty in sorted(board.own.treaties):
        if player in treaty.parties:
            yield Fact(TreatyEnded(treaty, f"{player} is out"), treaty.parties, "E6")
    yield from (public(WarEnded(war), "E6") for war in sorted(board.own.wars) if player in war)
    yield public(PlayerEliminated(player), "E6")
