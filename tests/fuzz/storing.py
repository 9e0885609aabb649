"""What every target asks of the text that it gets back."""

import re

import msgspec


def assert_storable(value):
    """PostgreSQL takes no NUL in text, and msgspec raises on a lone surrogate."""
    assert not re.search(rb"(?<!\\)(\\\\)*\\u0000", msgspec.json.encode(value))
