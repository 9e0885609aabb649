"""Splitting, merging and naming armies (T3)."""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from events.base import Fact, public
from events.wording import counted
from resolvers.names import army_name_fault
from resolvers.orders import Given, Illegal
from resolvers.tabletop.armies import Army, Troop, described, first_models, models_in, with_upgrades
from resolvers.tabletop.forces import equip, join, leave, now
from resolvers.tabletop.happenings import ArmyRenamed
from resolvers.tabletop.orders import Detach, Merge, Rename
from resolvers.tabletop.steps.sieges import pooled
from resolvers.tabletop.turn import Turn

MOST_ARMIES = 40


def detach(turn: Turn, given: Given[Detach]) -> Iterator[Fact]:
    player, order = given.player, given.order
    army = turn.army(player, order.army)
    other = army_to_form(turn, player, order.to, army.place) if order.is_new else turn.army(player, order.to)
    _check_together(army, other)
    fitting = [t for t in army.troops if {*order.upgrades} <= {*t.upgrades} and t.wounded >= order.wounded]
    which = with_upgrades(order.upgrades) + (" among its wounded" if order.wounded else "")
    troops = pick_models(army, fitting, order.models, order.count, which)
    yield from _hand_over(turn, army, replace(other, stance=army.stance), troops)
    yield given.carried_out(f"{described(troops)} joined {other.name}", "T3")


def merge(turn: Turn, given: Given[Merge]) -> Iterator[Fact]:
    army, other = (turn.army(given.player, name) for name in (given.order.army, given.order.into))
    _check_together(army, other)
    yield from _hand_over(turn, army, other, list(army.troops))
    yield given.carried_out(f"{other.name} is now of {now(turn.board, other).points(turn.roster)} points", "T3")


def rename(turn: Turn, given: Given[Rename]) -> Iterator[Fact]:
    army, name = turn.army(given.player, given.order.army), given.order.name
    _check_name(turn, given.player, name)
    turn.renamed[given.player, given.order.army] = name
    yield public(ArmyRenamed(army.player, army.name, name), "T3")
    yield given.carried_out(f"it is now {name}", "T3")


def army_to_form(turn: Turn, player: str, name: str, place: str) -> Army:
    """Several orders may name one new army, and the first of them that is legal forms it."""
    army = turn.campaign.army(player, name)
    if army and army.place == place:
        return army
    _check_name(turn, player, name)
    if len(turn.campaign.armies_of(player)) >= MOST_ARMIES:
        raise Illegal(f"a player can have at most {MOST_ARMIES} armies", "T3", "Merge some first.")
    return Army(player, name, place)


def pick_models(army: Army, among: Iterable[Troop], models: str, count: int, which: str) -> list[Troop]:
    """The fit before the wounded, and the plainest first. `which` says how `among` was narrowed down."""
    named = [troop for troop in among if models in (troop.unit, troop.name)]
    if not 0 < count <= models_in(named):
        raise Illegal(f"{army.name} has {counted(models_in(named), models)}{which}", "T3")
    return first_models(named, count)


def _hand_over(turn: Turn, army: Army, other: Army, troops: list[Troop]) -> Iterator[Fact]:
    """Siege gear stays with an army, and follows its last model."""
    yield from join(turn.board, other, troops, "T3")
    yield from leave(turn.board, army, troops, "T3")
    if army.key not in turn.campaign.armies:
        other = now(turn.board, other)
        works = pooled((*other.works, *army.works)) if other.stance == "siege" else []
        yield from equip(other, Counter(dict(other.gear)) + Counter(dict(army.gear)), works, "T24")


def _check_together(army: Army, other: Army) -> None:
    if army.name == other.name:
        raise Illegal("it takes two armies", "T3")
    if army.place != other.place:
        why = f"{army.name} is in {army.place} and {other.name} in {other.place}, and this comes before any move"
        raise Illegal(why, "T3", "Bring them together this turn, and order it next turn.")


def _check_name(turn: Turn, player: str, name: str) -> None:
    taken = (*(army.name for army in turn.campaign.armies_of(player)), *turn.board.gold, *turn.roster.units)
    if fault := army_name_fault(name, taken, turn.charter.map):
        raise Illegal(fault, "T3", "Choose another name.")
