"""These rules' part of a position: writing it, reading it, and the facts that would build it."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from events.base import Fact, private, public
from resolvers.empires import statecraft as told
from resolvers.empires.changes import CitySet, SiegeLaid, WorkFinished, WorkQueued
from resolvers.empires.state import (
    EVERYWHERE,
    PASSAGE,
    City,
    Deal,
    Empires,
    Job,
    Lane,
    Mole,
    Siege,
    Stance,
    Treaty,
    master_of,
    pair,
)
from resolvers.empires.world import World
from resolvers.position import Position, part_at
from resolvers.stored import as_stored


class _Player(Struct, omit_defaults=True):
    special: str = ""
    stances: dict[str, Stance] = {}
    plan: str = ""


class _Country(Struct, omit_defaults=True):
    city: City | None = None
    queues: dict[Lane, list[Job]] = {}
    siege: Siege | None = None
    armies_seen: dict[str, str] = {}
    walls_seen: int | None = None


class _Relations(Struct):
    wars: list[tuple[str, str]] = []
    treaties: list[Treaty] = []
    deals: list[Deal] = []
    spies_inside: list[Mole] = []


def write_affairs(world: World, board: Empires, position: Position) -> Position:
    own = board.own
    for name, player in position["players"].items():
        player |= as_stored(_Player(own.specials.get(name, ""), own.stances.get(name, {}), own.plans.get(name, "")))
    for place in world.map.places:
        parts = own.cities.get(place), own.queues.get(place, {}), own.sieges.get(place), own.glimpses.get(place, {})
        if country := as_stored(_Country(*parts, own.ramparts.get(place))):
            position["regions"].setdefault(place, {}).update(country)
    relations = _Relations(sorted(own.wars), sorted(own.treaties), own.open_deals(), sorted(own.moles))
    return {**position, **as_stored(relations)}


def read_affairs(world: World, board: Empires, position: Position) -> None:
    own = board.own
    for name, entry in position["players"].items():
        player = part_at(name, entry, _Player)
        board.out |= {name} if entry.get("out") else set()
        own.specials |= {name: player.special} if player.special else {}
        own.stances |= {name: player.stances} if player.stances else {}
        own.plans |= {name: player.plan} if player.plan else {}
    for spelling, entry in position["regions"].items():
        _read_country(board, world.map.find(spelling), part_at(spelling, entry, _Country))
    relations = part_at("the top level", position, _Relations)
    own.wars = {pair(*war) for war in relations.wars}
    own.treaties = {t if t.kind == PASSAGE else replace(t, parties=pair(*t.parties)) for t in relations.treaties}
    own.moles = set(relations.spies_inside)
    for deal in relations.deals:
        own.deals.setdefault(deal.proposer, {})[deal.other] = deal


def _read_country(board: Empires, place: str, country: _Country) -> None:
    own = board.own
    if country.city:
        own.cities[place] = replace(country.city, buildings=tuple(sorted(set(country.city.buildings))))
    if queues := {lane: jobs for lane, jobs in country.queues.items() if jobs}:
        own.queues[place] = queues
    if country.siege:
        own.sieges[place] = country.siege
    if country.armies_seen:
        own.glimpses[place] = country.armies_seen
    if country.walls_seen is not None:
        own.ramparts[place] = country.walls_seen


def establish_affairs(board: Empires) -> Iterator[Fact]:
    own = board.own
    for player in board.gold:
        stances = sorted(own.stances.get(player, {}).items(), key=lambda stance: stance[0] != EVERYWHERE)
        yield from (private(player, told.StanceSet(player, *stance)) for stance in stances)
    yield from (private(player, told.SpecialChosen(player, kind)) for player, kind in own.specials.items())
    yield from (private(player, told.PlanSet(player, plan)) for player, plan in own.plans.items())
    yield from (private(board.owners[place], CitySet(place, city)) for place, city in own.cities.items())
    for place, siege in own.sieges.items():
        yield public(SiegeLaid(place, siege.besieger, siege.since))
        yield from (private(siege.besieger, WorkFinished(place, gear)) for gear in siege.gear)
    for place, queues in own.queues.items():
        for lane, jobs in queues.items():
            yield from (private(master_of(board, place, lane) or "", WorkQueued(place, job)) for job in jobs)
    yield from (public(told.WarStarted(*war)) for war in sorted(own.wars))
    yield from (Fact(told.TreatyMade(treaty), treaty.parties) for treaty in sorted(own.treaties))
    yield from (Fact(told.DealProposed(deal), deal.parties) for deal in own.open_deals())
    yield from (private(mole.player, told.SpyEntered(mole)) for mole in sorted(own.moles))
