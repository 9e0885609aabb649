"""Spells out a list of places or players as one clause for each."""

from collections.abc import Iterator, Sequence
from copy import copy
from itertools import groupby

from msgspec.structs import replace

from resolvers.reader.clauses import Clause
from resolvers.reader.english import ALL, BOTH
from resolvers.reader.phrases import Slot
from resolvers.reader.vocabulary import BUY, GIVE, Role

_FOR_EACH = "It names more than one, and does not say how many are for each."


def with_subjects_listed(clauses: Sequence[Clause]) -> list[Clause]:
    """Spells out "Kent and London guards to Essex" and "Kent, Essex and London each get a fort"."""
    listed = list(clauses)
    for end, clause in enumerate(clauses):
        leads = clause.has_goods and any(t and t.start == clause.start for t in (clause.source, *clause.places))
        for at in _names_before(clauses, end) if leads and clause.joints == {Role.AND} else ():
            name = clauses[at]
            goods = replace(clause.goods, place=clause.goods.place and name.places[0])
            places, marks = [] if goods.place else name.places, set(clause.marks)
            listed[at] = replace(clause, start=name.start, joints=name.joints, goods=goods, places=places, marks=marks)
            if (goods.count or 0) > 1 and Role.EACH not in clause.marks:
                listed[at].unclear = clause.unclear = _FOR_EACH
    return listed


def with_label_listed(clauses: Sequence[Clause]) -> list[Clause]:
    """Spells out "Kent, Essex and London: 2 guards in each"."""
    end = next((at for at, clause in enumerate(clauses) if Role.COLON in clause.joints), 0)
    if end < 2 or end != len(clauses) - 1 or any(len(name.phrases) != 1 or not name.places for name in clauses[:end]):
        return list(clauses)
    order = clauses[end]
    if not (Role.EACH in order.marks or order.goods.single) or order.source or order.destination:
        return list(clauses)
    return [replace(order, start=name.start, at=name.places[0], goods=copy(order.goods)) for name in clauses[:end]]


def _names_before(clauses: Sequence[Clause], end: int) -> range:
    """Where the bare places stand that open a sentence and lead up to this clause."""
    for at in reversed(range(end)):
        name = clauses[at]
        is_led = name.goods.amount == BOTH or (name.acts == {GIVE} and Role.EACH in clauses[end].marks)
        if len(name.phrases) != 1 + is_led or not name.places or name.mood is not clauses[end].mood:
            break
        if not name.joints:
            return range(at, end)
        if name.joints != {Role.COMMA}:
            break
    return range(0)


def is_listed(before: Clause, clause: Clause) -> bool:
    """Whether a clause is only one more name in a list: "in Warwick, Gwent and Powys"."""
    named = [phrase for phrase in clause.phrases if phrase.slot not in (Slot.WORD, Slot.VERB)]
    shares_origin = len(named) == 2 and clause.origin and before.destination and not before.source
    if not (len(named) == 1 or (shares_origin and not clause.has_goods)) or clause.marks - {
        Role.PLEASE,
        Role.ME,
        Role.EACH,
        Role.EVENLY,
        Role.TOO,
        Role.NOW,
        Role.NEW,
        Role.THE,
        Role.PLAYER,
        Role.FIGURE,
    }:
        return False
    if Role.SORRY in clause.joints or (before.first_word == "not" and clause.joints == {Role.COMMA}):
        return False
    if clause.has_goods or not clause.joints & {Role.AND, Role.COMMA, Role.OR} or not clause.acts <= {BUY}:
        return False
    if clause.player:
        return bool(before.player and (before.verbs or before.gold)) and not clause.names <= before.names
    has_place = bool(before.source or before.destination)
    return has_place and bool(clause.source or clause.destination) and bool(before.has_goods or before.verbs)


