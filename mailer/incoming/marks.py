"""The marks that set a quoted line off: ">", its rarer kin, and the [quote] tags of a forum."""

import re

_ANGLE = re.compile(r"[\s\u200b]{0,12}[>＞](?!:-?[()]|[_.]<) ?")  # But not a scowl, such as >:(
# These also begin table rows and terse orders, so they count only below an attribution.
_RARE = re.compile(r"\s{0,12}(?:[A-Z]{1,3}>|Turnpost>|[|│:](?!.*\S.*\|\s*$))(?: |$|(?=[>|]))")
_LONGEST_CHECKED = 200
_QUOTE_TAG = re.compile(r"(?i)\[(/?)quote(?:[= ][^\[\]\n]{0,200})?\]")


def mark_of(line: str, *, any_style: bool = False) -> str:
    """The outermost quote mark at the start of the line, or nothing."""
    found = _ANGLE.match(line) or (_RARE.match(line[:_LONGEST_CHECKED]) if any_style else None)
    return found[0] if found else ""


def is_barred(line: str) -> bool:
    return line.lstrip().startswith(("|", "│", ":"))


def with_tags_as_marks(text: str) -> str:
    """Each [quote] block as lines marked with ">". A tag that has no partner is left as text."""
    opened: list[re.Match[str]] = []
    blocks: list[tuple[re.Match[str], re.Match[str]]] = []
    for tag in _QUOTE_TAG.finditer(text):
        if not tag[1]:
            opened.append(tag)
        elif opened:
            opening = opened.pop()
            while blocks and blocks[-1][0].start() > opening.start():
                blocks.pop()
            blocks.append((opening, tag))
    pieces, done = [], 0
    for opening, closing in blocks:
        inside = _QUOTE_TAG.sub("\n", text[opening.end() : closing.start()])
        pieces += [text[done : opening.start()], "\n> ", inside.replace("\n", "\n> "), "\n"]
        done = closing.end()
    return "".join([*pieces, text[done:]])
