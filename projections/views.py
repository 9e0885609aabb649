"""What one reader knows: built from sightings and from the events meant for them, never from the true board."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from events.base import Fact
from events.chain import Entry
from events.refusal import Refusal
from events.store import Stream
from events.turns import Sighted
from resolvers.board import AnyBoard
from resolvers.position import Position
from resolvers.rulebook import AnyRulebook

FactT = TypeVar("FactT", bound=Fact)


def sighting(stream: Stream, reader: str | None, version: int) -> Position:
    """The position as a player, or the public, saw it at a version. A rollback is followed by fresh sightings."""
    return _position_in(_own_sighting(stream, stream.latest_of(Sighted, version), reader))


def view_of(stream: Stream, rules: AnyRulebook, reader: str | None, version: int) -> AnyBoard:
    return rules.read_position(sighting(stream, reader, version))


class Recollection:
    """What has been read of one game. Its record never changes, so what was read for one reader serves the next."""

    def __init__(self) -> None:
        self._spans: dict[tuple[int, int], list[Entry]] = {}
        self._sightings: dict[int, list[Entry]] = {}
        self._views: dict[tuple[AnyRulebook, int], AnyBoard] = {}

    def between(self, stream: Stream, first: int, last: int) -> Sequence[Entry]:
        if (first, last) not in self._spans:
            self._spans[first, last] = stream.between(first, last)
        return self._spans[first, last]

    def sightings(self, stream: Stream, version: int) -> Sequence[Entry]:
        """Everyone's latest, or none before the game starts."""
        if version not in self._sightings:
            self._sightings[version] = stream.latest_of(Sighted, version)
        return self._sightings[version]

    def view(self, stream: Stream, rules: AnyRulebook, reader: str | None, version: int) -> AnyBoard:
        """Readers who see the same share one board, so never change it."""
        entry = _own_sighting(stream, self.sightings(stream, version), reader)
        if (rules, entry.version) not in self._views:
            self._views[rules, entry.version] = rules.read_position(_position_in(entry))
        return self._views[rules, entry.version]


def seen_by(reader: str | None, facts: Iterable[FactT]) -> list[FactT]:
    return [fact for fact in facts if fact.visible_to(reader)]


def _own_sighting(stream: Stream, latest: Sequence[Entry], reader: str | None) -> Entry:
    if not latest:
        raise Refusal(f"Nobody has seen {stream.listing.name} yet. Run `turnpost game start {stream.listing.name}`.")
    return seen_by(reader, latest)[-1]


def _position_in(entry: Entry) -> Position:
    assert isinstance(entry.event, Sighted)
    return entry.event.position
