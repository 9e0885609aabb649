"""Alliances (V9). An offer stands until it is withdrawn, and one each way is an alliance."""

from collections.abc import Iterator

from events.base import EVERYONE, Fact
from resolvers.civilizations.campaign import Campaign
from resolvers.civilizations.changes import OfferSet
from resolvers.civilizations.orders import Ally, Pass, Renounce
from resolvers.civilizations.survey import Survey
from resolvers.orders import Given, Illegal


def settle_alliances(campaign: Campaign) -> Iterator[Fact]:
    """Offers are withdrawn first, so that none can be accepted in the turn in which it is taken back."""
    yield from campaign.obey({Pass: _pass, Renounce: _renounce})
    yield from campaign.obey({Ally: _offer})
    for given in campaign.given(Ally):
        if not campaign.verdicts[given.player, given.number].fault:
            other = given.order.other
            allied = campaign.survey.friends(given.player, other)
            yield given.carried_out(f"you and {other} are allies" if allied else f"your offer to {other} stands", "V9")


def part(survey: Survey, player: str, other: str, rule: str) -> Iterator[Fact]:
    """The end of an alliance withdraws both offers, so that it takes both players to renew it."""
    allied = survey.friends(player, other)
    for offer in [(player, other), (other, player)][: 1 + allied]:
        if offer in survey.world.offers:
            yield Fact(OfferSet(*offer, False), EVERYONE if allied else offer, rule)


def _renounce(campaign: Campaign, given: Given[Renounce]) -> Iterator[Fact]:
    player, other = given.player, given.order.other
    if other == player:
        raise Illegal("it must name another player", "V9")
    campaign.advise(given, note="" if campaign.survey.friends(player, other) else "you are hostile already")
    yield from part(campaign.survey, player, other, "V9")
    yield given.carried_out(f"you and {other} are hostile", "V9")


def _offer(campaign: Campaign, given: Given[Ally]) -> Iterator[Fact]:
    player, other = given.player, given.order.other
    if other == player or not campaign.board.in_play(other):
        raise Illegal("an ally must be another player who is still in the game", "V9")
    accepts = (other, player) in campaign.world.offers
    campaign.advise(given, note="" if accepts else f"it takes effect once {other} orders it too")
    if (player, other) not in campaign.world.offers:
        yield Fact(OfferSet(player, other, True), EVERYONE if accepts else (player, other), "V9")


def _pass(campaign: Campaign, given: Given[Pass]) -> Iterator[Fact]:
    yield given.carried_out("any marches that were under way go on", "V8")
