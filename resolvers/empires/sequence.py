"""A turn, in order (E1)."""

from collections.abc import Iterator

from events.base import Fact
from resolvers.empires.steps.agents import brief_agents, run_missions
from resolvers.empires.steps.battles import fight_battles
from resolvers.empires.steps.captures import take_cities
from resolvers.empires.steps.consequences import lift_sieges_at_peace, recall_spies, send_trespassers_home
from resolvers.empires.steps.contests import contests
from resolvers.empires.steps.deals import answer_deals, propose_deals
from resolvers.empires.steps.defence import take_standing_orders
from resolvers.empires.steps.income import collect_income
from resolvers.empires.steps.movement import move_units
from resolvers.empires.steps.purchases import make_purchases
from resolvers.empires.steps.sieges import brief_siege_armies
from resolvers.empires.steps.treaties import break_treaties, end_notices
from resolvers.empires.steps.works import finish_work
from resolvers.empires.turn import Turn


def hear_orders(turn: Turn) -> Iterator[Fact]:
    """The part of a turn in which an order can be refused. A receipt is a rehearsal of it."""
    yield from answer_deals(turn)
    yield from break_treaties(turn)
    yield from propose_deals(turn)
    yield from send_trespassers_home(turn.world, turn.board)
    yield from lift_sieges_at_peace(turn.board)
    yield from take_standing_orders(turn)
    yield from make_purchases(turn)
    yield from move_units(turn)
    yield from recall_spies(turn.board)
    yield from brief_agents(turn)
    yield from brief_siege_armies(turn)


def resolve(turn: Turn) -> Iterator[Fact]:
    yield from hear_orders(turn)
    yield from run_missions(turn)
    yield from recall_spies(turn.board)
    contested = list(contests(turn))
    yield from fight_battles(turn, contested)
    yield from take_cities(turn, contested)
    for player in turn.board.players:
        yield from finish_work(turn.world, turn.board, player)
        yield from collect_income(turn.world, turn.board, player)
    yield from end_notices(turn)
