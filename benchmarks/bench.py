"""What the trials share: a durable PostgreSQL, and whatever is slow to make. Each is made when first asked for."""

import sys
import tempfile
from contextlib import ExitStack, closing
from functools import cached_property
from pathlib import Path

from benchmarks.campaign import Campaign
from events.database import Database
from referee.sitting import Referee
from tests.servers.postgres import empty_database, running_postgres

INBOX = "turns@referee.example"
TURNPOST = Path(sys.executable).with_name("turnpost")


class Bench(ExitStack):
    def __init__(self, share: float = 1) -> None:
        """With a `share` below 1, every trial is cut down, to see that it runs. Its figures then mean little."""
        super().__init__()
        self._share = share

    def scaled(self, number: int, least: int = 2) -> int:
        return max(round(number * self._share), least)

    @cached_property
    def postgres(self) -> str:
        """With the settings that it comes with, so every commit waits for the disk."""
        return self.enter_context(running_postgres())

    @cached_property
    def veteran(self) -> Campaign:
        return Campaign(self.new_referee(), "veteran")

    def new_database(self) -> str:
        return self.enter_context(empty_database(self.postgres))

    def new_referee(self) -> Referee:
        return Referee(self.enter_context(closing(Database(self.new_database()))))

    def new_folder(self) -> Path:
        return Path(self.enter_context(tempfile.TemporaryDirectory(prefix="turnpost-bench-")))
