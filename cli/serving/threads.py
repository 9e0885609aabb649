"""What `serve` does beside its rounds. Each has a thread of its own, so that a slow server holds up nothing else."""

import threading
import time
from contextlib import closing
from datetime import datetime

from chronicle.upkeep import Upkeep
from cli.queues import NO_WORKER, RedisQueue
from cli.serving.duties import Duty
from cli.wiring import Service
from events.refusal import Unreachable
from mailer.sources.mailbox import Mailbox
from referee.sitting import Clock


class Fetcher(threading.Thread):
    def __init__(self, mailbox: Mailbox, clock: Clock, news: threading.Event, stopping: threading.Event) -> None:
        super().__init__(name="fetching", daemon=True)
        self._mailbox, self._clock, self._news, self._stopping = mailbox, clock, news, stopping
        self.duty = Duty("fetching mail")
        self.heard_until: datetime | None = None  # when the latest fetch that left nothing behind began

    def run(self) -> None:
        with closing(self._mailbox):
            while not self._stopping.is_set():
                with self.duty.attempt():
                    self._fetch()
                self._news.set()
                if self.duty.fault:
                    self._stopping.wait(self.duty.pause)
                else:
                    self._mailbox.wait(self._stopping)

    def _fetch(self) -> None:
        began = self._clock()
        for _ in self._mailbox.fetch():
            if self._stopping.is_set():
                return
        self.heard_until = began


class Chronicler(threading.Thread):
    def __init__(self, upkeep: Upkeep, seconds_apart: float, stopping: threading.Event) -> None:
        super().__init__(name="chronicling", daemon=True)
        self._upkeep, self._seconds_apart, self._stopping = upkeep, seconds_apart, stopping
        self.duty = Duty("writing chronicles")

    def run(self) -> None:
        while not self._stopping.is_set():
            with self.duty.attempt():
                self._upkeep.refresh()
            self._stopping.wait(max(self.duty.pause, self._seconds_apart))


class Runner(threading.Thread):
    """Whenever it is called on, does the work that is due or, with Redis, hands it to the workers."""

    def __init__(self, service: Service, seconds_apart: float, stopping: threading.Event) -> None:
        super().__init__(name="working", daemon=True)
        self._queue, self._seconds_apart, self._stopping = service.queue, seconds_apart, stopping
        self._next_whole_sweep = 0.0
        self.duty = Duty("resolving turns and sending letters")
        self.called = threading.Event()

    def run(self) -> None:
        while self.called.wait() and not self._stopping.is_set():
            self.called.clear()
            with self.duty.attempt():
                self._work()
            if self.duty.fault:
                self._stopping.wait(self.duty.pause)
                self.called.set()

    def _work(self) -> None:
        if not isinstance(self._queue, RedisQueue):
            self._queue.work_off()
        elif self._queue.roster.count():
            self.hand_on()
        else:  # Messages would only pile up, and a worker sweeps for itself when it starts.
            raise Unreachable(NO_WORKER)

    def hand_on(self) -> None:
        """A whole sweep takes as long as the backlog is, so it is not made for every letter that comes."""
        touched, now = self._queue.referee.touched, time.monotonic()
        lately = {touched.pop() for _ in range(len(touched))}  # Other threads only add to it.
        if self.duty.fault or now >= self._next_whole_sweep:
            self._queue.sweep()
            self._next_whole_sweep = now + self._seconds_apart
        else:
            self._queue.sweep(only=lately)
