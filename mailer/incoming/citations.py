"""A "make it 3" under a quoted line of a receipt would lose its order with the quote, so it keeps the number."""

import re

_ENTRY = re.compile(r">\s{0,3}(\d{1,3})\. [a-z](?!.*\[(?:carried|in part|failed))")  # A report lists last turn's so.
_PUTS_IT_RIGHT = re.compile(
    r"""(?!.*\b(?:final|draw|absence|wait|press|dispute|resign|help|status)\b)  # A label would hide these commands.
    (?:(?:please|pls|and|no,|sorry,)\ )?
    (?: (?:make|change|switch|swap|bump|reduce|put|send|cancel|scrap|scratch|drop|bin|delete|remove|leave)
        (?:\ (?:it|that|this|them|these|those|to)\b|\W{0,3}$)                           # "make it 3", "remove"
      | (?:that|this|these|those|it|they)\ (?:one\ )?
        (?:(?:should|shd)\ (?:be|go|say|read)|(?:is|was|are|were)\ (?:meant|wrong))\b    # "that should be 4"
      | (?:should|shd|meant|i\ meant|either|actually|oops|argh|typo|wrong)\b             # "argh, meant Kent"
      | (?:\w+\ ){0,2}\w+(?:,?\ (?:please|pls|instead|actually)\b|,\ (?:not|sorry)\b)  # "Kent please"
      | (?:(?:only|just)\ (?:the\ )?)?(?:\d{1,6}|one|two|three|four|five|six)(?:\ here)?\W{0,3}$ )""",
    re.IGNORECASE | re.VERBOSE,
)
_LONGEST_CHECKED = 300  # characters of a line


def with_orders_cited(text: str) -> str:
    """Words under the last of several quoted orders may be about any of them, and are left as they are."""
    lines = text.split("\n")
    entries = {at: found[1] for at, line in enumerate(lines) if (found := _ENTRY.match(line[:_LONGEST_CHECKED]))}
    last, quoted = max(entries, default=0), list[int]()
    for at, line in enumerate(lines if entries else ()):
        if at in entries:
            quoted.append(at)
        elif line.strip() and not line.startswith(">"):
            is_singled_out = len(quoted) == 1 or (quoted and at < last)
            if is_singled_out and _PUTS_IT_RIGHT.match(line[:_LONGEST_CHECKED]):
                lines[at] = f"Order {entries[quoted[-1]]}: {line}"
            quoted = []
        elif re.match(r">\s{0,3}\w", line):  # Our notes on an order are indented further.
            quoted = []
    return "\n".join(lines)
