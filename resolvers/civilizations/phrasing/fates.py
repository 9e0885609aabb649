"""Orders to occupy, sack, exterminate or destroy, with the march that they may imply."""

from collections.abc import Sequence

from resolvers.civilizations.orders import Chase, Decide, MarchTo
from resolvers.civilizations.phrasing.naming import Speech
from resolvers.civilizations.state import CASTLE, CITY, Fate, Site
from resolvers.civilizations.vocabulary import DESTROY, EXTERMINATE, OCCUPY, SACK
from resolvers.orders import Order
from resolvers.reader.clauses import Mood
from resolvers.reader.phrasing import Unclear
from resolvers.reader.vocabulary import Role

_FATES: dict[str, Fate] = {SACK: "sack", EXTERMINATE: "exterminate", DESTROY: "destroy", OCCUPY: "occupy"}


def fates(speech: Speech) -> Sequence[Order]:
    clause, context = speech.clause, speech.context
    if quarry := speech.foreign():  # "destroy the Golden Horde"
        return [Chase(army, quarry.player, quarry.name) for army in speech.subjects()]
    token = clause.destination or clause.source or context.heading.at
    refers = clause.goods.pronoun or clause.goods.kind in (CITY, CASTLE) or len(clause.phrases) <= 1 + clause.unknown
    refers |= context.focus.near and bool(context.focus.destination) and not clause.player
    place = context.name(token) if token else (context.focus.destination or context.focus.place) if refers else ""
    if clause.unknown > 2 or clause.marks & {Role.IS, Role.HAS} or not (place or refers):
        return []
    if not place:
        raise Unclear("It does not say which city or castle.", "Name the place.")
    fate, site = next(fate for act, fate in _FATES.items() if act in clause.acts), _site(speech, place)
    if (fate, site) == ("destroy", CITY):
        raise Unclear("That could mean sacking the city or exterminating it (V18).", "Say “sack” or “exterminate”.")
    decision, bound = Decide(fate, site, place), _bound_for(speech, place)
    is_held = speech.now.holder(place, site) == speech.player
    if is_held and clause.mood is Mood.CONDITIONAL:  # An "if" is harmless only where a capture is still to come.
        raise Unclear("It has a condition.", "Send it again without.")
    if is_held or (bound and not speech.named()):
        return [decision]
    sent = [MarchTo(army, place, site) for army in speech.subjects() if army not in bound]
    return sent if sent and fate == "occupy" else [*sent, decision]


def _bound_for(speech: Speech, place: str) -> dict[str, Site | None]:
    armies = speech.planned.armies(speech.player)
    return {a.name: speech.planned.site_named(a.march) for a in armies if a.march and a.march.to == place}


def _site(speech: Speech, place: str) -> Site:
    if speech.clause.goods.kind in (CITY, CASTLE):
        return CITY if speech.clause.goods.kind == CITY else CASTLE
    at_stake = {*_bound_for(speech, place).values(), *(s for p, s in speech.now.world.choices if p == place)}
    return CASTLE if at_stake == {CASTLE} or not speech.now.has(place, CITY) else CITY
