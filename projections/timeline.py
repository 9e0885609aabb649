"""Which events count. Nothing is ever deleted, so a rollback is worked out each time that the record is read."""

from collections.abc import Iterable, Iterator

from events.chain import Entry
from events.desk import RollbackUndone, RolledBack


class ReachesBack(Exception):
    """Some of the entries that have been given are set aside after all."""


def in_force(record: Iterable[Entry]) -> list[Entry]:
    """The entries that no rollback has set aside, in their order."""
    timeline: list[Entry] = []
    before_rollback: dict[int, list[Entry]] = {}
    for entry in record:
        event = entry.event
        if isinstance(event, RolledBack):
            before_rollback[entry.version] = timeline
            timeline = [kept for kept in timeline if kept.version <= event.point or kept.event.stands]
        elif isinstance(event, RollbackUndone):
            since = [kept for kept in timeline if kept.version > event.rollback and kept.event.stands]
            timeline = before_rollback[event.rollback] + since
        timeline.append(entry)
    return timeline


def unbroken(record: Iterable[Entry]) -> Iterator[Entry]:
    """The same for a record with no rollback, an entry at a time."""
    for entry in record:
        if type(entry.event) is RolledBack:
            raise ReachesBack
        yield entry


def set_aside(record: list[Entry]) -> set[int]:
    """The versions of all the others."""
    return {entry.version for entry in record} - {entry.version for entry in in_force(record)}
