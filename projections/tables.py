"""The projections as tables, from which a game is loaded in the same time at any age.

They hold nothing that the record does not. So they have no migrations: one that is dropped is made again, and rows
that are missing, behind the record or of another format are folded afresh.
"""

from contextlib import suppress
from datetime import datetime
from typing import Any

import msgspec
from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Connection,
    Integer,
    MetaData,
    Table,
    Text,
    bindparam,
    delete,
    select,
    update,
)

from events.bulk import insert_all
from events.chain import Damaged, as_json
from events.seating import GameCreated
from events.store import NEWEST_VERSION, THIS_GAME, Listing, Stream, list_games
from events.tables import Moment, games
from projections.game import Game
from projections.progress import Phase, Progress
from projections.timeline import ReachesBack, unbroken
from resolvers.board import AnyBoard
from resolvers.registry import rulebook_type

FORMAT = 1  # goes up whenever `Progress`, or what a column means, changes

metadata = MetaData()

map_places = Table(
    "map_places",
    metadata,
    Column("game_id", Text, primary_key=True),
    Column("place", Text, primary_key=True),
    Column("owner", Text),
    Column("units", Text, nullable=False),  # JSON, by player and kind
)
treasuries = Table(
    "treasuries",
    metadata,
    Column("game_id", Text, primary_key=True),
    Column("entered", Integer, primary_key=True, autoincrement=False),  # the order in which players came into play
    Column("player", Text, nullable=False),
    Column("gold", BigInteger, nullable=False),
    Column("out", Boolean, nullable=False),
)
game_states = Table(
    "game_states",
    metadata,
    Column("game_id", Text, primary_key=True),
    Column("format", Integer, nullable=False),
    Column("version", Integer, nullable=False),
    Column("turn", Integer, nullable=False),
    Column("phase", Text, nullable=False, index=True),
    Column("attempt", Text, nullable=False),
    Column("alarm", Moment, index=True),
    Column("places", Integer, nullable=False),  # how many rows the other two tables should hold
    Column("players", Integer, nullable=False),
    Column("progress", Text, nullable=False),
    Column("own", Text, nullable=False),  # the rulebook's part of the board
)


_STATE = select(game_states, NEWEST_VERSION.scalar_subquery().label("newest")).where(game_states.c.game_id == THIS_GAME)
_PLACES = select(map_places.c.place, map_places.c.owner, map_places.c.units).where(map_places.c.game_id == THIS_GAME)
_PLAYERS = (
    select(treasuries.c.player, treasuries.c.gold, treasuries.c.out)
    .where(treasuries.c.game_id == THIS_GAME)
    .order_by("entered")
)
_CLEAR = {table: delete(table).where(table.c.game_id == THIS_GAME) for table in (map_places, treasuries)}
_CLEAR_PLACES = _CLEAR[map_places].where(map_places.c.place.in_(bindparam("places", expanding=True)))
_UPDATE_STATE = update(game_states).where(game_states.c.game_id == THIS_GAME)
_UNITS = msgspec.json.Decoder(dict[str, dict[str, int]])


def load(stream: Stream) -> Game:
    return load_projected(stream) or refold(stream)


def refold(stream: Stream) -> Game:
    rulebook_type(stream.listing.rules)  # Loading it makes its events known.
    # It is twice as quick to fold each entry as it comes, and keep none. But a rollback reaches back.
    with suppress(ReachesBack):
        return Game.from_timeline(unbroken(stream.replay()))
    return Game.from_record(stream.entries())


