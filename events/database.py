"""A connection to PostgreSQL or SQLite, with the transactions that keep one game's writers in single file."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, MetaData, create_engine, event, inspect, make_url, text
from sqlalchemy.exc import ArgumentError, DataError, DBAPIError, IntegrityError

from events import migrations
from events.refusal import Refusal, Unreachable

LOCK_WAIT_SECONDS = 30
CONNECT_SECONDS = 10
POOL_SIZE = 16  # connections kept once opened: one for each thread of the largest worker

_DISK_FULL = "53100"  # PostgreSQL's SQLSTATE
_MAKE_ROOM = "If its disk is full, make room and try again: nothing that was stored is lost"


class Database:
    def __init__(self, where: str | Path) -> None:
        """A URL, or the path of an SQLite file."""
        self.url = _parse(where) if isinstance(where, str) else URL.create("sqlite", database=str(where))
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        self._engine = _sqlite_engine(self.url) if self.is_sqlite else _postgresql_engine(self.url)

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction. On PostgreSQL it is READ COMMITTED, and the writer must lock its game's row."""
        with self._explained(), self._engine.begin() as connection:
            if self.is_sqlite:
                # After a plain BEGIN, a reader that turns writer fails at once instead of waiting for the lock.
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """One consistent snapshot, which holds up no writer."""
        with self._explained(), self._engine.connect() as connection:
            if self.is_sqlite:
                connection.exec_driver_sql("BEGIN")
            else:
                connection.execution_options(isolation_level="REPEATABLE READ", postgresql_readonly=True)
            yield connection
            if not self.is_sqlite:
                connection.commit()  # A rollback would make psycopg forget the statements that it has prepared.

    def prepare(self, derived: MetaData) -> None:
        """Apply any migrations, and make whichever of the tables that can be rebuilt are missing."""
        with self.reading() as connection:
            present = set(inspect(connection).get_table_names())
            if present >= {"turnpost_schema", *derived.tables}:
                revision = connection.scalar(text("SELECT version_num FROM turnpost_schema"))
                if revision == migrations.HEAD:
                    return
        with self.writing() as connection:
            # Workers that start together on an empty database would otherwise all create its tables.
            self.exclude_others(connection, "migrations")
            migrations.upgrade(connection)
            derived.create_all(connection)

    def exclude_others(self, connection: Connection, purpose: str) -> None:
        """Wait for any other transaction with this purpose. SQLite has one writer at a time in any case."""
        if not self.is_sqlite:
            connection.execute(text("SELECT pg_advisory_xact_lock(hashtext(:key))"), {"key": f"turnpost {purpose}"})

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (DataError, IntegrityError):  # The fault is in what was written, so trying again later cannot help.
            raise
        except DBAPIError as error:
            cause = str(error.orig).strip().splitlines()[0].rpartition("failed: ")[2]
            where = self.url.database if self.is_sqlite else self.url.set(drivername="postgresql", query={})
            remedy = _sqlite_remedy(error.orig) if self.is_sqlite else _postgresql_remedy(error.orig)
            raise Unreachable(f"The database at {where} cannot be used: {cause.rstrip('.')}. {remedy}.") from error


def _sqlite_remedy(error: BaseException | None) -> str:
    name = getattr(error, "sqlite_errorname", "")
    if name.startswith("SQLITE_BUSY"):
        return f"Another program has held it for {LOCK_WAIT_SECONDS:g} seconds: close that one, and try again"
    if name.startswith(("SQLITE_FULL", "SQLITE_IOERR")):  # A full disk gives either, by which file had to grow.
        return _MAKE_ROOM
    return "Check that its folder exists, and that you may write there"


def _postgresql_remedy(error: BaseException | None) -> str:
    if getattr(error, "sqlstate", None) == _DISK_FULL:
        return _MAKE_ROOM
    return "Check that the server is running, and that TURNPOST_DATABASE_URL is right"


def _parse(url: str) -> URL:
    try:
        parsed = make_url(url)
    except (ArgumentError, ValueError):
        parsed = None
    if parsed and parsed.get_backend_name() in ("postgres", "postgresql"):
        return parsed.set(drivername="postgresql+psycopg")
    if parsed and parsed.get_backend_name() == "sqlite" and parsed.database not in (None, "", ":memory:"):
        return parsed.set(drivername="sqlite")
    raise Refusal("TURNPOST_DATABASE_URL must look like postgresql://user:password@host/name or sqlite:///file.")


def _postgresql_engine(url: URL) -> Engine:
    patience = {} if "connect_timeout" in url.query else {"connect_timeout": CONNECT_SECONDS}
    return create_engine(
        url, pool_size=POOL_SIZE, pool_pre_ping=True, connect_args={"client_encoding": "utf8", **patience}
    )


def _sqlite_engine(url: URL) -> Engine:
    # With no isolation level the driver begins no transaction of its own, and `Database` can choose which kind.
    engine = create_engine(url, connect_args={"timeout": LOCK_WAIT_SECONDS, "isolation_level": None})

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        _turn_on_the_log(connection)
        for pragma in ("synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
            connection.execute(f"PRAGMA {pragma}")

    return engine


def _turn_on_the_log(connection: sqlite3.Connection) -> None:
    """On a new file this takes a lock for which SQLite does not wait by itself, whatever its timeout."""
    give_up_at = time.monotonic() + LOCK_WAIT_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if not error.sqlite_errorname.startswith("SQLITE_BUSY") or time.monotonic() > give_up_at:
                raise
            time.sleep(0.01)
