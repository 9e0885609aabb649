"""Mail in. A letter is stored before anything else is done with it, so that no fault in reading can lose it."""

import hashlib
import logging
from datetime import datetime

from msgspec.structs import replace

from events.passages import prose
from events.refusal import Unreachable
from events.store import GameId
from events.tables import letters, messages
from events.tables import seats as seats_table
from mailer.commands import errand
from mailer.incoming import visitors
from mailer.incoming.confirmation import after_confirmation
from mailer.incoming.decoding import MAX_LETTER_BYTES, Mail, decode
from mailer.incoming.replies import Reply
from mailer.incoming.senders import identify, signed_tokens
from mailer.incoming.signatures import is_signed
from projections import tables
from projections.game import AT_ONCE
from referee import inbox, outbox, seats
from referee.clock.timekeeper import close_if_all_final
from referee.inbox import Handling
from referee.memos import Memo
from referee.outbox import Delivery, LetterKind, Reader
from referee.sitting import REFEREE, Referee

log = logging.getLogger(__name__)


def store(
    referee: Referee, raw: bytes, received_at: datetime | None = None, *, reread: bool = False
) -> tuple[str, bool]:
    """The letter's id, and whether it is to be read. The same one can be handed in again, and to two processes at once.

    With `reread`, one that came to nothing gets another try: its sender may have a seat now, or the fault be mended.
    """
    kept = raw[: MAX_LETTER_BYTES + 1]  # One byte over is enough for it to be refused with its reason.
    digest = hashlib.sha256(kept).hexdigest()
    with referee.database.writing() as connection:
        referee.database.exclude_others(connection, digest)
        for known in inbox.find(connection, messages.c.digest == digest):
            worth_rereading = reread and known.status in (Handling.STRANGER, Handling.FAILED)
            if worth_rereading:
                inbox.amend(connection, known.id, status=Handling.UNREAD, received_at=referee.clock())
            return known.id, worth_rereading
        message_id = inbox.store(connection, received_at or referee.clock(), raw=kept, digest=digest)
    log.info("stored message %s", message_id)
    return message_id, True


def read_unread(referee: Referee, our_address: str) -> None:
    """Deal with every stored letter, in the order received. Any number of processes can do so at once."""
    with referee.database.reading() as connection:
        unread = inbox.find(connection, messages.c.status == Handling.UNREAD)
    for message in unread:
        try:
            _read(referee, message.id, our_address)
        except Unreachable:
            raise
        except Exception as error:
            log.exception("message %s could not be read", message.id)
            _report(referee, message.id, error)
    if unread:
        _follow_up(referee, [message.id for message in unread])


def _read(referee: Referee, message_id: str, our_address: str) -> None:
    with referee.database.reading() as connection:
        raw = inbox.raw_of(connection, message_id)
        mail = decode(raw)
        petition = visitors.petition_answered(connection, mail)
        is_seated = bool(seats.find(connection, seats_table.c.address == mail.sender))
    if mail.may_be_a_persons and _asks_for_something(referee, as_typed := replace(mail, kind="reply")):
        mail = as_typed
    if mail.kind != "reply":
        _ignore(referee, message_id, mail)
        return
    if mail.sender == our_address and not is_seated:
        _put_aside(referee, message_id, mail, Handling.IGNORED, "It comes from the inbox's own address.")
        return
    if petition and visitors.settle(referee, message_id, mail, petition):
        return
    has_dkim = is_seated and is_signed(raw, mail.sender, our_address)  # It asks DNS, so no transaction may wait on it.
    with referee.database.reading() as connection:
        sender = identify(connection, mail, has_dkim=has_dkim)
    if sender is None and mail.fault:
        _put_aside(referee, message_id, mail, Handling.UNREADABLE, mail.fault)
    elif sender is None:
        visitors.receive(referee, message_id, mail, visitors.commands_of(mail))
    else:
        with referee.sitting(GameId(sender.seat.game_id), f"player:{sender.seat.player}") as sitting:
            # Under the game's lock, since another process may have been reading the same letter.
            if inbox.get(sitting.connection, message_id).status == Handling.UNREAD:
                Reply(sitting, message_id, mail, sender).handle()


def _asks_for_something(referee: Referee, mail: Mail) -> bool:
    """A player may well write “Out of office” over orders, but no vacation reply gives any."""
    if after_confirmation(mail.typed()) is not None:
        return True
    with referee.database.reading() as connection:
        sender = identify(connection, mail, has_dkim=False)
    if sender is None:
        return bool(visitors.commands_of(mail))
    with referee.sitting(GameId(sender.seat.game_id), REFEREE) as sitting:
        return errand.asks_for_something(sitting, sender.seat.player, visitors.with_subject(mail))


def _follow_up(referee: Referee, message_ids: list[str]) -> None:
    """Only when all are read can a turn close early: the last of them might have said `wait`."""
    with referee.database.reading() as connection:
        read = [inbox.get(connection, message_id) for message_id in message_ids]
        referee.touched.update(outbox.games_owing(connection, referee.clock(), letters.c.kind.in_(outbox.REPLIES)))
        due = tables.alarms_due(connection, AT_ONCE)
    for message in read:
        log.info("message %s from %s: %s", message.id, message.player or "no seat", message.status)
    for game_id in due:
        with referee.sitting(GameId(game_id), REFEREE) as sitting:
            close_if_all_final(sitting)


def _report(referee: Referee, message_id: str, error: Exception) -> None:
    with referee.database.writing() as connection:
        remark = f"Turnpost failed to read it: {error!r}"
        if inbox.amend(
            connection, message_id, messages.c.status == Handling.UNREAD, status=Handling.FAILED, remark=remark
        ):
            remedy = prose("", f"It is kept, and may hold orders. Run `turnpost mail show {message_id}`.")
            memo = Memo("A letter could not be read", remark, (remedy,), "bad")
            outbox.owe_memo(connection, LetterKind.ALERT, memo, Reader(), referee.clock(), message_id)


def _ignore(referee: Referee, message_id: str, mail: Mail) -> None:
    """File an auto-reply or a bounce under the seat that it concerns, and mark the letter that came back."""
    with referee.database.writing() as connection:
        for seat, token in signed_tokens(connection, mail)[:1]:
            inbox.amend(connection, message_id, game_id=seat.game_id, player=seat.player)
            if mail.kind == "bounce":
                returned = (letters.c.id == token.letter, letters.c.status == Delivery.SENT)
                outbox.amend(
                    connection, *returned, status=Delivery.FAILED, remark=f"It came back: {mail.subject[:200]}"
                )
    _put_aside(referee, message_id, mail, Handling.IGNORED, f"It is automatic ({mail.kind}), and was not answered.")


def _put_aside(referee: Referee, message_id: str, mail: Mail, status: Handling, remark: str) -> None:
    with referee.database.writing() as connection:
        unread = messages.c.status == Handling.UNREAD
        inbox.amend(connection, message_id, unread, status=status, remark=remark, sender=mail.sender)
