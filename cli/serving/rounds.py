"""`serve` itself. Each round reads the mail that has been stored, then keeps the time, then hands on the work."""

import logging
import threading
import time
from contextlib import ExitStack, closing
from datetime import datetime
from pathlib import Path

from chronicle.upkeep import Upkeep
from cli.config import Config
from cli.serving import pulse
from cli.serving.duties import Duty
from cli.serving.sources import check_settings, imap_server_of, listener_of
from cli.serving.threads import Chronicler, Fetcher, Runner
from cli.wiring import Service, database_of, inbox_of, smtp_server_of
from events.refusal import Unreachable
from mailer.incoming import intake
from mailer.sources.mailbox import Mailbox
from referee.clock.timekeeper import Hearing, Timekeeper
from referee.sitting import Referee

STOPPING_SECONDS = 25  # for work in hand. Whatever is cut short after that is taken up at the next start.
CLOCKS_SHARE = 0.25  # of the time that the mail has just taken, so that a flood of it cannot starve the deadlines

log = logging.getLogger(__name__)


class Rounds:
    def __init__(self, config: Config, seconds_apart: float) -> None:
        """Refuses a configuration that is malformed. A server that is down is waited for instead."""
        check_settings(config)
        self._config, self._seconds_apart = config, seconds_apart
        self._imap, self._listener = imap_server_of(config), listener_of(config)
        self._database = database_of(config)
        self.stopping, self.news = threading.Event(), threading.Event()
        self._duty = Duty("reading mail and keeping time")
        self._referee: Referee | None = None
        self._database_tried = threading.Event()
        self._fetcher: Fetcher | None = None
        self._clock_runs_until = 0.0
        self._taking_since: datetime | None = None  # None just after a letter could not have been stored

    def run(self) -> None:
        with closing(self._database), ExitStack() as stack:
            stack.callback(pulse.stop, self._config.home)
            if self._listener:
                stack.enter_context(self._listener.listening(self._take))
            log.info("serve started for %s: %s", inbox_of(self._config), self._ways())
            if not self._config.moderator:
                log.warning("TURNPOST_MODERATOR is not set, so nobody is mailed when a game needs help.")
            if referee := self._await_database():
                self._make_rounds(Service(self._config, referee))
        log.info("serve stopped")

    def _await_database(self) -> Referee | None:
        while True:
            with self._duty.attempt():
                self._referee = Referee(self._database)
            self._database_tried.set()
            if self._referee:
                return self._referee
            self._beat(self._duty)
            if self.stopping.wait(self._duty.pause):
                return None

    def _make_rounds(self, service: Service) -> None:
        referee, runner = service.referee, Runner(service, self._seconds_apart, self.stopping)
        timekeeper = Timekeeper(referee)
        if self._imap:
            self._fetcher = Fetcher(Mailbox(self._imap, referee), referee.clock, self.news, self.stopping)
        threads: list[Runner | Fetcher | Chronicler] = [runner, self._fetcher] if self._fetcher else [runner]
        if folder := self._config.chronicle_folder:
            threads.append(Chronicler(Upkeep(referee, Path(folder).expanduser()), self._seconds_apart, self.stopping))
        for thread in threads:
            thread.start()
        while not self.stopping.is_set():
            with self._duty.attempt():
                hearing = self._hearing(referee.clock())  # Before reading, or it would vouch for letters left unread.
                _mend_projections(referee)
                service.read_mail()
                timekeeper.tick(hearing, between_games=lambda: self._heed_news(service, runner))
            if self._duty.fault:
                self._taking_since = None
            else:
                runner.called.set()
            self._beat(self._duty, *(thread.duty for thread in threads))
            self.news.wait(min(self._duty.pause or self._seconds_apart, self._seconds_apart))
            self.news.clear()
        runner.called.set()
        give_up_at = time.monotonic() + STOPPING_SECONDS
        for thread in threads:
            thread.join(max(give_up_at - time.monotonic(), 0))

    def _heed_news(self, service: Service, runner: Runner) -> None:
        """A thousand deadlines take seconds to meet, and a letter that comes meanwhile should not wait for that."""
        if self.news.is_set() and not self.stopping.is_set() and (began := time.monotonic()) >= self._clock_runs_until:
            self.news.clear()
            service.read_mail()
            runner.called.set()
            ended = time.monotonic()
            self._clock_runs_until = ended + (ended - began) * CLOCKS_SHARE

    def _hearing(self, now: datetime) -> Hearing:
        since = self._taking_since = self._taking_since or now
        if self._fetcher is None:
            return Hearing(until=now, since=since)
        fault = self._config.without_secrets(self._fetcher.duty.fault)
        return Hearing(self._fetcher.heard_until, since if self._listener else None, fault)

    def _take(self, raw: bytes) -> None:
        """On one of the listener's threads."""
        self._database_tried.wait(STOPPING_SECONDS)
        try:
            if self._referee is None:
                raise Unreachable("The database has not answered yet.")
            intake.store(self._referee, raw)
        except Exception:
            self._taking_since = None
            raise
        self.news.set()

    def _beat(self, *duties: Duty) -> None:
        faults = [*dict.fromkeys(self._config.without_secrets(duty.fault) for duty in duties if duty.fault)]
        if self._fetcher and not (faults or self._fetcher.heard_until):
            faults = [f"The first fetch from {self._imap} is still under way."]
        listening = str(self._listener) if self._listener else None
        pulse.beat(self._config.home, self._seconds_apart, listening, faults)

    def _ways(self) -> str:
        ways_in = " and ".join(str(way) for way in (self._imap, self._listener) if way) or "`turnpost mail receive`"
        smtp, sent_by = smtp_server_of(self._config), " through the workers" if self._config.redis_url else ""
        return f"mail comes from {ways_in}, and goes to {smtp.host if smtp else self._config.maildir}{sent_by}"


def _mend_projections(referee: Referee) -> None:
    try:
        referee.mend_projections()
    except Unreachable:
        raise
    except Exception:  # One damaged game must not stop the others.
        log.exception("a game's projections could not be rebuilt")
