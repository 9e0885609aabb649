"""The log of a process that runs for months: one line an event, no secret, and no complaint over and over."""

import logging
import os
import time
import traceback
from pathlib import Path

from cli.config import Config
from events.wording import one_line

REPEAT_SECONDS = 3600
FRAMES_SHOWN = 4
ALWAYS = {"always": True}  # as a record's `extra`: its sender sees to it that it is no repeat

# The first two would log each command, logins too; the others, each failure a second time.
_QUIETER = {
    "imapclient": logging.ERROR,
    "mail.log": logging.ERROR,
    "dkimpy": logging.CRITICAL,
    "alembic": logging.WARNING,
    "dramatiq": logging.WARNING,
    "dramatiq.middleware.retries": logging.ERROR,
}


def start_logging(config: Config) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_OneLine(config))
    handler.addFilter(_NoRepeats())
    logging.basicConfig(handlers=[handler], level=logging.INFO, force=True)
    logging.captureWarnings(capture=True)
    for name, level in _QUIETER.items():
        logging.getLogger(name).setLevel(level)


class _OneLine(logging.Formatter):
    def __init__(self, config: Config) -> None:
        super().__init__()
        self._config, self._whole_tracebacks = config, bool(os.environ.get("TURNPOST_DEBUG"))

    def format(self, record: logging.LogRecord) -> str:
        said, below = record.getMessage(), ""
        if error := record.exc_info and record.exc_info[1]:
            if self._whole_tracebacks:
                below = "\n" + "".join(traceback.format_exception(error)).rstrip()
            else:
                said = f"{said.rstrip('.')}: {_folded(error)}"
        # Some of it is a stranger's words, which must neither forge a line nor move the cursor.
        line = one_line(self._config.without_secrets(said))
        stamp = self.formatTime(record, "%Y-%m-%dT%H:%M:%S%z")
        return f"{stamp} {record.levelname} {line}{self._config.without_secrets(below)}"


class _NoRepeats(logging.Filter):
    """Each sweep meets the same fault again, on each of several threads."""

    def __init__(self) -> None:
        super().__init__()
        self._said_at: dict[str, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno < logging.WARNING or getattr(record, "always", False):
            return True
        now, complaint = time.monotonic(), record.getMessage()
        self._said_at = {said: at for said, at in self._said_at.copy().items() if now - at < REPEAT_SECONDS}
        is_new = complaint not in self._said_at
        self._said_at.setdefault(complaint, now)
        return is_new


def _folded(error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)[-FRAMES_SHOWN:]
    places = (f"{'/'.join(Path(frame.filename).parts[-2:])}:{frame.lineno}" for frame in reversed(frames))
    return f"{type(error).__name__}: {error} (at {' < '.join(places)})"
