"""Who does the work: workers on Redis, or the same actors in this process."""

import logging
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress

import dramatiq
import redis
from dramatiq.brokers.redis import RedisBroker
from dramatiq.brokers.stub import StubBroker
from dramatiq.middleware import Retries, TimeLimit

from events.refusal import Refusal, Unreachable
from mailer.outgoing.delivery import PostOffice, declare_postman
from projections.tables import turns_due
from referee import outbox
from referee.actors import declare_resolver

REDIS_SECONDS = 5
NO_WORKER = "No worker answers. Start one with `turnpost worker`, or unset TURNPOST_REDIS_URL to do without."

_PRESENT = "turnpost-worker:"

log = logging.getLogger(__name__)


class Queue:
    """A broker with the actors declared on it."""

    def __init__(self, office: PostOffice, broker: dramatiq.Broker) -> None:
        self.referee, self.broker = office.referee, broker
        self._deliver = declare_postman(broker, office)
        self._resolve = declare_resolver(broker, office.referee, letters_owed=self._queue_letters)

    def _queue_letters(self, game_id: str) -> None:
        with _explained():
            self._deliver.send(game_id)

    def sweep(self, only: Collection[str | None] | None = None) -> None:
        """Queue whatever the database says is due, in all games or only in some."""
        with self.referee.database.reading() as connection:
            turns, owing = turns_due(connection), outbox.games_owing(connection, self.referee.clock())
        for game_id, attempt in turns:
            if only is None or game_id in only:
                self._resolve.send(game_id, attempt)
        for owed_by in owing:
            if only is None or owed_by is None or owed_by in only:  # Some letters belong to no game.
                self._deliver.send(owed_by)


class LocalQueue(Queue):
    broker: StubBroker

    def __init__(self, office: PostOffice) -> None:
        self._faults = _Faults()
        super().__init__(office, StubBroker(middleware=[Retries(), self._faults]))
        self._middleware = tuple(self.broker.middleware)

    def work_off(self) -> None:
        """Do all that is due, and raise the first thing that went wrong."""
        self.sweep()
        worker = dramatiq.Worker(self.broker, worker_threads=1, worker_timeout=10)
        worker.start()
        try:
            # Turns first, since resolving one queues its letters.
            for actor in (self._resolve, self._deliver):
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
            namespace="turnpost",
            middleware=[TimeLimit(), Retries(), _Warnings()],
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


class _Warnings(dramatiq.Middleware):
    """Dramatiq says only the type of an expected exception; a moderator needs its words."""

    def after_process_message(
        self, broker: object, message: object, *, result: object = None, exception: BaseException | None = None
    ) -> None:
        if isinstance(exception, Refusal):
            log.warning("%s", exception)


class _Faults(dramatiq.Middleware):
    """Keeps the first, to be raised once all else is done."""

    def __init__(self) -> None:
        self._first: BaseException | None = None

    def after_process_message(
        self, broker: object, message: object, *, result: object = None, exception: BaseException | None = None
    ) -> None:
        self._first = self._first or exception

    def take(self) -> BaseException | None:
        first, self._first = self._first, None
        return first


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except redis.RedisError as error:
        raise Unreachable(
            f"Redis cannot be used: {str(error).rstrip('.')}. Start it and check TURNPOST_REDIS_URL, "
            "or unset that to work without workers."
        ) from error
