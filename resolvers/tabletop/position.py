"""These rules' part of a position: each player's realm and armies, priority and alliances."""

from collections.abc import Iterator
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from events.base import Fact, private, public
from events.refusal import Refusal, pick
from resolvers.position import Position, part_at, value_at, write_holdings
from resolvers.stored import as_stored
from resolvers.tabletop import happenings as told
from resolvers.tabletop.armies import Army, Count, Stance, Troop, Work, gathered
from resolvers.tabletop.campaign import Campaign, Marches, Realm, pair
from resolvers.tabletop.charter import Charter
from resolvers.tabletop.forces import by_unit, equip
from resolvers.tabletop.settings import FORTUNES, GEAR, TALLIES
from resolvers.tabletop.steps.diplomacy import offer_changed

_PUBLIC = ("out", "faction", "capital", "event", "stake", "armies")  # the keys of a player that all may see


class _Listed(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """An army as a position gives it. Its points count only in a sighting that has no list."""

    name: str
    place: str
    points: Annotated[int, Meta(ge=0)] = 0
    stance: Stance = ""
    troops: tuple[Troop, ...] = ()
    gear: dict[str, Count] = {}
    works: tuple[Work, ...] = ()


def sighted(charter: Charter, board: Marches, reader: str | None) -> Position:
    seen = Marches(Campaign(priority=board.own.priority, alliances=board.own.alliances), board.turn, board.gold)
    seen.out, seen.owners = board.out, board.owners
    seen.own.offers = {offer for offer in board.own.offers if reader in offer}
    seen.own.realms = board.own.realms
    for key, army in board.own.armies.items():
        outline = Army(army.player, army.name, army.place, stance=army.stance, seen_points=army.points(charter.roster))
        seen.own.armies[key] = army if army.player == reader else outline
    _count_units(seen)
    position = write_campaign(charter, seen, write_holdings(seen, charter.map))
    for player, entry in position["players"].items():
        position["players"][player] = {key: entry[key] for key in entry if player == reader or key in _PUBLIC}
    return position


def write_campaign(charter: Charter, board: Marches, position: Position) -> Position:
    for player, entry in position["players"].items():
        armies = [
            _Listed(a.name, a.place, a.points(charter.roster), a.stance, a.troops, dict(a.gear), a.works)
            for a in board.own.armies_of(player)
        ]
        entry |= msgspec.to_builtins(board.own.realms[player])
        entry["armies"] = as_stored(armies)
    return position | {
        "priority": list(board.own.priority),
        "alliances": sorted(list(allies) for allies in board.own.alliances),
        "offers": sorted(list(offer) for offer in board.own.offers),
    }


def read_campaign(charter: Charter, board: Marches, position: Position) -> None:
    def player(name: str) -> str:
        return pick(name, board.gold, "player in the position")

    def pairs(key: str) -> list[tuple[str, str]]:
        given = value_at(f"`{key}`", position.get(key) or [], list[tuple[str, str]], "a list of pairs of players")
        return [(player(one), player(other)) for one, other in given]

    for name, entry in position["players"].items():
        board.out |= {name} if entry.get("out") else set()
        board.own.realms[name] = _read_realm(charter, name, entry)
        for listed in part_at(f"the armies of {name}", entry.get("armies") or [], list[_Listed], strict=False):
            _add_army(charter, board, name, listed)
    priority = value_at("`priority`", position.get("priority") or [], list[str], "a list of players")
    board.own.priority = tuple(dict.fromkeys(map(player, priority)))
    board.own.alliances, board.own.offers = {pair(*allies) for allies in pairs("alliances")}, set(pairs("offers"))
    stated = board.units
    _count_units(board)
    if stated and stated != board.units:
        raise Refusal("In the position, the `units` differ from the armies' lists. Leave them out: the lists suffice.")


def establish_campaign(board: Marches) -> Iterator[Fact]:
    campaign = board.own
    for player, realm in campaign.realms.items():
        yield public(told.FactionChosen(player, realm.faction))
        yield from [public(told.CapitalNamed(player, realm.capital))] if realm.capital else ()
        yield from () if realm.mustering else [private(player, told.MusterEnded(player))]
        yield from [public(told.EventSet(player, realm.event, realm.stake))] if realm.event else ()
        yield private(player, told.PreferenceStated(player, realm.prefers))
        tallies = (told.TallyChanged(player, name, realm[name], "brought forward") for name in TALLIES if realm[name])
        yield from (private(player, tally) for tally in tallies)
    for army in campaign.all_armies():
        yield public(told.ArmyPlaced(army.player, army.name, army.place))
        yield private(army.player, told.ListChanged(army.player, army.name, (), army.troops))
        yield from [public(told.StanceTaken(army.player, army.name, army.stance))] if army.stance else ()
        yield from equip(Army(army.player, army.name, army.place), dict(army.gear), army.works, "")
    yield from [public(told.PrioritySet(campaign.priority))] if campaign.priority else ()
    yield from (public(told.AllianceChanged(a, b, holds=True)) for a, b in sorted(campaign.alliances))
    yield from (offer_changed(*offer, is_open=True) for offer in sorted(campaign.offers))


def _read_realm(charter: Charter, player: str, entry: dict[str, Any]) -> Realm:
    realm = part_at(player, {"mustering": False} | entry, Realm, strict=False)
    return replace(
        realm,
        faction=pick(realm.faction, charter.roster.factions, "faction in the roster"),
        capital=realm.capital and charter.map.find(realm.capital),
        prefers=pick(realm.prefers, FORTUNES, "preference"),
        stake=realm.stake if realm.event else 0,
    )


def _add_army(charter: Charter, board: Marches, player: str, listed: _Listed) -> None:
    if board.own.army(player, listed.name):
        raise Refusal(f"In the position, {player} has two armies called {listed.name}.")
    troops = []
    for troop in listed.troops:
        unit = charter.roster.units.get(troop.unit) or charter.roster[pick(troop.unit, charter.roster.units, "unit")]
        number = troop.number or int(unit.is_hero)
        troops.append(replace(troop, unit=unit.name, upgrades=tuple(sorted({*troop.upgrades})), number=number))
    gear = tuple(sorted((pick(name, GEAR, "siege gear"), count) for name, count in listed.gear.items()))
    works = tuple(
        sorted((replace(w, gear=pick(w.gear, GEAR, "siege gear")) for w in listed.works), key=lambda w: w.gear)
    )
    place, seen_points = charter.map.find(listed.place), 0 if troops else listed.points
    army = Army(player, listed.name, place, gathered(troops), listed.stance, gear, works, seen_points)
    board.own.armies[army.key] = army


def _count_units(board: Marches) -> None:
    board.units = {}
    for army in board.own.armies.values():
        for unit, count in by_unit(army.troops).items():
            board.add_units(army.player, unit, army.place, count)
