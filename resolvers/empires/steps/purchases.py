"""Orders that add to a queue, or clear one."""

from collections.abc import Iterator
from functools import reduce
from typing import Final

from events.base import Fact
from events.wording import plural
from resolvers.empires import kinds as k
from resolvers.empires.changes import QueueCut, WorkQueued, with_built
from resolvers.empires.orders import Build, Clear, Purchase, Train
from resolvers.empires.state import BUILDING, SIEGE, TRAINING, City, Empires, Job, Lane, lane_of, master_of, queues_of
from resolvers.empires.steps.works import lack, start_work
from resolvers.empires.turn import Turn
from resolvers.orders import Given, Illegal

LONGEST_QUEUE: Final = 40


def make_purchases(turn: Turn) -> Iterator[Fact]:
    yield from turn.hear(turn.given(Clear), _clear)
    waiting = {player: queues_of(turn.board, player) for player in turn.board.players}
    # Buildings first, so that a message may ask for units before the building that they need.
    yield from turn.hear(turn.given(Build), _build)
    yield from turn.hear(turn.given(Train), _train)
    for player, queues in waiting.items():
        ordered = (given.order.queue for given in turn.given(Purchase) if given.player == player)
        for place, lane in dict.fromkeys((*queues, *ordered)):
            yield from start_work(turn.world, turn.board, player, place, lane)


def as_planned(board: Empires, place: str) -> City:
    """A city as it will be when all in its queue is built."""
    return reduce(with_built, (job.item for job in board.own.queue(place, BUILDING)), board.own.city(place))


def _clear(turn: Turn, given: Given[Clear]) -> Iterator[Fact]:
    place, lane = given.order.place, given.order.lane
    _require_queue(turn.board, given.player, place, lane, 0)
    queue = turn.affairs.queue(place, lane)
    begun = sum(job.left is not None for job in queue)
    if not queue:
        raise Illegal("that queue is empty", "E1")
    # What has been paid for is given up only when there is nothing else to clear.
    kept = begun if begun < len(queue) else 0
    if begun and not kept:
        turn.warnings[given] = f"this gives up the work on {queue[0].item}, and its gold is not returned"
    yield given.causes(QueueCut(place, lane, kept), "E1")
    yield given.carried_out("the work in hand goes on" if kept else "the queue is empty", "E1")


def _build(turn: Turn, given: Given[Build]) -> Iterator[Fact]:
    board, item, place = turn.board, given.order.item, given.order.place
    _require_queue(board, given.player, place, lane_of(item), 1)
    city = as_planned(board, place)
    if lane_of(item) == SIEGE:
        _require_use_for(board, item, place)
    elif item in city.buildings:
        raise Illegal(f"the {item} of {place} is built or queued already", "E1")
    elif (item, city.economy) == (k.ECONOMY, k.HIGHEST_ECONOMY) or (item, city.walls + 1) == (
        k.WALLS,
        len(k.WALL_NAMES),
    ):
        raise Illegal(f"the {item} of {place} can go no higher", "E1")
    if missing := lack(turn.world, board, given.player, place, item, city):
        raise Illegal(f"it needs {missing}", "E17" if lane_of(item) == SIEGE else "E1", "See to that first.")
    yield given.causes(WorkQueued(place, Job(item)), "E1")
    yield given.carried_out("it joined the queue", "E17" if lane_of(item) == SIEGE else "E1")


def _train(turn: Turn, given: Given[Train]) -> Iterator[Fact]:
    board, player, count, kind, place = turn.board, given.player, given.order.count, given.order.kind, given.order.place
    _require_queue(board, player, place, TRAINING, count)
    if kind == k.KING or count < 1:
        raise Illegal("there is nothing there to train", "E1")
    if kind in k.SPECIALS and kind != (special := board.own.specials[player]):
        raise Illegal(f"your special unit is the {special}", "E7")
    if missing := lack(turn.world, board, player, place, kind, as_planned(board, place)):
        raise Illegal(f"it needs {missing}", "E7" if kind in k.SPECIALS else "E1", "See to that first.")
    if k.level_of(kind) and _officers(board, player, k.sort_of(kind)) + count > k.MOST_OFFICERS:
        raise Illegal(f"you may have three {plural(k.sort_of(kind))} at most, counting those in a queue", "E1")
    yield given.causes(WorkQueued(place, Job(kind), count), "E1")
    yield given.carried_out("it joined the queue", "E1")


def _require_queue(board: Empires, player: str, place: str, lane: Lane, room: int) -> None:
    if master_of(board, place, lane) != player:
        if lane == SIEGE:
            raise Illegal(f"you are not besieging {place}", "E17", "Gear is built once a siege has begun.")
        raise Illegal(f"{place} is not yours", "E2")
    if room and len(board.own.queue(place, lane)) + room > LONGEST_QUEUE:
        raise Illegal(f"a queue holds {LONGEST_QUEUE} jobs at most", "E1", "Order fewer.")


def _require_use_for(board: Empires, gear: str, place: str) -> None:
    planned = (*board.own.sieges[place].gear, *(job.item for job in board.own.queue(place, SIEGE)))
    if gear == k.RAM and gear in planned:
        raise Illegal("one ram is enough, and it is built or queued already", "E17")
    if gear == k.LADDER and board.own.walls(place) < k.LADDER_WALLS:
        raise Illegal("ladders serve only against wooden walls and up", "E17")


def _officers(board: Empires, player: str, sort: str) -> int:
    queued = (job.item for queue in queues_of(board, player) for job in board.own.queue(*queue))
    serving = sum(count for _, kind, count in board.units_of(player) if k.sort_of(kind) == sort)
    return serving + sum(k.sort_of(item) == sort for item in queued)
