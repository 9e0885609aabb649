"""How far a game has got: all of its state that is not the board."""

from enum import StrEnum
from typing import Any

from msgspec import Struct, field

from events import attendance, desk, questions, seating, turns
from events.base import STORED_TYPES
from events.chain import FIRST_LINK, Entry
from events.outcomes import AccusationMade
from projections.attendance import Attendance
from projections.inquiries import Inquiries

# What the next reports and post must mention, each to those who may see it.
NOTICES = (
    desk.ExportMade,
    desk.FindingPublished,
    desk.HeadlineAdded,
    desk.NoteAdded,
    desk.OrderCorrected,
    desk.RolledBack,
    desk.RulingMade,
    desk.SettingChanged,
    turns.StoryOffered,
)

# Nine events in ten are a turn's outcomes, and a long replay would spend its time offering those to each fold here.
_PROCEDURE = {module.__name__ for module in (attendance, desk, questions, seating, turns)}
_HEEDED = {AccusationMade, *(kind for kind in STORED_TYPES.values() if kind.__module__ in _PROCEDURE)}


class Phase(StrEnum):
    FORMING = "forming"
    OPEN = "open"  # for orders
    CLOSED = "closed"  # a worker is to resolve it
    WAITING = "waiting"  # for answers to its questions
    HELD = "held"  # for review
    ROLLED_BACK = "rolled back"  # closed, until the moderator has it resolved
    OVER = "over"


UNDER_WAY = (Phase.OPEN, Phase.ROLLED_BACK, Phase.WAITING, Phase.HELD, Phase.CLOSED)


class Progress(Struct):
    version: int = 0
    hash: str = FIRST_LINK
    phase: Phase = Phase.FORMING
    paused: bool = False
    seated: list[str] = field(default_factory=list)
    claims: list[seating.ClaimMade] = field(default_factory=list)
    changes: list[desk.SettingChanged] = field(default_factory=list)
    nicknames: dict[str, str] = field(default_factory=dict)
    accusations: list[AccusationMade] = field(default_factory=list)  # those not yet answered
    previous_orders: dict[str, tuple[turns.StoredOrder, ...]] = field(default_factory=dict)
    attendance: Attendance = field(default_factory=Attendance)

    # The turn in hand.
    attempt: str = ""
    opening: turns.TurnOpened | None = None
    orders: dict[str, tuple[turns.StoredOrder, ...]] = field(default_factory=dict)
    inquiries: Inquiries = field(default_factory=Inquiries)
    overrules: dict[str, desk.ResultChanged] = field(default_factory=dict)
    notices: list[int] = field(default_factory=list)
    corrects: int | None = None

    def apply(self, entry: Entry) -> None:
        self.version, self.hash = entry.version, entry.hash
        if type(entry.event) not in _HEEDED:
            return
        if isinstance(entry.event, NOTICES):
            self.notices.append(entry.version)
        self.attendance.apply(entry)
        self.inquiries.apply(entry)
        if fold := _FOLDS.get(type(entry.event)):
            fold(self, entry.event)
        if isinstance(entry.event, seating.GameCreated | turns.TurnOpened | desk.RolledBack):
            self.attempt = entry.attempt

    def _open(self, event: turns.TurnOpened) -> None:
        # A reopened turn keeps its orders, but not what was ruled on old dice.
        self.phase, self.opening, self.overrules = Phase.OPEN, event, {}
        self.claims = [claim for claim in self.claims if claim.turn >= event.turn]

    def _publish(self, _: turns.TurnPublished) -> None:
        self.previous_orders, self.orders = self.orders, {}
        self.overrules, self.notices, self.corrects = {}, [], None

    def _take_orders(self, event: turns.OrdersSubmitted | desk.OrderCorrected) -> None:
        self.orders[event.player] = event.orders

    def _await(self, event: questions.AnswersAwaited) -> None:
        self.phase = Phase.WAITING if event.labels else Phase.CLOSED

    def _claim(self, event: seating.ClaimMade) -> None:
        others = [claim for claim in self.claims if (claim.player, claim.turn) != (event.player, event.turn)]
        self.claims = [*others, event]

    def _teach(self, event: desk.NicknameTaught) -> None:
        self.nicknames.pop(event.nickname, None)
        if event.meaning:
            self.nicknames[event.nickname] = event.meaning

    def _find(self, event: desk.FindingPublished) -> None:
        answered = AccusationMade(event.player, event.accused, event.charge)
        self.accusations = [accusation for accusation in self.accusations if accusation != answered]

    def _roll_back(self, event: desk.RolledBack) -> None:
        self.phase, self.corrects = Phase.ROLLED_BACK, event.corrects


_FOLDS: dict[type[Any], Any] = {
    seating.PlayerSeated: lambda progress, event: progress.seated.append(event.player),
    seating.ClaimMade: Progress._claim,
    turns.TurnOpened: Progress._open,
    turns.OrdersSubmitted: Progress._take_orders,
    turns.TurnClosed: lambda progress, _: setattr(progress, "phase", Phase.CLOSED),
    turns.TurnHeld: lambda progress, _: setattr(progress, "phase", Phase.HELD),
    turns.TurnPublished: Progress._publish,
    turns.GameEnded: lambda progress, _: setattr(progress, "phase", Phase.OVER),
    questions.AnswersAwaited: Progress._await,
    AccusationMade: lambda progress, event: progress.accusations.append(event),
    desk.FindingPublished: Progress._find,
    desk.GamePaused: lambda progress, _: setattr(progress, "paused", True),
    desk.GameResumed: lambda progress, _: setattr(progress, "paused", False),
    desk.NicknameTaught: Progress._teach,
    desk.OrderCorrected: Progress._take_orders,
    desk.ResultChanged: lambda progress, event: progress.overrules.update({event.label: event}),
    desk.RolledBack: Progress._roll_back,
    desk.SettingChanged: lambda progress, event: progress.changes.append(event),
}
