"""A moderator's own map, from its files."""

import base64
import binascii
from pathlib import Path

import click

from cli.inputs import FILE, LARGEST_MAP, json_object, name_of, read_bytes, read_text
from events.refusal import Refusal
from resolvers.maps import MapFault
from resolvers.surveying.lists import Draft
from resolvers.surveying.survey import Background, Surveyed, survey

picture_option = click.option(
    "--picture", type=FILE, help="A picture to lie beneath the map, whose pixels x and y count."
)


def survey_file(path: Path, rules: str, picture: Path | None) -> Surveyed:
    text = read_text(path, LARGEST_MAP)
    source = json_object(text, name_of(path)) if text.lstrip().startswith(("{", "[")) else text
    background = _background(read_bytes(picture, LARGEST_MAP)) if picture else None
    if isinstance(source, dict) and source.get("background") and not background:
        background = _embedded(source)
    name = "" if str(path) == "-" else path.stem.replace("_", " ").replace("-", " ").title()
    return survey(source, rules, name, background)


def sound_map(path: Path, rules: str, picture: Path | None) -> bytes:
    surveyed = survey_file(path, rules, picture)
    if surveyed.faults:
        more = f" `turnpost map check` lists all {len(surveyed.faults)} faults." if len(surveyed.faults) > 1 else ""
        raise MapFault(surveyed.faults[0] + more)
    return surveyed.text


def _embedded(source: Draft) -> Background:
    try:
        found = _background(base64.b64decode(str(source["background"]).partition(";base64,")[2]))
    except (binascii.Error, ValueError):
        raise Refusal("The map's background is not a picture in a data: URI. Give the file with --picture.") from None
    return Background(found.data_uri, source.get("size", found.size))


def _background(file: bytes) -> Background:
    from projections.picture.backgrounds import background_from  # Pillow is slow to load, and seldom needed.

    return background_from(file)
