"""Ways of setting out a list that no single line gives away."""

import re
from collections.abc import Sequence

BULLET = re.compile(
    r"\s*(?:\[\*\]|\[[ x]\]|[-–—*•·▪◦‣●○■□✓✔]+(?!>| \|)|\+ |o\t|#?[1-3]?\d\d?(?:[.)](?!\d)|[.)]?: | - )"
    r"|0\d{3} |#\d\d? |\d\d?/ |\d\.\d\.? (?=\d|[A-Z])"
    r"|\(\w{1,3}\)|(?:[a-zA-Z]|[ivx]{2,4})\)|(?:[a-dA-D]|i{1,3}|iv)\.\s)\s*"
)
FATE = re.compile(r"\[(?:carried\s+out|in\s+part|failed)\]")  # as a report marks last turn's orders
_DEBIT = re.compile(r"^-\d{1,4} (?=\w)")
_COUNTED_DEBIT = re.compile(_DEBIT.pattern + r"(?:an?|one|two|three|four|five|six|seven|eight|nine|ten|\d+) ")
_BARE_NUMBER = re.compile(r"^(\d{1,2})[ \t]+(?=\w[^\t]*$)")
_PLAINLY_NUMBERED = re.compile(_BARE_NUMBER.pattern + r"(?i:buy|build|hire|move|send|pay|raise|recruit|attack|\d+) ")
_INLINE_NUMBER = re.compile(r"(?:^| )(\d{1,2})\. (?=\w)")
_LONE_WORD = re.compile(r"\W{0,20}([A-Za-z]{1,20})\W{0,20}")
_LONE_NAME = re.compile(r'\s*"?the [A-Z][a-z]{1,20}"?\.?')
_EMPTY_BOX, _TICKED_BOX = re.compile(r"[-* ]*(?:\[ \]|[☐□⬜])"), re.compile(r"[-* ]*(?:\[[xX]\]|[☑☒✅✓✔■])")
_SHORTEST_LIST = 3  # items


def tidied(paragraph: Sequence[str]) -> list[str]:
    """Its lines, with one item on each, and a dash for any bullet that could be taken for a count."""
    lines = [item for line in paragraph for item in _items(line)]
    return _with_names_labelled(_without_bare_numbers(_without_debits(lines)))


def unticked(paragraph: Sequence[str]) -> set[str]:
    """The lines with an empty box, which is only a bullet unless another is ticked."""
    return set(filter(_EMPTY_BOX.match, paragraph)) if any(map(_TICKED_BOX.match, paragraph)) else set()


def _count_up(numbers: Sequence[str]) -> bool:
    return len(numbers) >= _SHORTEST_LIST and [int(number) for number in numbers] == list(range(1, len(numbers) + 1))


def _items(line: str) -> list[str]:
    """Of a list that runs on in one line: "1. this 2. that 3. the other", "this // that // the other"."""
    if len(slashed := line.split(" // ")) >= _SHORTEST_LIST and not line.casefold().startswith(("//", "if ")):
        return [f"- {item}" for item in slashed]
    lead, *parts = _INLINE_NUMBER.split(line)
    return [lead] * bool(lead.strip()) + [f"- {item}" for item in parts[1::2]] if _count_up(parts[::2]) else [line]


def _without_debits(lines: Sequence[str]) -> Sequence[str]:
    """The dash of "-2 guards" is a bullet, but beside "-8 two guards" it is a minus, and the number a price."""
    return [_DEBIT.sub("- ", line) for line in lines] if any(map(_COUNTED_DEBIT.match, lines)) else lines


def _without_bare_numbers(lines: Sequence[str]) -> Sequence[str]:
    """Beside "1 Buy 3 guards", the number of "2 Fort in Kent" counts the lines."""
    numbers = [found[1] for found in map(_BARE_NUMBER.match, lines) if found]
    is_numbered = _count_up(numbers) and any(map(_PLAINLY_NUMBERED.match, lines))
    return [_BARE_NUMBER.sub("- ", line) for line in lines] if is_numbered else lines


def _with_names_labelled(lines: Sequence[str]) -> list[str]:
    """A name on its own line goes with the heading above it: "TITLE", then "the Bold"."""
    joined = [lines[0]]
    for line in lines[1:]:
        if _LONE_NAME.fullmatch(line) and (label := _LONE_WORD.fullmatch(joined[-1])):
            joined[-1] = f"{label[1]}: {line.strip()}"
        else:
            joined.append(line)
    return joined
