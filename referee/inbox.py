"""The messages that came in. They stand beside the record, and events name them by id."""

from datetime import datetime
from enum import StrEnum

import msgspec
from msgspec import Struct
from sqlalchemy import ColumnElement, Connection, bindparam, insert, select, update

from events.ids import new_id
from events.refusal import Refusal
from events.tables import messages
from referee.receipts import Receipt

_ALL = select(*(c for c in messages.c if c.name != "raw")).order_by(messages.c.received_at, messages.c.number)
_BY_ID = _ALL.where(messages.c.id == bindparam("message"))


class Handling(StrEnum):
    UNREAD = "unread"
    APPLIED = "applied"
    ANSWERED = "answered"  # it held commands, and no orders
    HELD = "held"  # late, or not shown to be the player's; it counts once confirmed
    DUPLICATE = "duplicate"
    IGNORED = "ignored"  # an auto-reply or a bounce, or dropped by the moderator
    UNREADABLE = "unreadable"
    STRANGER = "stranger"  # no seat could be found for it
    FAILED = "failed"  # reading it met a fault in Turnpost


class Message(Struct, frozen=True):
    id: str
    received_at: datetime
    status: Handling
    remark: str
    sender: str | None  # None if the moderator entered it, or it was erased
    game_id: str | None
    player: str | None
    turn: int | None
    attempt: str | None
    header_id: str | None
    written_at: datetime | None
    text: str | None
    stored_receipt: str | None = msgspec.field(name="receipt")
    asks: bool  # it holds a question for the moderator
    answer: str | None

    @property
    def receipt(self) -> Receipt | None:
        return msgspec.json.decode(self.stored_receipt, type=Receipt) if self.stored_receipt else None


def store(connection: Connection, now: datetime, **values: object) -> str:
    message_id = new_id()
    fresh = {"id": message_id, "received_at": now, "status": Handling.UNREAD, "remark": "", "asks": False}
    connection.execute(insert(messages), fresh | values)
    return message_id


def find(connection: Connection, *conditions: ColumnElement[bool]) -> list[Message]:
    """In the order in which they were received."""
    rows = connection.execute(_ALL.where(*conditions)).mappings()
    return [msgspec.convert(row, Message) for row in rows]


def get(connection: Connection, message_id: str) -> Message:
    if message_id.isalnum() and (row := connection.execute(_BY_ID, {"message": message_id}).mappings().first()):
        return msgspec.convert(row, Message)
    raise Refusal(f"There is no message {message_id[:40]!r}. `turnpost mail list` gives their ids.")


def raw_of(connection: Connection, message_id: str) -> bytes:
    return connection.scalar(select(messages.c.raw).where(messages.c.id == message_id)) or b""


def amend(connection: Connection, message_id: str, *conditions: ColumnElement[bool], **values: object) -> bool:
    """Whether the conditions held."""
    return bool(amend_all(connection, messages.c.id == message_id, *conditions, **values))


def amend_all(connection: Connection, *conditions: ColumnElement[bool], **values: object) -> int:
    return connection.execute(update(messages).where(*conditions), values).rowcount


def cause_of(message_id: str) -> str:
    return f"message:{message_id}"


def named_by(connection: Connection, cause: str) -> Message:
    return get(connection, cause.removeprefix("message:"))
