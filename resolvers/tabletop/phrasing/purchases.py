"""Orders to recruit, to upgrade, and to buy or build siege gear."""

from collections.abc import Sequence

from msgspec.structs import replace

from events.wording import counted, plural
from resolvers.names import fresh_army_name
from resolvers.orders import Order
from resolvers.reader.english import ALL, MOST, REST
from resolvers.reader.phrasing import Unclear, either
from resolvers.reader.vocabulary import BUY, Role
from resolvers.tabletop.armies import models_in
from resolvers.tabletop.orders import BuildGear, BuyGear, Equip, March, Recruit
from resolvers.tabletop.phrasing.speech import Speech
from resolvers.tabletop.phrasing.vocabulary import BUILDING_VERBS
from resolvers.tabletop.roster import Unit
from resolvers.tabletop.steps.purchases import price


def recruits(speech: Speech) -> Sequence[Order]:
    speech.query_strange_army()
    unit, named = speech.unit(), list(dict.fromkeys(speech.named()))
    if len(named) > 1 and (Role.EACH not in speech.clause.marks or speech.goods.amount or speech.clause.new_name):
        raise Unclear("It names more than one army, and not how many are for each.", "Write one order for each.")
    orders = [Recruit(1, unit.name, *_where(speech, army), speech.upgrades) for army in named or [""]]
    if _may_be_a_roll_call(speech, orders[0]):
        raise Unclear(f"{orders[0].army} has just so many, so this may only count them.", "Say “recruit” to buy more.")
    return [replace(order, count=_how_many(speech, unit, order)) for order in orders]


def upgrades(speech: Speech) -> Sequence[Order]:
    if not speech.upgrades:
        raise Unclear("It names no upgrade that is in the roster.", "Each report lists your units' upgrades.")
    if speech.clause.destination:
        raise Unclear("This reads as an upgrade and a move in one.", "Write them as two orders.")
    speech.query_strange_army()
    army = _their_army(speech)
    models, troops = speech.models_in(army)
    lacking = models_in(troop for troop in troops if not {*speech.upgrades} & {*troop.upgrades})
    return [Equip(speech.count(models, lacking or 1), models, army, speech.upgrades)]


def upgrades_for_whoever_fits(speech: Speech) -> Sequence[Order]:
    """With no models named: the recruits of "…and give them bows", or the one unit of an army that can take them."""
    latest = next(reversed(speech.context.before), None)
    if speech.goods.pronoun and isinstance(latest, Recruit) and not speech.clause.armies:
        return [Equip(speech.goods.count or latest.count, latest.unit, latest.army, speech.upgrades)]
    troops = [troop for army in speech.armies if speech.named() == [army.name] for troop in army.troops]
    lacking = [troop for troop in troops if not {*speech.upgrades} & {*troop.upgrades}]
    able = [troop for troop in lacking if all(map(speech.roster[troop.unit].offers, speech.upgrades))]
    if len({troop.name for troop in able}) != 1:
        return []
    speech.context.guesses.append(f"only its {plural(able[0].name)} can take that")
    return [Equip(speech.goods.count or models_in(able), able[0].name, speech.named()[0], speech.upgrades)]


def gear(speech: Speech) -> Sequence[Order]:
    before, kind = speech.context.before, speech.goods.kind
    builds = speech.says(BUILDING_VERBS)
    goes_on = not speech.clause.verbs and speech.context.focus.near
    if goes_on and before and isinstance(before[-1], BuildGear | BuyGear):  # "build a ram, a tower and 2 ladders"
        builds = isinstance(before[-1], BuildGear)
    elif not (builds or speech.says(("buy", "bought", "purchas", "pay")) or _is_ready_made(speech)):
        raise Unclear(f"It does not say whether the {plural(kind)} are built or bought.", "Say “build” or “buy”.")
    return [(BuildGear if builds else BuyGear)(speech.count(kind), kind, _gear_is_for(speech))]


def _is_ready_made(speech: Speech) -> bool:
    wording = speech.clause.wording
    return "ready-made" in wording or (
        wording >= {"ready", "made"} and all(v.text != "made" for v in speech.clause.verbs)
    )


def _may_be_a_roll_call(speech: Speech, order: Recruit) -> bool:
    """As "Iron Host: 12 spearmen, 4 lancers" may, with no word of buying."""
    clause = speech.clause
    if (
        speech.acts
        or clause.adds
        or clause.wording >= {"a", "second"}
        or clause.armies_after(Role.FOR, Role.TO)
        or order.place
    ):
        return False
    troops = (troop for army in speech.armies if army.name == order.army for troop in army.troops)
    there = models_in(troop for troop in troops if troop.unit == order.unit)
    return there > 0 and there == (speech.goods.count or 1)


