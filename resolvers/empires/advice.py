"""Verdicts for a receipt, from a rehearsal of one player's orders on what that player sees."""

from collections.abc import Sequence

from events.outcomes import OrderCarriedOut
from resolvers.answers import Answers
from resolvers.dice import STAND_IN, Dice
from resolvers.empires.changes import with_built
from resolvers.empires.forecast import HORIZON, forecast, played
from resolvers.empires.orders import Purchase, Reply, Train
from resolvers.empires.sequence import hear_orders
from resolvers.empires.state import BUILDING, GOLD, Empires
from resolvers.empires.steps.works import hindrance, terms_of
from resolvers.empires.turn import Turn
from resolvers.empires.world import World
from resolvers.orders import Given, Order, Verdict


def verdicts(world: World, view: Empires, player: str, orders: Sequence[Order]) -> list[Verdict]:
    turn = Turn(world, view.copy(), {player: orders}, Dice(STAND_IN, STAND_IN), Answers(), rehearsal=True)
    events = played(turn.board, hear_orders(turn))
    found = {
        event.number: Verdict(warning=event.reason)
        for event in events
        if isinstance(event, OrderCarriedOut) and event.in_part
    }
    found |= {given.number: _on_terms(view, given) for given in turn.given(Reply)}
    found |= {given.number: Verdict(warning=warning) for given, warning in turn.warnings.items()}
    found |= {given.number: illegal.verdict for given, illegal in turn.refusals.items()}
    found |= _on_work(turn, player)
    return [found.get(given.number, Verdict()) for given in turn.orders]


def _on_terms(view: Empires, given: Given[Reply]) -> Verdict:
    deal = view.own.deals[given.order.other][given.player]
    price = sum(parcel.count for parcel in deal.asks if parcel.what == GOLD)
    return Verdict(note=f"the terms are: {deal.words()}", cost=price if given.order.accepts else 0)


def _on_work(turn: Turn, player: str) -> dict[int, Verdict]:
    """The cost is what is paid this turn. The note gives the rest of the price, and the turn of completion."""
    orders = turn.given(Purchase)
    done = forecast(turn.world, turn.board, player) if orders else {}
    ends = {queue: len(turn.affairs.queue(*queue)) for queue in done}
    found = {}
    for given in reversed(orders):  # Each order's jobs are the last in its queue that no later order added.
        queue = given.order.queue
        jobs, end = turn.affairs.queue(*queue), ends[queue]
        start = ends[queue] = end - (given.order.count if isinstance(given.order, Train) else 1)
        city = turn.affairs.city(queue[0])
        for job in jobs[:start] if queue[1] == BUILDING else ():
            city = with_built(city, job.item)
        price = terms_of(turn.world, jobs[start].item, city).gold
        paid = price * sum(job.left is not None for job in jobs[start:end])
        owed = price * (end - start) - paid
        notes = [f"{owed} gold {'more ' if paid else ''}to pay as the work starts"] if owed else []
        warning = ""
        if end <= len(done[queue]):
            notes.append(f"ready at the end of turn {done[queue][end - 1]}")
        else:
            why = hindrance(turn.world, turn.board, player, queue[0], jobs[len(done[queue])])
            warning = f"as things stand it will not be ready within {HORIZON} turns" + (why and f", since {why}")
        found[given.number] = Verdict(warning=warning, cost=paid, note="; ".join(notes))
    return found
