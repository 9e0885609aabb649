"""Keeps a folder of public chronicles up to date: one for each game that has a `chronicle_url`."""

import logging
from pathlib import Path

from chronicle.editions import Edition
from chronicle.site import write_site
from events.desk import RollbackUndone, RolledBack, SettingChanged
from events.refusal import Unreachable
from events.store import GameId
from events.turns import GameEnded, TurnOpened
from projections import tables
from referee.sitting import Referee

_NEWS = (TurnOpened, GameEnded, RollbackUndone, RolledBack, SettingChanged)

log = logging.getLogger(__name__)


class Upkeep:
    def __init__(self, referee: Referee, folder: Path) -> None:
        self._referee, self._folder = referee, folder
        self._seen: dict[str, int] = {}  # by game, the version up to which its chronicle is true

    def refresh(self) -> None:
        with self._referee.database.reading() as connection:
            versions = tables.versions(connection)
        for game_id, version in versions.items():
            if version != self._seen.get(game_id):
                self._write_if_news(game_id, after=self._seen.get(game_id, 0))
                self._seen[game_id] = version

    def _write_if_news(self, game_id: str, after: int) -> None:
        try:
            with self._referee.inspecting(GameId(game_id)) as inspection:
                is_kept = inspection.game.rules.settings.chronicle_url and inspection.game.progress.opening
                if is_kept and any(inspection.stream.next_of(kind, after) for kind in _NEWS):
                    write_site(Edition(inspection), self._folder / inspection.name)
                    log.info("%s: wrote the chronicle", inspection.name)
        except (Unreachable, OSError):
            raise
        except Exception:  # One game's fault must not keep the others' from being written.
            log.exception("the chronicle of game %s could not be written", game_id)
