"""Step 7: rebellion (A33)."""

from collections.abc import Iterator

from events.base import Fact, private, public
from events.holdings import RegionTaken, UnitsHandedOver, UnitsLost, UnitsMoved
from resolvers.arthurian.court import Kingdoms
from resolvers.arthurian.realms import Realms
from resolvers.arthurian.settings import CASTLE, GALLEY, KNIGHT
from resolvers.arthurian.steps.homecoming import nearest_realms
from resolvers.arthurian.year import Year
from resolvers.dice import Dice
from resolvers.settings import exact

NOBODY = "no rebellion"


def rebel(year: Year) -> Iterator[Fact]:
    risings = [rising for king in year.board.players for rising in _risings(year, king)]
    for rising in risings:
        yield public(rising, "A33")
    for rising in risings:
        yield from withdraw(year.realms, year.board, rising.place, year.dice)


def withdraw(realms: Realms, board: Kingdoms, place: str, dice: Dice | None) -> Iterator[Fact]:
    """Clear a realm of its old owner's units. Between turns there are no dice, and the alphabet breaks ties."""
    owner = board.owners.get(place)
    for king in sorted(board.units.get(place, {}).keys() - {owner}):
        refuges = {KNIGHT: nearest_realms(realms, board, king, place), GALLEY: realms.seas_by[place], CASTLE: []}
        for kind, count in sorted(board.units[place][king].items()):
            if kind == CASTLE and owner:
                yield public(UnitsHandedOver(king, kind, count, place, owner), "A33")
            elif options := refuges[kind]:
                label = f"{place}: where each {kind} of {king} withdraws"
                refuge = dice.choose(label, options, "A33", seen_by=(king,)) if dice else min(options)
                yield private(king, UnitsMoved(king, kind, count, place, refuge, "withdrew"), "A33")
            else:
                yield private(king, UnitsLost(king, kind, count, place, "abandoned with the realm"), "A33")


def _risings(year: Year, king: str) -> Iterator[RegionTaken]:
    """The realm that the rules take from a king, and any that the moderator adds (A36), but never his last."""
    realms = year.board.places_of(king)
    by_the_rules = _temptation(year, king, realms) if len(realms) > 1 else {}
    choices = (NOBODY, *(other for other in year.board.players if other != king))
    kept = len(realms)
    for realm in sorted(realms, key=lambda realm: realm not in by_the_rules):
        if kept > 1:
            result = by_the_rules.get(realm, NOBODY)
            taker = year.answers.decide(f"{realm}: rebellion", result, choices, "A36", routine=result == NOBODY)
            if taker != NOBODY:
                kept -= 1
                yield RegionTaken(realm, taker, king, "rebellion")


def _temptation(year: Year, king: str, realms: list[str]) -> dict[str, str]:
    """The realm that rebels, if any, and its new king."""
    owners, happiness = year.board.owners, year.board.own.happiness
    if max(happiness.values()) - happiness[king] < year.settings.rebellion_gap:  # Then no neighbour can tempt it.
        return {}
    borders = [(realm, owners[near]) for realm in realms for near in year.realms.lands_by[realm] if near in owners]
    neighbours = {neighbour for _, neighbour in borders} - {king}
    best = max((happiness[neighbour] for neighbour in neighbours), default=None)
    if best is None or best - happiness[king] < year.settings.rebellion_gap:
        return {}
    if not year.dice.chance(f"{king}: rebellion", exact(year.settings.rebellion_chance), "A33"):
        return {}
    happiest = {neighbour for neighbour in neighbours if happiness[neighbour] == best}
    taker = year.dice.choose(f"{king}: the rebels' new king", happiest, "A33")
    frontier = {realm for realm, neighbour in borders if neighbour == taker}
    return {year.dice.choose(f"{king}: the realm that rebels", frontier, "A33"): taker}
