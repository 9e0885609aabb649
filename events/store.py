"""The games' streams of events: append, and read."""

from collections.abc import Collection, Iterator, Sequence
from itertools import chain, islice
from typing import Any, TypeVar

from msgspec import Struct
from sqlalchemy import ColumnElement, Connection, CursorResult, Executable, Text, bindparam, func, insert, select
from sqlalchemy.exc import IntegrityError

from events.base import EVERYONE, Event
from events.bulk import insert_all
from events.chain import Entry, Row, as_json, checked, unseal
from events.ids import new_id
from events.refusal import Refusal, pick
from events.tables import events, games

_Item = TypeVar("_Item")
_PAGE = 200  # rows: few enough to stay in the processor's cache

# To build a statement takes longer than to run it, so those of every turn are built once.
THIS_GAME = bindparam("this_game", type_=Text)
NEWEST_VERSION = select(func.max(events.c.version)).where(events.c.game_id == THIS_GAME)

_LISTINGS = select(games.c.id, games.c.name, games.c.rules).order_by(games.c.name_key)
_LISTING = _LISTINGS.where(games.c.id == THIS_GAME)
_LOCKED_LISTING = _LISTING.with_for_update(key_share=True)  # NO KEY: rows that refer to it can still be written
_ROWS = select(*events.c[Row._fields]).where(events.c.game_id == THIS_GAME).order_by(events.c.version)
_BETWEEN = _ROWS.where(events.c.version.between(bindparam("first"), bindparam("last")))
_AT = _ROWS.where(events.c.version.in_(bindparam("versions", expanding=True)))
_OF_TYPE = _ROWS.where(events.c.type == bindparam("type"))
_ALL_OF = _OF_TYPE.where(events.c.turn >= bindparam("turn"))
_NEXT_OF = _OF_TYPE.where(events.c.version > bindparam("after")).limit(1)
_LATEST_PUBLIC = NEWEST_VERSION.where(
    events.c.type == bindparam("type"), events.c.audience == as_json(EVERYONE), events.c.version <= bindparam("last")
).correlate(None)
_LATEST_OF = _OF_TYPE.where(events.c.version.between(_LATEST_PUBLIC.scalar_subquery(), bindparam("last")))


class GameId(Struct, frozen=True):
    """Picks a game by its id, where plain text would pick it by name."""

    id: str


class Listing(GameId, frozen=True):
    """A game's row: its id, and what is needed to find it and to open its record."""

    name: str
    rules: str


def add_game(connection: Connection, name: str, rules: str) -> Listing:
    listing = Listing(new_id(), name, rules)
    try:
        connection.execute(insert(games).values(id=listing.id, name=name, name_key=name.casefold(), rules=rules))
    except IntegrityError:
        raise Refusal(f"There is already a game called {name}. Choose another name.") from None
    return listing


def list_games(connection: Connection, *conditions: ColumnElement[bool]) -> list[Listing]:
    return [Listing(*row) for row in connection.execute(_LISTINGS.where(*conditions))]


class GameNames(Struct, frozen=True):
    """Asks for one name at a time, as there may be thousands."""

    connection: Connection

    def __contains__(self, name: object) -> bool:
        return bool(list_games(self.connection, games.c.name_key == str(name).casefold()))


def find_game(connection: Connection, name: str | GameId) -> Listing:
    if isinstance(name, GameId):
        return _listing_of(connection, name, _LISTING)
    if name.isprintable() and (found := list_games(connection, games.c.name_key == name.casefold())):
        return found[0]
    listings = {listing.name: listing for listing in list_games(connection)}
    if not listings:
        raise Refusal(f"There is no game called {name[:80]!r}, nor any other. Make one with `turnpost game create`.")
    return listings[pick(name, listings, "game")]


def _listing_of(connection: Connection, game: GameId, statement: Executable) -> Listing:
    if row := connection.execute(statement, {THIS_GAME.key: game.id}).first():
        return Listing(*row)
    raise Refusal(f"No game has the id {game.id}. Commands and workers that share a Redis must share a database.")


class Stream:
    """One game's record, within a transaction."""

    def __init__(self, connection: Connection, listing: Listing) -> None:
        self.connection, self.listing = connection, listing

    @classmethod
    def locked(cls, connection: Connection, game: str | GameId) -> "Stream":
        """It waits for the game's other writers."""
        game_id = game if isinstance(game, GameId) else find_game(connection, game)
        return cls(connection, _listing_of(connection, game_id, _LOCKED_LISTING))

    def query(self, statement: Executable, **values: object) -> CursorResult[Any]:
        """Run a statement that picks its game by `THIS_GAME`."""
        return self.connection.execute(statement, {THIS_GAME.key: self.listing.id, **values})

    def newest_version(self) -> int:
        return self.query(NEWEST_VERSION).scalar() or 0

    def append(self, rows: Sequence[Row]) -> None:
        columns = ("game_id", *Row._fields)
        insert_all(self.connection, events, [dict(zip(columns, (self.listing.id, *row), strict=True)) for row in rows])

    def rows(self) -> Iterator[Row]:
        """The whole record as stored, with its chain checked."""
        return map(Row._make, checked(self._stored(_ROWS)))

    def replay(self) -> Iterator[Entry]:
        """The whole record, each entry checked against the chain as it comes."""
        return _by_the_page(map(unseal, _by_the_page(checked(self._stored(_ROWS)))))

    def entries(self) -> list[Entry]:
        return list(self.replay())

    def between(self, first: int, last: int) -> list[Entry]:
        return self._entries(_BETWEEN, first=first, last=last)

    def at(self, versions: Collection[int]) -> list[Entry]:
        return self._entries(_AT, versions=list(versions)) if versions else []

    def all_of(self, event_type: type[Event], from_turn: int) -> list[Entry]:
        return self._entries(_ALL_OF, type=event_type.type_name, turn=from_turn)

    def next_of(self, event_type: type[Event], after: int) -> Entry | None:
        return next(iter(self._entries(_NEXT_OF, type=event_type.type_name, after=after)), None)

    def latest_of(self, event_type: type[Event], version: int) -> list[Entry]:
        """Up to a version: the newest event of a type that is for everyone, and those of that type after it."""
        return self._entries(_LATEST_OF, type=event_type.type_name, last=version)

    def _entries(self, statement: Executable, **values: object) -> list[Entry]:
        return list(map(unseal, self._stored(statement, **values)))

    def _stored(self, statement: Executable, **values: object) -> Iterator[Sequence[Any]]:
        """The driver's own tuples, which are quicker to make and to take apart than SQLAlchemy's rows."""
        with self.query(statement, **values) as result:
            while page := result.cursor.fetchmany(_PAGE):
                yield from page


def _by_the_page(items: Iterator[_Item]) -> Iterator[_Item]:
    """The same items, made a page ahead. Each step of a replay is quicker for being done many times running."""
    return chain.from_iterable(iter(lambda: list(islice(items, _PAGE)), []))
