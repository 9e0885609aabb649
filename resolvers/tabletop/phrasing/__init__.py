"""How players put their orders."""

from collections.abc import Iterator
from functools import partial

from resolvers.reader.phrasing import Phrasing
from resolvers.reader.reading import Situation
from resolvers.tabletop.charter import Charter
from resolvers.tabletop.phrasing.acts import make_orders
from resolvers.tabletop.phrasing.forms import forms_for
from resolvers.tabletop.phrasing.undoing import query_lasting
from resolvers.tabletop.phrasing.vocabulary import spellings_of, vocabulary_for
from resolvers.tabletop.roster import Roster


def phrasing_for(charter: Charter) -> Phrasing:
    return Phrasing(
        forms=forms_for(charter.roster),
        vocabulary=vocabulary_for(charter.roster),
        make=partial(make_orders, charter),
        armies=lambda situation: [army.name for army in situation.view.own.armies_of(situation.player)],
        own_names=partial(_own_names, charter.roster),
        query_lasting=query_lasting,
        reviews_replies=True,
    )


def _own_names(roster: Roster, situation: Situation) -> Iterator[tuple[str, str]]:
    """A name that several factions use means the player's own unit, and "Marshal II" one hero."""
    campaign, player = situation.view.own, situation.player
    for unit in roster.of(campaign.realms[player].faction) if player in campaign.realms else ():
        if unit.name != unit.listed_as:
            yield from ((spelling, unit.name) for spelling in spellings_of(unit.listed_as))
    troops = (troop for army in campaign.armies_of(player) for troop in army.troops)
    yield from ((troop.name, troop.name) for troop in troops if troop.number > 1)
