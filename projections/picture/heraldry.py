"""What tells one player from another without colour: a hatching and a monogram."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count
from math import ceil

from msgspec import Struct
from PIL import Image

from projections.picture import svg
from projections.picture.lettering import Style, can_set, lettering, settable
from projections.picture.palette import GROUND, SOFT, tint_of
from projections.picture.svg import Size
from resolvers.scene import Banner, coloured

_TILE = 12
_CLOTH_STEP = 300

# Each is drawn on one tile. The plainest come first, as the colours do.
HATCHINGS = {
    "rising": "M-1,13L13,-1M-1,1L1,-1M11,13L13,11",
    "bars": "M0,2.5H12M0,8.5H12",
    "dots": svg.circle(3, 3, 0.8) + svg.circle(9, 9, 0.8),
    "pales": "M2.5,0V12M8.5,0V12",
    "lattice": "M0,0L12,12M0,12L12,0",
    "waves": "M-6,6q3,5 6,0t6,0t6,0t6,0",
    "falling": "M-1,-1L13,13M11,-1L13,1M-1,11L1,13",
    "grid": "M0,5.5H12M5.5,0V12",
    "rings": svg.circle(6, 6, 3),
    "crosses": "M3,5.5H8M5.5,3V8",
    "bricks": "M0,0.5H12M0,6.5H12M2.5,1V6M8.5,7V12",
    "chevrons": "M3,8L6,4L9,8",
    "scales": "M0,0a6,6 0 0 0 12,0M-6,6a6,6 0 0 0 12,0a6,6 0 0 0 12,0",
    "dashes": "M1,2.5H5M7,8.5H11",
    "lightning": "M3,0L9,6L3,12",
    "squares": "M3.5,3.5h5v5h-5Z",
    "rain": "M2.5,1V5M8.5,7V11",
    "saltires": "M4,4L8,8M4,8L8,4",
    "rails": "M0,4.5H12M0,7.5H12",
    "lozenges": "M6,2L9,6L6,10L3,6Z",
    "weave": "M1,2.5H5M8.5,1V5M2.5,7V11M7,8.5H11",
    "pillars": "M4.5,0V12M7.5,0V12",
    "stairs": "M0,2.5H2.5V8.5H8.5V12M8.5,0V2.5H12",
    "triangles": "M6,3L9.5,8.5H2.5Z",
}


class Arms(Struct, frozen=True):
    tint: int
    hatching: str
    monogram: str


def grant_arms(banners: Sequence[Banner]) -> dict[str, Arms]:
    """Each player's arms depend only on those seated before, so a latecomer changes nobody's."""
    hatchings = list(HATCHINGS)
    granted: dict[str, Arms] = {}
    taken: set[bytes] = set()
    for index, (banner, colour) in enumerate(coloured(banners)):
        monogram = next(choice for choice in _monograms(banner.player, index) if _look(choice) not in taken)
        taken.add(_look(monogram))
        granted[banner.player] = Arms(tint_of(colour), hatchings[index % len(hatchings)], monogram)
    return granted


def _look(monogram: str) -> bytes:
    """Monograms are compared as drawn, since a Latin O and a Cyrillic one are the same to the eye."""
    return lettering(monogram, Style("Black", 15)).tobytes()


def _monograms(name: str, index: int) -> Iterator[str]:
    """The initial, then the initial with each later letter, then numbers."""
    letters = [letter for letter in settable(name) if letter.isalpha()]
    if letters and can_set(initial := letters[0].upper()[0]):
        yield initial
        yield from (initial + letter.lower()[0] for letter in letters[1:] if can_set(letter))
    yield from map(str, count(index + 1))


@lru_cache(maxsize=96)
def _cloth(hatching: str, side: int) -> Image.Image:
    ground = svg.path(f"M0,0H{_TILE}V{_TILE}H0Z", fill=GROUND)
    tile, _ = svg.render((_TILE, _TILE), ground, svg.path(HATCHINGS[hatching], stroke=SOFT, width=1.3))
    strip = Image.new("L", (side, _TILE))
    for left in range(0, side, _TILE):
        strip.paste(tile, (left, 0))
    return Image.frombytes("L", (side, side), strip.tobytes() * (side // _TILE + 1))


def hatched(hatching: str, size: Size) -> Image.Image:
    """Cut from a cloth of one of a few sizes, so that few need be woven and kept."""
    return _cloth(hatching, ceil(max(size) / _CLOTH_STEP) * _CLOTH_STEP).crop((0, 0, *size))
