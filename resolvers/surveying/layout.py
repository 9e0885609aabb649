"""Sets places out on a plane, so that the distance between any two is close to the number of steps between them."""

from cmath import phase, rect
from collections.abc import Sequence
from itertools import combinations
from random import Random

from resolvers.maps import Borders, steps_from

Spots = dict[str, complex]  # one step is about 1

_PASSES = 30
_WORK = 3_000_000  # pulls in all, which buys a small map more tries than a large one
_MOST_TRIES = 12
_CLOSEST = 0.85
_CLEARANCE = 0.4  # of a line from a place that it passes


def lay_out(borders: Borders) -> Spots:
    """The tidiest of several tries. The same borders always give the same spots."""
    steps = {place: steps_from(place, borders) for place in borders}
    pairs = [(one, other, steps[one].get(other, 3)) for one, other in combinations(borders, 2)]
    tries = min(max(_WORK // (_PASSES * len(pairs) + 1), 1), _MOST_TRIES)
    layouts = [_relaxed(list(borders), pairs, Random(seed)) for seed in range(tries)]
    return _levelled(min(layouts, key=lambda spots: untidiness(spots, borders)) if tries > 1 else layouts[0])


def untidiness(spots: Spots, borders: Borders) -> int:
    """Lines that cross, and worse, lines that run through a place which they do not join."""
    lines = [(spots[one], spots[other]) for one in borders for other in borders[one] if one < other]
    crossings = sum(_parts(*one, *other) and _parts(*other, *one) for one, other in combinations(lines, 2))
    grazes = sum(_grazes(*line, spot) for line in lines for spot in spots.values())
    return crossings + 3 * grazes


def _relaxed(places: Sequence[str], pairs: list[tuple[str, str, int]], chance: Random) -> Spots:
    """Stress is lessened a pair at a time, by ever smaller pulls. The last passes also part any that are too close."""
    spots = {place: complex(chance.random(), chance.random()) for place in places}
    boldest = max((steps for _, _, steps in pairs), default=1) ** 2
    for number in range(_PASSES):
        boldness = boldest * (0.05 / boldest) ** (number / (_PASSES - 1))
        chance.shuffle(pairs)
        for one, other, steps in pairs:
            gap = spots[other] - spots[one] or 1e-6
            is_crowded = abs(gap) < _CLOSEST and number > _PASSES * 0.7
            wanted, share = (_CLOSEST, 1) if is_crowded else (steps, min(boldness / steps**2, 1))
            pull = gap * share * (1 - wanted / abs(gap)) / 2
            spots[one], spots[other] = spots[one] + pull, spots[other] - pull
    return spots


def _levelled(spots: Spots) -> Spots:
    """Turned so that its longest reach runs across the page."""
    centre = sum(spots.values()) / len(spots)
    turn = rect(1, -phase(sum((spot - centre) ** 2 for spot in spots.values())) / 2)
    return {place: (spot - centre) * turn for place, spot in spots.items()}


def _parts(start: complex, end: complex, one: complex, other: complex) -> bool:
    """Whether two spots lie on opposite sides of a line."""
    return ((one - start) / (end - start)).imag * ((other - start) / (end - start)).imag < -1e-9


def _grazes(start: complex, end: complex, spot: complex) -> bool:
    along = (spot - start) / (end - start)
    return 0.01 < along.real < 0.99 and abs(along.imag * (end - start)) < _CLEARANCE
