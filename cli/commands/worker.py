"""`turnpost worker`."""

import logging
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import click

from cli.printing import say
from cli.queues import RedisQueue, Roster
from cli.serving.duties import Duty, on_stop_signal
from cli.serving.logs import start_logging
from cli.wiring import Service, reading
from events.ids import new_id
from events.refusal import Refusal, Unreachable

NICENESS = 10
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
    _give_way()
    stopping, sweeping = threading.Event(), Duty("sweeping")
    on_stop_signal(stopping)
    queue.broker.emit_after("process_boot")  # Or time limits never fire.
    workers = queue.workers(threads)
    with _signed_in(queue.roster):
        for worker in workers:
            worker.start()
        log.info("worker started")
        while not stopping.is_set():
            with sweeping.attempt():
                _sweep(service)
            stopping.wait(sweep_seconds)
    for worker in workers:
        worker.stop()
    log.info("worker stopped")


def _give_way() -> None:
    """To `serve` and the database, if they share this machine: a player waits for those."""
    if hasattr(os, "nice"):
        os.nice(NICENESS)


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
