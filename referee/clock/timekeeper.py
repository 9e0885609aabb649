"""Reminds the missing, and closes each turn when its time has come, unless that might be unfair."""

import logging
import time
from collections.abc import Callable, Iterable
from datetime import datetime, timedelta

from msgspec import Struct
from sqlalchemy import or_

from events.attendance import GraceBegan, PlayersReminded, TurnStalled
from events.base import Fact, public
from events.passages import prose
from events.refusal import Unreachable
from events.store import GameId
from events.tables import messages
from events.wording import listed
from projections import tables
from projections.progress import Phase
from referee import inbox
from referee.clock.waits import keep_waits
from referee.inbox import Handling
from referee.memos import Memo
from referee.outbox import LetterKind
from referee.sitting import REFEREE, Referee, Sitting
from referee.turns import close_turn

# How long past a deadline the inbox may be out of reach, and how far the clock may slip between two ticks.
INBOX_PATIENCE = timedelta(minutes=15)
LARGEST_SLIP = timedelta(minutes=5)

log = logging.getLogger(__name__)


class Hearing(Struct, frozen=True):
    """How far the mail can be trusted to be complete."""

    until: datetime | None  # all that had come by then is stored
    since: datetime | None = None  # where letters are pushed to us: any sent before then may still be on their way
    fault: str = ""  # why the inbox cannot be reached


def steady_seconds() -> float:
    """A count that nobody can set. Where the system has one that runs on while the machine sleeps, it is that one."""
    return time.clock_gettime(time.CLOCK_BOOTTIME) if hasattr(time, "CLOCK_BOOTTIME") else time.monotonic()


class Timekeeper:
    def __init__(self, referee: Referee, steady: Callable[[], float] = steady_seconds) -> None:
        self._referee, self._steady = referee, steady
        self._origin = self._read_origin()
        self._faulty: set[str] = set()

    def tick(self, hearing: Hearing, between_games: Callable[[], None] = lambda: None) -> None:
        """Call it after the mail has been read. Any number of processes can tick at once."""
        origin = self._read_origin()
        slip = abs(origin - self._origin)
        jumped = f"the clock jumped by {slip // timedelta(minutes=1):,} minutes" if slip > LARGEST_SLIP else ""
        with self._referee.database.reading() as connection:
            due = tables.alarms_due(connection, None if jumped else self._referee.clock())
        for game_id in due:
            between_games()
            try:
                with self._referee.sitting(GameId(game_id), REFEREE) as sitting:
                    _keep_time(sitting, hearing, jumped)
            except Unreachable:
                raise
            except Exception:  # One damaged game must not stop the clocks of the others.
                if game_id not in self._faulty:
                    log.exception("the clock of game %s failed", game_id)
                self._faulty.add(game_id)
        self._origin = origin  # Only now, or a database that was down would make us forget a jump.

    def _read_origin(self) -> datetime:
        """What the wall clock says of the moment at which the steady count began. It moves only if that is set."""
        return self._referee.clock() - timedelta(seconds=self._steady())


def close_if_all_final(sitting: Sitting) -> bool:
    """A letter that is stored and unread might say `wait`, so it comes first."""
    game = sitting.game
    ready = game.progress.phase == Phase.OPEN and not game.progress.paused and game.all_final
    if ready and not _has_unread_mail(sitting, sitting.now):
        _close(sitting, "all are final")
        return True
    return False


def _keep_time(sitting: Sitting, hearing: Hearing, jumped: str) -> None:
    game, attendance = sitting.game, sitting.game.attendance
    if game.progress.phase == Phase.WAITING and not game.progress.paused:
        keep_waits(sitting, lambda limit: _has_heard(sitting, hearing, limit), jumped)
    if close_if_all_final(sitting) or not game.clock_runs or attendance.deadline is None:
        return
    reminder = attendance.reminder_time(timedelta(hours=game.rules.settings.remind_hours))
    if jumped:
        _stall(sitting, jumped)
    elif sitting.now >= attendance.deadline:
        _meet_deadline(sitting, hearing, attendance.deadline)
    elif reminder and sitting.now >= reminder:
        sitting.record(Fact(PlayersReminded(tuple(game.awaited))))
        _remind(sitting, game.awaited, "A reminder", "No orders of yours have come for this turn.")


def _meet_deadline(sitting: Sitting, hearing: Hearing, deadline: datetime) -> None:
    game, awaited = sitting.game, sitting.game.awaited
    closing = (game.last_moment if awaited else None) or deadline
    if sitting.now < closing:
        if not game.attendance.in_grace and _has_heard(sitting, hearing, deadline):
            sitting.record(Fact(GraceBegan(tuple(awaited))))
            _remind(sitting, awaited, "A last call", "The deadline has passed without orders from you.")
    elif not _has_heard(sitting, hearing, closing):
        if hearing.fault and sitting.now >= closing + INBOX_PATIENCE:
            _stall(sitting, "the inbox could not be reached at the deadline", hearing.fault)
    elif awaited and hearing.since and hearing.since > closing:
        _stall(sitting, "no mail could be taken at the deadline, and some may still be on its way")
    elif _suddenly_silent(sitting):
        _stall(sitting, "most players have sent nothing", f"No orders have come from {listed(awaited)}.")
    else:
        _close(sitting, "its deadline has passed")


def _has_heard(sitting: Sitting, hearing: Hearing, moment: datetime) -> bool:
    return hearing.until is not None and hearing.until >= moment and not _has_unread_mail(sitting, moment)


def _has_unread_mail(sitting: Sitting, received_by: datetime) -> bool:
    ours = or_(messages.c.game_id.is_(None), messages.c.game_id == sitting.game_id)
    unread = (messages.c.status == Handling.UNREAD, messages.c.received_at <= received_by)
    return bool(inbox.find(sitting.connection, ours, *unread))


def _suddenly_silent(sitting: Sitting) -> bool:
    """It points to a fault in the mail. Those who missed the last turn too say nothing either way."""
    game = sitting.game
    regulars = [player for player in game.active if player not in game.attendance.missed]
    silent = [player for player in regulars if player in game.awaited]
    return game.awaited == game.active or (len(silent) > 1 and 2 * len(silent) > len(regulars))


def _remind(sitting: Sitting, players: Iterable[str], heading: str, lead: str) -> None:
    default = prose(
        "", f"If none come, {sitting.game.rules.herald.missed_turn}. To give none on purpose, write “final”."
    )
    for player in players:
        sitting.owe(LetterKind.REMINDER, player, memo=Memo(f"{heading} for {player}", lead, (default,), "doubt"))


def _stall(sitting: Sitting, reason: str, *details: str) -> None:
    stall = TurnStalled(reason)
    sitting.notify(since=sitting.record(public(stall)))
    sitting.alert(f"Turn {sitting.game.turn} is held open", stall.sentence(), prose("", *details, sitting.unstalling()))
    log.warning("%s: turn %d is held open, because %s", sitting.name, sitting.game.turn, reason)


def _close(sitting: Sitting, reason: str) -> None:
    close_turn(sitting)
    log.info("%s: turn %d closed, as %s", sitting.name, sitting.game.turn, reason)
