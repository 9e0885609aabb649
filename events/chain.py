"""An event as it is stored, and the hash that chains it to all those before it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from hashlib import sha256
from typing import Any, NamedTuple

import msgspec

from events.base import STORED_TYPES, Audience, Event, Fact
from events.refusal import Refusal

FIRST_LINK = "0" * 64


class Damaged(Refusal):
    """The record is not what was written."""


class Entry(Fact, frozen=True, kw_only=True, gc=False):
    """A fact in its place in the record."""

    version: int
    turn: int
    attempt: str
    at: str
    actor: str
    hash: str = ""


class Row(NamedTuple):
    """The stored columns. They are only text and whole numbers, so both databases hand back the very same bytes."""

    version: int
    type: str
    schema: int
    turn: int
    attempt: str
    at: str
    actor: str
    cause: str
    rule: str
    audience: str
    payload: str
    hash: str


def link(previous: str, row: Sequence[Any]) -> str:
    """SHA-256 of the hash before and every column but the last, each on a line. No column can hold a line break."""
    version, type_name, schema, turn, attempt, at, actor, cause, rule, audience, payload, _ = row
    lines = (
        f"{previous}\n{version}\n{type_name}\n{schema}\n{turn}\n{attempt}\n"
        f"{at}\n{actor}\n{cause}\n{rule}\n{audience}\n{payload}\n"
    )
    return sha256(lines.encode()).hexdigest()


def seal(entry: Entry, previous: str) -> Row:
    event = entry.event
    envelope = (entry.turn, entry.attempt, entry.at, entry.actor, entry.cause, entry.rule)
    columns = (entry.version, event.type_name, event.schema, *envelope, as_json(entry.audience), as_json(event))
    return Row(*columns, link(previous, (*columns, "")))


def unseal(row: Sequence[Any]) -> Entry:
    version, type_name, schema, turn, attempt, at, actor, cause, rule, audience, payload, digest = row
    try:
        event, seen_by = _decoder(type_name, schema).decode(payload), _audience(audience)
    except msgspec.DecodeError as error:
        raise Damaged(
            f"Event {version} ({type_name}) cannot be read: {error}. Restore the game from a backup."
        ) from None
    return Entry(
        event, seen_by, rule, cause, version=version, turn=turn, attempt=attempt, at=at, actor=actor, hash=digest
    )


def checked(rows: Iterable[Sequence[Any]]) -> Iterator[Sequence[Any]]:
    """A whole record's rows, from the first, each proved against the one before."""
    previous = FIRST_LINK
    for version, row in enumerate(rows, 1):
        if row[0] != version:
            raise Damaged(f"Event {version} is missing from the record. Restore the game from a backup.")
        previous = link(previous, row)
        if previous != row[11]:
            raise Damaged(
                f"Event {version} ({row[1]}, turn {row[3]}) does not match its hash: it was altered after it was "
                "written. Restore the game from a backup."
            )
        yield row


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


@cache
def _decoder(type_name: str, schema: int) -> msgspec.json.Decoder[Event]:
    if (type_name, schema) not in STORED_TYPES:
        raise Refusal(f"The record holds {type_name} (schema {schema}), which a newer Turnpost wrote. Upgrade to it.")
    return msgspec.json.Decoder(STORED_TYPES[type_name, schema])


@lru_cache(maxsize=1024)
def _audience(text: str) -> Audience:
    audience: Audience = msgspec.json.decode(text, type=Audience)
    return audience
