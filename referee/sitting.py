"""Opening a game: to look at it, or to add to its record."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime

from msgspec.structs import replace

from events.base import Fact, private, public
from events.chain import Entry, as_json, seal
from events.database import Database
from events.ids import new_id
from events.passages import Passage
from events.refusal import Refusal
from events.seating import GameCreated
from events.store import GameId, Listing, Stream, add_game, find_game, list_games
from events.tables import petitions as petitions_table
from events.turns import Sighted
from projections import tables
from projections.game import Game
from projections.progress import Phase
from projections.views import view_of
from referee import outbox, petitions
from referee.memos import Memo
from referee.outbox import LetterKind, Reader
from resolvers.board import AnyBoard

MODERATOR = "moderator"
REFEREE = "referee"

Clock = Callable[[], datetime]

_WHAT_NEXT = {
    Phase.FORMING: "{game} has not started. Start it with `turnpost game start {game}`.",
    Phase.OPEN: "Turn {turn} of {game} is still open for orders. Close it with `turnpost turn resolve {game}`.",
    Phase.CLOSED: "Turn {turn} of {game} is closed, and not yet resolved. Run `turnpost turn resolve {game}`.",
    Phase.WAITING: "Turn {turn} of {game} waits for answers. See them with `turnpost status {game}`.",
    Phase.HELD: "Turn {turn} of {game} is held for review. Send it with `turnpost turn publish {game}`.",
    Phase.ROLLED_BACK: "Turn {turn} of {game} was rolled back, and is closed. Run `turnpost turn resolve {game}`.",
    Phase.OVER: "{game} is over. Only `turnpost rollback` can open it again.",
}


class Inspection:
    """A game, open for reading."""

    def __init__(self, stream: Stream, game: Game) -> None:
        self.stream, self.game = stream, game
        self.connection, self.game_id, self.name = stream.connection, stream.listing.id, stream.listing.name

    @property
    def version(self) -> int:
        return self.game.progress.version

    def view(self, reader: str | None) -> AnyBoard:
        return view_of(self.stream, self.game.rules, reader, self.version)

    def require(self, *phases: Phase) -> None:
        """Refuse, saying what to do instead, unless the game is in one of these phases."""
        if self.game.progress.phase not in phases:
            raise Refusal(self.what_next())

    def what_next(self) -> str:
        return _WHAT_NEXT[self.game.progress.phase].format(game=self.name, turn=self.game.turn)

    def replacing(self) -> str:
        return f"To give the seat to another, run `turnpost player replace {self.name} NAME --address ADDRESS`."

    def unstalling(self) -> str:
        return (
            f"Run `turnpost turn resolve {self.name}`, or give more time with `turnpost turn extend {self.name} WHEN`."
        )


class Sitting(Inspection):
    """A game, locked for one transaction. Its events, projections and letters are written together or not at all."""

    def __init__(self, stream: Stream, game: Game, actor: str, now: datetime) -> None:
        super().__init__(stream, game)
        self.actor, self.now = actor, now

    def record(self, *facts: Fact, new_attempt: bool = False) -> int:
        """Append and fold. Returns the version of the first fact."""
        progress, rows = self.game.progress, []
        first, at = progress.version + 1, self.now.isoformat(timespec="microseconds")
        attempt = new_id() if new_attempt else progress.attempt
        for version, fact in enumerate(facts, first):
            known = (fact.event, fact.audience, fact.rule, fact.cause)
            entry = Entry(*known, version=version, turn=self.game.turn, attempt=attempt, at=at, actor=self.actor)
            rows.append(seal(entry, progress.hash))
            self.game.apply(replace(entry, hash=rows[-1].hash))
        self.stream.append(rows)
        return first

    def record_sightings(self) -> None:
        rules, board = self.game.rules, self.game.board
        common = rules.sight(board, None)
        sights = {player: rules.sight(board, player) for player in board.gold}
        own = (private(player, Sighted(sight)) for player, sight in sights.items() if sight != common)
        self.record(public(Sighted(common)), *own)

    def owe(
        self,
        kind: LetterKind,
        *readers: str | Reader,
        since: int | None = None,
        message: str | None = None,
        memo: Memo | None = None,
    ) -> None:
        """Owe each player, or other reader, a letter: about the events from `since` until now, or about a message."""
        progress = self.game.progress
        span = (since or progress.version + 1, progress.version)
        about = outbox.About(
            self.game_id, kind, self.game.turn, progress.attempt, *span, message, as_json(memo) if memo else None
        )
        outbox.owe(self.connection, about, [Reader(r) if isinstance(r, str) else r for r in readers], self.now)

    def owe_post(self, since: int) -> None:
        observers = petitions.observers(self.connection, petitions_table.c.game_id == self.game_id)
        guests = (Reader("", observer.address, observer.id) for observer in observers)
        self.owe(LetterKind.POST, *self.game.progress.seated, *guests, since=since)

    def alert(self, heading: str, lead: str, *passages: Passage, message: str | None = None) -> None:
        """Write to the moderator."""
        self.owe(LetterKind.ALERT, Reader(), message=message, memo=Memo(heading, lead, passages, "doubt"))

    def notify(self, since: int) -> None:
        """Tell each player whichever of the events from `since` they may see, if there are any."""
        news = [e for e in self.stream.between(since, self.game.progress.version) if not isinstance(e.event, Sighted)]
        readers = [player for player in self.game.progress.seated if any(entry.visible_to(player) for entry in news)]
        self.owe(LetterKind.NOTICE, *readers, since=since)


class _CalledOff(Exception):
    """Rolls a rehearsal's transaction back."""


