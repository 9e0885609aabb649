"""Soldiers are raised, and armies are named, split and merged (V3, V6 and V7)."""

from collections.abc import Iterable, Iterator, Mapping

from events.base import Fact, private, public
from events.holdings import UnitsMoved, UnitsRaised
from events.wording import counted, plural
from resolvers.civilizations.army_changes import ArmyEnded, ArmyFormed, ArmyRenamed, RanksChanged
from resolvers.civilizations.campaign import Campaign
from resolvers.civilizations.orders import Merge, Raise, Rename, Split
from resolvers.civilizations.roads import Spot
from resolvers.civilizations.state import Army
from resolvers.civilizations.survey import Survey, strength
from resolvers.civilizations.vocabulary import common_words
from resolvers.names import army_name_fault
from resolvers.orders import Given, Illegal

MOST_ARMIES = 30  # for one player; it keeps the map legible and the turn quick


def muster(campaign: Campaign) -> Iterator[Fact]:
    yield from campaign.obey({Rename: _rename})
    yield from campaign.obey({Raise: _raise})
    yield from campaign.obey({Split: _split, Merge: _merge})


def _check_name(campaign: Campaign, player: str, name: str) -> None:
    used = (old for whose, old in (*campaign.world.armies, *campaign.renamed, *campaign.merged) if whose == player)
    if fault := name_fault(campaign.survey, name, (*used, *campaign.board.gold)):
        raise Illegal(fault, "V7", "Choose another name.")


def name_fault(survey: Survey, name: str, used: Iterable[str]) -> str:
    if common_words().names_something(name):
        return f"orders could not tell an army called {name} from the word"
    return army_name_fault(name, used, survey.lands)


def _rename(campaign: Campaign, given: Given[Rename]) -> Iterator[Fact]:
    army, name = campaign.army(given.player, given.order.army), given.order.name
    if army.name in (new for (player, _), new in campaign.renamed.items() if player == given.player):
        raise Illegal("an army takes only one new name in a turn", "V7")
    _check_name(campaign, given.player, name)
    campaign.renamed[army.key] = name
    yield public(ArmyRenamed(*army.key, name), "V7")
    yield given.carried_out(f"it is called {name}", "V7")


def _receiver(campaign: Campaign, player: str, name: str, spot: Spot) -> Army:
    """The army that soldiers at a spot are to join. If it has no soldiers, it has yet to be formed."""
    if campaign.successor((player, name)) not in campaign.world.armies:
        _check_name(campaign, player, name)
        if len(campaign.survey.armies(player)) >= MOST_ARMIES:
            raise Illegal(f"a player has at most {MOST_ARMIES} armies", "V7", "Merge some first.")
        return Army(player, name, spot)
    army, point = campaign.army(player, name), campaign.survey.roads.point
    if point(army.at) != point(spot):
        raise Illegal(f"{army.name} is {army.at}, and not {spot}", "V7", "Name an army that is there, or a new one.")
    return army


def _join(army: Army, soldiers: Mapping[str, int], rule: str) -> Iterator[Fact]:
    if not army.size:
        yield public(ArmyFormed(*army.key, army.at), "V7")
    for arm, count in soldiers.items():
        yield private(army.player, RanksChanged(*army.key, arm, count), rule)


def _raise(campaign: Campaign, given: Given[Raise]) -> Iterator[Fact]:
    survey, player, order, price = campaign.survey, given.player, given.order, campaign.settings.soldier_cost
    if not (housing := survey.housing(player, order.place)):
        raise Illegal(f"you hold no city or castle in {order.place}", "V3")
    army = _receiver(campaign, player, order.army, Spot(order.place))
    room, gold = max(0, housing - strength(survey.armies_in(order.place, player))), campaign.board.gold[player]
    count, limit, rule = min(
        (order.count, "the order is for none", "V3"),
        (room, f"{order.place} houses {housing} soldiers, and has room for {room or 'no'} more", "V6"),
        (gold // price, f"a soldier costs {price} gold, and there is {gold} left", "V3"),
        key=lambda cap: cap[0],
    )
    if count < 1:
        raise Illegal(limit, rule)
    soldiers, is_cut = counted(count, order.kind), count < order.count
    yield from campaign.pay(given, count * price, f"{soldiers} in {order.place}", order.place, "V3")
    if is_cut:
        campaign.advise(given, cost=count * price, warning=f"only {count} will be raised, since {limit}")
    yield private(player, UnitsRaised(player, order.kind, count, order.place), "V3")
    yield from _join(army, {order.kind: count}, "V3")
    yield given.carried_out(f"{soldiers} joined {army.name}" + (f": {limit}" if is_cut else ""), rule, in_part=is_cut)


def _split(campaign: Campaign, given: Given[Split]) -> Iterator[Fact]:
    order, army = given.order, campaign.army(given.player, given.order.army)
    count = min(order.count, army.soldiers.get(order.kind, 0))
    if count < 1:
        raise Illegal(f"{army.name} has no {plural(order.kind)} to spare", "V7")
    into = _receiver(campaign, given.player, order.into, army.at)
    yield from _transfer(campaign, army, into, {order.kind: count})
    soldiers, is_cut = counted(count, order.kind), count < order.count
    campaign.advise(given, warning=f"{army.name} will have only {soldiers} to give" if is_cut else "")
    yield given.carried_out(f"{soldiers} joined {into.name}", "V7", in_part=is_cut)


def _merge(campaign: Campaign, given: Given[Merge]) -> Iterator[Fact]:
    army, into = (campaign.army(given.player, name) for name in (given.order.army, given.order.into))
    if campaign.survey.roads.point(army.at) != campaign.survey.roads.point(into.at):
        why = f"{army.name} is {army.at}, and {into.name} is {into.at}"
        raise Illegal(why, "V7", "March them to one place, and merge them in the turn after they meet.")
    yield from _transfer(campaign, army, into, army.soldiers)
    yield given.carried_out(f"{into.name} has {army.size + into.size} soldiers", "V7")


def _transfer(campaign: Campaign, army: Army, into: Army, soldiers: Mapping[str, int]) -> Iterator[Fact]:
    if army.key == into.key:
        raise Illegal("it takes two armies", "V7")
    yield from _join(into, soldiers, "V7")
    for arm, count in soldiers.items():
        yield private(army.player, RanksChanged(*army.key, arm, -count), "V7")
        if army.at.place != into.at.place:  # They met on a road, from its two ends.
            yield private(army.player, UnitsMoved(army.player, arm, count, army.at.place, into.at.place), "V7")
    if sum(soldiers.values()) == army.size:
        campaign.merged[army.key] = into.name
        yield public(ArmyEnded(*army.key, f"merged into {into.name}"), "V7")
