"""Whose chronicle it is, and so what may go into it. All else in this package learns of the game through this."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from msgspec import Struct

from events.chain import Entry
from events.turns import Sighted
from projections.game import unfolding
from projections.timeline import set_aside
from projections.views import seen_by, sighting
from referee.sealing import Seal
from referee.sitting import Inspection
from resolvers.board import AnyBoard


class Glimpse(Struct, frozen=True):
    board: AnyBoard
    treasuries: Sequence[str]  # the players whose gold is known


class Edition:
    def __init__(self, inspection: Inspection, reader: str | None = None, *, moderator: bool = False) -> None:
        self.inspection, self.game, self.moderator = inspection, inspection.game, moderator
        self.reader = reader and inspection.game.player(reader)
        self._record = inspection.stream.entries()
        self.set_aside = set_aside(self._record)

    @property
    def title(self) -> str:
        return "The moderator's edition" if self.moderator else f"The edition of {self.reader}" if self.reader else ""

    @cached_property
    def entries(self) -> list[Entry]:
        """Of every timeline."""
        shown = Seal(self.inspection).shown(self._record)
        return shown if self.moderator else seen_by(self.reader, shown)

    @cached_property
    def first_sighting(self) -> int | None:
        """The version by which everyone had seen the game begin."""
        first = next((entry.version for entry in self._record if isinstance(entry.event, Sighted)), None)
        following = (
            e.version for e in self._record[first or 0 :] if not isinstance(e.event, Sighted) or e.visible_to(None)
        )
        return first and next(following, len(self._record) + 1) - 1

    def glimpses(self, versions: Iterable[int]) -> dict[int, Glimpse]:
        return self._true_positions(set(versions)) if self.moderator else {v: self._sighted(v) for v in versions}

    def _sighted(self, version: int) -> Glimpse:
        position = sighting(self.inspection.stream, self.reader, version)
        known = [name for name, player in position["players"].items() if "gold" in player]
        return Glimpse(self.game.rules_at(position["turn"]).read_position(position), known)

    def _true_positions(self, versions: set[int]) -> dict[int, Glimpse]:
        return {
            game.progress.version: Glimpse(game.board.copy(), list(game.board.gold) if game.rules.currency else [])
            for game in unfolding(self._record)
            if game.progress.version in versions
        }
