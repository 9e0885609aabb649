"""Words as masks, set in the packaged font."""

import unicodedata
from functools import lru_cache
from importlib.resources import files
from math import ceil
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace
from PIL import Image, ImageDraw, ImageFont

from events.wording import one_line

# Letters are set large and then shrunk. At their true size, whole-pixel advances would space them unevenly.
_OVERSAMPLING = 3
_SMALLEST_SIZE = 13
_MOST_LETTERS = 160


class Style(Struct, frozen=True):
    face: Literal["Semibold", "Bold", "Black", "It", "SemiboldIt"]
    size: int
    tracking: float = 0  # pixels added between letters


class _Glyph(Struct, frozen=True):
    mask: Image.Image
    left: int
    top: int  # from the baseline
    advance: float


@lru_cache(maxsize=64)
def _font(face: str, size: int) -> ImageFont.FreeTypeFont:
    file = files("font_source_serif_pro") / "files" / f"SourceSerifPro-{face}.otf"
    # The other layout engine depends on a system library, and would draw differently from one machine to the next.
    return ImageFont.truetype(str(file), size * _OVERSAMPLING, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=2048)
def _glyph(letter: str, style: Style) -> _Glyph:
    """Pasting a kept glyph is many times quicker than having FreeType draw it, and the legend is new each turn."""
    font = _font(style.face, style.size)
    left, top, right, bottom = map(int, font.getbbox(letter, anchor="ls"))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), letter, 255, font, anchor="ls")
    return _Glyph(mask, left, top, font.getlength(letter) + style.tracking * _OVERSAMPLING)


def can_set(letter: str) -> bool:
    """Whether the font has this letter, and will not draw the box that stands for all those that it lacks."""
    style = Style("Bold", 12)
    return _glyph(letter, style).mask != _glyph("\uffff", style).mask


def settable(text: str) -> str:
    return one_line(unicodedata.normalize("NFC", text))[:_MOST_LETTERS]


def _width(text: str, style: Style) -> int:
    return ceil(sum(_glyph(letter, style).advance for letter in text) / _OVERSAMPLING - style.tracking)


def _fitted(text: str, style: Style, room: int) -> tuple[str, Style]:
    while _width(text, style) > room and style.size > _SMALLEST_SIZE:
        style = replace(style, size=style.size - 1, tracking=style.tracking * 0.7)
    while _width(text, style) > room and len(text) > 1:
        text = text[:-2].rstrip() + "…"
    return text, style


@lru_cache(maxsize=1024)
def lettering(text: str, style: Style, room: int = 600) -> Image.Image:
    """One line, its capitals midway up the mask. If wider than `room`, it is set smaller, and at last cut short."""
    text, style = _fitted(settable(text), style, room)
    overhang, half_height = 2, ceil(style.size * 0.7)
    size = (max(_width(text, style), 0) + 2 * overhang, 2 * half_height)
    large = Image.new("L", (size[0] * _OVERSAMPLING, size[1] * _OVERSAMPLING))
    baseline = (half_height + round(style.size * 0.33)) * _OVERSAMPLING
    pen = float(overhang * _OVERSAMPLING)
    for letter in text:
        glyph = _glyph(letter, style)
        large.paste(255, (round(pen) + glyph.left, baseline + glyph.top), glyph.mask)
        pen += glyph.advance
    return large.reduce(_OVERSAMPLING)
