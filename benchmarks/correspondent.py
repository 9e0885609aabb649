"""Players in other games, who go on mailing orders and timing their receipts."""

import smtplib
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from email.parser import BytesHeaderParser
from itertools import cycle
from pathlib import Path
from random import Random
from threading import Event, Thread

from benchmarks.bench import INBOX
from benchmarks.campaign import KINGS, RULES, Campaign, Turn
from benchmarks.figures import check, wait_until
from benchmarks.service import Service
from cli.demo.replies import reply_to
from events.tables import letters
from mailer import tokens
from mailer.outgoing.delivery import PostOffice
from referee import outbox, seats
from referee.outbox import LetterKind
from tests.servers.ports import LOOPBACK

SECONDS_APART = 0.3  # on average
KING = KINGS[0]


class Correspondent:
    def __init__(self, service: Service, turns: Sequence[Turn], maildir: Path) -> None:
        """It has a seat in a game for each of these turns."""
        self._service, self._chance = service, Random(0)
        self._seats = cycle([self._sit_down(number, turn, maildir) for number, turn in enumerate(turns)])

    @contextmanager
    def writing(self) -> Iterator[list[float]]:
        """Letters go for the length of the block. After it, the list holds the seconds that each receipt took."""
        posted: dict[str, float] = {}
        waits: list[float] = []
        writer = Thread(target=self._write, args=(posted, done := Event()))
        writer.start()
        try:
            yield waits
        finally:
            done.set()
            writer.join()
        wait_until(lambda: posted.keys() <= self._receipts().keys(), "every letter has its receipt")
        receipts = self._receipts()
        waits += [receipts[letter] - at for letter, at in posted.items()]
        check(waits, "letters were posted")

    def idle_waits(self, wanted: int) -> list[float]:
        with self.writing() as waits:
            time.sleep(wanted * SECONDS_APART)
        return waits

    def _write(self, posted: dict[str, float], done: Event) -> None:
        """By the clock, and not after the last receipt, so that a stall counts against every letter that it delays."""
        raw, due = next(self._seats)(), time.time()
        while not done.wait(max(due - time.time(), 0)):
            posted[BytesHeaderParser().parsebytes(raw)["Message-ID"]] = due
            with smtplib.SMTP(LOOPBACK, self._service.port, "players.example") as session:
                session.sendmail("player@players.example", [INBOX], raw)
            raw, due = next(self._seats)(), due + SECONDS_APART * self._chance.uniform(0.5, 1.5)

    def _receipts(self) -> dict[str, float]:
        arrivals = self._service.sink.arrivals
        return {each.headers["In-Reply-To"]: each.at for each in arrivals if "Receipt" in each.headers["Subject"]}

    def _sit_down(self, number: int, turn: Turn, maildir: Path) -> Callable[[], bytes]:
        """Returns what writes a fresh reply to that seat's welcome."""
        referee, chance = self._service.referee, self._chance
        game = Campaign(referee, f"other-{number}", turn.board)
        with referee.sitting(game.name) as sitting:
            sitting.owe(LetterKind.WELCOME, KING)
        PostOffice(referee, INBOX, maildir, None).deliver(game.id)
        with referee.database.reading() as connection:
            *_, welcome = outbox.find(connection, letters.c.game_id == game.id)
            seat = seats.get(connection, game.id, KING)
        thread = tokens.reply_address(seat, welcome, INBOX), tokens.message_id(seat, welcome, INBOX)

        def write() -> bytes:
            orders = [RULES.robot_words(order, chance) for order in turn.orders[KING]]
            typed = "\n".join(("Start over.", *orders))
            return reply_to(welcome, seat, *thread, typed, referee.clock(), chance)

        return write
