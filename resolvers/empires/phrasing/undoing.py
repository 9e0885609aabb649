"""Calling off what an earlier turn began. That takes an order of its own, and the player is told which."""

from events.wording import listed
from resolvers.empires.kinds import sort_of
from resolvers.empires.orders import Break, Clear, Reply, SetPlan
from resolvers.empires.phrasing.vocabulary import ACCEPT, BREAK, LEVELS, QUEUE, QUEUES, TERMS
from resolvers.empires.state import ALLIANCE, SIEGE, TREATIES, Empires, master_of, queues_of
from resolvers.empires.steps.defence import NO_PLAN
from resolvers.orders import Order
from resolvers.reader.clauses import Clause, Mood
from resolvers.reader.phrasing import Unclear
from resolvers.reader.reading import Situation
from resolvers.reader.vocabulary import BUY, HOLD, WANT, Role

STOPPING = frozenset({"halt", "cease", "abandon", "suspend", "pause", "lift", "stop", "give up", "give up on"})


def query_lasting(clause: Clause, situation: Situation) -> None:
    if clause.theirs or clause.goods.foreign or clause.unknown > 2 or clause.marks & {Role.IS, Role.HAS}:
        return
    view: Empires = situation.view
    player, place = situation.player, clause.source.value if clause.source else ""
    words = {phrase.head.text.casefold() for phrase in clause.phrases}
    if clearings := _clearings(clause, view, player, place):
        fix = f"{_write(clearings)} That drops every job not yet begun or, if there is none, the work in hand."
        raise Unclear("That was queued in an earlier turn, and stays until its queue is cleared.", fix)
    if breaks := _breaks(clause, view, player):
        raise Unclear("A treaty stands until it is broken.", _write(breaks))
    waiting = [deal.proposer for deal in view.own.open_deals() if deal.other == player]
    if clause.mood is Mood.DENIED and ACCEPT in clause.acts and waiting and not (clause.unknown or clause.names):
        raise Unclear("It may be an answer to terms.", _write([Reply(other, False) for other in waiting]))
    if clause.mood is Mood.DENIED and not words & STOPPING:
        return
    sieges = [s for s in sorted(view.own.sieges) if master_of(view, s, SIEGE) == player and place in ("", s)]
    if "siege" in words and sieges:
        raise Unclear("A siege lasts until its army leaves.", f"Write “move the army from {sieges[0]} to …”.")
    if "plan" in words and player in view.own.plans:
        raise Unclear("A battle plan stands until it is replaced.", _write([SetPlan(NO_PLAN)]))


def _clearings(clause: Clause, view: Empires, player: str, place: str) -> list[Order]:
    kind = clause.goods.kind
    is_talk = clause.mood is Mood.DENIED and clause.unknown and not clause.verbs  # "no news from the tavern"
    fitting = {BUY, WANT, HOLD} if kind in (QUEUE, *QUEUES) else {BUY, WANT}  # "all that waits in the queue"
    if not kind or not clause.acts <= fitting or clause.destination or is_talk:
        return []
    item = LEVELS[kind][0] if kind in LEVELS else kind
    return [
        Clear(lane, where)
        for where, lane in queues_of(view, player)
        if place in ("", where)
        and (
            kind == QUEUE
            or QUEUES.get(kind) == lane
            or any(item in (job.item, sort_of(job.item)) for job in view.own.queue(where, lane))
        )
    ]


def _breaks(clause: Clause, view: Empires, player: str) -> list[Order]:
    kind = ALLIANCE if ALLIANCE in clause.acts else clause.goods.kind
    if "offer" in clause.wording:  # One that has not been accepted is no treaty.
        return []
    if BREAK in clause.acts or (clause.mood is Mood.DENIED and not clause.acts <= {WANT, ALLIANCE}):
        return []
    named = clause.player.head.value if clause.player and clause.player.head.role is Role.PLAYER else ""
    return [
        Break(other, treaty.kind)
        for other in view.players
        if other != player and named in ("", other)
        for treaty in view.own.between(player, other)
        if treaty.kind in TREATIES and kind in (treaty.kind, TERMS)
    ]


def _write(orders: list[Order]) -> str:
    return f"Write {listed(dict.fromkeys(f'“{order.plain()}”' for order in orders), 'or')}."