def _gear_is_for(speech: Speech) -> str:
    """With no army named, the only one that is besieging or attacking."""
    marches = [order for order in speech.with_earlier(speech.context.before) if isinstance(order, March)]
    engaged = {army.name for army in speech.armies if army.stance == "siege"} - {order.army for order in marches}
    engaged |= {order.army for order in marches if order.intent in ("besiege", "attack")}
    return speech.subject(lambda army: army.name in engaged or not engaged)


def _their_army(speech: Speech) -> str:
    holders = [army.name for army in speech.armies if speech.has_them(army)]
    return holders[0] if len(holders) == 1 and not speech.named() else speech.subject(speech.has_them)


def _where(speech: Speech, named: str) -> tuple[str, str]:
    """The army that recruits join, and its place if it is yet to be formed."""
    clause, context = speech.clause, speech.context
    token = clause.source or clause.destination or context.heading.at
    place = context.name(token) if token else ""
    name = clause.new_name or named or _unnamed(speech, place)
    formed = {order.army: order.place for order in (*context.earlier, *context.before) if isinstance(order, Recruit)}
    if army := next((army for army in speech.armies if army.name == name), None):
        if place not in ("", army.place):
            raise Unclear(f"{name} is in {army.place}, and not in {place}.", "Recruits join an army before it moves.")
        return name, formed.get(name, "")
    return name, place or formed.get(name) or _the_stronghold(speech)


def _unnamed(speech: Speech, place: str) -> str:
    focus, latest = speech.context.focus, next(reversed(speech.context.before), None)
    follows_on = focus.near or (isinstance(latest, Recruit) and latest.army == focus.army)
    if follows_on and any(army.name == focus.army and place in ("", army.place) for army in speech.armies):
        return focus.army
    place = place or _the_stronghold(speech)
    there = [army.name for army in speech.armies if army.place == place]
    if len(there) > 1:
        raise Unclear(f"It does not say which army in {place} they join.", f"Add “for” and {either(there)}.")
    if there:
        speech.context.guesses.append(f"they join {there[0]}")
        return there[0]
    name = fresh_army_name(army.name for army in (*speech.armies, *speech.view.own.armies_of(speech.player)))
    speech.context.guesses.append(f"they form a new army, {name}")
    return name


def _the_stronghold(speech: Speech) -> str:
    if "capital" in speech.clause.wording:
        return speech.view.own.realms[speech.player].capital
    held = [place for place in speech.view.places_of(speech.player) if speech.charter.map[place].is_stronghold]
    if len(held) > 1:
        raise Unclear("It does not say where to recruit.", f"Add the stronghold: {either(held)}.")
    return held[0]


def _how_many(speech: Speech, unit: Unit, one: Recruit) -> int:
    goods, context = speech.goods, speech.context
    each = price(speech.view, speech.player, unit, unit.points_with(one.upgrades))
    if (
        goods.count
        and any(phrase.goods and phrase.led_by is Role.TO for phrase in speech.clause.phrases[1:])
        and "up" in speech.clause.wording
    ):
        raise Unclear(
            "It may give the number to reach, and not the number to add.", "Say how many to recruit.", firm=True
        )
    if goods.count is None and speech.clause.gold is not None and goods.plural:
        points = speech.clause.gold
    elif goods.amount in (MOST, REST) or (goods.amount == ALL and BUY in speech.acts):
        others = [order for order in context.others() if order.topic() != one.topic()]
        points = _points_left(speech, [*others, replace(one, count=0)]) - context.reserve
    else:
        return speech.count(unit.name)
    if points < each:
        raise Unclear(f"One {unit.name} costs {each} points, and there are only {max(points, 0)}.", "Spend less.")
    context.guesses.append(f"{points} points pay for {counted(points // each, unit.name)}")
    return points // each


def _points_left(speech: Speech, orders: Sequence[Order]) -> int:
    """At the first muster, that is what is left of the starting points: income must first meet their upkeep."""
    rules, view, player = speech.context.situation.rules, speech.view, speech.player
    standing = speech.with_earlier(orders)
    purse = view.gold[player] if view.own.realms[player].mustering else rules.budget(view, player, standing)
    return purse - sum(verdict.cost for verdict in rules.check(view, player, standing))
