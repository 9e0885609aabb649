"""Sends what the outbox owes. A letter is marked only once it has gone, so a crash can repeat one but never lose it."""

import logging
from collections.abc import Callable
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import dramatiq
from msgspec import Struct
from sqlalchemy import or_

from events.refusal import Refusal, Unreachable
from events.tables import letters
from mailer.outgoing.carriers import Carrier, Rejected, SmtpServer
from mailer.outgoing.envelope import Envelope, Scribe
from mailer.outgoing.pacing import next_free_time
from referee import outbox
from referee.outbox import Delivery, Letter
from referee.sitting import Referee
from referee.times import moment

FIRST_PAUSE = timedelta(minutes=1)
LONGEST_PAUSE = timedelta(hours=1)
PATIENCE = timedelta(days=3)

log = logging.getLogger(__name__)


class PostOffice(Struct, frozen=True):
    referee: Referee
    inbox: str  # the address that players write to
    maildir: Path
    server: SmtpServer | None
    moderator: str | None = None  # the address that alerts go to

    def deliver(self, game_id: str | None, between_letters: Callable[[], object] = lambda: None) -> None:
        """Send a game's due letters, oldest first. One that is refused holds up no other."""
        scribe, fault = Scribe(self.referee, self.inbox, self.moderator), None
        with closing(Carrier(self.maildir, self.server)) as carrier:
            letter = self._take(game_id)
            while letter:
                between_letters()
                try:
                    sent = self._send(letter, scribe, carrier)
                except Unreachable as error:
                    self._mark(letter, due_at=self.referee.clock(), remark=str(error))
                    raise
                except Exception as error:
                    log.exception("letter %s could not be written", letter.id)
                    self._mark(letter, status=Delivery.FAILED, remark=f"It could not be written: {error!r}")
                    sent, fault = None, error
                letter = self._take(game_id, after=(letter, sent) if sent else None)
        if fault:
            raise fault

    def _take(self, game_id: str | None, after: tuple[Letter, Envelope] | None = None) -> Letter | None:
        """One commit marks the letter that has just gone, and leases the next."""
        with self.referee.database.writing() as connection:
            now = self.referee.clock()
            if after:
                letter, sent = after
                outbox.mark_sent(connection, letter, now, sent.recipient, sent.subject, sent.text)
            return outbox.take_next(connection, game_id, now)

    def _send(self, letter: Letter, scribe: Scribe, carrier: Carrier) -> Envelope | None:
        """None if it did not go. It is then marked with the reason."""
        if (envelope := scribe.enclose(letter)) is None:
            self._mark(letter, status=Delivery.UNADDRESSED)
            return None
        if not envelope.stays_here and self._held_back(letter):
            return None
        try:
            carrier.carry(envelope)
        except Rejected as rejection:
            self._put_off(letter, rejection)
            return None
        log.info("sent %s %s", letter.kind, letter.id)
        return envelope

    def _held_back(self, letter: Letter) -> bool:
        """At the rate limit, it and the letters behind it are put off together, and so keep their order."""
        if not (self.server and self.server.limits):
            return False
        with self.referee.database.writing() as connection:
            now = self.referee.clock()
            if free := next_free_time(connection, self.server.limits, now):
                waiting = or_(letters.c.id == letter.id, letters.c.due_at <= now)
                own = (letters.c.game_id == letter.game_id, letters.c.status == Delivery.OWED)
                outbox.amend(
                    connection, *own, waiting, due_at=free, remark=f"The rate limit holds it until {moment(free)}."
                )
        return free is not None

    def _put_off(self, letter: Letter, rejection: Rejected) -> None:
        now = self.referee.clock()
        hopeless = rejection.for_good or now - letter.owed_at > PATIENCE
        pause = min(FIRST_PAUSE * 2 ** min(letter.tries, 10), LONGEST_PAUSE)
        remark = f"The mail server answered: {rejection}"
        self._mark(letter, status=Delivery.FAILED if hopeless else Delivery.OWED, due_at=now + pause, remark=remark)
        log.warning("letter %s was refused: %s", letter.id, rejection)

    def _mark(self, letter: Letter, **values: object) -> None:
        with self.referee.database.writing() as connection:
            outbox.amend(connection, letters.c.id == letter.id, letters.c.status == Delivery.OWED, **values)


def declare_postman(
    broker: dramatiq.Broker, office: PostOffice, queue: str, between_letters: Callable[[], object] = lambda: None
) -> "dramatiq.Actor[[str | None], None]":
    # No retries: the sweep finds any letter that is still owed.
    @dramatiq.actor(broker=broker, actor_name=f"deliver_{queue}", queue_name=queue, max_retries=0, throws=Refusal)
    def deliver(game_id: str | None) -> None:
        office.deliver(game_id, between_letters)

    return deliver
