"""The net under names that the game does not have, as in "2 guards to Kent and 1 to Camelot" and "war on Uther".

To the other layers such a name is one more unknown word, so the order around it could pass for talk, or lend its units
to the next. A message that has one is therefore read again, with a real place or player standing in for it. Whatever
order then names the stand-in is queried.
"""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from resolvers.reader.clauses import Clause, Mood
from resolvers.reader.doubts import Doubts
from resolvers.reader.lexicon import Sense
from resolvers.reader.phrasing import Unclear
from resolvers.reader.reading import Situation
from resolvers.reader.sheet import Entry, Sheet
from resolvers.reader.vocabulary import Role

_WHY = {Role.PLACE: "“{}” is not on the map.", Role.PLAYER: "“{}” is not a player in this game."}


def stand_ins_for(names: Sequence[str], role: Role, situation: Situation, text: str) -> dict[str, Sense]:
    """For each name, while they last, a place or a player that the message does not speak of."""
    typed = text.casefold()
    nicknamed = (name for word, name in situation.nicknames.items() if word.casefold() in typed)
    said = " ".join((typed, *nicknamed)).casefold()
    spare = _spare_places(situation, said) if role is Role.PLACE else _spare_players(situation, said)
    return {name: Sense(role, real) for name, real in zip(names, spare, strict=False)}


def _spare_places(situation: Situation, said: str) -> Iterator[str]:
    """Those with no units come first, since words about another player's units are talk."""
    view, player, regions = situation.view, situation.player, situation.rules.map.regions
    ordered = " ".join(order.plain() for order in (*situation.standing, *situation.previous))
    all_names = "\n".join((*(place.name for place in regions), *view.gold))
    for place in sorted(regions, key=lambda place: (place.kind != "land", bool(view.units.get(place.name)))):
        is_own = view.owners.get(place.name) == player or player in view.units.get(place.name, {})
        is_named = place.name in ordered or any(spelling[:3].casefold() in said for spelling in place.spellings)
        if not (is_own or is_named) and all_names.count(place.name) == 1:
            yield place.name


def _spare_players(situation: Situation, said: str) -> Iterator[str]:
    view, places = situation.view, "\n".join(situation.rules.map.places)
    for player in view.gold:
        is_named = player[:4].casefold() in said or player in places
        if not (player == situation.player or player in view.out or is_named):
            yield player


def query_stand_ins(stand_ins: Mapping[str, Sense], sheet: Sheet, doubts: Doubts) -> set[str]:
    """Turns all that names a stand-in into a problem. Returns the names that proved to be part of an order."""
    used = set()
    for name, real in stand_ins.items():
        unclear = Unclear(_WHY[real.role].format(name), "Check the name, and send the order again.", firm=True)
        if any(_is_an_order(clause, real) for clause in doubts.reword(real.value, unclear)):
            used.add(name)
        for entry in sheet.entries:
            if astray := [draft for draft in entry.drafts if real.value in draft.order.plain()]:
                used |= {name} if _hangs_on(entry, name, real) else set()
                doubts.add(entry.words, unclear, replace(sheet.gist(astray[0].order)))
                entry.drafts, entry.context = [], None
    return used


def _is_an_order(clause: Clause, real: Sense) -> bool:
    if real.role is Role.PLACE:
        has_a_subject = bool(clause.goods.kind or clause.armies or (clause.has_goods and clause.destination))
    else:
        has_a_subject = clause.gold is not None and real.value in clause.names
    return clause.mood is Mood.ORDER and has_a_subject and not (clause.muses or clause.unknown)


def _hangs_on(entry: Entry, name: str, real: Sense) -> bool:
    """An order may come by its player without any name: there may be only one enemy to make peace with."""
    if real.role is Role.PLAYER:
        return name in entry.words
    return entry.clause is not None and entry.clause.unknown < 2
