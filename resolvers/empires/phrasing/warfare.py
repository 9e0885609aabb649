"""Standing orders, assaults and sallies, and the missions of agents."""

from collections import Counter
from contextlib import suppress

from events.refusal import Refusal
from resolvers.empires import kinds as k
from resolvers.empires.battle.plan_reading import read_plan
from resolvers.empires.orders import Assassinate, Assault, Burn, Defend, Infiltrate, Move, Sally, SetPlan
from resolvers.empires.phrasing.vocabulary import ARMY, ASSAULT, BURN, CAMP, INFILTRATE, KILL, PLAN, SALLY
from resolvers.empires.state import EVERYWHERE, SIEGE, Empires, Stance, held, is_shut_in, master_of
from resolvers.empires.statecraft import STANCE_WORDS
from resolvers.empires.steps.agents import TARGETS
from resolvers.empires.steps.defence import NO_PLAN, OTHER_ORDERS
from resolvers.empires.tables import BUILDINGS
from resolvers.orders import Order
from resolvers.reader.clauses import Clause
from resolvers.reader.phrasing import Context, Unclear, either
from resolvers.reader.vocabulary import MOVE, Role

LONGEST_PLAN = 300


def standing_plan(words: str) -> SetPlan:
    """In the plan's own words if it can be read, so that the receipt shows how it was understood."""
    with suppress(Refusal):
        if not OTHER_ORDERS.search(words) and (plan := read_plan(words)):
            return SetPlan(plan.words())
    return SetPlan(NO_PLAN if words.casefold().strip() in (NO_PLAN, "ask", "ask me") else words[:LONGEST_PLAN])


def warfare(clause: Clause, context: Context) -> Order | None:
    view: Empires = context.situation.view
    player, named = context.situation.player, _named_place(clause, context)
    if PLAN in clause.acts and clause.text:
        return standing_plan(clause.text)
    if stances := [stance for stance in STANCE_WORDS if stance in clause.qualities]:
        return _stance(clause, context, stances)
    if SALLY in clause.acts and not clause.destination:
        return Sally(named or _only([place for place in view.own.sieges if is_shut_in(view, player, place)], context))
    besieged = [place for place in view.own.sieges if master_of(view, place, SIEGE) == player]
    are_there = bool(held(view, player, named, (clause.goods.kind,))) and not clause.goods.counted
    is_by_the_army = clause.goods.kind in ("", ARMY, k.WALLS, k.RAM) or (
        are_there and not (clause.destination or clause.unknown)
    )
    is_by_the_army |= _are_the_besiegers(clause, context, named)
    if clause.origin or clause.player or not is_by_the_army:
        return None
    attacks = any(verb.value == MOVE and verb.text.casefold().startswith(("attack", "take")) for verb in clause.verbs)
    if named in besieged and (attacks or ASSAULT in clause.acts) and not (clause.source and clause.destination):
        return Assault(named)
    return Assault(_only(besieged, context)) if ASSAULT in clause.acts and not named and not clause.unknown else None


def _are_the_besiegers(clause: Clause, context: Context, place: str) -> bool:
    """Whether it names all the units of one kind that are in a place, and no others could come."""
    view, player, goods = context.situation.view, context.situation.player, clause.goods
    free = {p: n for p, kind, n in view.units_of(player) if kind == goods.kind and not is_shut_in(view, player, p)}
    return free.keys() == {place} and goods.count in (None, free[place]) and goods.definite and not clause.unknown


