"""A sketch of the table for a battle sheet, in few inks, since it is to be printed."""

from collections.abc import Iterator
from html import escape

from msgspec import convert

from events.questions import Question
from resolvers.tabletop.battle.terms import Terms
from resolvers.tabletop.charter import OPEN_GROUND, Charter, Site

_WIDTH, _HEIGHT, _EDGE = 720, 480, 56
_INK = 'fill="none" stroke="#333" stroke-linejoin="round"'
_SCATTER = ((90, 130), (150, 330), (600, 120), (640, 300), (70, 250), (560, 370))
_SCENERY = {
    "forest": f'<path d="M0,22V10M-16,10L0,-24L16,10Z" {_INK} stroke-width="3"/>',
    "mountain": f'<path d="M-28,18L-6,-22L6,-2L14,-12L30,18Z" {_INK} stroke-width="3"/>',
}
_RUINS = "M270,210V170H320M400,170H450V200M450,270V310H410M310,310H270V280"


def table_plan(charter: Charter, question: Question) -> str:
    terms, space = convert(question.terms, Terms), charter.map[question.place]
    scenery = _SCENERY.get(space.terrain)
    parts = [
        f'<rect x="2" y="2" width="{_WIDTH - 4}" height="{_HEIGHT - 4}" fill="#fff" stroke="#333" stroke-width="4"/>'
    ]
    parts += (f'<g transform="translate({x},{y})">{scenery}</g>' for x, y in _SCATTER if scenery)
    for side, lineup, top in zip(question.sides, terms.sides, (_HEIGHT - _EDGE - 4, 4), strict=True):
        parts.append(f'<rect x="4" y="{top}" width="{_WIDTH - 8}" height="{_EDGE}" fill="#e8e8e8"/>')
        parts.append(_text(f"{side.role.capitalize()}: {side.name[:36]}, {lineup.points} points", top + 36))
    is_open = terms.scenario == OPEN_GROUND
    parts += [_text("Open ground", 248)] if is_open else _defences(charter.site(question.place))
    size = f'width="{_WIDTH}" height="{_HEIGHT}" viewBox="0 0 {_WIDTH} {_HEIGHT}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{"".join(parts)}</svg>'


def _defences(site: Site) -> Iterator[str]:
    yield f'<path d="{"M335,330H240V150H480V330H385" if site.has_walls else _RUINS}" {_INK} stroke-width="9"/>'
    for x, y in ((240, 150), (480, 150), (240, 330), (480, 330)) if site.has_captain else ():
        yield f'<circle cx="{x}" cy="{y}" r="22" fill="#fff" stroke="#333" stroke-width="7"/>'
    yield '<circle cx="360" cy="228" r="13" fill="#b3261e"/>'
    yield _text("Objective", 270)


def _text(words: str, y: int) -> str:
    return f'<text x="{_WIDTH // 2}" y="{y}" font-size="22" text-anchor="middle" fill="#222">{escape(words)}</text>'