def heads_the_next(before: Clause, name: Clause, following: Clause) -> bool:
    """As the second place does in "…to Kent, and in Essex, buy 3 guards", and so is no item of a list."""
    if len(name.phrases) != 1 or Role.AND not in name.joints or Role.EACH in following.marks | name.marks:
        return False
    if not (before.has_goods and before.source and following.goods.kind) or following.joints - {Role.COMMA, Role.COLON}:
        return False
    if name.destination:
        return following.origin is not None and not (following.destination or before.destination)
    if name.places:
        return not (following.joints or following.source)
    is_led_otherwise = bool(before.destination) if name.at else bool(following.destination and not before.origin)
    return name.source is not None and is_led_otherwise and not following.source


def ends_in_its_origin(clause: Clause) -> bool:
    """As "attack Kent from Essex" does, so that a place listed next is another origin."""
    return (
        clause.destination is not None and clause.origin is not None and clause.origin.start > clause.destination.start
    )


def next_in_list(before: Clause, name: Clause) -> Clause:
    clause = copy(before)
    clause.goods, clause.joints, clause.end = copy(before.goods), name.joints, name.end
    before.marks |= name.marks & {Role.EACH, Role.EVENLY}
    if Role.TOO in name.marks:  # "ditto Essex"
        before.marks.add(Role.EACH)
    if name.origin and (name.places or name.destination):
        before.origin = clause.origin = name.origin
        clause.destination = name.destination or name.places[0]
    elif name.player:
        clause.player = replace(name.player, led_by=name.player.led_by or (before.player and before.player.led_by))
    elif name.destination or (before.destination and not name.origin and not ends_in_its_origin(before)):
        clause.destination = name.destination or name.source
    else:
        clause.origin = name.source if before.origin or name.origin else None
        clause.at, clause.places, clause.goods.place = None if clause.origin else name.source, [], None
    shared = (
        (before.goods.count or 0) > 1
        or before.goods.amount not in ("", ALL, BOTH if name.player else "")
        or before.gold
    )
    if Role.OR in name.joints:
        before.unclear = clause.unclear = "It offers a choice, and the choice has to be yours."
    elif Role.EACH not in before.marks and (shared or (clause.destination is not before.destination)):
        before.unclear = clause.unclear = _FOR_EACH
    return clause


def lists_in(clauses: Sequence[Clause]) -> list[list[Clause]]:
    """The clauses that one list was spelt out into begin with the same words. Any other is a list of one."""
    return [list(listed) for _, listed in groupby(clauses, key=lambda clause: clause.start)]


def share_origin(listed: Sequence[Clause]) -> None:
    """As in "a guard each to Kent and Essex, from Sussex"."""
    for clause in listed[:-1]:
        if clause.destination and not clause.source:
            clause.origin = listed[-1].origin


def deal_out(listed: Sequence[Clause]) -> None:
    """Shares a number among the places of a list, if there is only one fair way: "two forts: Kent and Essex"."""
    first, parts = listed[0], len(listed)
    count, evenly = first.goods.count, Role.EVENLY in first.marks
    if (
        first.unclear != _FOR_EACH
        or first.player
        or not ((count == parts and (first.places or Role.AND in listed[-1].joints)) or evenly)
        or (count or 0) % parts
    ):
        return
    for clause in listed:
        clause.unclear, clause.guess = "", "shared them equally"
        if count:
            clause.goods.count = count // parts
        else:
            clause.goods.shares = parts


def with_places_shared(clauses: Sequence[Clause]) -> Iterator[Clause]:
    """In "a guard and a boat in each of Kent and Essex", the guard is for every place in the boat's list."""
    groups = lists_in(clauses)
    for listed, following in zip(groups, [*groups[1:], []], strict=False):
        yield from listed
        if len(following) > 1 and listed[-1].at is not None and listed[-1].at is following[0].at:
            listed[-1].unclear = following[0].unclear
            yield from (replace(listed[-1], at=other.at, goods=copy(listed[-1].goods)) for other in following[1:])
