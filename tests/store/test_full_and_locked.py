"""A full disk and a locked SQLite file get a clear error, and nothing is lost."""

import resource
import smtplib
import sqlite3
import sys
import threading
from contextlib import closing, contextmanager, redirect_stdout
from functools import partial

import pytest

from cli.wiring import reading
from events import database
from mailer.incoming import intake
from mailer.sources.listener import Listener
from tests.servers.ports import LOOPBACK, free_port
from tests.table import INBOX, KINGS

TRY_AGAIN = 75


@contextmanager
def room_for(size):
    """No file can be written past this size. Unlike a small disk, this needs no privileges."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "dont_write_bytecode", True)  # Python would keep a file that was cut short.
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, before)


@pytest.fixture(params=["full", "locked"])
def trouble(request, turnpost_home, monkeypatch):
    """A `with` block in which the store cannot be written, and the words that should explain it."""

    @contextmanager
    def locked():
        with closing(sqlite3.connect(turnpost_home / "turnpost.sqlite", isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            yield

    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0.05)
    return {
        "full": (partial(room_for, 0), "If its disk is full, make room"),
        "locked": (locked, "database is locked. Another program has held it"),
    }[request.param]


def until_there_is_room(turnpost, line, step, **given):
    """Runs a command with more room each time, so that it fails at one write after another. Returns the failures."""
    failures = []
    for size in range(0, 100 * step, step):
        with room_for(size):
            result = turnpost.attempt(line, **given)
        if result.status == 0:
            return failures
        assert result.err.count("\n") == 1
        assert "make room" in result.err or "The letters are kept" in result.err
        failures.append(result)
    pytest.fail("There was never room enough.")


def sent(table, about):
    return {letter.message["Message-ID"]: letter.to for letter in table.letters() if about in letter.subject}


def test_a_command_says_why_it_cannot_write_and_changes_nothing(turnpost, table, trouble):
    in_trouble, why = trouble
    before = table.events()

    with in_trouble():
        assert why in turnpost.refused("turn resolve albion")

    assert table.events() == before
    assert "Turn 6 of albion is resolved" in turnpost("turn resolve albion")


def test_the_pipe_asks_for_the_letter_again(turnpost, table, trouble):
    in_trouble, why = trouble
    letter = table.last("Lot").reply("Buy 1 jester.")

    with in_trouble():
        result = turnpost.attempt("mail receive", stdin=bytes(letter))
    table.post(letter)

    assert (result.status, why in result.err) == (TRY_AGAIN, True)
    assert len(table.events("OrdersSubmitted")) == 1


def test_the_listener_asks_for_the_letter_again(table, trouble, caplog):
    in_trouble, why = trouble
    letter, port = table.last("Lot").reply("Buy 1 jester."), free_port()

    with (
        reading() as service,
        Listener(f"smtp://{LOOPBACK}:{port}", INBOX).listening(partial(intake.store, service.referee)),
        smtplib.SMTP(LOOPBACK, port, "localhost") as client,
    ):
        with in_trouble(), pytest.raises(smtplib.SMTPDataError, match="451"):
            client.send_message(letter)
        client.send_message(letter)
        service.read_mail()

    assert why in caplog.text
    assert len(table.events("OrdersSubmitted")) == 1


def test_wherever_the_room_runs_out_a_piped_letter_counts_once(turnpost, table):
    letter = bytes(table.last("Lot").reply("Buy 1 jester."))

    failures = until_there_is_room(turnpost, "mail receive", 16_000, stdin=letter)
    table.sql("UPDATE letters SET due_at = owed_at")  # as when the lease has run out
    turnpost("mail send")

    assert {failure.status for failure in failures} == {TRY_AGAIN}
    assert len(table.events("OrdersSubmitted")) == len(sent(table, "Receipt")) == 1
    assert "is sound" in turnpost("verify albion")


def test_a_full_maildir_keeps_no_part_of_a_letter_and_gets_it_later(
    turnpost, postgres_url, bare_table, turnpost_home, monkeypatch
):
    monkeypatch.setenv("TURNPOST_DATABASE_URL", postgres_url)
    table = bare_table.lay()

    with room_for(1000):
        for line in ("turn resolve albion", "mail send"):
            assert "outbox: File too large. The letters are kept" in turnpost.refused(line)
    assert (sent(table, "Report"), list((table.maildir / "tmp").iterdir())) == ({}, [])

    turnpost("mail send")
    assert len(sent(table, "Report")) == len(sent(table, "The post")) == len(KINGS)


@pytest.mark.parametrize("command", ["export", "chronicle"])
def test_what_cannot_be_written_whole_leaves_the_old_one_alone(
    command, turnpost, postgres_url, bare_table, tmp_path, monkeypatch
):
    def kept():
        return {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")}

    monkeypatch.setenv("TURNPOST_DATABASE_URL", postgres_url)
    bare_table.lay()
    turnpost(f"{command} albion", tmp_path / "albion")
    before = kept()

    with room_for(1000):
        refusal = turnpost.refused(f"{command} albion", tmp_path / "albion")

    assert f"Cannot write {tmp_path / 'albion'}: File too large. It is left as it was" in refusal
    assert kept() == before


def test_output_that_has_no_room_is_no_fault_of_turnposts(turnpost, postgres_url, bare_table, tmp_path, monkeypatch):
    monkeypatch.setenv("TURNPOST_DATABASE_URL", postgres_url)
    bare_table.lay()

    with (tmp_path / "out").open("w") as out, redirect_stdout(out), room_for(0):
        refusal = turnpost.refused("export albion -")

    assert "Cannot write the output: File too large. Make room" in refusal


def test_a_new_file_that_another_process_is_setting_up_is_waited_for(tmp_path):
    path = tmp_path / "new.sqlite"
    with closing(sqlite3.connect(path, isolation_level=None, check_same_thread=False)) as other:
        other.execute("BEGIN IMMEDIATE")
        threading.Timer(0.2, other.commit).start()

        with closing(database.Database(path)) as store, store.reading() as connection:
            assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
