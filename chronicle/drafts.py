"""A file or a folder is written beside its place and then moved there, so that a failure leaves the old one whole."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from events.refusal import Unreachable


@contextmanager
def drafting(destination: Path) -> Iterator[Path]:
    """A free path on the destination's disk. Whatever is left in its folder afterwards is removed."""
    try:
        with tempfile.TemporaryDirectory(dir=destination.parent, prefix=".turnpost-") as scratch:
            yield Path(scratch, "draft")
    except OSError as error:
        raise Unreachable(
            f"Cannot write {destination}: {error.strerror}. It is left as it was: "
            "check that its disk has room and that you may write there."
        ) from error
