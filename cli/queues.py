"""Who does the work: workers on Redis, or the same actors in this process."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress

import dramatiq
import redis
from dramatiq import Actor
from dramatiq.brokers.redis import RedisBroker
from dramatiq.brokers.stub import StubBroker
from dramatiq.middleware import Retries, TimeLimit
from msgspec import json

from cli.middleware import Faults, RightOfWay, Warnings
from events.refusal import Refusal, Unreachable
from events.tables import letters
from mailer.outgoing.delivery import PostOffice, declare_postman
from projections.tables import turns_due
from referee import outbox
from referee.actors import declare_resolver

LETTERS, REPLIES = "letters", "replies"  # the queues
REPLY_THREADS = 2
IDLE_POLL_MS = 100  # Dramatiq's own second makes an idle worker slow to start on a turn.
REDIS_SECONDS = 5
NO_WORKER = "No worker answers. Start one with `turnpost worker`, or unset TURNPOST_REDIS_URL to do without."

Job = tuple[str | None, ...]  # a message's arguments: first the id of its game, or None for letters outside any

_NAMESPACE = "turnpost"
_PRESENT = "turnpost-worker:"


class Queue:
    """A broker with the actors declared on it."""

    def __init__(self, office: PostOffice, broker: dramatiq.Broker) -> None:
        self.referee, self.broker = office.referee, broker
        broker.add_middleware(right_of_way := RightOfWay(REPLIES))
        self._deliver = declare_postman(broker, office, LETTERS, between_letters=right_of_way.give)
        self._reply = declare_postman(broker, office, REPLIES)
        self._resolve = declare_resolver(broker, office.referee, letters_owed=self._queue_letters)

    def _queue_letters(self, game_id: str) -> None:
        with _explained():
            self._deliver.send(game_id)

    def sweep(self, only: Collection[str | None] | None = None) -> None:
        """Queue whatever the database says is due, in all games or only in some."""
        with self.referee.database.reading() as connection:
            now, turns = self.referee.clock(), turns_due(connection)
            replying = outbox.games_owing(connection, now, letters.c.kind.in_(outbox.REPLIES))
            owing = outbox.games_owing(connection, now)
        self._send(self._reply, [(game_id,) for game_id in replying], only)
        self._send(self._resolve, turns, only)
        self._send(self._deliver, [(game_id,) for game_id in owing if game_id not in replying], only)

    def _send(self, actor: Actor[..., None], jobs: Sequence[Job], only: Collection[str | None] | None) -> None:
        # Whole sweeps come every few seconds. Each would otherwise queue all of a long backlog again.
        waiting = self._waiting_in(actor.queue_name) if jobs and only is None else ()
        for job in jobs:
            if job not in waiting and (only is None or job[0] is None or job[0] in only):
                actor.send(*job)

    def _waiting_in(self, queue_name: str) -> Collection[Job]:
        return ()


class LocalQueue(Queue):
    broker: StubBroker

    def __init__(self, office: PostOffice) -> None:
        self._faults = Faults()
        super().__init__(office, StubBroker(middleware=[Retries(), self._faults]))
        self._middleware = tuple(self.broker.middleware)

    def work_off(self) -> None:
        """Do all that is due, and raise the first thing that went wrong."""
        self.sweep()
        worker = dramatiq.Worker(self.broker, worker_threads=1, worker_timeout=10)
        worker.start()
        try:
            # Turns first, since resolving one queues its letters.
            for actor in (self._reply, self._resolve, self._deliver):
                self.broker.join(actor.queue_name, fail_fast=False)
        finally:
            worker.stop()
            # Each worker leaves its middleware behind, and each failure its message. Under `serve` they would pile up.
            self.broker.middleware = list(self._middleware)
            self.broker.flush_all()
        if fault := self._faults.take():
            raise fault


class RedisQueue(Queue):
    def __init__(self, office: PostOffice, url: str) -> None:
        self._client = redis_client(url)
        self.roster = Roster(self._client)
        broker = RedisBroker(  # type: ignore[no-untyped-call]
            client=self._client,
            namespace=_NAMESPACE,
            middleware=[TimeLimit(), Retries(), Warnings()],
            # With the defaults, the message of a killed worker waits six minutes or more.
            heartbeat_timeout=10_000,
            maintenance_chance=100_000,
            dead_message_ttl=3_600_000,
        )
        super().__init__(office, broker)

    def check(self) -> None:
        with _explained():
            self._client.ping()

    def sweep(self, only: Collection[str | None] | None = None) -> None:
        with _explained():
            super().sweep(only)

    def workers(self, threads: int) -> list[dramatiq.Worker]:
        """Replies have threads of their own, so that a receipt never waits for a crowd of turns and their letters."""
        lanes = (({REPLIES}, REPLY_THREADS), ({self._resolve.queue_name, LETTERS}, threads))
        return [
            dramatiq.Worker(self.broker, queues=queues, worker_threads=count, worker_timeout=IDLE_POLL_MS)
            for queues, count in lanes
        ]

    def _waiting_in(self, queue_name: str) -> Collection[Job]:
        """Dramatiq has no call for this. One that a worker has fetched does not count, as it may have been lost."""
        together = self._client.pipeline()
        together.lrange(f"{_NAMESPACE}:{queue_name}", 0, -1)
        together.hgetall(f"{_NAMESPACE}:{queue_name}.msgs")
        ids, messages = together.execute()
        return {tuple(json.decode(messages[each])["args"]) for each in ids if each in messages}


class Roster:
    """The workers that are at work. Dramatiq's own heartbeats will not do: whoever sends a message leaves one too."""

    def __init__(self, client: redis.Redis) -> None:
        self._client = client

    def sign_in(self, worker_id: str, seconds: int) -> None:
        with _explained():
            self._client.set(_PRESENT + worker_id, "", ex=seconds)

    def sign_out(self, worker_id: str) -> None:
        with suppress(redis.RedisError):
            self._client.delete(_PRESENT + worker_id)

    def count(self) -> int:
        with _explained():
            return len(set(self._client.scan_iter(f"{_PRESENT}*", count=1000)))


def redis_client(url: str) -> redis.Redis:
    """It connects only when it is first used."""
    try:
        return redis.Redis.from_url(url, socket_connect_timeout=REDIS_SECONDS, socket_timeout=REDIS_SECONDS)
    except ValueError:
        raise Refusal("TURNPOST_REDIS_URL must look like redis://host:6379/0.") from None


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except redis.RedisError as error:
        raise Unreachable(
            f"Redis cannot be used: {str(error).rstrip('.')}. Start it and check TURNPOST_REDIS_URL, "
            "or unset that to work without workers."
        ) from error