def load_projected(stream: Stream) -> Game | None:
    """The game as the tables have it, unless they are out of date."""
    if (state := stream.query(_STATE).first()) is None:
        return None
    if state.version > (state.newest or 0):
        raise Damaged(
            f"The record of {stream.listing.name} ends at event {state.newest or 0}, but once had {state.version}. "
            "Restore it from a backup, or accept the loss with `turnpost rebuild`."
        )
    places, players = stream.query(_PLACES).all(), stream.query(_PLAYERS).all()
    if (state.format, state.version, state.places, state.players) != (FORMAT, state.newest, len(places), len(players)):
        return None
    game = Game(_creation(stream))
    try:
        game.progress = msgspec.json.decode(state.progress, type=Progress)
        game.board.own = msgspec.json.decode(state.own, type=game.rules.own_type)
        game.board.units = {row.place: here for row in places if (here := _UNITS.decode(row.units))}
    except msgspec.DecodeError:
        return None
    game.board.turn = state.turn
    game.board.gold = {row.player: row.gold for row in players}
    game.board.out = {row.player for row in players if row.out}
    game.board.owners = {row.place: row.owner for row in places if row.owner}
    return game


def save(stream: Stream, game: Game, *, unchanged_from: AnyBoard | None = None) -> None:
    """`unchanged_from` is the board that the tables hold; most messages leave it as it is."""
    board, progress = game.board, game.progress
    _save_places(stream, board, unchanged_from)
    if unchanged_from is None or (board.gold, board.out) != (unchanged_from.gold, unchanged_from.out):
        purses = enumerate(board.gold.items())
        rows = [{"entered": n, "player": name, "gold": gold, "out": name in board.out} for n, (name, gold) in purses]
        stream.query(_CLEAR[treasuries])
        _insert(stream, treasuries, rows)
    state = {
        "format": FORMAT,
        "version": progress.version,
        "turn": board.turn,
        "phase": progress.phase.value,
        "attempt": progress.attempt,
        "alarm": game.alarm,
        "places": len(_held(board)),
        "players": len(board.gold),
        "progress": as_json(progress),
        "own": _canonical(board.own),
    }
    if not stream.query(_UPDATE_STATE, **state).rowcount:
        _insert(stream, game_states, [state])


def turns_due(connection: Connection) -> list[tuple[str, str]]:
    """The id and attempt of each game whose turn is closed and not yet resolved."""
    due = select(game_states.c.game_id, game_states.c.attempt).where(game_states.c.phase == Phase.CLOSED.value)
    return [(row.game_id, row.attempt) for row in connection.execute(due)]


def alarms_due(connection: Connection, now: datetime | None) -> list[str]:
    """The ids of the games in which the clock has something to do: by now, or with None, at any time."""
    due = game_states.c.alarm <= now if now else game_states.c.alarm.is_not(None)
    return list(connection.scalars(select(game_states.c.game_id).where(due).order_by(game_states.c.alarm)))


def versions(connection: Connection) -> dict[str, int]:
    """Each game's newest, by its id."""
    return {
        row.game_id: row.version for row in connection.execute(select(game_states.c.game_id, game_states.c.version))
    }


def unprojected(connection: Connection) -> list[Listing]:
    """The games that have no state of this format, and so cannot be seen to be due."""
    return list_games(
        connection, games.c.id.not_in(select(game_states.c.game_id).where(game_states.c.format == FORMAT))
    )


def _save_places(stream: Stream, board: AnyBoard, unchanged_from: AnyBoard | None) -> None:
    now, before = _held(board), _held(unchanged_from) if unchanged_from else {}
    if unchanged_from is None:
        stream.query(_CLEAR[map_places])
    elif outdated := [place for place, held in before.items() if held != now.get(place)]:
        stream.query(_CLEAR_PLACES, places=outdated)
    changed = sorted((place, *held) for place, held in now.items() if held != before.get(place))
    _insert(stream, map_places, [{"place": p, "owner": owner, "units": _canonical(here)} for p, owner, here in changed])


def _held(board: AnyBoard) -> dict[str, tuple[str | None, object]]:
    return {place: (board.owners.get(place), board.units.get(place, {})) for place in (*board.owners, *board.units)}


def _insert(stream: Stream, table: Table, rows: list[dict[str, Any]]) -> None:
    insert_all(stream.connection, table, [{"game_id": stream.listing.id, **row} for row in rows])


def _canonical(value: object) -> str:
    return msgspec.json.encode(value, order="deterministic").decode()


def _creation(stream: Stream) -> GameCreated:
    [first] = stream.between(1, 1)
    assert isinstance(first.event, GameCreated)
    return first.event
