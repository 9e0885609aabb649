"""What a moderator writes for the record."""

from events.refusal import Refusal
from events.wording import one_line

LONGEST_REMARK = 4000


def remark(text: str, what: str) -> str:
    """One line of printable text, since the record is read a line to an event."""
    line = one_line(text)
    if not 0 < len(line) <= LONGEST_REMARK:
        raise Refusal(f"The {what} must have from 1 to {LONGEST_REMARK:,} characters, and has {len(line):,}.")
    return line
