"""A rulebook's structs as the JSON that positions, questions and answers hold."""

from typing import Any

import msgspec


def as_stored(value: object) -> Any:
    """As it will be when it has been stored and read back, with lists for tuples, so that the two compare equal."""
    return msgspec.json.decode(msgspec.json.encode(value))
