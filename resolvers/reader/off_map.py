"""The net under names that are not on the map, as in "2 guards to Kent and 1 to Camelot".

To the other layers such a name is one more unknown word, so the order around it could pass for talk, or lend its units
to the next. A message that has one is therefore read again, with a real place standing in for it. Whatever order then
names the stand-in is queried.
"""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from resolvers.reader.clauses import Clause, Mood
from resolvers.reader.doubts import Doubts
from resolvers.reader.phrasing import Unclear
from resolvers.reader.reading import Situation
from resolvers.reader.sheet import Sheet


def stand_ins_for(names: Collection[str], situation: Situation, text: str) -> dict[str, str]:
    """For each name, while they last, a place that neither the message nor the player has anything to do with."""
    if not names:
        return {}
    view, player, regions = situation.view, situation.player, situation.rules.map.regions
    orders = (order.plain() for order in (*situation.standing, *situation.previous))
    said = "\n".join((text, *orders, *situation.nicknames.values(), *view.gold)).casefold()
    all_names = "\n".join(place.name for place in regions)
    spare = (
        place.name
        for place in sorted(regions, key=lambda place: (place.kind != "land", bool(view.units.get(place.name))))
        if view.owners.get(place.name) != player
        and player not in view.units.get(place.name, {})
        and not any(spelling[:3].casefold() in said for spelling in place.spellings)
        and all_names.count(place.name) == 1
    )
    return dict(zip(names, spare, strict=False))


def query_stand_ins(stand_ins: Mapping[str, str], sheet: Sheet, doubts: Doubts) -> set[str]:
    """Turns all that names a stand-in into a problem. Returns the names that some order took for a place."""
    used = set()
    for name, place in stand_ins.items():
        unclear = Unclear(f"“{name}” is not on the map.", "Check the name, and send the order again.", firm=True)
        if any(map(_is_an_order, doubts.reword(place, unclear))):
            used.add(name)
        for entry in sheet.entries:
            if astray := [draft for draft in entry.drafts if place in draft.order.plain()]:
                used |= set() if entry.clause and entry.clause.unknown > 1 else {name}
                doubts.add(entry.words, unclear, replace(sheet.gist(astray[0].order)))
                entry.drafts, entry.context = [draft for draft in entry.drafts if draft not in astray], None
    return used


def _is_an_order(clause: Clause) -> bool:
    has_a_subject = clause.goods.kind or clause.armies or (clause.has_goods and clause.destination)
    return clause.mood is Mood.ORDER and bool(has_a_subject) and not (clause.muses or clause.unknown)
