"""Many games whose deadlines fall at the same moment, from that moment to the last letter."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import timedelta
from statistics import mean, quantiles

from msgspec import Struct
from sqlalchemy import func, select

from benchmarks.bench import Bench
from benchmarks.campaign import LETTERS_A_TURN, Campaign, Turn, busy_turns
from benchmarks.correspondent import Correspondent
from benchmarks.figures import POLL_SECONDS, Figure, check, duration, wait_until
from benchmarks.service import Service
from events.attendance import DeadlineSet
from events.base import public
from events.tables import events
from events.turns import TurnResolved

NOTICE_PER_GAME = timedelta(milliseconds=25)  # time enough to give every game the deadline before it falls


class Rush(Struct, frozen=True):
    seconds: float
    lock_seconds: float
    worker_mb: float
    idle_receipts: list[float]
    busy_receipts: list[float]


def crowding(bench: Bench) -> Iterator[Figure]:
    many, few = bench.scaled(1000), bench.scaled(100)
    turns = busy_turns(many)
    # The short runs stand on both sides of the long one, so that a machine which changes pace favours neither.
    batches = [turns[start : start + few] for start in range(0, many, few)]
    before, after = batches[:2], batches[-2:]
    alone = [_rush(bench, before[0], workers=1)]
    paired = [_rush(bench, batch, workers=2) for batch in before]
    crowd = _rush(bench, turns, workers=2)
    paired += [_rush(bench, batch, workers=2) for batch in after]
    alone.append(_rush(bench, after[-1], workers=1))

    one, two = (mean(rush.seconds for rush in rushes) for rushes in (alone, paired))
    workings = f"{many:,} in {duration(crowd.seconds)}; {few} in {duration(two)}"
    yield Figure("ten times the games at once", crowd.seconds / two, workings, at_most=11)
    yield Figure("a worker's memory in that crowd", crowd.worker_mb, "the larger's peak", " MB", at_most=200)
    locked = [mean(rush.lock_seconds for rush in rushes) for rushes in (paired, alone)]
    workings = f"{few / two:.1f} turns a second, and {locked[0]:.2f} s on locks; {few / one:.1f} and {locked[1]:.2f} s"
    yield Figure("two workers' pace, beside one's", one / two, workings)
    idle, busy = _p95(crowd.idle_receipts), _p95(crowd.busy_receipts)
    workings = (
        f"{duration(busy)} for {len(crowd.busy_receipts)} letters, at worst {duration(max(crowd.busy_receipts))}; "
        f"when idle {duration(idle)} for {len(crowd.idle_receipts)}"
    )
    yield Figure("a receipt in that crowd, at p95", busy / idle, workings, at_most=3)


def _p95(waits: Sequence[float]) -> float:
    return quantiles(waits, n=20, method="inclusive")[-1]


def _rush(bench: Bench, turns: Sequence[Turn], workers: int) -> Rush:
    with Service(bench) as service:
        games = [Campaign(service.referee, f"game-{n}", turn.board, seed=n) for n, turn in enumerate(turns)]
        for game, turn in zip(games, turns, strict=True):
            game.record_orders(turn.orders)
        others = Correspondent(service, turns[::10], bench.new_folder())
        service.start(workers)
        others.idle_waits(bench.scaled(10))  # Each process loads its rules, fonts and map.
        idle = others.idle_waits(len(turns) // 20 + 1)

        deadline, earlier = _set_deadline(service, games), len(service.sink.arrivals)
        time.sleep(deadline - time.time())
        with others.writing() as busy:
            lock_seconds = _watch(service, earlier, len(games) * LETTERS_A_TURN)
        finished = _check_outcome(service, games)
        idle += others.idle_waits(len(turns) // 20 + 1)
        return Rush(finished - deadline, lock_seconds, service.largest_worker_mb(), idle, busy)


def _set_deadline(service: Service, games: Sequence[Campaign]) -> float:
    deadline = service.referee.clock() + timedelta(seconds=1) + len(games) * NOTICE_PER_GAME
    for game in games:
        with service.referee.sitting(game.name) as sitting:
            sitting.record(public(DeadlineSet(deadline, "")))
    check(service.referee.clock() < deadline, "every game had the deadline before it fell")
    return deadline.timestamp()


def _watch(service: Service, seen: int, expected: int) -> float:
    """Until so many of the games' letters have come. Returns the seconds spent waiting on locks, by sampling."""
    lock_seconds, last = 0.0, time.monotonic()

    def has_news() -> bool:
        nonlocal lock_seconds, last, seen, expected
        now, fresh = time.monotonic(), service.sink.arrivals[seen:]
        lock_seconds, last = lock_seconds + service.waiting_for_locks() * (now - last), now
        came = sum(arrival.headers["Subject"].startswith("[game-") for arrival in fresh)
        seen, expected = seen + len(fresh), expected - came
        return came > 0

    while expected > 0:
        time.sleep(POLL_SECONDS)
        wait_until(has_news, "the games' letters keep coming")
    return lock_seconds


def _check_outcome(service: Service, games: Sequence[Campaign]) -> float:
    """Returns when the last letter came."""
    arrivals = [arrival for arrival in service.sink.arrivals if arrival.headers["Subject"].startswith("[game-")]
    by_reader = Counter(arrival.headers["To"] for arrival in arrivals)
    check(set(by_reader.values()) == {2} and len(arrivals) == len(games) * LETTERS_A_TURN, "each king has two letters")
    with service.referee.database.reading() as connection:
        counts = select(events.c.game_id, func.count()).where(events.c.type == TurnResolved.type_name)
        resolved = dict(connection.execute(counts.group_by(events.c.game_id)).all())
    check(resolved == {game.id: 1 for game in games}, "each game's turn was resolved once")
    return max(arrival.at for arrival in arrivals)
