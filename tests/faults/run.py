"""A run: the games are played without a pause, the faults are struck among them, and then they are left alone."""

import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import cycle, islice
from random import Random

from events.refusal import Unreachable
from events.tables import letters, messages
from events.turns import TurnResolved
from projections.progress import Phase
from projections.tables import alarms_due, turns_due
from referee import inbox, outbox
from referee.inbox import Handling
from referee.outbox import Delivery
from resolvers.registry import rulebook_names
from tests.faults.faults import dealt
from tests.faults.players import Players
from tests.faults.promises import PROMISES
from tests.faults.rig import rigged

RECOVERY_SECONDS = 60
MOST_LETTERS_BETWEEN_FAULTS = 24
MOST_SECONDS_BETWEEN_FAULTS = 2
BRISK_LEASE = timedelta(seconds=2)
WENT_ON = "all went on by themselves within a minute"


class Standstill(Exception):
    pass


@dataclass
class Outcome:
    struck: Counter = field(default_factory=Counter)
    breaches: dict[str, list[str]] = field(default_factory=dict)  # by promise
    recovery_seconds: float | None = None
    figures: dict[str, int] = field(default_factory=dict)


def fault_run(folder, seed, *, games, faults, brisk=False, announce=lambda _: None):
    """The seed fixes the faults and their order. It cannot fix the moments at which they fall, nor the dice.

    A brisk run cuts short the two waits that are most of a recovery: for the next sweep, and for a lease to end.
    """
    outcome, options = Outcome(), ("--sweep", "0.5") if brisk else ()
    with rigged(folder, Random(f"{seed} courier"), *options) as rig:
        run = Run(rig, seed, games, brisk)
        with run.playing():
            try:
                run.play_until(lambda: all(process.is_at_work for process in rig.processes), "all had started")
                for number, fault in enumerate(dealt(faults, Random(seed)), 1):
                    run.strike(fault, Random(f"{seed} {number}"))
                    outcome.struck[_words(fault)] += 1
                    announce(f"{number}. {_words(fault)}")
                outcome.recovery_seconds = run.recover()
                outcome.breaches[WENT_ON] = []
            except Standstill as standstill:
                outcome.breaches[WENT_ON] = [str(standstill), *run.work_left()]
        outcome.breaches |= {_words(promise): list(promise(rig)) for promise in PROMISES}
        outcome.figures = _figures(rig)
    return outcome


class Run:
    def __init__(self, rig, seed, count, brisk):
        self.rig, self._brisk = rig, brisk
        names = {f"{rules}-{n}": rules for n, rules in enumerate(islice(cycle(rulebook_names()), count), 1)}
        self.games = {name: Players(rig, name, rules, Random(f"{seed} {name}")) for name, rules in names.items()}
        self._last_versions = {}  # of each game when the last fault had been struck
        self._stopping, self._threads = threading.Event(), []

    @contextmanager
    def playing(self):
        with ThreadPoolExecutor() as pool:
            duties = ((self._let_players_act, 0.4), (self.rig.courier.deliver, 0.05))
            self._threads = [pool.submit(self._repeat, duty, pause) for duty, pause in duties]
            try:
                yield
            finally:
                self._stopping.set()

    def strike(self, fault, chance):
        """As letters go out, so that it falls on work in hand."""
        arrivals = self.rig.mailboxes.arrivals
        enough = len(arrivals) + chance.randint(1, MOST_LETTERS_BETWEEN_FAULTS)
        self.play_for(MOST_SECONDS_BETWEEN_FAULTS, unless=lambda: len(arrivals) >= enough)
        fault(self, chance)

    def recover(self):
        """The seconds until every game has resolved another turn, and nothing is left to read, resolve or send."""
        began, versions = time.monotonic(), {}
        for name in self.games:
            with self.rig.referee.inspecting(name) as inspection:
                versions[name] = inspection.game.progress.version
        self._last_versions = versions
        self.play_until(lambda: not any(self.work_left()), "all work was done", pause=0.5)
        return time.monotonic() - began

    def play_until(self, condition, awaited, pause=0.02):
        if found := self.play_for(RECOVERY_SECONDS, condition, pause):
            return found
        raise Standstill(f"{RECOVERY_SECONDS} seconds passed before {awaited}.")

    def play_for(self, seconds, unless=lambda: False, pause=0.02):
        stop_at = time.monotonic() + seconds
        while not (found := unless()) and time.monotonic() < stop_at:
            for process in self.rig.processes:
                process.supervise()
            for thread in self._threads:
                if thread.done():
                    thread.result()
            time.sleep(pause)
        return found

    def work_left(self):
        """In the order in which work flows, so that none can slip from a later check to an earlier."""
        for name in self.games:
            if not self._has_gone_on(name):
                yield f"{name} has resolved no turn since the last fault."
        if self.rig.courier.waiting:
            yield f"{len(self.rig.courier.waiting)} letters have not been accepted."
        with self.rig.referee.database.reading() as connection:
            if unread := inbox.find(connection, messages.c.status == Handling.UNREAD):
                yield f"{len(unread)} letters are unread."
            if due := turns_due(connection) + alarms_due(connection, self.rig.referee.clock()):
                yield f"{len(due)} turns are due."
            if owed := outbox.count(connection, letters.c.status == Delivery.OWED):
                yield f"{owed} letters are owed."

    def _has_gone_on(self, name):
        if not self._last_versions:
            return False
        with self.rig.referee.inspecting(name) as inspection:
            resolved = inspection.stream.next_of(TurnResolved, after=self._last_versions[name])
            return bool(resolved) or inspection.game.progress.phase == Phase.OVER

    def _let_players_act(self):
        with suppress(Unreachable):
            for name, players in self.games.items():
                if not self._has_gone_on(name):
                    players.act()
            if self._brisk:
                self._shorten_leases()

    def _shorten_leases(self):
        now = self.rig.referee.clock()
        leased = (letters.c.status == Delivery.OWED, letters.c.due_at.between(now, now + outbox.LEASE - BRISK_LEASE))
        with self.rig.referee.database.writing() as connection:
            outbox.amend(connection, *leased, letters.c.remark == "", due_at=now)

    def _repeat(self, duty, pause):
        while not self._stopping.wait(pause):
            duty()


def _words(function):
    return function.__name__.replace("_", " ")


def _figures(rig):
    resolved = 0
    for listing in rig.referee.games():
        with rig.referee.inspecting(listing) as inspection:
            resolved += len(inspection.stream.all_of(TurnResolved, from_turn=0))
    accepted, arrivals = rig.courier.accepted, rig.mailboxes.arrivals
    distinct = len({arrival.message_id for arrival in arrivals})
    return {
        "turns resolved": resolved,
        "letters accepted": len({letter.message_id for letter in accepted}),
        "letters sent": distinct,
        "repeats": len(arrivals) - distinct,
    }
