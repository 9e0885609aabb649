"""PostgreSQL, Redis, SMTP and worker processes, all real."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
import redis

from cli.wiring import reading
from events.refusal import Unreachable
from mailer.incoming import intake
from referee import turns
from referee.desk import rollback
from tests.service.workers import wait_until, worker
from tests.table import KINGS, Letter, address_of


@pytest.fixture(autouse=True)
def real_parts(postgres_url, redis_url, smtp_server, monkeypatch):
    monkeypatch.setenv("TURNPOST_DATABASE_URL", postgres_url)
    monkeypatch.setenv("TURNPOST_REDIS_URL", redis_url)
    monkeypatch.setenv("TURNPOST_SMTP_URL", smtp_server.url)


def inbox_of(server, player):
    return [Letter(letter.raw) for letter in server.letters if letter.recipients == [address_of(player)]]


def waiting_for_locks(table):
    return table.sql(
        "SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND datname = current_database()"
    )[0][0]


def test_several_turns_are_played_by_mail_through_a_separate_worker(
    turnpost, bare_table, smtp_server, tmp_path_factory
):
    marches = {
        "Lot": ["Norfolk", "Suffolk", "Essex", "Kent"],
        "Marsil": ["Cornwall", "Devon", "Dorset", "Hampshire"],
    }
    turnpost("game create albion --rules arthurian --set min_players=2")
    for king, road in marches.items():
        turnpost(f"player add albion {king} --address {address_of(king)} --start {road[0]}")

    with worker(tmp_path_factory) as process:
        turnpost("game start albion")
        wait_until(lambda: len(smtp_server.letters) == 2)
        for turn in range(3):
            for king, road in marches.items():
                orders = f"I'll take a knight in {road[turn]}. One knight rides from {road[turn]} to {road[turn + 1]}."
                bare_table.post(inbox_of(smtp_server, king)[-1].reply(orders))
            wait_until(lambda: len(smtp_server.letters) == 4 + 6 * turn)  # noqa: B023
            assert f"Turn {turn + 1} of albion is resolved" in turnpost("turn resolve albion")
            assert len(smtp_server.letters) == 8 + 6 * turn
            wait_until(lambda: turnpost.json("status albion")[0]["letters_owed"] == 0)

    assert process.returncode == 0
    assert all(bare_table.owner(realm) == king for king, road in marches.items() for realm in road)
    assert any("You gained Kent" in letter.words for letter in inbox_of(smtp_server, "Lot"))
    assert "3 turns the same" in turnpost("verify albion")
    assert bare_table.letters() == []


def test_with_no_worker_it_says_so_and_a_later_one_finds_the_work_though_redis_lost_it(
    turnpost, table, smtp_server, redis_url, tmp_path_factory
):
    assert "No worker answered" in turnpost.refused("turn resolve albion --wait 0.2")
    with redis.Redis.from_url(redis_url) as client:
        client.flushall()
    table.sql("DROP TABLE game_states")

    with worker(tmp_path_factory):
        wait_until(lambda: len(smtp_server.letters) == 3 * len(KINGS))

    assert table.position()["turn"] == 7


def test_two_workers_given_the_same_turn_resolve_it_once(turnpost, table, smtp_server, tmp_path_factory):
    one_at_a_time = ("turnpost", "worker", "--threads", "1", "--sweep", "0.2")
    with reading() as service, service.referee.sitting("albion") as sitting:
        turns.close_turn(sitting)
    with reading() as service, ExitStack() as workers:
        # While the game is locked, each worker's sweep finds the turn, and both come to wait at the lock.
        with service.referee.sitting("albion"):
            for _ in range(2):
                workers.enter_context(worker(tmp_path_factory, one_at_a_time))
            wait_until(lambda: waiting_for_locks(table) == 2)
        wait_until(lambda: len(smtp_server.letters) >= 3 * len(KINGS))

    assert len(table.events("TurnResolved")) == 1
    assert (
        len({Letter(letter.raw).message["Message-ID"] for letter in smtp_server.letters})
        == len(smtp_server.letters)
        == 12
    )


def test_a_worker_that_loses_a_race_with_a_rollback_does_nothing(turnpost, table, tmp_path_factory):
    with worker(tmp_path_factory):
        table.resolve()
    with reading() as service, service.referee.sitting("albion") as sitting:
        turns.close_turn(sitting)

    with reading() as service, ExitStack() as workers, service.referee.sitting("albion") as sitting:
        workers.enter_context(worker(tmp_path_factory))
        wait_until(lambda: waiting_for_locks(table) >= 1)
        rollback.roll_back(sitting, 6, "Misread", reopen=False)

    assert [event["turn"] for event in table.events("TurnResolved", "--all")] == [6]
    assert turnpost.json("status albion")[0]["phase"] == "rolled back"
    assert "is sound" in turnpost("verify albion")


def test_a_rollback_that_loses_a_race_with_a_worker_sets_its_turn_aside_too(turnpost, table):
    def resolve(sitting):
        turns.close_turn(sitting)
        turns.resolve_turn(sitting, sitting.game.progress.attempt)

    def roll_back(referee):
        with referee.sitting("albion") as sitting:
            rollback.roll_back(sitting, 6, "Misread", reopen=False)

    start = table.position()
    with reading() as service, ThreadPoolExecutor(1) as moderator:
        with service.referee.sitting("albion") as sitting:
            resolve(sitting)
        with service.referee.sitting("albion") as sitting:
            rolled_back = moderator.submit(roll_back, service.referee)
            wait_until(lambda: waiting_for_locks(table) == 1)
            resolve(sitting)
        rolled_back.result()

    assert [event["set_aside"] for event in table.events("TurnResolved", "--all")] == [True, True]
    assert table.position() == start
    assert table.sql("SELECT DISTINCT status FROM letters WHERE kind IN ('report', 'post')") == [("cancelled",)]


def test_a_worker_outlasts_a_mail_server_that_is_down(turnpost, table, smtp_server, tmp_path_factory):
    smtp_server.stop()

    with worker(tmp_path_factory):
        assert f"127.0.0.1:{smtp_server.port}" in turnpost.refused("turn resolve albion")
        smtp_server.start()
        wait_until(lambda: len(smtp_server.letters) == 3 * len(KINGS))

    assert table.position()["turn"] == 7


def test_a_worker_that_is_long_over_the_mail_is_not_taken_for_dead(table, smtp_server, redis_url, tmp_path_factory):
    with reading() as service, redis.Redis.from_url(redis_url) as client, worker(tmp_path_factory):
        wait_until(lambda: inbox_of(smtp_server, "Lot"))
        with service.referee.sitting("albion"):
            intake.store(service.referee, bytes(inbox_of(smtp_server, "Lot")[0].reply("Buy 1 jester.")))
            wait_until(lambda: waiting_for_locks(table) == 1)
            client.flushall()

            wait_until(lambda: service.queue.roster.count() == 1)


def test_redis_going_down_just_as_a_turn_is_resolved_is_only_an_outage(table, closed_port, monkeypatch):
    monkeypatch.setenv("TURNPOST_REDIS_URL", f"redis://127.0.0.1:{closed_port}/0")
    with reading() as service:
        with service.referee.sitting("albion") as sitting:
            turns.close_turn(sitting)

        with pytest.raises(Unreachable, match="Redis cannot be used"):
            service.queue.broker.get_actor("resolve_turn")(sitting.game_id, sitting.game.progress.attempt)

    assert table.position()["turn"] == 7
