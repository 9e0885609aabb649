"""All of a map's picture that is the same in every turn, worked out once."""

from collections.abc import Mapping
from functools import lru_cache
from threading import Lock

from msgspec import Struct
from PIL import Image, ImageChops

from projections.picture.engraving import engrave
from projections.picture.names import name_stamp
from projections.picture.ornaments import CARTOUCHE_SIZE, ROSE_SIZE, compass_rose, draw_frame, frame_boxes
from projections.picture.palette import SOLID
from projections.picture.placing import Site, clearing
from projections.picture.sheet import Box, Pixel, Sheet, Stamp, box_around
from projections.picture.survey import Survey
from projections.picture.svg import Size
from projections.picture.territory import Territory, divide

_BREATHING_SPACE = 20  # added to an ornament's width and height
_NAME_WITH_TOKENS = (64, 76)
_ANCHORAGE = (180, 100)  # kept clear of the rose about a sea's name, for its fleets
_ENGRAVING = Lock()
_LINES = [255 * (tone <= SOLID) for tone in range(256)]


class Place(Struct, frozen=True):
    territory: Territory
    site: Site
    name: Stamp
    name_at: Pixel


class Plate(Struct, frozen=True):
    """Shared between threads and games: draw only on a copy of its sheet."""

    sheet: Sheet
    taken: tuple[Box, ...]  # by the frame, the names and the ornaments
    places: Mapping[str, Place]
    cartouche_at: Pixel | None  # None where the land leaves no room


def plate_of(survey: Survey) -> Plate:
    # Or each of a worker's threads would engrave the same plate at once, in memory that is never given back.
    with _ENGRAVING:
        return _plate_of(survey)


@lru_cache(maxsize=6)  # a plate takes 10 to 30 MB
def _plate_of(survey: Survey) -> Plate:
    territories, scenery = divide(survey)
    land = Image.new("L", survey.size)
    for realm in (territories[region.name] for region in survey.regions if not region.is_sea):
        land.paste(255, realm.box, realm.mask)

    sheet = engrave(survey, land, scenery)
    draw_frame(sheet)

    taken = frame_boxes(survey.size)
    places = {}
    for region in survey.regions:
        site = Site(survey.pixel(region.label), territories[region.name], land)
        name = name_stamp(region, site)
        heart = site.best_spot(_NAME_WITH_TOKENS, site.centre)
        name_at = site.best_spot(name.size, heart, taken=taken)
        taken.append(box_around(name_at, name.size))
        places[region.name] = Place(territories[region.name], site, name, name_at)

    land_and_lines = ImageChops.lighter(land, sheet.tone.point(_LINES))
    cartouche_at = _claim_clearing(taken, land_and_lines, CARTOUCHE_SIZE, survey.pixel(survey.title_at))
    _add_rose(survey, sheet, taken, ImageChops.lighter(land_and_lines, scenery))
    return Plate(sheet, tuple(taken), places, cartouche_at)


def _claim_clearing(taken: list[Box], obstacles: Image.Image, size: Size, wish: Pixel) -> Pixel | None:
    for box in taken:
        obstacles.paste(255, box)
    centre = clearing(obstacles, (size[0] + _BREATHING_SPACE, size[1] + _BREATHING_SPACE), wish)
    if centre:
        taken.append(box_around(centre, size))
    return centre


def _add_rose(survey: Survey, sheet: Sheet, taken: list[Box], obstacles: Image.Image) -> None:
    for region in survey.regions:
        if region.is_sea:
            obstacles.paste(255, box_around(survey.pixel(region.label), _ANCHORAGE))
    width, height = survey.size
    if centre := _claim_clearing(taken, obstacles, ROSE_SIZE, (width * 9 // 10, height // 4)):
        sheet.press(compass_rose(), centre)
