"""Siege gear (T24)."""

from collections import Counter
from collections.abc import Iterable, Iterator

from events.base import Fact, private
from events.wording import counted
from resolvers.orders import Given, Illegal
from resolvers.tabletop.armies import Work
from resolvers.tabletop.campaign import Marches
from resolvers.tabletop.forces import equip
from resolvers.tabletop.happenings import NewsBrought
from resolvers.tabletop.orders import BuildGear, BuyGear
from resolvers.tabletop.settings import GEAR
from resolvers.tabletop.steps.treasury import pay
from resolvers.tabletop.turn import Turn

MOST_PIECES = 100  # in one order


def buy_gear(turn: Turn, given: Given[BuyGear]) -> Iterator[Fact]:
    order, army = given.order, turn.army(given.player, given.order.army)
    _check_count(order.count)
    yield from pay(turn, given.player, order.count * GEAR[order.gear].to_buy, counted(order.count, order.gear), "T24")
    yield from equip(army, Counter(dict(army.gear)) + Counter({order.gear: order.count}), army.works, "T24")
    yield given.carried_out("the gear is ready", "T24")


def start_works(turn: Turn) -> Iterator[Fact]:
    """After the moves, so that nothing is paid for a siege that never began."""
    for given in turn.given(BuildGear):
        yield from turn.obey(given, _start_work)


def work_on_gear(board: Marches) -> Iterator[Fact]:
    for army in board.own.all_armies():
        gear, works = Counter(dict(army.gear)), []
        for work in army.works:
            if work.turns > 1:
                works.append(Work(work.gear, work.count, work.turns - 1))
                continue
            gear[work.gear] += 1
            works += [Work(work.gear, work.count - 1, GEAR[work.gear].turns)] if work.count > 1 else []
            yield private(army.player, NewsBrought(army.player, f"{army.name} has finished a {work.gear}."), "T24")
        yield from equip(army, gear, works, "T24")


def pooled(works: Iterable[Work]) -> list[Work]:
    """Pieces of one kind wait their turn, and different kinds are built side by side."""
    queues: dict[str, Work] = {}
    for work in works:
        ahead = queues.get(work.gear)
        queues[work.gear] = Work(work.gear, ahead.count + work.count, min(ahead.turns, work.turns)) if ahead else work
    return list(queues.values())


def _start_work(turn: Turn, given: Given[BuildGear]) -> Iterator[Fact]:
    order, army, gear = given.order, turn.army(given.player, given.order.army), GEAR[given.order.gear]
    _check_count(order.count)
    if army.stance != "siege":
        raise Illegal(f"{army.name} is not besieging a site", "T24", "Order a siege as well, or buy the gear.")
    yield from pay(
        turn, given.player, order.count * gear.to_build, f"building {counted(order.count, order.gear)}", "T24"
    )
    yield from equip(army, dict(army.gear), pooled((*army.works, Work(order.gear, order.count, gear.turns))), "T24")
    yield given.carried_out(f"each takes {counted(gear.turns, 'turn')} of the siege, counting this one", "T24")


def _check_count(count: int) -> None:
    if not 0 < count <= MOST_PIECES:
        raise Illegal(f"the number must be from 1 to {MOST_PIECES}", "T24")
