"""An export is refused whole; or else it gives a game that can be looked at, and exported again.

Its checksum and its hashes are made to fit the edits, as a forger would do. Otherwise nothing would get past them.
"""

import gzip
import json
import tempfile
from contextlib import closing, suppress
from functools import cache
from hashlib import sha256
from pathlib import Path

from cli.inputs import json_object
from events.chain import FIRST_LINK, Row, link
from events.database import Database
from events.refusal import Refusal, Unreachable
from referee.audit.status import status_of
from referee.desk.archive import FORMAT, VERSION, export_game, import_game
from referee.sitting import Referee
from tests.fuzz.edits import Editable

RELEASED = Path(__file__).parents[1] / "released" / "format-1"
GAMES = ("albion", "arthurian", "civilizations", "conquest", "empires", "tabletop")
ROWS_KEPT = 8  # of each table beside the record
WORDS = [b"\n"]  # It begins another edit.


def samples():
    return (bytes([number]) for number in range(len(GAMES)))


def check(data):
    """The first byte picks one of the released games, and the rest are edits to it."""
    name = GAMES[data[0] % len(GAMES)] if data else GAMES[0]
    edits = list(_unpacked(name).edits_in(data[1:]))
    text = _packed(_unpacked(name).edited(edits))
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "games").write_bytes(_empty_store())
        with closing(Database(Path(folder, "games"))) as database:
            try:
                _import(Referee(database), text, is_sound=not edits)
            except Exception as error:
                error.add_note(f"{name}: {edits!a:.600}")
                raise


def _import(referee, text, *, is_sound):
    try:
        name = import_game(referee, json_object(text, "The export"))
    except Refusal as refusal:
        if is_sound or isinstance(refusal, Unreachable):
            raise
        assert referee.games() == []
        return
    with referee.sitting(name) as sitting:
        status_of(sitting, referee.clock())
        sitting.game.rules.write_position(sitting.game.board)
        with suppress(Refusal):  # It may be sealed.
            export_game(sitting)


@cache
def _empty_store():
    with tempfile.TemporaryDirectory() as folder:
        with closing(Database(Path(folder, "games"))) as database:
            Referee(database)
        return Path(folder, "games").read_bytes()


@cache
def _unpacked(name):
    """With its events as objects, so that an edit can reach inside one. A robots' game is cut short after a turn."""
    game = json.loads(gzip.decompress((RELEASED / f"{name}.json.gz").read_bytes()))["game"]
    events = [row._asdict() | {"payload": json.loads(row.payload)} for row in map(Row._make, game["events"])]
    if name != "albion":
        events = events[: next(n for n, e in enumerate(events) if e["turn"] > 1 and e["type"] == "OrdersSubmitted")]
    game |= {"events": events, "messages": game["messages"][:ROWS_KEPT], "letters": game["letters"][:ROWS_KEPT]}

    def shape_of(path):
        kind = events[path[1]]["type"] if path[0] == "events" and path[2:3] == ("payload",) else ""
        return kind, *(step for step in path[:4] if isinstance(step, str)), len(path)

    return Editable(game, shape_of)


def _packed(game):
    """What is too far gone to be sealed goes as it is."""
    with suppress(AttributeError, KeyError, TypeError, ValueError):
        rows, previous = [], FIRST_LINK
        for event in game["events"]:
            row = list((event | {"payload": json.dumps(event["payload"])}).values())
            rows.append([*row[:-1], previous := link(previous, row)])
        game = game | {"events": rows}
    digest = sha256(json.dumps(game, sort_keys=True, separators=(",", ":")).encode()).hexdigest()
    return json.dumps({"format": FORMAT, "version": VERSION, "sha256": digest, "game": game})
