"""Makes a letter that is owed into the message that is sent."""

import re
from collections.abc import Iterator
from email.utils import format_datetime
from functools import lru_cache
from urllib.parse import quote

from msgspec import Struct
from sqlalchemy import Connection

from events.store import GameId
from mailer import tokens
from mailer.outgoing import mime
from mailer.outgoing.addressees import Addressee, addressee_of
from mailer.outgoing.contents import Contents, contents_of, contents_outside_games
from mailer.outgoing.rendering import PICTURE_ID, render
from projections.views import Recollection
from referee.inbox import get as get_message
from referee.outbox import REPLIES, Letter, LetterKind
from referee.sitting import Inspection, Referee
from resolvers.registry import read_map
from resolvers.scene import Scene

_PLAIN_ID = re.compile(r"[\w.+=$/-]{1,200}@[\w.-]{1,200}", re.ASCII)


class Envelope(Struct, frozen=True):
    sender: str
    recipient: str
    subject: str
    text: str
    raw: bytes

    @property
    def stays_here(self) -> bool:
        return self.recipient.endswith(".invalid")


class Scribe:
    """Writes one game's letters, one after another. Those of a turn have much in common, which it works out once."""

    def __init__(self, referee: Referee, inbox: str, moderator: str | None) -> None:
        self._referee, self._inbox, self._moderator = referee, inbox, moderator
        self._inspection: Inspection | None = None
        self._recollection = Recollection()
        self._last_set: tuple[Contents, str, bytes] | None = None

    def enclose(self, letter: Letter) -> Envelope | None:
        """None if there is no address for it."""
        if letter.game_id is None:
            with self._referee.database.reading() as connection:
                return self._enclose(connection, letter)
        with self._referee.inspecting(GameId(letter.game_id), self._inspection) as self._inspection:
            return self._enclose(self._inspection.connection, letter)

    def _enclose(self, connection: Connection, letter: Letter) -> Envelope | None:
        if (addressee := addressee_of(connection, letter, self._moderator)) is None:
            return None
        game = self._inspection
        contents = contents_of(game, letter, self._recollection) if game else contents_outside_games(letter)
        text, body = self._set(contents)
        subject = f"[{game.name if game else 'Turnpost'}] {contents.heading}"
        headers = (
            mime.header("From", f"Turnpost ({game.name})" if game else "Turnpost", self._inbox),
            mime.header("To", addressee.name, addressee.address),
            mime.header("Subject", subject),
            *(mime.plain_header(*pair) for pair in _own_headers(connection, letter, addressee, self._inbox)),
        )
        return Envelope(self._inbox, addressee.address, subject, text, b"".join((*headers, body)))

    def _set(self, contents: Contents) -> tuple[str, bytes]:
        """The text, and the whole body. The post goes to one reader after another, mostly word for word."""
        if self._last_set is None or self._last_set[0] != contents:
            text = render(contents, "text")
            picture = picture_of(self._inspection, contents) if self._inspection else None
            self._last_set = contents, text, mime.body(text, render(contents, "html"), picture, PICTURE_ID)
        return self._last_set[1:]


def _own_headers(connection: Connection, letter: Letter, addressee: Addressee, inbox: str) -> Iterator[tuple[str, str]]:
    yield "Date", format_datetime(letter.owed_at)
    yield "Message-ID", tokens.message_id(addressee.keyholder, letter, inbox)
    yield "Auto-Submitted", "auto-replied" if letter.kind in REPLIES else "auto-generated"
    yield "X-Auto-Response-Suppress", "OOF, AutoReply"
    if addressee.keyholder:
        yield "Reply-To", (back := tokens.reply_address(addressee.keyholder, letter, inbox))
        if letter.kind == LetterKind.POST and letter.petition_id:
            yield "List-Unsubscribe", f"<mailto:{quote(back, safe='@')}?subject=unsubscribe>"
    if thread := _thread_of(connection, letter, addressee, inbox):
        yield "In-Reply-To", thread[-1]
        yield "References", " ".join(thread)


def _thread_of(connection: Connection, letter: Letter, addressee: Addressee, inbox: str) -> list[str]:
    """A root that all of a game's letters share and that holds no token, then the reader's letter that this answers."""
    thread = [f"<{letter.game_id}.game@{inbox.partition('@')[2]}>"] if letter.game_id else []
    if letter.kind in REPLIES and letter.message_id:
        answered = get_message(connection, letter.message_id)
        if answered.sender == addressee.address and _PLAIN_ID.fullmatch(answered.header_id or ""):
            thread.append(f"<{answered.header_id}>")
    return thread


def picture_of(inspection: Inspection, contents: Contents) -> bytes | None:
    if contents.drawing:
        from projections.picture import rasterised

        return rasterised(contents.drawing)
    created = inspection.game.created
    return _picture(created.rules, bytes(created.map), contents.scene) if contents.scene else None


@lru_cache(maxsize=32)
def _picture(rules: str, map_text: bytes, scene: Scene) -> bytes:
    """Where all see the same, one drawing serves all of a turn's letters."""
    from projections.picture import draw_png

    return draw_png(read_map(rules, map_text), scene)
