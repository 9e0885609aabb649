"""A game as it stands: the fold of its record."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime, timedelta
from functools import reduce
from itertools import chain
from operator import or_
from typing import Any

import msgspec

from events.chain import Entry
from events.desk import RollbackUndone, RolledBack
from events.refusal import pick
from events.seating import GameCreated
from events.turns import StoredOrder, TurnPublished
from projections.attendance import Attendance
from projections.inquiries import Inquiries
from projections.progress import Phase, Progress
from projections.timeline import in_force
from resolvers.board import AnyBoard
from resolvers.orders import Order
from resolvers.registry import set_up
from resolvers.rulebook import AnyRulebook

AT_ONCE = datetime(1970, 1, 1, tzinfo=UTC)  # the alarm of a turn in which all are final


class Game:
    def __init__(self, created: GameCreated) -> None:
        self.created = created
        self.progress = Progress()
        self._rules: dict[tuple[tuple[str, Any], ...], AnyRulebook] = {}
        # Folding runs no rule, so any turn's settings will do for it.
        self._folder = self.rules_at(created.first_turn)
        self.board: AnyBoard = self._folder.empty_board()
        self.board.turn = created.first_turn

    @classmethod
    def from_record(cls, record: Sequence[Entry]) -> "Game":
        """The game after the last of these entries, which begin with the first."""
        return cls.from_timeline(in_force(record))

    @classmethod
    def from_timeline(cls, timeline: Iterable[Entry]) -> "Game":
        entries = iter(timeline)
        first = next(entries)
        assert isinstance(first.event, GameCreated)
        game = cls(first.event)
        for entry in chain([first], entries):
            game.apply(entry)
        return game

    def apply(self, entry: Entry) -> None:
        board, event = self.board, entry.event
        board.apply(event)  # As `adjudication.fold` does. A long replay feels the cost of one more call.
        self._folder.fold(board, event)
        self.progress.apply(entry)
        if type(event) is TurnPublished:
            board.turn += 1

    @property
    def turn(self) -> int:
        return self.board.turn

    @property
    def rules(self) -> AnyRulebook:
        return self.rules_at(self.turn)

    def rules_at(self, turn: int) -> AnyRulebook:
        """The rulebook under the settings of that turn."""
        due = sorted(
            (change for change in self.progress.changes if change.from_turn <= turn), key=lambda c: c.from_turn
        )
        changed = tuple((change.setting, change.value) for change in due)
        if changed not in self._rules:
            settings = self.created.settings | dict(changed)
            self._rules[changed] = set_up(self.created.rules, settings, bytes(self.created.map))
        return self._rules[changed]

    def player(self, name: str) -> str:
        """The seated player whom a name spells, or a refusal."""
        return pick(name, self.progress.seated, f"player in {self.created.name}")

    def orders_of(self, player: str) -> list[Order]:
        return self.typed_orders(self.progress.orders.get(player, ()))

    def typed_orders(self, stored: Iterable[StoredOrder]) -> list[Order]:
        any_order = reduce(or_, self.rules.order_types)
        return [msgspec.convert(order.fields, any_order) for order in stored]

    @property
    def missing(self) -> list[str]:
        """Those who are to act but have no orders standing, and have not said that they want none."""
        return [
            p for p in self.rules.to_act(self.board) if not (self.progress.orders.get(p) or self.attendance.is_final(p))
        ]

    @property
    def attendance(self) -> Attendance:
        return self.progress.attendance

    @property
    def inquiries(self) -> Inquiries:
        return self.progress.inquiries

    @property
    def active(self) -> list[str]:
        """Those in play whose seats are not vacant."""
        return [player for player in self.board.players if player not in self.attendance.vacant]

    @property
    def awaited(self) -> list[str]:
        return [player for player in self.missing if player not in self.attendance.vacant]

    @property
    def all_final(self) -> bool:
        acting = set(self.active) & set(self.rules.to_act(self.board))
        waits = "wait" in self.attendance.readiness.values()
        return bool(self.active) and all(map(self.attendance.is_final, acting)) and not waits

    @property
    def clock_runs(self) -> bool:
        return self.progress.phase == Phase.OPEN and not self.progress.paused and not self.attendance.stalled

    @property
    def last_moment(self) -> datetime | None:
        """The deadline with its grace. A letter received after it is late."""
        deadline = self.attendance.deadline if self.clock_runs else None
        return deadline and deadline + timedelta(hours=self.rules.settings.grace_hours)

    @property
    def alarm(self) -> datetime | None:
        """When the clock next has something to do here."""
        if self.progress.phase == Phase.OPEN and not self.progress.paused and self.all_final:
            return AT_ONCE
        lead = timedelta(hours=self.rules.settings.remind_hours)
        if self.progress.phase == Phase.WAITING and not self.progress.paused:
            return self.inquiries.alarm(lead)
        reminder = self.attendance.reminder_time(lead)
        return (reminder or self.attendance.deadline) if self.clock_runs else None


def unfolding(record: Sequence[Entry]) -> Iterator[Game]:
    """The game after each entry, in whichever timeline. Each holds only until the next is asked for."""
    game = Game.from_record(record[:1])
    yield game
    for entry in record[1:]:
        if isinstance(entry.event, RolledBack | RollbackUndone):
            game = Game.from_record(record[: entry.version])
        else:
            game.apply(entry)
        yield game


def stored_orders(orders: Iterable[Order]) -> tuple[StoredOrder, ...]:
    return tuple(StoredOrder(order.plain(), msgspec.to_builtins(order)) for order in orders)
