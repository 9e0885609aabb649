"""Orders to hold, which matter when they call off a move or keep some units back from "all"."""

from collections.abc import Sequence

from resolvers.arthurian.orders import Hold, Move, Pass
from resolvers.arthurian.phrasing.forces import Forces, drawn
from resolvers.arthurian.settings import CASTLE, KNIGHT
from resolvers.orders import Order
from resolvers.reader.clauses import Clause
from resolvers.reader.english import ALL, REST
from resolvers.reader.phrasing import Context, Unclear
from resolvers.reader.vocabulary import Role

_HOW_MANY_GO = ("It is not clear how many of them are still to go.", "Give the move again, with its new number.")


def holds(clause: Clause, context: Context) -> Sequence[Order]:
    """Units with no order hold anyway, so a hold that is not clear is no problem."""
    goods = clause.goods
    if (
        clause.unknown > 2
        or goods.kind == CASTLE
        or clause.gold is not None
        or (clause.player and Role.ME in clause.marks)
    ):
        return []
    if not (clause.source or context.heading.at or goods.kind or context.earlier) and goods.amount == ALL:
        return [Pass()]
    sits = any(verb.text.casefold().startswith(("sit", "stay")) for verb in clause.verbs) and not clause.unknown
    if sits and (Role.WE in clause.marks or len(clause.phrases) == 1) and not (clause.has_objects or context.earlier):
        return [Pass()]
    forces = Forces(context)
    groups = _held_groups(clause, forces)
    if (goods.count or goods.single) and clause.source and not groups and Role.HAS not in clause.marks:
        raise Unclear(f"You have nothing in {clause.source.text} to hold.", "If they are to go there, say “move”.")
    shares_its_verb = any(verb.start > clause.phrases[-1].end for verb in clause.verbs)
    if shares_its_verb and any((goods.count or 0) > forces.all[group] for group in groups):
        raise Unclear("It is not clear whether these are to stay or to be bought.", "Say “buy” or “hold”.")
    if goods.count and clause.source and any(_is_short_of(goods.count, group, forces) for group in groups):
        raise Unclear(*_HOW_MANY_GO)
    if goods.amount == REST:  # those that an earlier message sent are not of the rest
        staying = [group for group in groups if not _were_sent(group, context)]
        if staying != groups and not context.others():
            raise Unclear(*_HOW_MANY_GO)
        groups = staying
    return _of_those_left(clause, groups, forces)


def _of_those_left(clause: Clause, groups: Sequence[tuple[str, str]], forces: Forces) -> Sequence[Order]:
    goods, context = clause.goods, forces.context
    others = context.others() if groups else []
    if context.after is None:
        # Until "all" has been counted in the moves, a number here must stand, and "the rest" must not.
        return [Hold(min(goods.count, forces.all[group]), group[1], group[0]) for group in groups if goods.count]
    left = {(place, kind): forces.all[place, kind] - drawn(others, kind, place) for place, kind in groups}
    if goods.count and not goods.definite and 0 in left.values():  # the message's own moves take them all
        raise Unclear(*_HOW_MANY_GO)
    return [Hold(min(free, goods.count or free), kind, place) for (place, kind), free in left.items() if free > 0]


def _is_short_of(count: int, group: tuple[str, str], forces: Forces) -> bool:
    """Whether a hold for only some would call off the whole of an earlier message's move."""
    return count < forces.started[group] and _were_sent(group, forces.context)


def _were_sent(group: tuple[str, str], context: Context) -> bool:
    """By an earlier message, and not again by this one."""
    place, kind = group
    moves = [order for order in context.earlier if isinstance(order, Move)]
    return bool(drawn(moves, kind, place)) and not drawn(context.others(), kind, place) and context.after is not None


def _held_groups(clause: Clause, forces: Forces) -> list[tuple[str, str]]:
    """The places and kinds that a hold is about."""
    goods, focus = clause.goods, forces.context.focus
    source = clause.source or forces.context.heading.at
    refers = not source and (goods.count is not None or goods.pronoun or (goods.amount == REST and focus.near))
    place = source.value if source else focus.place if refers else ""
    kind = goods.kind or (focus.kind if refers else "")
    groups = [group for group in sorted(forces.all) if place in ("", group[0]) and kind in ("", group[1])]
    everywhere = goods.amount == ALL or (kind and (len(groups) == 1 or goods.plural))
    if not place and (source or refers or not everywhere):
        return []
    return sorted(groups, key=lambda group: group[1] != KNIGHT)[:1] if goods.count else groups
