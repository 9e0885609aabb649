"""A whole service on loopback, with its usual settings: PostgreSQL, Redis, SMTP, `serve` and workers."""

import os
import re
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Self

from benchmarks.bench import INBOX, TURNPOST, Bench
from benchmarks.sink import Sink
from events.database import Database
from referee.sitting import Referee
from tests.servers.ports import LOOPBACK, free_port
from tests.servers.postgres import empty_database
from tests.servers.process import serving
from tests.servers.redis import redis_instance


class Service(ExitStack):
    def __init__(self, bench: Bench) -> None:
        super().__init__()
        self._bench = bench

    def __enter__(self) -> Self:
        """Only the servers, so that games can be laid out before Turnpost itself is started."""
        self._database_url = self.enter_context(empty_database(self._bench.postgres))
        self.referee = Referee(self.enter_context(closing(Database(self._database_url))))
        self._redis_url, redis = redis_instance(self._bench.new_folder())
        self.enter_context(redis())
        self.sink, self.port = self.enter_context(Sink()), free_port()
        return self

    def start(self, workers: int) -> None:
        self._worker_ids = [self._run("worker") for _ in range(workers)]
        self._run("serve")

    def largest_worker_mb(self) -> float:
        """The most memory that any has held at once, by Linux's account."""
        accounts = (Path(f"/proc/{worker}/status").read_text() for worker in self._worker_ids)
        return max(int(re.findall(r"VmHWM:\s*(\d+) kB", account)[0]) for account in accounts) * 1024 / 1e6

    def waiting_for_locks(self) -> int:
        """How many transactions are, at this moment."""
        with self.referee.database.reading() as connection:
            return connection.exec_driver_sql("SELECT count(*) FROM pg_locks WHERE NOT granted").scalar_one()

    def _run(self, command: str) -> int:
        home = self._bench.new_folder()
        environment = {name: value for name, value in os.environ.items() if not name.startswith("TURNPOST_")} | {
            "TURNPOST_HOME": str(home),
            "TURNPOST_ADDRESS": INBOX,
            "TURNPOST_DATABASE_URL": self._database_url,
            "TURNPOST_REDIS_URL": self._redis_url,
            "TURNPOST_SMTP_URL": self.sink.url,
            "TURNPOST_LISTEN_URL": f"smtp://{LOOPBACK}:{self.port}",
        }
        process = serving([TURNPOST, command], folder=home, ready=f"{command} started", env=environment)
        return self.enter_context(process).pid
