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
    for entry in sheet.entries:
        if not (sheet.standing and entry.clause) or entry.corrects or not moves_beside(entry, sheet):
            continue
        is_as_well = Role.TOO in entry.clause.marks or (
            _ALSO.search(entry.words) and not entry.clause.wording & {"the", "those", "these"}
        )
        if entry.clause.goods.amount == REST or (is_as_well and _has_room(entry, sheet)):
            entry.clause.marks.add(Role.MORE)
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
    situation, own = sheet.situation, sheet.orders([entry])
    verdicts = situation.rules.check(situation.view, situation.player, [*sheet.earlier(), *own])
    return not any(verdict.fault or verdict.warning for verdict in verdicts[-len(own) :])