def mission(clause: Clause, context: Context) -> Infiltrate | Assassinate | Burn | None:
    kind = clause.goods.kind
    if INFILTRATE in clause.acts and (clause.has_objects or not clause.unknown):
        place = _where(clause, context, k.SPY)
        other = named_player(clause, context)
        if kind in (CAMP, ARMY) or other:
            other = other or _only(_others_in(context, place), context)
        if other and not _named_place(clause, context) and other not in _others_in(context, place):
            raise Unclear("It does not say where your spy is to do it.", "Name the country, and move him there.")
        return Infiltrate(place, "" if other == context.situation.view.owners.get(place) else other)
    is_an_oath = any(phrase.head.role is Role.ME and not phrase.led_by for phrase in clause.phrases)  # "Kill me"
    if KILL in clause.acts and kind and not is_an_oath:
        if k.sort_of(kind) not in TARGETS:
            raise Unclear("An assassin cannot be sent after that.", f"He can kill a {either(TARGETS)}.")
        place = _where(clause, context, k.ASSASSIN)
        return Assassinate(
            k.sort_of(kind), named_player(clause, context) or _only(_others_in(context, place), context), place
        )
    if BURN in clause.acts and (kind in BUILDINGS or clause.source):
        if kind not in BUILDINGS:
            raise Unclear("It does not name a building to burn.", "Name one. Walls and economy do not burn.")
        if clause.goods.foreign and not (clause.goods.owner or clause.source):
            raise Unclear("This may be only a threat.", "If it is an order, name the country.")
        return Burn(kind, _where(clause, context, k.ASSASSIN))
    return None


def approach(clause: Clause, context: Context, errand: Infiltrate | Assassinate | Burn) -> list[Order]:
    """The move in "my spy slips into Mainz", if the agent who is named is next door."""
    agent = k.SPY if isinstance(errand, Infiltrate) else k.ASSASSIN
    is_named = agent in (clause.goods.kind, context.focus.remark.goods.kind if context.focus.near else "")
    posts = _posts(context, agent)
    near = [place for place in posts if errand.place in context.situation.rules.map[place].neighbours]
    if not is_named or clause.unknown or len(clause.verbs) > 1 or errand.place in posts or len(near) != 1:
        return []
    context.guesses.append(f"the {agent} comes from {near[0]}")
    return [Move(1, agent, near[0], errand.place)]


def named_player(clause: Clause, context: Context) -> str:
    if clause.player:
        return context.focus.player if clause.player.head.role is Role.HE else context.name(clause.player.head)
    return context.name(clause.goods.owner) if clause.goods.owner else ""


def _stance(clause: Clause, context: Context, stances: list[Stance]) -> Order | None:
    if clause.unknown > 2 or Role.IS in clause.marks:
        return None
    if len(stances) > 1:
        raise Unclear("It names both the field and the walls.", "Give one order for each country.")
    is_general = EVERYWHERE in clause.qualities or Role.EVERYWHERE in clause.marks
    own = context.situation.view.places_of(context.situation.player)
    mentioned = context.focus.near and (context.focus.place or context.focus.destination)
    place = _named_place(clause, context) or (EVERYWHERE if is_general else mentioned or _only(own, context))
    return Defend(place, stances[0])


def _named_place(clause: Clause, context: Context) -> str:
    token = clause.destination or clause.source or context.heading.at
    return context.name(token) if token else ""


def _where(clause: Clause, context: Context, agent: str) -> str:
    """The country that is named; else the one that has just been, or the only one, where such an agent will be."""
    if named := _named_place(clause, context):
        return named
    posts, latest = _posts(context, agent), context.focus.destination or context.focus.place
    return latest if latest in posts else _only(posts, context)


def _posts(context: Context, agent: str) -> list[str]:
    """Where such agents will be, after the moves so far."""
    view, player = context.situation.view, context.situation.player
    posts = Counter({place: count for place, kind, count in view.units_of(player) if kind == agent})
    for order in (*context.earlier, *context.before):
        if isinstance(order, Move) and order.kind == agent:
            posts.update({order.origin: -order.count, order.destination: order.count})
    return sorted(+posts)


def _others_in(context: Context, place: str) -> list[str]:
    view: Empires = context.situation.view
    present = {*view.units.get(place, ()), *view.own.glimpses.get(place, ()), view.owners.get(place, "")}
    return sorted(present - {"", context.situation.player})


def _only(choices: list[str], context: Context) -> str:
    if len(choices) != 1:
        raise Unclear("It does not say which country or player is meant.", f"Name {either(choices) or 'it'}.")
    context.guesses.append(f"took that to mean {choices[0]}")
    return choices[0]
