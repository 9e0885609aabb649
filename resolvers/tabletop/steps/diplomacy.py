"""Alliances (T6). They are made and ended before anything else in a turn."""

from collections.abc import Iterator

from events.base import Fact, public
from resolvers.orders import Given, Illegal
from resolvers.tabletop.campaign import pair
from resolvers.tabletop.happenings import AllianceChanged, OfferChanged
from resolvers.tabletop.orders import Ally, EndAlliance
from resolvers.tabletop.turn import Turn


def settle_alliances(turn: Turn) -> Iterator[Fact]:
    """Endings come first, so that an offer cannot be taken up in the turn that it is withdrawn."""
    were_allied = set(turn.campaign.alliances)
    for ending in turn.given(EndAlliance):
        was_ally = pair(ending.player, ending.order.other) in were_allied
        yield from turn.obey(ending, _end_alliance if was_ally else _withdraw_offer)
    for offer in turn.given(Ally):
        if pair(offer.player, offer.order.other) in were_allied:
            yield turn.refuse(offer, Illegal(f"you began the turn allied with {offer.order.other}", "T6"))
        else:
            yield from turn.obey(offer, _offer)


def offer_changed(player: str, other: str, *, is_open: bool) -> Fact:
    return Fact(OfferChanged(player, other, is_open), pair(player, other), "T6")


def _offer(turn: Turn, given: Given[Ally]) -> Iterator[Fact]:
    player, other = given.player, given.order.other
    if other == player or not turn.board.in_play(other):
        raise Illegal("an ally must be another player who is still in the game", "T6")
    is_mutual = any(answer.order.other == player for answer in turn.given(Ally, by=other))
    if not (is_mutual or (other, player) in turn.campaign.offers):
        turn.warn(given, f"you are allies only once {other} orders it too")
        yield offer_changed(player, other, is_open=True)
        yield given.carried_out(f"the offer stands until {other} takes it up, or you withdraw it", "T6")
        return
    for offer in sorted(turn.campaign.offers & {(player, other), (other, player)}):
        yield offer_changed(*offer, is_open=False)
    if not turn.campaign.are_friends(player, other):
        yield public(AllianceChanged(player, other, holds=True), "T6")
    yield given.carried_out(f"you and {other} are allies", "T6")


def _end_alliance(turn: Turn, given: Given[EndAlliance]) -> Iterator[Fact]:
    if turn.campaign.are_friends(given.player, given.order.other):
        yield public(AllianceChanged(given.player, given.order.other, holds=False), "T6")
    yield given.carried_out(f"you and {given.order.other} are enemies", "T6")


def _withdraw_offer(turn: Turn, given: Given[EndAlliance]) -> Iterator[Fact]:
    if (given.player, given.order.other) not in turn.campaign.offers:
        raise Illegal(f"you have no alliance with {given.order.other}, and have offered none", "T6")
    yield offer_changed(given.player, given.order.other, is_open=False)
    yield given.carried_out("your offer is withdrawn", "T6")
