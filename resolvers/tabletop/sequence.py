"""A turn, in order. A receipt comes from playing its first half on what one player can see."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from events.base import Fact
from events.holdings import GoldSpent
from resolvers.answers import Answers
from resolvers.dice import Dice
from resolvers.orders import Illegal, Order, Verdict
from resolvers.tabletop.campaign import Marches
from resolvers.tabletop.charter import Charter
from resolvers.tabletop.orders import Pass
from resolvers.tabletop.steps.battles import Battles
from resolvers.tabletop.steps.deployment import deploy, muster
from resolvers.tabletop.steps.diplomacy import settle_alliances
from resolvers.tabletop.steps.downfall import replace_capitals
from resolvers.tabletop.steps.movement import claim_plains, move_armies
from resolvers.tabletop.steps.omens import heed_events, roll_next_turn, roll_what_is_missing
from resolvers.tabletop.steps.rest import rest, stand_down
from resolvers.tabletop.steps.sieges import start_works, work_on_gear
from resolvers.tabletop.steps.treasury import collect_income, pay_upkeep
from resolvers.tabletop.turn import Turn, cause_of


def resolve(
    charter: Charter, board: Marches, orders: Mapping[str, Sequence[Order]], dice: Dice, answers: Answers
) -> Iterator[Fact]:
    yield from roll_what_is_missing(board, dice)
    turn = Turn(charter, board, orders)
    yield from _prepare(turn, turn.players)
    yield from _march(turn)
    yield from Battles(turn, dice, answers).fight()
    yield from claim_plains(turn)
    yield from replace_capitals(turn, answers)
    yield from stand_down(board)
    yield from work_on_gear(board)
    yield from rest(board)
    yield from roll_next_turn(board, dice)


def _prepare(turn: Turn, players: Sequence[str]) -> Iterator[Fact]:
    yield from (turn.refuse(g, Illegal("you are out", "T25")) for g in turn.orders if g.player not in turn.players)
    yield from (given.carried_out("you passed", "") for given in turn.given(Pass))
    yield from settle_alliances(turn)
    yield from heed_events(turn, players)
    for player in players:
        unpaid = yield from muster(turn, player)
        yield from collect_income(turn, player)
        yield from pay_upkeep(turn, player)
        yield from deploy(turn, unpaid)


def _march(turn: Turn) -> Iterator[Fact]:
    yield from move_armies(turn)
    yield from start_works(turn)


class Forecast(Struct, frozen=True):
    verdicts: list[Verdict]
    board: Marches
    points_left: int

    @property
    def budget(self) -> int:
        return self.points_left + sum(verdict.cost for verdict in self.verdicts)


def forecast(charter: Charter, view: Marches, player: str, orders: Sequence[Order], *, march: bool = True) -> Forecast:
    """What the orders come to if nobody else does anything. Without `march`, the armies have yet to set out."""
    board = view.copy()
    turn = Turn(charter, board, {player: orders})
    costs: Counter[str] = Counter()
    for steps in (_prepare(turn, [player] if board.in_play(player) else []), _march(turn) if march else ()):
        for fact in steps:
            board.apply(fact.event)
            board.own.apply(fact.event)
            costs[fact.cause] += fact.event.amount if isinstance(fact.event, GoldSpent) else 0
    verdicts = [
        fault.verdict
        if (fault := turn.faults.get(cause))
        else Verdict(warning=turn.warnings.get(cause, ""), cost=costs[cause])
        for cause in map(cause_of, turn.orders)
    ]
    return Forecast(verdicts, board, board.gold.get(player, 0))
