"""`turnpost worker`."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import click
import dramatiq

from cli.printing import say
from cli.queues import RedisQueue, Roster
from cli.serving.duties import Duty, on_stop_signal
from cli.serving.logs import start_logging
from cli.wiring import Service, reading
from events.ids import new_id
from events.refusal import Refusal, Unreachable

IDLE_POLL_MS = 100  # Dramatiq's own second makes an idle worker slow to start on a turn.
SIGN_IN_EVERY_SECONDS = 2
SIGNED_IN_SECONDS = 20  # after which a worker is taken for dead

log = logging.getLogger(__name__)


@click.command("worker")
@click.option("--threads", type=click.IntRange(1, 12), default=4, show_default=True)
@click.option("--sweep", type=click.FloatRange(0.1), default=10, show_default=True, help="Seconds between sweeps.")
@click.option("--check", is_flag=True, help="Only check that the database and Redis answer.")
def worker_command(threads: int, sweep: float, check: bool) -> None:
    """Resolve turns and send letters until stopped. Run as many as you like, on any machines."""
    with reading() as service:
        if not isinstance(service.queue, RedisQueue):
            raise Refusal("A worker needs TURNPOST_REDIS_URL. Without Redis, each command does its own work.")
        service.check()
        if check:
            say("The database and Redis answer.")
        else:
            _work(service, service.queue, threads, sweep)


def _work(service: Service, queue: RedisQueue, threads: int, sweep_seconds: float) -> None:
    start_logging(service.config)
    stopping, sweeping = threading.Event(), Duty("sweeping")
    on_stop_signal(stopping)
    queue.broker.emit_after("process_boot")  # Or time limits never fire.
    worker = dramatiq.Worker(queue.broker, worker_threads=threads, worker_timeout=IDLE_POLL_MS)
    with _signed_in(queue.roster):
        worker.start()
        log.info("worker started")
        while not stopping.is_set():
            with sweeping.attempt():
                _sweep(service)
            stopping.wait(sweep_seconds)
    worker.stop()
    log.info("worker stopped")


@contextmanager
def _signed_in(roster: Roster) -> Iterator[None]:
    """From a thread of its own: a sweep can take minutes over a heap of mail, while the worker is very much alive."""

    def renew() -> None:
        while not leaving.wait(SIGN_IN_EVERY_SECONDS):
            with suppress(Unreachable):  # The sweep reports it.
                roster.sign_in(worker_id, SIGNED_IN_SECONDS)

    worker_id, leaving = new_id(), threading.Event()
    roster.sign_in(worker_id, SIGNED_IN_SECONDS)
    renewing = threading.Thread(target=renew, name="signing in", daemon=True)
    renewing.start()
    try:
        yield
    finally:
        leaving.set()
        renewing.join()
        roster.sign_out(worker_id)


def _sweep(service: Service) -> None:
    """Find whatever the queue lost: the database is the only truth."""
    service.referee.mend_projections()
    service.read_mail()
    service.queue.sweep()
