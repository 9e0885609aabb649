"""The processes that faults are done to."""

import subprocess
from contextlib import ExitStack, contextmanager

from tests.service.workers import PROGRAMS


class Server:
    """PostgreSQL or Redis."""

    def __init__(self, url, served):
        self.url, self._served, self._running = url, served, ExitStack()

    def __enter__(self):
        self._process = self._running.enter_context(self._served())
        return self

    def __exit__(self, *_):
        self._running.close()

    @contextmanager
    def ended_by(self, number):
        """It is down for the length of the block."""
        self._process.send_signal(number)
        self._process.wait()
        self._running.close()
        yield
        self.__enter__()


class Supervised:
    """A `turnpost worker` or `turnpost serve`, which is started again whenever it ends, as systemd would do."""

    def __init__(self, command, options, folder, environment):
        self.command, self._options = command, options
        self.name, self.log = folder.name, folder.with_suffix(".log")
        self._environment = environment | {"TURNPOST_HOME": str(folder)}
        self.deaths = []  # those that no fault was meant to cause

    def __enter__(self):
        with self.log.open("ab") as log:
            self._log_begins = log.tell()
            self._process = subprocess.Popen(
                [PROGRAMS / "turnpost", self.command, *self._options],
                env=self._environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.wait()

    @property
    def is_at_work(self):
        return self._process.poll() is None and self._has_started

    def kill(self):
        """With SIGKILL."""
        self.__exit__()
        self.__enter__()

    def supervise(self):
        if (status := self._process.poll()) is not None:
            if self._has_started:  # A worker may refuse to start while a server is down, but not stop for it.
                self.deaths.append(f"{self.name} ended by itself, with the status {status}")
            self.__enter__()

    @property
    def _has_started(self):
        with self.log.open("rb") as log:
            log.seek(self._log_begins)
            return f"{self.command} started".encode() in log.read()
