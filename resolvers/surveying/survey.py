"""From the file that a moderator brings to the JSON that a game records."""

from collections.abc import Iterator

import msgspec
from msgspec import Struct

from events.refusal import Refusal
from resolvers.maps import MapFault, Point
from resolvers.registry import rulebook_type, set_up
from resolvers.surveying.diagram import draw_diagram
from resolvers.surveying.faults import border_faults, field_faults
from resolvers.surveying.lists import Draft, draft_from_list

MOST_REGIONS = 1000
MOST_REGIONS_TO_LAY_OUT = 300
LARGEST_FIGURE = 1_000_000


class Background(Struct, frozen=True):
    data_uri: str
    size: Point  # in the pixels that label points count


class Surveyed(Struct, frozen=True):
    faults: list[str]
    text: bytes = b""  # if there are none


def survey(source: Draft | str, rules: str, name: str, background: Background | None = None) -> Surveyed:
    """`source` is a JSON object, or the text of a CSV file. `name` serves if it has none."""
    book = rulebook_type(rules)
    draft = draft_from_list(source, book.region_type) if isinstance(source, str) else source
    regions = draft.get("regions")
    if not (
        isinstance(regions, list) and 1 < len(regions) <= MOST_REGIONS and all(isinstance(r, dict) for r in regions)
    ):
        raise Refusal(f"A map needs from 2 to {MOST_REGIONS:,} regions, each with a name and its neighbours.")
    draft["name"] = draft.get("name") or name
    if background:
        draft |= {"background": background.data_uri, "size": background.size}
    faults = list(field_faults(regions, book.region_type, book.name))
    if all(_can_be_followed(region) for region in regions):
        faults += border_faults(regions)
    faults = faults or list(_geometry_faults(draft))
    if faults:
        return Surveyed(faults)
    if not all("path" in region for region in regions):
        draw_diagram(draft)
    text = msgspec.json.encode(draft)
    try:
        trial = set_up(rules, {}, text)
        trial.propose_start(trial.empty_board(), {})
    except MapFault as error:
        return Surveyed([error.fault])
    except Refusal as refusal:
        return Surveyed([str(refusal)])
    return Surveyed([], text)


def _can_be_followed(region: Draft) -> bool:
    """A field that has been read as its type is a tuple, where JSON had a list."""
    lists = (region.get("neighbours"), region.get("aliases", ()))
    return isinstance(region.get("name"), str) and all(isinstance(names, tuple) for names in lists)


def _geometry_faults(draft: Draft) -> Iterator[str]:
    regions = draft["regions"]
    try:
        size = msgspec.convert(draft["size"], Point) if "size" in draft else None
    except msgspec.ValidationError:
        size = (0, 0)
    if size and not all(1 <= side <= LARGEST_FIGURE for side in size):
        yield f"Its size must be its width and height, each from 1 to {LARGEST_FIGURE:,}."
        return
    if not size and any("path" in region for region in regions):
        yield "A map with outlines needs a size: its width and height."
    for part in ("label", "path"):
        is_wanted = any(part in r or "path" in r for r in regions) or (part == "label" and "background" in draft)
        lacking = [region["name"] for region in regions if is_wanted and part not in region]
        yield from (f"{name} has no {'label point (x and y)' if part == 'label' else part}." for name in lacking)
    for region in (region for region in regions if "label" in region):
        limits = ((0, side) for side in size) if size else [(-LARGEST_FIGURE, LARGEST_FIGURE)] * 2
        if not all(least <= figure <= most for figure, (least, most) in zip(region["label"], limits, strict=True)):
            yield f"The label point of {region['name']} lies outside the map."
    if len(regions) > MOST_REGIONS_TO_LAY_OUT and "label" not in regions[0]:
        yield f"A map of more than {MOST_REGIONS_TO_LAY_OUT} regions needs a label point (x and y) for each."
