"""What `serve` tells the clock about the mail, on which it depends whether a turn may close."""

import smtplib
import threading
from contextlib import contextmanager
from datetime import UTC, datetime

import pytest

from cli.config import load_config
from cli.serving import rounds
from events.refusal import Unreachable
from mailer.incoming import intake
from mailer.incoming.intake import store
from referee.clock.timekeeper import Timekeeper
from tests.servers.ports import LOOPBACK, free_port
from tests.service.workers import wait_until
from tests.table import INBOX


@pytest.fixture
def ticking(table, monkeypatch):
    """Runs `serve` in this process. Yields what each tick was told, and how many letters had been read by then."""

    @contextmanager
    def ticking():
        def tick(_, hearing, between_games):
            ticks.append((hearing, len(table.sql("SELECT id FROM messages WHERE status != 'unread'"))))

        ticks, server = [], rounds.Rounds(load_config(), 0.05)
        monkeypatch.setattr(Timekeeper, "tick", tick)
        thread = threading.Thread(target=server.run)
        thread.start()
        try:
            wait_until(lambda: ticks)
            yield ticks
        finally:
            server.stopping.set()
            thread.join()

    return ticking


def next_hearing(ticks):
    """Of a round that began after this call."""
    count = len(ticks)
    wait_until(lambda: len(ticks) > count + 1)
    return ticks[-1][0]


def test_a_fetch_vouches_only_for_the_time_when_it_began_and_only_once_all_is_read(
    table, ticking, account, monkeypatch
):
    reached, may_store = threading.Event(), threading.Event()
    monkeypatch.setenv("TURNPOST_IMAP_URL", account.url(poll=300, idle="off"))
    monkeypatch.setattr(intake, "store", lambda *letter: (reached.set(), may_store.wait(), store(*letter)))
    account.deliver(table.last("Lot").reply("Buy 1 jester."))

    with ticking() as ticks:
        wait_until(reached.is_set)
        assert next_hearing(ticks).until is None
        under_way = datetime.now(UTC)
        may_store.set()
        wait_until(lambda: ticks[-1][0].until)

    hearing, letters_read = next(tick for tick in ticks if tick[0].until)
    assert hearing.until < under_way
    assert (letters_read, hearing.since, hearing.fault) == (1, None, "")


def test_while_the_mailbox_is_down_the_clock_still_ticks_and_is_told_why(ticking, account, monkeypatch):
    monkeypatch.setenv("TURNPOST_IMAP_URL", account.url(poll=0.1))

    with ticking() as ticks:
        wait_until(lambda: ticks[-1][0].until)
        with account.server.down():
            lost = datetime.now(UTC)
            wait_until(lambda: "The mailbox" in ticks[-1][0].fault)
            assert next_hearing(ticks).until < lost
        wait_until(lambda: ticks[-1][0].until > lost and not ticks[-1][0].fault)


def test_a_letter_turned_away_breaks_the_time_for_which_the_listener_vouches(ticking, monkeypatch):
    def full(*_):
        raise Unreachable("The disk is full.")

    port = free_port()
    monkeypatch.setenv("TURNPOST_LISTEN_URL", f"smtp://{LOOPBACK}:{port}")
    monkeypatch.setattr(intake, "store", full)

    with ticking() as ticks, smtplib.SMTP(LOOPBACK, port, "localhost") as client:
        assert next_hearing(ticks).since == ticks[0][0].since < ticks[-1][0].until
        before = ticks[-1][0].until
        with pytest.raises(smtplib.SMTPDataError, match="451"):
            client.sendmail("lot@example.org", [INBOX], "Buy 1 jester.")
        assert next_hearing(ticks).since >= before
