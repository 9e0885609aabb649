"""The roll that sways a battle (A23), and the sums that a post prints so that players can check it."""

from bisect import bisect_left, bisect_right
from fractions import Fraction
from functools import lru_cache

from events.wording import counted
from resolvers.arthurian.forces import Force
from resolvers.arthurian.settings import KNIGHT
from resolvers.arthurian.year import Year
from resolvers.settings import exact

# Odd, so that the middle face changes nothing. At the usual luck each face is a thousandth.
FACES = 201
MIDDLE = 101


def with_luck(year: Year, label: str, strength: Fraction) -> tuple[Fraction, list[str]]:
    """A strength after its roll, and the working."""
    if not year.settings.luck:
        return strength, []
    face = year.dice.roll(f"{label}, luck", FACES, "A23")
    factor = _factors(year.settings.luck)[face - 1]
    rolled = strength * factor
    return rolled, [f"With luck, {figure(strength)} × {figure(factor)} = {figure(rolled)}."]


def odds(year: Year, strength: Fraction, needed: Fraction, *, level_will_do: bool = True) -> str:
    """The chance that a strength, once rolled for, reaches what is needed, or passes it if level will not do."""
    faces_short = bisect_left if level_will_do else bisect_right
    losing = faces_short(_factors(year.settings.luck), needed / strength)
    if losing in (0, FACES):
        return "beyond any roll" if losing else "certain on any roll"
    return f"a chance of {min(max(round(100 * (FACES - losing) / FACES), 1), 99)}%"


def muster(year: Year, force: Force) -> str:
    """How a force's knights add up to its strength."""
    knights = counted(force.heads, KNIGHT)
    if not force.landed:
        return f"{knights}, strength {force.heads}"
    surprise = exact(year.settings.surprise)
    return f"{knights}, {force.landed} by galley at {figure(surprise)}, strength {figure(force.strength(surprise))}"


def figure(number: Fraction) -> str:
    return f"{number.numerator / number.denominator:.4f}".rstrip("0").rstrip(".")


@lru_cache(maxsize=16)
def _factors(luck: float) -> tuple[Fraction, ...]:
    """What each face multiplies a strength by, from the lowest."""
    return tuple(1 + exact(luck) * Fraction(face - MIDDLE, MIDDLE - 1) for face in range(1, FACES + 1))
