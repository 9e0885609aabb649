"""Replaying and appending, beside the `eventsourcing` library on the same server with the same events."""

import gc
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any
from urllib.parse import urlsplit

import msgspec
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from benchmarks.bench import Bench
from benchmarks.campaign import RULES, Campaign, busy_turns
from benchmarks.figures import Figure, Stopwatch, check, interleave
from events.base import Fact
from events.store import GameId
from projections import tables
from referee.sitting import REFEREE

EVENTS_REPLAYED = 100_000

PeerEvent = tuple[str, dict[str, Any]]


class Treasuries(Aggregate):
    """The peer's game. It has less to do than ours: it folds only the gold, and keeps no chain or projections."""

    def __init__(self) -> None:
        self.gold: Counter[str] = Counter()

    @event("Happened")
    def note(self, kind: str, fields: dict[str, Any]) -> None:
        if kind == "GoldGained":
            self.gold[fields["player"]] += fields["amount"]
        elif kind == "GoldSpent":
            self.gold[fields["player"]] -= fields["amount"]


def replaying(bench: Bench) -> Iterator[Figure]:
    game, peer = bench.veteran, _peer(bench)
    while _newest_version(game) < bench.scaled(EVENTS_REPLAYED):
        game.play_until(game.board.turn + 1)
    with game.referee.inspecting(game.name) as inspection:
        record, board, stream = inspection.stream.entries(), inspection.game.board, inspection.stream
    events, copy = len(record), Treasuries()
    _save(peer, copy, _for_peer(record[1:]))  # Its own first event stands for ours.
    del record
    ours, theirs = Stopwatch(), Stopwatch()

    def refold() -> Any:
        with game.referee.database.reading() as stream.connection:
            return tables.refold(stream)

    def our_replay(_: int) -> None:
        gc.collect()  # So that neither pays for the other's garbage.
        check(ours.time(refold).board == board, "our replay gives the board that was played")

    def their_replay(_: int) -> None:
        gc.collect()
        replayed = theirs.time(peer.repository.get, copy.id)
        check((replayed.version, replayed.gold) == (events, Counter(board.gold)), "the peer replays the same game")

    interleave(range(bench.scaled(7)), our_replay, their_replay)
    workings = f"{events:,} events in {ours}; eventsourcing {theirs}"
    yield Figure("replay, with the chain verified", theirs.seconds / ours.seconds, workings, at_least=5)


def appending(bench: Bench) -> Iterator[Figure]:
    referee, peer = bench.new_referee(), _peer(bench)
    ours, theirs, sizes = Stopwatch(), Stopwatch(), []

    def cases() -> Iterator[tuple[Campaign, list[Fact], Any]]:
        for number, turn in enumerate(busy_turns(bench.scaled(100))):
            facts, after = turn.adjudicate()
            sizes.append(len(facts))
            yield Campaign(referee, f"game-{number}", turn.board), facts, after

    def record(game: Campaign, facts: Sequence[Fact]) -> None:
        with referee.sitting(GameId(game.id), REFEREE) as sitting:
            sitting.record(*facts)

    def our_append(case: tuple[Campaign, list[Fact], Any]) -> None:
        game, facts, after = case
        ours.time(record, game, facts)
        stored = RULES.write_position(game.board) | {"turn": after.turn}
        check(stored == RULES.write_position(after), "the projections hold the turn's outcome")

    def their_append(case: tuple[Campaign, list[Fact], Any]) -> None:
        copy, batch = Treasuries(), _for_peer(case[1])
        peer.save(copy)
        theirs.time(_save, peer, copy, batch)
        check(peer.repository.get(copy.id).version == 1 + len(batch), "the peer saved the batch")

    interleave(cases(), our_append, their_append)
    workings = f"{sum(sizes) // len(sizes)} events in {ours}; eventsourcing {theirs}"
    yield Figure("append a turn, with projections", theirs.seconds / ours.seconds, workings, at_least=1)


def _peer(bench: Bench) -> Application:
    url = urlsplit(bench.new_database())
    settings = {"DBNAME": url.path[1:], "HOST": url.hostname, "PORT": url.port, "USER": url.username, "PASSWORD": ""}
    environment = {f"POSTGRES_{key}": str(value) for key, value in settings.items()}
    application = Application(env={"PERSISTENCE_MODULE": "eventsourcing.postgres", **environment})
    bench.callback(application.close)
    return application


def _for_peer(facts: Iterable[Fact]) -> list[PeerEvent]:
    return [(fact.event.type_name, msgspec.json.decode(msgspec.json.encode(fact.event))) for fact in facts]


def _save(peer: Application, game: Treasuries, batch: Iterable[PeerEvent]) -> None:
    for kind, fields in batch:
        game.note(kind, fields)
    peer.save(game)


def _newest_version(game: Campaign) -> int:
    with game.referee.inspecting(game.name) as inspection:
        return inspection.game.progress.version
