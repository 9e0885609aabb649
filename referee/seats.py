"""Each player's address and key, which stand beside the record so that they can be erased."""

import re

from msgspec import Struct, convert
from sqlalchemy import ColumnElement, Connection, bindparam, insert, select, update

from events.ids import new_id, new_secret
from events.refusal import Refusal
from events.tables import seats

LONGEST_ADDRESS = 254
_ADDRESS = re.compile(r"[a-z0-9!#$%&'*+/=?^_`{|}~-]+(\.[a-z0-9!#$%&'*+/=?^_`{|}~-]+)*@[a-z0-9-]+(\.[a-z0-9-]+)*")
_OF_PLAYER = select(seats).where(seats.c.game_id == bindparam("game"), seats.c.player == bindparam("player"))


class Seat(Struct, frozen=True):
    id: str
    game_id: str
    player: str
    address: str | None
    key: str  # signs the token in each letter to this seat
    zone: str | None  # for deadlines; None is the game's
    signs: bool


def read_address(text: str) -> str:
    """A bare address in lower case. `Name <address>` is taken too, as it is pasted from a mail program."""
    bare = text.strip().removesuffix(">").rpartition("<")[2].lower()
    if len(bare) > LONGEST_ADDRESS or not _ADDRESS.fullmatch(bare):
        raise Refusal(f"{text[:80]!r} is not one mail address. Write it as name@example.org, in ASCII.")
    return bare


def add(connection: Connection, game_id: str, player: str, address: str | None = None) -> None:
    connection.execute(
        insert(seats).values(
            id=new_id(), game_id=game_id, player=player, address=address, key=new_secret(), signs=False
        )
    )


def find(connection: Connection, *conditions: ColumnElement[bool]) -> list[Seat]:
    return [convert(row, Seat) for row in connection.execute(select(seats).where(*conditions)).mappings()]


def get(connection: Connection, game_id: str, player: str) -> Seat:
    return convert(connection.execute(_OF_PLAYER, {"game": game_id, "player": player}).mappings().one(), Seat)


def readdress(connection: Connection, seat: Seat, address: str | None) -> None:
    """The key changes too, so that no letter sent to the old address can still give orders."""
    amend(connection, seats.c.id == seat.id, address=address, key=new_secret(), signs=False)


def hand_over(connection: Connection, seat: Seat, address: str | None) -> None:
    """To another person, or to nobody."""
    readdress(connection, seat, address)
    amend(connection, seats.c.id == seat.id, zone=None)


def amend(connection: Connection, *conditions: ColumnElement[bool], **values: object) -> None:
    connection.execute(update(seats).where(*conditions).values(**values))
