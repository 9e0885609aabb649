"""Recruits, mercenaries and upgrades (T4 and T5)."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import ceil

from msgspec.structs import replace

from events.base import Fact
from events.wording import counted, listed, plural
from resolvers.orders import Given, Illegal
from resolvers.tabletop.armies import Army, described, with_upgrades
from resolvers.tabletop.campaign import Marches
from resolvers.tabletop.forces import MOST_HEROES, alter, enlist, heroes_of, new_models
from resolvers.tabletop.orders import Equip, Recruit
from resolvers.tabletop.roster import OUTLAWS, Unit
from resolvers.tabletop.settings import MERCENARY_PERCENT
from resolvers.tabletop.steps.lists import army_to_form, pick_models
from resolvers.tabletop.steps.treasury import pay
from resolvers.tabletop.turn import Turn


def price(board: Marches, player: str, unit: Unit, points: int) -> int:
    """What a player pays for that many points of one model."""
    is_own = unit.faction == board.own.realms[player].faction
    return points if is_own else ceil(Fraction(points * MERCENARY_PERCENT, 100))


def is_for_hire(board: Marches, player: str, faction: str) -> bool:
    played = {board.own.realms[other].faction for other in board.players}
    return faction == board.own.realms[player].faction or faction not in {*played, OUTLAWS}


def recruit(turn: Turn, given: Given[Recruit]) -> Iterator[Fact]:
    player, order, board = given.player, given.order, turn.board
    unit = turn.roster.units.get(order.unit)
    if unit is None or order.count < 1:
        raise Illegal("it must be for one or more of a unit in the roster", "T2")
    if not is_for_hire(board, player, unit.faction):
        raise Illegal(f"{unit.faction} is played, and mercenaries come only from factions that nobody plays", "T5")
    if unit.is_hero and order.count + len(heroes_of(board, player, unit.name)) > MOST_HEROES:
        raise Illegal(f"a player can have at most {counted(MOST_HEROES, unit.name)}", "T3")
    _check_offered(unit, order.upgrades)
    army = army_to_form(turn, player, order.army, order.place) if order.place else turn.army(player, order.army)
    _check_stronghold(turn, army)
    each = price(board, player, unit, unit.points_with(order.upgrades))
    rule = "T4" if unit.faction == turn.campaign.realms[player].faction else "T5"
    if rule == "T5":
        turn.warn(given, f"they are mercenaries, at {each} points each")
    yield from pay(
        turn, player, order.count * each, counted(order.count, unit.name) + with_upgrades(order.upgrades), rule
    )
    troops = new_models(board, player, unit, order.count, order.upgrades)
    yield from enlist(board, army, troops, rule)
    yield given.carried_out(f"{described(troops)} joined {army.name}", rule)


def upgrade(turn: Turn, given: Given[Equip]) -> Iterator[Fact]:
    player, order = given.player, given.order
    army = turn.army(player, order.army)
    lacking = [troop for troop in army.troops if not {*order.upgrades} & {*troop.upgrades}]
    before = pick_models(army, lacking, order.models, order.count, f" without {listed(order.upgrades, 'or')}")
    unit = turn.roster[before[0].unit]
    _check_offered(unit, order.upgrades)
    cost = order.count * price(turn.board, player, unit, unit.points_with(order.upgrades) - unit.points)
    yield from pay(turn, player, cost, f"{listed(order.upgrades)} for {counted(order.count, order.models)}", "T4")
    after = [replace(troop, upgrades=tuple(sorted((*troop.upgrades, *order.upgrades)))) for troop in before]
    yield from alter(army, before, after, "T4")
    yield given.carried_out(f"{army.name} has {described(after)}", "T4")


def _check_offered(unit: Unit, upgrades: Sequence[str]) -> None:
    if strange := [upgrade for upgrade in upgrades if not unit.offers(upgrade)]:
        offered = listed(upgrade.name for upgrade in unit.upgrades) or "none"
        raise Illegal(f"{plural(unit.name)} cannot have the upgrade {strange[0]}", "T2", f"Their upgrades: {offered}.")


def _check_stronghold(turn: Turn, army: Army) -> None:
    held = [place for place in turn.board.places_of(army.player) if turn.charter.map[place].is_stronghold]
    if army.place not in held:
        why = f"units are recruited only in a stronghold that you hold, and {army.place} is not one"
        raise Illegal(why, "T4", f"Recruit in {listed(held, 'or')}.")
