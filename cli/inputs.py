"""Files and options as people give them."""

import json
import os
import re
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import click

from chronicle.drafts import drafting
from events.refusal import Refusal
from mailer.incoming.sources import text_of

LARGEST_ORDERS = 2_000_000
LARGEST_SETTING = 1_000_000
LARGEST_POSITION = 5_000_000
LARGEST_MAP = 20_000_000
LARGEST_TRIALS = 200_000_000

_NOT_SPACE = re.compile(r"\S")
_SURROGATE = re.compile(r"\\ud[89a-f]", re.IGNORECASE)

FILE = click.Path(path_type=Path, allow_dash=True, readable=False)
TURN = click.IntRange(1, 1_000_000_000)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, a line for each item.")
reason_option = click.option("--reason", required=True, help="Why. It goes on the record, and the players are told.")
as_option = click.option("--as", "reader", metavar="PLAYER", help="Only what this player may see.")


def read_bytes(path: Path | None, most: int) -> bytes:
    """A file, or standard input if there is none."""
    if path is None or str(path) == "-":
        data = sys.stdin.buffer.read(most + 1)
    else:
        with path.open("rb") as file:
            data = file.read(most + 1)
    if len(data) > most:
        raise Refusal(f"{name_of(path)} is over {most // 1_000_000} MB, which is the limit. Is it the right file?")
    return data


def read_text(path: Path | None, most: int) -> str:
    return text_of(read_bytes(path, most))


def read_json(path: Path | None, most: int) -> Any:
    return json_object(read_text(path, most), name_of(path))


def json_object(text: str, name: str) -> Any:
    values = list(json_values(text, name))
    if len(values) != 1 or not isinstance(values[0][1], dict):
        raise Refusal(f"{name} must hold one JSON object, between {{ and }}.")
    return values[0][1]


def json_values(text: str, name: str) -> Iterator[tuple[int, Any]]:
    """Each JSON value in a text, with the line on which it begins: one to a line, or set out over many."""
    decoder, at, line = json.JSONDecoder(object_pairs_hook=_without_repeats, parse_constant=_no_constant), 0, 1
    while start := _NOT_SPACE.search(text, at):
        line += text.count("\n", at, start.start())
        try:
            value, at = decoder.raw_decode(text, start.start())
            if _SURROGATE.search(text, start.start(), at):
                _refuse_half_characters(value)
        except json.JSONDecodeError as error:
            found = text[error.pos : error.pos + 20].partition("\n")[0] or "the end"
            where = f"line {error.lineno}, column {error.colno} (“{found}”)"
            raise Refusal(f"{name} is not valid JSON at {where}: {error.msg}.") from None
        except (ValueError, RecursionError) as error:
            raise Refusal(f"{name} cannot be read from line {line}: {error}.") from None
        yield line, value
        line += text.count("\n", start.start(), at)


def name_of(path: Path | None) -> str:
    return "Standard input" if path is None or str(path) == "-" else str(path)


def pairs(given: Sequence[str]) -> dict[str, str]:
    for pair in given:
        if "=" not in pair:
            raise Refusal(f"{pair[:80]!r} has no value. Write it as KEY=VALUE.")
    return {key.strip(): value.strip() for key, _, value in (pair.partition("=") for pair in given)}


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Write a file whole or not at all, readable by its owner alone."""
    if str(path) == "-":
        yield sys.stdout.buffer
        return
    if path.is_dir() or not path.parent.is_dir():
        raise Refusal(f"Cannot write {path}: {'it is a folder' if path.is_dir() else 'its folder does not exist'}.")
    with drafting(path) as draft:
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)


def _without_repeats(items: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON would keep the last of a repeated key and drop the others in silence."""
    keyed = dict(items)
    if len(keyed) < len(items):
        raise ValueError(f"{Counter(key for key, _ in items).most_common(1)[0][0]!r} is given twice in one object")
    return keyed


def _no_constant(name: str) -> None:
    raise ValueError(f"{name} is not a number")


def _refuse_half_characters(value: object) -> None:
    """JSON spells an emoji as a pair of escapes. Python takes one alone too, and can then write it nowhere."""
    try:
        json.dumps(value, ensure_ascii=False).encode()
    except UnicodeEncodeError as error:
        raise ValueError(f"{error.object[error.start]!a} is only half of a character") from None
