"""Gold, units and countries changing hands, and the moderator's check on gifts (E14)."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import to_builtins

from events.base import Fact, private
from events.holdings import GoldGained, GoldSpent, UnitsHandedOver, UnitsMoved
from events.passages import prose
from events.questions import Answer, Question
from events.wording import plural
from resolvers.empires.kinds import TRADABLE
from resolvers.empires.state import COUNTRY, GOLD, PASSAGE, Deal, Empires, Parcel, capital_of, is_shut_in
from resolvers.empires.steps.consequences import hand_over, home_from
from resolvers.empires.steps.treaties import make_treaty
from resolvers.empires.turn import Turn
from resolvers.empires.world import World
from resolvers.orders import Illegal
from resolvers.settings import exact

ALLOW, FORBID = "allow", "forbid"


def require_tradable(board: Empires, giver: str, parcel: Parcel) -> None:
    """As far as anyone can tell, so that asking for a thing finds out nothing."""
    if parcel.what not in (GOLD, COUNTRY, PASSAGE, *TRADABLE):
        raise Illegal(f"{plural(parcel.what)} cannot be traded", "E14", "Trade gold, countries, soldiers or engines.")
    if parcel.count < 1:
        raise Illegal("it names nothing to trade", "E14")
    if parcel.what == COUNTRY and board.owners.get(parcel.place) != giver:
        raise Illegal(f"{parcel.place} does not belong to {giver}", "E14")


def require_goods(board: Empires, giver: str, parcels: Sequence[Parcel]) -> None:
    """The reasons are for the giver's eyes alone."""
    wanted: Counter[tuple[str, str]] = Counter()
    for parcel in parcels:
        what, place = parcel.what, parcel.place
        wanted[what, place] += parcel.count
        require_tradable(board, giver, parcel)
        if place and is_shut_in(board, giver, place):
            raise Illegal(f"{place} is under siege", "E14")
        if what == COUNTRY and (place == capital_of(board, giver) or wanted[what, place] > 1):
            raise Illegal(f"{place} is your capital, or is given twice", "E14")
        if what == GOLD and wanted[what, place] > board.gold[giver]:
            raise Illegal(f"you have only {board.gold[giver]} gold", "E14")
        if what in TRADABLE and wanted[what, place] > board.count(giver, what, place):
            raise Illegal(f"you do not have {Parcel(what, wanted[what, place], place).words()}", "E14")


def exchange(turn: Turn, deal: Deal) -> Iterator[Fact]:
    """Countries go first, so that units are delivered to what their new owner is left with."""
    board = turn.board
    transfers = [(giver, taker, parcel) for giver, taker, parcels in deal.sides() for parcel in parcels]
    for giver, taker, parcel in sorted(transfers, key=lambda transfer: transfer[2].what != COUNTRY):
        what, count, place = parcel.what, parcel.count, parcel.place
        if what == COUNTRY:
            yield from hand_over(board, place, taker, "treaty", "E14")
        elif what == PASSAGE:
            yield from make_treaty(board, PASSAGE, giver, taker)
        elif what == GOLD:
            yield private(giver, GoldSpent(giver, count, f"paid to {taker}"), "E14")
            yield private(taker, GoldGained(taker, count, f"paid by {giver}"), "E14")
        else:
            if turn.is_rehearsal:  # The taker has only the giver's word that they are there.
                board.add_units(giver, what, place, max(count - board.count(giver, what, place), 0))
            yield Fact(UnitsHandedOver(giver, what, count, place, taker), deal.parties, "E14")
            if (home := home_from(turn.world, board, taker, place)) != place:
                yield private(taker, UnitsMoved(taker, what, count, place, home, "were delivered"), "E14")


def is_lopsided(world: World, board: Empires, deal: Deal, giver: str) -> bool:
    net, owned = _balance(world, board, deal, giver)
    return net > exact(world.settings.gift_limit) * owned


def moderator_forbids(turn: Turn, deals: Sequence[Deal]) -> list[Deal]:
    """Those of the accepted deals that are too one-sided, and that the moderator does not allow."""
    world, board = turn.world, turn.board
    doubtful = [deal for deal in deals if any(is_lopsided(world, board, deal, giver) for giver in deal.parties)]
    answers = turn.answers.require(*(_question(world, board, deal) for deal in doubtful))
    return [deal for deal, answer in zip(doubtful, answers, strict=True) if answer.text != ALLOW]


def _balance(world: World, board: Empires, deal: Deal, giver: str) -> tuple[int, int]:
    """What a side gives, net, and all that it owns, at the prices in the tables."""

    def worth(parcel: Parcel) -> int:
        if parcel.what == COUNTRY:
            return world.worth_of(board.own.city(parcel.place))
        return parcel.count * (
            1 if parcel.what == GOLD else 0 if parcel.what == PASSAGE else world.unit(parcel.what).gold
        )

    net = sum(worth(p) * (1 if side == giver else -1) for side, _, parcels in deal.sides() for p in parcels)
    owned = (
        Parcel(GOLD, board.gold[giver]),
        *(Parcel(COUNTRY, place=place) for place in board.places_of(giver)),
        *(Parcel(kind, count) for _, kind, count in board.units_of(giver)),
    )
    return net, sum(map(worth, owned))


def _question(world: World, board: Empires, deal: Deal) -> Question:
    giver = next(player for player in deal.parties if is_lopsided(world, board, deal, player))
    net, owned = _balance(world, board, deal, giver)
    sums = f"{giver} would give away {net} gold's worth, net, of {owned} in all."
    return Question(
        label=f"{deal.proposer}: deal with {deal.other}",
        title=f"the terms from {deal.proposer} to {deal.other}",
        sheet=(prose("A one-sided deal", f"{deal.words()}.", sums, f"Answer “{ALLOW}” or “{FORBID}”."),),
        choices=(ALLOW, FORBID),
        terms=to_builtins(deal),
        default=Answer(FORBID),
        hours=world.settings.answer_hours,
    )
