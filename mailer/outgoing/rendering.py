"""Sets a letter in type. Each is written once, in blocks, and each medium has its own way with the blocks."""

import re
import textwrap
from collections.abc import Sequence
from functools import cache
from typing import Literal

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from events.wording import capital, counted, listed, without_controls
from mailer.frame import CLOSING, WIDTH, closing_line, opening_line
from mailer.outgoing.contents import Contents

Medium = Literal["text", "html", "web"]

PICTURE_ID = "map@turnpost"


def render(contents: Contents, medium: Medium) -> str:
    environment, game = _environment(medium), contents.fields["game"]
    body = environment.get_template(f"{contents.template}.j2").render(
        contents.fields, scene=contents.scene, drawn=bool(contents.drawing)
    )
    # The closing line tells us where a quote of this letter ends, so a player's story must not be able to forge it.
    body = CLOSING.sub("…", without_controls(body))
    framed = environment.get_template("frame.j2").render(
        first_line=opening_line(game, contents.heading),
        heading=contents.heading,
        body=Markup(body),
        last_line=closing_line(game, invites_orders=contents.invites_orders),
    )
    return re.sub(r"\n{3,}", "\n\n", framed)


@cache
def _environment(medium: Medium) -> Environment:
    environment = Environment(
        loader=ChoiceLoader([PackageLoader(__package__, f"templates/{folder}") for folder in ("letters", medium)]),
        autoescape=medium != "text",
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
        extensions=["jinja2.ext.do"],
    )
    environment.globals.update(counted=counted, listed=listed, picture_id=PICTURE_ID, colour_of=_colour_of)
    environment.filters.update(wrap=_wrap, columns=columns, said=lambda event: event.sentence())
    environment.filters.update(capital=capital)
    return environment


def _wrap(text: str, first: str = "", rest: str | None = None) -> str:
    indent = " " * len(first) if rest is None else rest
    line = " ".join(text.split())
    if line and len(first + line) <= WIDTH:  # Most are, and textwrap is slow to find it out.
        return first + line
    return textwrap.fill(
        line, WIDTH, initial_indent=first, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
    )


def columns(rows: Sequence[Sequence[object]], figures_from: int) -> str:
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    pads = [str.rjust if number >= figures_from else str.ljust for number in range(len(widths))]
    lines = ("  ".join(pad(cell, width) for pad, cell, width in zip(pads, row, widths, strict=True)) for row in cells)
    return "\n".join(f"  {line}".rstrip() for line in lines)


def _colour_of(index: int) -> str:
    from projections.picture import colour_of  # Pillow and resvg are slow to load, and plain text needs neither.

    return colour_of(index)
