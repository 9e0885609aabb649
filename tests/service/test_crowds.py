"""What keeps one player's receipt quick while many other games are due."""

import threading
from datetime import timedelta

import psycopg
import pytest
import redis

from cli.serving.threads import Runner
from cli.wiring import reading
from events.attendance import DeadlineSet
from events.base import public
from mailer.incoming import intake
from referee import turns
from tests.service.test_serve import hand_in, on_postgres, orders_of, receipts  # noqa: F401
from tests.service.test_workers import waiting_for_locks
from tests.service.workers import serve, wait_until, worker
from tests.table import POSITION

OTHERS = ("mercia", "wessex")


@pytest.fixture
def crowded(on_postgres, turnpost, table):  # noqa: F811
    for name in OTHERS:
        turnpost(f"game create {name} --rules arthurian --position", POSITION)
    return table


@pytest.fixture
def lock(postgres_url):
    """Holds a game's lock until the connection that it returns is closed."""
    held = []

    def lock(game):
        held.append(psycopg.connect(postgres_url))
        held[-1].execute("SELECT FROM games WHERE name = %s FOR NO KEY UPDATE", [game])
        return held[-1]

    yield lock
    for connection in held:
        connection.close()


def close_others(service):
    for name in OTHERS:
        with service.referee.sitting(name) as sitting:
            turns.close_turn(sitting)


def test_sweeps_queue_a_job_once_while_it_waits_and_again_once_it_is_lost(crowded, redis_url, monkeypatch):
    monkeypatch.setenv("TURNPOST_REDIS_URL", redis_url)
    with reading() as service, redis.Redis.from_url(redis_url) as client:
        close_others(service)
        for _ in range(3):
            service.queue.sweep()
        assert client.llen("turnpost:turns") == 2

        client.lpop("turnpost:turns")
        service.queue.sweep()
        assert client.llen("turnpost:turns") == 2


def test_between_whole_sweeps_serve_hands_on_only_the_games_that_it_has_touched(crowded, redis_url, monkeypatch):
    monkeypatch.setenv("TURNPOST_REDIS_URL", redis_url)
    with reading() as service, reading() as elsewhere, redis.Redis.from_url(redis_url) as client:
        runner = Runner(service, 3600, threading.Event())
        runner.hand_on()
        for closer, name in zip((service, elsewhere), OTHERS, strict=True):
            with closer.referee.sitting(name) as sitting:
                turns.close_turn(sitting)

        runner.hand_on()
        runner.hand_on()

        assert client.llen("turnpost:turns") == 1


def test_a_receipt_goes_while_every_thread_is_taken_up_with_turns(
    crowded, lock, redis_url, monkeypatch, tmp_path_factory
):
    monkeypatch.setenv("TURNPOST_REDIS_URL", redis_url)
    with reading() as service:
        close_others(service)
        held = [lock(name) for name in OTHERS]
        with worker(tmp_path_factory, ("turnpost", "worker", "--threads", "1", "--sweep", "0.2")):
            wait_until(lambda: waiting_for_locks(crowded) == 1)
            intake.store(service.referee, bytes(orders_of(crowded, "Lot")))

            wait_until(lambda: receipts(crowded))
            for connection in held:
                connection.close()


def test_mail_is_read_between_one_games_deadline_and_the_next(crowded, lock, hand_in, tmp_path_factory):  # noqa: F811
    with reading() as service:
        for minutes, name in enumerate(reversed(OTHERS), 1):
            with service.referee.sitting(name) as sitting:
                sitting.record(public(DeadlineSet(sitting.now - timedelta(minutes=minutes), "")))
    first, second = map(lock, OTHERS)

    with serve(tmp_path_factory):
        wait_until(lambda: waiting_for_locks(crowded) == 1)
        assert hand_in(orders_of(crowded, "Lot")) == 250
        first.close()

        wait_until(lambda: receipts(crowded))
        second.close()
