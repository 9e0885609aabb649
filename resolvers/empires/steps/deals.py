"""Proposals and their answers (E13). All that one player puts to another in a turn makes one deal."""

from collections import defaultdict
from collections.abc import Iterator

from events.base import Fact
from events.outcomes import ModeratorInformed
from resolvers.empires.kinds import DIPLOMAT, KING
from resolvers.empires.orders import Dealing, Offer, Propose, Reply, Request
from resolvers.empires.state import CEASEFIRE, PASSAGE, PEACE, TREATIES, Deal, Empires, held
from resolvers.empires.statecraft import DealClosed, DealProposed
from resolvers.empires.steps.trades import exchange, is_lopsided, moderator_forbids, require_goods, require_tradable
from resolvers.empires.steps.treaties import make_treaty, require_rival
from resolvers.empires.turn import Turn
from resolvers.orders import Given, Illegal


def in_touch(board: Empires, one: str, other: str) -> bool:
    """Either player can see whether this is so."""
    return any(
        board.count(sender, DIPLOMAT, place) and held(board, host, place, (DIPLOMAT, KING))
        for place in board.units
        for sender, host in ((one, other), (other, one))
    )


def answer_deals(turn: Turn) -> Iterator[Fact]:
    replies = {(given.order.other, given.player) for given in turn.given(Reply) if given.order.accepts}
    accepted = [deal for deal in turn.affairs.open_deals() if deal.parties in replies and not turn.is_rehearsal]
    forbidden = moderator_forbids(turn, [deal for deal in accepted if _can_be_honoured(turn.board, deal)])
    yield from turn.hear(turn.given(Reply), lambda _, given: _answer(turn, given, forbidden))
    for deal in turn.affairs.open_deals():
        yield from _tell(deal, DealClosed(deal, "lapsed"))


def propose_deals(turn: Turn) -> Iterator[Fact]:
    yield from turn.hear(turn.given(Propose, Offer, Request), _vet_term)
    terms: defaultdict[tuple[str, str], list[Given[Dealing]]] = defaultdict(list)
    for given in turn.given(Propose, Offer, Request):
        terms[given.player, given.order.other].append(given)
    deals = {parties: _deal_of(*parties, [given.order for given in orders]) for parties, orders in terms.items()}
    for parties, deal in deals.items():
        yield from _tell(deal, DealProposed(deal))
        is_mutual = deals.get((deal.other, deal.proposer)) == Deal(deal.other, deal.proposer, deal.treaties)
        if is_mutual and not (deal.gives or deal.asks):
            yield from _conclude(turn, deal)
            news = f"{deal.other} had the same thought, so it is agreed"
        else:
            news = f"it went to {deal.other}, who can answer next turn"
        yield from (given.carried_out(news, "E13") for given in terms[parties])


def _deal_of(player: str, other: str, orders: list[Dealing]) -> Deal:
    return Deal(
        player,
        other,
        tuple(kind for kind in TREATIES if Propose(other, kind) in orders),
        tuple(order.parcel for order in orders if isinstance(order, Offer)),
        tuple(order.parcel for order in orders if isinstance(order, Request)),
    )


def _vet_term(turn: Turn, given: Given[Dealing]) -> None:
    board, player, order = turn.board, given.player, given.order
    other = require_rival(board, given)
    if not in_touch(board, player, other):
        why = f"no diplomat of yours or of {other} is in the same country as the other's diplomat or king"
        raise Illegal(why, "E13", "Send a diplomat first, and make the proposal in the turn after he arrives.")
    terms = [term for term in turn.given(Propose, Offer, Request) if (term.player, term.order.other) == (player, other)]
    whole = _deal_of(player, other, [term.order for term in terms])
    so_far = _deal_of(player, other, [term.order for term in terms if term.number <= given.number])
    if isinstance(order, Propose):
        _require_treaty_fits(board, whole, order.treaty, player, other)
    elif isinstance(order, Offer | Request):
        giver, taker = (player, other) if isinstance(order, Offer) else (other, player)
        require_tradable(board, giver, order.parcel)
        if order.parcel.what == PASSAGE:
            _require_treaty_fits(board, whole, PASSAGE, giver, taker)
        require_goods(board, player, so_far.gives)
        if isinstance(order, Offer) and turn.is_rehearsal and is_lopsided(turn.world, board, whole, player):
            turn.warnings[given] = "you give so much that the deal may have to wait for the moderator (E14)"


def _require_treaty_fits(board: Empires, deal: Deal, kind: str, one: str, other: str) -> None:
    at_war = board.own.at_war(one, other)
    if board.own.bound(kind, one, other):
        raise Illegal(f"you have that treaty already ({kind})", "E14")
    if kind in (CEASEFIRE, PEACE):
        if not at_war and not board.own.bound(CEASEFIRE, one, other):
            raise Illegal(
                f"{kind} ends a war, and there is none between you", "E14", "A non-aggression pact prevents one."
            )
    elif at_war and not {CEASEFIRE, PEACE} & set(deal.treaties):
        raise Illegal(f"there can be no {kind} while you are at war", "E14", "Propose a ceasefire or peace with it.")


def _answer(turn: Turn, given: Given[Reply], forbidden: list[Deal]) -> Iterator[Fact]:
    board, other = turn.board, given.order.other
    deal = turn.affairs.deals.get(other, {}).get(given.player)
    if deal is None:
        raise Illegal(f"no terms from {other} are waiting for your answer", "E13", "You can propose some yourself.")
    if not given.order.accepts:
        yield from _tell(deal, DealClosed(deal, "were declined"))
        yield given.carried_out(f"{other} has been told", "E13")
        return
    require_goods(board, given.player, deal.asks)
    if deal in forbidden:
        yield from _tell(deal, DealClosed(deal, "were forbidden by the moderator"))
        yield given.failed("one side gave too much, and the moderator did not allow it", "E14")
    elif not turn.is_rehearsal and not _can_be_honoured(board, deal):
        yield from _tell(deal, DealClosed(deal, "fell through"))
        yield given.failed(f"{other} can no longer honour the terms", "E14")
    else:
        yield from _conclude(turn, deal)
        yield given.carried_out("the deal is done", "E14")


def _can_be_honoured(board: Empires, deal: Deal) -> bool:
    """A war may have begun since it was proposed, or the goods be gone."""
    needs_peace = deal.treaties or any(parcel.what == PASSAGE for parcel in (*deal.gives, *deal.asks))
    if needs_peace and board.own.at_war(*deal.parties) and not {CEASEFIRE, PEACE} & set(deal.treaties):
        return False
    try:
        require_goods(board, deal.proposer, deal.gives)
    except Illegal:
        return False
    return True


def _conclude(turn: Turn, deal: Deal) -> Iterator[Fact]:
    yield from _tell(deal, DealClosed(deal, "were accepted"))
    for kind in deal.treaties:
        yield from make_treaty(turn.board, kind, *deal.parties)
    yield from exchange(turn, deal)


def _tell(deal: Deal, event: DealProposed | DealClosed) -> Iterator[Fact]:
    yield Fact(event, deal.parties, "E13")
    yield Fact(ModeratorInformed(event.sentence()), rule="E13")