class Referee:
    def __init__(self, database: Database, clock: Clock = lambda: datetime.now(UTC)) -> None:
        self.database, self.clock = database, clock
        # The ids of the games that it has sat on, which may now be owed work. None is for letters outside any game.
        self.touched: set[str | None] = set()
        database.prepare(tables.metadata)

    def games(self) -> list[Listing]:
        with self.database.reading() as connection:
            return list_games(connection)

    @contextmanager
    def inspecting(self, game: str | GameId, earlier: Inspection | None = None) -> Iterator[Inspection]:
        """An `earlier` look at the same game saves loading it again, unless its record has grown since."""
        with self.database.reading() as connection:
            if earlier and (stream := Stream(connection, earlier.stream.listing)).newest_version() == earlier.version:
                yield Inspection(stream, earlier.game)
                return
            stream = Stream(connection, find_game(connection, game))
            yield Inspection(stream, tables.load(stream))

    @contextmanager
    def sitting(self, game: str | GameId, actor: str = MODERATOR) -> Iterator[Sitting]:
        with self.database.writing() as connection:
            stream = Stream.locked(connection, game)
            projected = tables.load_projected(stream)
            sitting = Sitting(stream, projected or tables.refold(stream), actor, self.clock())
            version, board = sitting.game.progress.version, sitting.game.board.copy()
            yield sitting
            if not projected or sitting.game.progress.version != version:
                tables.save(stream, sitting.game, unchanged_from=board if projected else None)
        self.touched.add(sitting.game_id)

    @contextmanager
    def rehearsal(self, game: str | GameId) -> Iterator[Sitting]:
        """A sitting of which nothing is kept."""
        with suppress(_CalledOff), self.sitting(game) as sitting:
            yield sitting
            raise _CalledOff

    @contextmanager
    def founding(self, created: GameCreated) -> Iterator[Sitting]:
        """The first sitting of a new game."""
        with self.database.writing() as connection:
            stream = Stream(connection, add_game(connection, created.name, created.rules))
            sitting = Sitting(stream, Game(created), MODERATOR, self.clock())
            sitting.record(public(created), new_attempt=True)
            yield sitting
            tables.save(stream, sitting.game)

    def mend_projections(self) -> None:
        """Rebuild those that were dropped: until then, a closed turn cannot be seen to be due."""
        self.database.prepare(tables.metadata)
        with self.database.reading() as connection:
            unprojected = tables.unprojected(connection)
        for game in unprojected:
            self.rebuild(game)

    def rebuild(self, game: str | GameId) -> int:
        """Fold a game's projections afresh, whatever they held. Returns the number of events."""
        with self.database.writing() as connection:
            stream = Stream.locked(connection, game)
            refolded = tables.refold(stream)
            tables.save(stream, refolded)
            return refolded.progress.version
