"""Writes an edition into a folder. Its data are scripts, since a page that is opened from a disk can fetch nothing."""

import json
import shutil
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from pathlib import Path

import msgspec
from jinja2 import Environment, PackageLoader, StrictUndefined

from chronicle import plots
from chronicle.drafts import drafting
from chronicle.editions import Edition
from chronicle.indexes import audit_of, place_histories
from chronicle.leaves import leaves_of
from events.refusal import Refusal
from events.wording import without_controls
from projections.vector import Chart

MARK = ".turnpost-chronicle"  # shows that a folder is ours to replace


def write_site(edition: Edition, folder: Path) -> None:
    """The folder is replaced whole, so that nothing of a more private edition can linger in it."""
    if edition.first_sighting is None:
        raise Refusal(edition.inspection.what_next())
    folder = folder.resolve()
    if folder.exists() and not (folder / MARK).exists() and (folder.is_file() or any(folder.iterdir())):
        raise Refusal(f"{folder} holds something that is not a chronicle. Name a new folder, or an empty one.")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with drafting(folder) as draft:
        draft.mkdir(mode=0o700 if edition.title else 0o777)
        (draft / "turns").mkdir()
        for name, text in _files(edition):
            (draft / name).write_text(text, "utf-8")
        _copy_fonts(draft / "fonts")
        if folder.exists():
            shutil.move(folder, draft.with_name("old"))
        draft.rename(folder)


def _files(edition: Edition) -> Iterator[tuple[str, str]]:
    rules = edition.game.rules
    chart = Chart(rules.map)
    leaves = leaves_of(edition, chart)
    common: dict[str, object] = {"game": edition.inspection.name, "rules": rules, "edition": edition, "chart": chart}
    common["places"] = sorted(enumerate(rules.map.places), key=lambda numbered: numbered[1])
    yield MARK, ""
    yield (
        "index.html",
        _render("index.html", leaves=leaves, plots=plots.plots_of(edition, leaves), size=plots, **common),
    )
    for leaf in leaves:
        parts = {"map": leaf.telling.drawing, "key": _render("key.html", leaf=leaf)}
        yield (
            f"turns/{leaf.anchor}.js",
            _script(leaf.anchor, parts | {"text": _render("leaf.html", leaf=leaf, **common)}),
        )
    yield "turns/places.js", _script("places", place_histories(edition))
    static = ["chronicle.css", "chronicle.js", "dice.js", "shelf.js"]
    if edition.moderator:
        static.append("audit.js")
        yield "audit.html", _render("audit.html", **common)
        yield "turns/audit.js", _script("audit", audit_of(edition))
    yield from ((name, (files(__package__) / "static" / name).read_text("utf-8")) for name in static)


def _copy_fonts(folder: Path) -> None:
    folder.mkdir()
    for name in ("LICENSE.txt", *(f"SourceSerifPro-{face}.otf" for face in ("Regular", "Bold", "It"))):
        (folder / name).write_bytes((files("font_source_serif_pro") / "files" / name).read_bytes())


def _script(name: str, data: object) -> str:
    text = json.dumps(msgspec.to_builtins(data, enc_hook=str), separators=(",", ":"))
    return f"shelf.put({json.dumps(name)}, {text});\n"


def _render(template: str, **fields: object) -> str:
    return without_controls(_environment().get_template(f"{template}.j2").render(fields))


@cache
def _environment() -> Environment:
    return Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
