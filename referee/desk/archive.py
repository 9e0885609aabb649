"""A game in one file, which moves between databases. `docs/formats.md` describes it."""

import hashlib
import json
from datetime import datetime
from typing import Any, Final, NoReturn

import msgspec
from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import Table, insert, select
from sqlalchemy.exc import IntegrityError

from events.base import public
from events.chain import Row, checked, unseal
from events.desk import ExportMade, GamePaused
from events.refusal import Refusal
from events.seating import GameCreated
from events.store import Stream, add_game
from events.tables import dice_secrets, letters, messages, petitions, seats
from projections import tables
from projections.progress import Phase
from referee import inbox, outbox
from referee.audit.status import status_of
from referee.audit.verification import verify
from referee.inbox import Handling
from referee.outbox import Delivery, LetterKind
from referee.petitions import Standing, Wish
from referee.petitions import find as find_petitions
from referee.sealing import Seal
from referee.sitting import MODERATOR, Referee, Sitting
from resolvers.registry import rulebook_type

FORMAT: Final = "turnpost-game"
PUBLIC_FORMAT: Final = "turnpost-public"
VERSION: Final = 1
LARGEST_EXPORT = 1_000_000_000


class ArchivedSecret(Struct, frozen=True):
    commitment: str
    secret: str


class ArchivedSeat(Struct, frozen=True):
    id: str
    player: str
    address: str | None
    key: str
    zone: str | None
    signs: bool


class ArchivedPetition(Struct, frozen=True):
    id: str
    wish: Wish
    standing: Standing
    address: str
    key: str
    terms: str
    made_at: datetime


class ArchivedMessage(Struct, frozen=True):
    id: str
    received_at: datetime
    status: Handling
    remark: str
    raw: bytes | None
    digest: str | None
    sender: str | None
    player: str | None
    turn: int | None
    attempt: str | None
    fingerprint: str | None
    header_id: str | None
    written_at: datetime | None
    text: str | None
    receipt: str | None
    asks: bool
    answer: str | None


class ArchivedLetter(Struct, frozen=True):
    id: str
    player: str
    kind: LetterKind
    turn: int
    attempt: str
    since: int
    version: int
    message_id: str | None
    petition_id: str | None
    memo: str | None
    owed_at: datetime
    status: Delivery
    due_at: datetime
    tries: int
    remark: str
    cancelled_by: int | None
    sent_at: datetime | None
    recipient: str | None
    subject: str | None
    text: str | None


class Archive(Struct, frozen=True):
    events: list[Row]
    dice_secrets: list[ArchivedSecret]
    seats: list[ArchivedSeat]
    petitions: list[ArchivedPetition]
    messages: list[ArchivedMessage]
    letters: list[ArchivedLetter]


_BESIDE: Final[tuple[Table, ...]] = (dice_secrets, seats, petitions, messages, letters)


def export_game(sitting: Sitting) -> bytes:
    """Everything. It holds the dice secrets, so the players are told in the next post that it was made."""
    if sitting.game.progress.phase != Phase.OVER:
        _respect_seal(sitting)
    sitting.record(public(ExportMade(sitting.now.date().isoformat())))
    parts: dict[str, Any] = {"events": list(sitting.stream.rows())}
    for table in _BESIDE:
        rows = select(table).where(table.c.game_id == sitting.game_id).order_by(*table.primary_key)
        parts[str(table.name)] = sitting.connection.execute(rows).mappings().all()
    game = msgspec.json.decode(msgspec.json.encode(msgspec.convert(parts, Archive)))
    return msgspec.json.encode({"format": FORMAT, "version": VERSION, "sha256": _digest(game), "game": game}) + b"\n"


def import_game(referee: Referee, document: object) -> str:
    """All of it or none. Returns the game's name."""
    archive = _read(document)
    try:
        return _take_in(referee, archive)
    except Refusal:
        raise
    except Exception as error:  # Anyone can make a checksum fit, and the folds and the rules trust what they are given.
        cause = str(error).partition("\n")[0][:200]
        _refuse(f"holds a game that cannot have been played ({type(error).__name__}: {cause})")


def _take_in(referee: Referee, archive: Archive) -> str:
    rows = [Row._make(row) for row in checked(archive.events)]
    created = unseal(rows[0]).event if rows else None
    if not isinstance(created, GameCreated):
        _refuse("does not begin with a game's creation")
    rulebook_type(created.rules)
    with referee.database.writing() as connection:
        stream = Stream(connection, add_game(connection, created.name, created.rules))
        stream.append(rows)
        for table in _BESIDE:
            if kept := [asdict(row) | {"game_id": stream.listing.id} for row in getattr(archive, table.name)]:
                try:
                    connection.execute(insert(table), kept)
                except IntegrityError:
                    _refuse(f"has {table.name} that this database holds already")
        # The copy that it came from may still be running, and would send them too.
        own = letters.c.game_id == stream.listing.id
        unsent = {"status": Delivery.FAILED, "remark": "It had not been sent when the game was exported."}
        outbox.amend(connection, own, letters.c.status == Delivery.OWED, **unsent)
        outbox.amend(connection, own, cancelled_by=None)
        sitting = Sitting(stream, tables.refold(stream), MODERATOR, referee.clock())
        if sorted(seat.player for seat in archive.seats) != sorted(sitting.game.progress.seated):
            _refuse("lacks a seat for one of its players")
        sitting.record(public(GamePaused("it was imported.")))
        tables.save(stream, sitting.game)
        verify(stream)
        _look_over(sitting)
    return created.name


def _look_over(sitting: Sitting) -> None:
    """Read now all that is otherwise read only when wanted, by which time the game could not be refused."""
    connection, game_id = sitting.connection, sitting.game_id
    status_of(sitting, sitting.now)
    _ = (
        [entry.event.sentence() for entry in sitting.stream.entries()],
        [sitting.game.orders_of(player) for player in sitting.game.progress.seated],
        [message.receipt for message in inbox.find(connection, messages.c.game_id == game_id)],
        [letter.memo for letter in outbox.find(connection, letters.c.game_id == game_id)],
        [petition.terms for petition in find_petitions(connection, petitions.c.game_id == game_id)],
    )


def _respect_seal(sitting: Sitting) -> None:
    seal = Seal(sitting)
    held = inbox.find(sitting.connection, messages.c.game_id == sitting.game_id, messages.c.status == Handling.HELD)
    hidden = any(map(seal.hides_entry, sitting.stream.entries())) or any(map(seal.hides_message, held))
    seal.refuse_if(hidden, "a full export, while any orders stand or letters are held,")


def _read(document: object) -> Archive:
    if not isinstance(document, dict) or document.get("format") not in (FORMAT, PUBLIC_FORMAT):
        _refuse("is not an export of a Turnpost game")
    if document["format"] == PUBLIC_FORMAT:
        _refuse("is a public export, which lacks orders and secrets")
    version = document.get("version")
    if isinstance(version, int) and version > VERSION:
        raise Refusal(f"The file is in format {version}, from a newer Turnpost. Upgrade this one to import it.")
    if version != VERSION or _digest(document.get("game")) != document.get("sha256"):
        _refuse("was damaged or altered after it was exported: its checksum does not match")
    try:
        return msgspec.convert(document["game"], Archive)
    except msgspec.ValidationError as error:
        _refuse(f"is damaged ({error})")


def _digest(game: object) -> str:
    """Over a canonical form, so that new line ends or indentation do no harm."""
    return hashlib.sha256(json.dumps(game, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def _refuse(fault: str) -> NoReturn:
    raise Refusal(f"The file {fault}, so nothing was imported. Make a new one with `turnpost export`.")
