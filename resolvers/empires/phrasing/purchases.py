"""Orders to build, to train and to clear a queue."""

import re
from collections.abc import Sequence

from events.wording import counted, plural
from resolvers.empires import kinds as k
from resolvers.empires.orders import Build, Clear, Train
from resolvers.empires.phrasing.vocabulary import CAVALRY, LEVELS, QUEUES
from resolvers.empires.state import SIEGE, Empires, lane_of, master_of
from resolvers.empires.steps.purchases import LONGEST_QUEUE, as_planned
from resolvers.empires.tables import BUILDINGS, GEAR, UNITS
from resolvers.orders import Order
from resolvers.reader.clauses import Clause
from resolvers.reader.phrases import Slot
from resolvers.reader.phrasing import Context, Unclear, either
from resolvers.reader.vocabulary import BUY, Role

BUILT = frozenset({k.ECONOMY, k.WALLS, *LEVELS, *BUILDINGS, *GEAR})


def purchases(clause: Clause, context: Context) -> Sequence[Order]:
    kind = clause.goods.kind
    if clause.origin or (clause.source and clause.destination) or len(clause.places) > 1:
        raise Unclear(
            "This reads as a purchase and a move in one.", "New units move from the turn after they are ready."
        )
    if kind in BUILT:
        return _works(clause, context)
    if kind in k.HIGHEST_LEVEL and (level := re.search(r"\d+", clause.text)):  # "a general (level 3)"
        kind = f"level {level[0]} {kind}"
    if kind in k.HIGHEST_LEVEL:
        raise Unclear(f"It does not give the {kind}'s level.", f"Write it like “train 1 level 2 {kind}”.")
    if kind == CAVALRY and "royal stables" not in _buildings(clause, context):
        context.guesses.append("only light cavalry can be trained there")
        kind = k.LIGHT_CAVALRY
    if kind not in k.UNIT_KINDS:
        raise Unclear(
            "It does not say which kind of unit.", "Say “light” or “heavy”." if kind == CAVALRY else "Name it."
        )
    count = clause.goods.count or (1 if clause.goods.single and not clause.goods.amount else 0)
    is_exact = (
        clause.is_last and clause.wording & {"on", "into"} and not (clause.unknown or clause.wording & {"less", "of"})
    )
    if clause.gold and is_exact and clause.goods.plural and not clause.goods.counted:
        count = clause.gold // UNITS[kind].gold
        context.guesses.append(f"{clause.gold} gold pays for {counted(count, kind)}")
    if not count:
        raise Unclear(f"It does not say how many {plural(kind)}.", "Give a number.")
    return [Train(count, kind, _place(clause, context, in_camp=False))]


def clearing(clause: Clause, context: Context) -> Order:
    lane = QUEUES.get(clause.goods.kind)
    place = _place(clause, context, in_camp=lane == SIEGE)
    view: Empires = context.situation.view
    lanes = [own for own in view.own.queues.get(place, ()) if lane in (None, own)]
    if len(lanes) != 1:
        raise Unclear(f"It is not clear which queue in {place} has anything to clear.", "Say “building” or “training”.")
    return Clear(lanes[0], place)


def _buildings(clause: Clause, context: Context) -> set[str]:
    """Those that the city has, has queued, or is now to build."""
    place = _place(clause, context, in_camp=False)
    ordered = (order for order in (*context.earlier, *context.before) if isinstance(order, Build))
    return {*as_planned(context.situation.view, place).buildings, *(o.item for o in ordered if o.place == place)}


def _works(clause: Clause, context: Context) -> Sequence[Order]:
    goods = clause.goods
    item, level = LEVELS.get(goods.kind, (goods.kind, 0))
    if goods.count and any(phrase.goods and phrase.led_by is Role.TO for phrase in clause.phrases):
        level = goods.count if item in (k.ECONOMY, k.WALLS) else 0  # "the economy in Kent to 8"
    order = Build(item, _place(clause, context, in_camp=lane_of(item) == SIEGE))
    if item in BUILDINGS and goods.count == BUILDINGS[item].gold:  # its price
        return [order]
    if not level:
        if (
            goods.amount
            or (goods.count or 0) > LONGEST_QUEUE
            or (item in (k.LADDER, k.TOWER) and not (goods.count or goods.single))
        ):
            raise Unclear("It does not say how many, or says more than a queue holds.", "Give a number.")
        return [order] * (goods.count or 1 + ("twice" in clause.qualities))
    steps = level - getattr(as_planned(context.situation.view, order.place), item) - context.before.count(order)
    if not 0 < steps <= k.HIGHEST_ECONOMY:
        raise Unclear(
            f"The {item} of {order.place} cannot be raised to level {level}.", "Name one that is still to come."
        )
    if steps > 1:
        context.guesses.append(f"level {level} takes {steps} steps")
    return [order] * steps


def _place(clause: Clause, context: Context, *, in_camp: bool) -> str:
    if token := clause.source or clause.destination or context.heading.at:
        return context.name(token)
    view, player, focus = context.situation.view, context.situation.player, context.focus
    own = (
        [place for place in view.own.sieges if master_of(view, place, SIEGE) == player]
        if in_camp
        else view.places_of(player)
    )
    names_another = any(phrase.led_by is Role.IN and phrase.slot is Slot.WORD for phrase in clause.phrases)
    if focus.place in own and not names_another and (Role.THERE in clause.marks or (focus.near and focus.act == BUY)):
        return focus.place
    if focus.destination in own and Role.THERE in clause.marks and not focus.place:  # after "defend Paris"
        return focus.destination
    if len(own) == 1 and not names_another:
        context.guesses.append(f"took the place to be {own[0]}")
        return own[0]
    raise Unclear(
        "It does not name a country of yours to do it in.", f"Add one: {either(own)}." if own else "It needs a siege."
    )
