"""The letters that are owed. A row names a letter, its reader and a version; the mailer renders it from there."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from enum import StrEnum

from msgspec import Struct, convert, field, json, to_builtins
from msgspec.structs import asdict, astuple, fields
from sqlalchemy import ColumnElement, Connection, bindparam, func, select, update

from events.bulk import insert_all
from events.chain import as_json
from events.ids import new_id
from events.refusal import Refusal
from events.tables import letters
from referee.memos import Memo
from referee.times import moment

# After this, a letter whose sender died is taken up again. A server slower still gets it twice, with one Message-ID.
LEASE = timedelta(seconds=45)


class LetterKind(StrEnum):
    WELCOME = "welcome"
    RECEIPT = "receipt"
    HELD = "held"  # says that a message did not count, and how to make it
    REPORT = "report"
    POST = "post"
    NOTICE = "notice"  # a ruling, a rollback and the like
    ANSWER = "answer"  # the moderator's, to a player's question
    REMINDER = "reminder"
    RESPONSE = "response"  # to a letter that held only commands
    REQUEST = "request"  # asks for a reply that confirms a petition
    SHEET = "sheet"  # of a battle, or another question in mid-turn
    RESULT = "result"  # other news of one
    MAP = "map"
    PRESS = "press"
    ALERT = "alert"  # for the moderator


class Delivery(StrEnum):
    OWED = "owed"
    SENT = "sent"
    UNADDRESSED = "unaddressed"  # its player has no address; the moderator can print it
    FAILED = "failed"
    CANCELLED = "cancelled"  # by a rollback, a seat's changing hands, or a copy of it


# Somebody has just written, and waits for these.
REPLIES = (LetterKind.RECEIPT, LetterKind.HELD, LetterKind.RESPONSE, LetterKind.REQUEST)

_DUE = (letters.c.status == Delivery.OWED, letters.c.due_at <= bindparam("now"))
# With a bare number to order by, PostgreSQL may walk through every letter ever sent to find the first that is owed.
_OLDEST = select(letters).where(*_DUE).order_by(letters.c.number + 0).limit(1).with_for_update(skip_locked=True)
_OLDEST_OF_GAME = _OLDEST.where(letters.c.game_id == bindparam("game"))
_OLDEST_OUTSIDE_GAMES = _OLDEST.where(letters.c.game_id.is_(None))
_AMEND = update(letters).where(letters.c.id == bindparam("letter"))


class About(Struct, frozen=True):
    game_id: str | None
    kind: LetterKind
    turn: int = 0  # the turn, and the attempt at it, that the letter invites orders for
    attempt: str = ""
    since: int = 0  # the versions of the first and last event that it tells of
    version: int = 0
    message_id: str | None = None
    stored_memo: str | None = field(default=None, name="memo")

    @property
    def memo(self) -> Memo | None:
        return json.decode(self.stored_memo, type=Memo) if self.stored_memo else None


class Reader(Struct, frozen=True):
    """A seat, whose address is looked up when the letter goes; or an address; or, with neither, the moderator."""

    player: str = ""
    recipient: str | None = None
    petition_id: str | None = None


class Letter(About, frozen=True, kw_only=True):
    id: str
    player: str
    recipient: str | None
    petition_id: str | None
    status: Delivery
    owed_at: datetime
    due_at: datetime
    tries: int
    remark: str
    sent_at: datetime | None
    subject: str | None
    text: str | None  # the plain text, as sent

    @property
    def about(self) -> About:
        return About(*astuple(self)[: len(fields(About))])

    @property
    def reader(self) -> str:
        return self.player or self.recipient or ("the moderator" if self.kind == LetterKind.ALERT else "nobody")

    def fate(self) -> str:
        """The end of a sentence that begins with the letter."""
        trouble = f" ({self.remark.rstrip('.')})" if self.remark else ""
        return (
            f"was sent at {moment(self.sent_at)}" if self.sent_at else f"has not been sent: it is {self.status}"
        ) + trouble


def owe(connection: Connection, about: About, readers: Sequence[Reader], now: datetime) -> None:
    fresh = to_builtins(about) | {"status": Delivery.OWED, "owed_at": now, "due_at": now, "tries": 0, "remark": ""}
    insert_all(connection, letters, [fresh | asdict(reader) | {"id": new_id()} for reader in readers])


def owe_memo(
    connection: Connection, kind: LetterKind, memo: Memo, reader: Reader, now: datetime, message_id: str
) -> None:
    """A letter about a message that belongs to no game."""
    owe(connection, About(None, kind, message_id=message_id, stored_memo=as_json(memo)), [reader], now)


def owe_again(connection: Connection, letter: Letter, now: datetime) -> None:
    """As a new letter, since mail programs hide a second one with the same Message-ID."""
    is_guest = not letter.player and letter.kind != LetterKind.ALERT
    owe(
        connection,
        letter.about,
        [Reader(letter.player, letter.recipient if is_guest else None, letter.petition_id)],
        now,
    )


def find(connection: Connection, *conditions: ColumnElement[bool]) -> list[Letter]:
    """The oldest first."""
    rows = connection.execute(select(letters).where(*conditions).order_by(letters.c.number)).mappings()
    return [convert(row, Letter) for row in rows]


def get(connection: Connection, letter_id: str) -> Letter:
    if letter_id.isalnum() and (found := find(connection, letters.c.id == letter_id)):
        return found[0]
    raise Refusal(f"There is no letter {letter_id[:40]!r}. `turnpost status` gives the ids of those that failed.")


def send_again(connection: Connection, letter: Letter, now: datetime) -> None:
    """The copy takes the place of one that has not arrived."""
    if letter.status == Delivery.CANCELLED:
        raise Refusal(f"Letter {letter.id} was cancelled, and no longer holds. Send a later one.")
    unarrived = letters.c.status.in_([Delivery.OWED, Delivery.FAILED])
    amend(connection, letters.c.id == letter.id, unarrived, status=Delivery.CANCELLED)
    owe_again(connection, letter, now)


def count(connection: Connection, *conditions: ColumnElement[bool]) -> int:
    return connection.execute(select(func.count()).select_from(letters).where(*conditions)).scalar_one()


def amend(connection: Connection, *conditions: ColumnElement[bool], **values: object) -> int:
    return connection.execute(update(letters).where(*conditions).values(**values)).rowcount


def games_owing(connection: Connection, now: datetime, *conditions: ColumnElement[bool]) -> list[str | None]:
    """None stands for the letters that belong to no game."""
    return list(connection.scalars(select(letters.c.game_id).where(*_DUE, *conditions).distinct(), {"now": now}))


def take_next(connection: Connection, game_id: str | None, now: datetime) -> Letter | None:
    """Lease a game's oldest due letter, so that no other worker sends it too."""
    oldest = _OLDEST_OF_GAME if game_id else _OLDEST_OUTSIDE_GAMES
    row = connection.execute(oldest, {"game": game_id, "now": now}).mappings().first()
    if row is None:
        return None
    connection.execute(_AMEND, {"letter": row["id"], "due_at": now + LEASE, "tries": row["tries"] + 1, "remark": ""})
    return convert(row, Letter)


def mark_sent(connection: Connection, letter: Letter, now: datetime, recipient: str, subject: str, text: str) -> None:
    """Even if a rollback cancelled it meanwhile: it has gone."""
    as_sent = {"recipient": recipient, "subject": subject, "text": text}
    connection.execute(_AMEND, {"letter": letter.id, "status": Delivery.SENT, "sent_at": now, **as_sent})
