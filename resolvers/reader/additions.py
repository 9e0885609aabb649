"""A reply's move that goes beside an earlier one from the same place, and so must not replace it."""

import re

from msgspec.structs import replace

from resolvers.orders import Order
from resolvers.reader.alterations import end_of
from resolvers.reader.english import REST
from resolvers.reader.sheet import Entry, Sheet
from resolvers.reader.vocabulary import Role

_ALSO = re.compile(r"\balso\b", re.IGNORECASE)


def mark_additions(sheet: Sheet) -> None:
    """As "send the other two to Kent" is. So is "also send two to Kent", if there are enough for both."""
    for entry in sheet.entries if sheet.standing else ():
        if not (clause := entry.clause) or entry.corrects:
            continue
        is_the_rest = clause.goods.amount == REST
        is_also = _ALSO.search(entry.words) and not clause.wording & {"the", "those", "these"}
        is_said_to_add = is_the_rest or is_also or Role.TOO in clause.marks
        if is_said_to_add and moves_beside(entry, sheet) and (is_the_rest or _has_room(entry, sheet)):
            clause.marks.add(Role.MORE)
            entry.drafts = [replace(draft, adds=True) for draft in entry.drafts]


def moves_beside(entry: Entry, sheet: Sheet) -> list[Order]:
    """The earlier moves to other places that it would replace, and that nothing else in the message does."""
    others = {order.topic() for order in sheet.orders(other for other in sheet.entries if other is not entry)}
    ends = {order.topic(): end_of(sheet.gist(order)) for order in sheet.orders([entry]) if order.topic() not in others}
    return [
        order
        for order in sheet.earlier()
        if ends.get(order.topic())
        and sheet.gist(order).goods.count
        and end_of(sheet.gist(order)) != ends[order.topic()]
    ]


def _has_room(entry: Entry, sheet: Sheet) -> bool:
    own = sheet.orders([entry])
    verdicts = sheet.situation.verdicts([*sheet.earlier(), *own])
    return not any(verdict.fault or verdict.warning for verdict in verdicts[-len(own) :])
