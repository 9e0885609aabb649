"""Step 4: unowned realms (A19 to A21)."""

from collections.abc import Iterator
from itertools import combinations, count

from events.base import NOBODY, Fact, public
from events.outcomes import BattleFought
from resolvers.arthurian.forces import Force
from resolvers.arthurian.settings import GALLEY
from resolvers.arthurian.steps.casualties import defeat, share_losses, toll
from resolvers.arthurian.steps.luck import figure, muster, odds, with_luck
from resolvers.arthurian.steps.spoils import award
from resolvers.arthurian.year import Year
from resolvers.settings import exact

DRAW = "a draw"


def settle_unowned_realms(year: Year) -> Iterator[Fact]:
    for place in sorted(year.arrivals):
        if place not in year.owners_at_start and not year.realms[place].is_sea:
            yield from _contest(year, place, year.forces(year.arrivals[place]))


def _contest(year: Year, place: str, forces: list[Force]) -> Iterator[Fact]:
    fights = count(1)
    while pair := _next_pair(year, place, forces, next(fights)):
        yield from _clash(year, place, *pair, forces)
    most = max((force.heads for force in forces), default=0)
    largest = [force for force in forces if force.heads == most]
    taker = largest[0] if len(largest) == 1 else None
    why = f"more knights came to {place} from another side" if taker else f"no side had most knights in {place}"
    for force in forces:
        if force is not taker:
            yield from year.turn_back(force.parties, f"{why}, so they stayed where they started", "A20")
    if taker:
        # A19 even after a stand-off, of which only those who came may hear.
        yield from award(year, place, taker, "A19")


def _next_pair(year: Year, place: str, forces: list[Force], fight: int) -> tuple[Force, Force] | None:
    """The strongest force that has an enemy with knights, and the strongest of those enemies."""
    if len(forces) < 2:
        return None
    surprise = exact(year.settings.surprise)
    armed = sorted((force for force in forces if force.heads), key=lambda force: -force.strength(surprise))
    pairs = [pair for pair in combinations(armed, 2) if year.are_enemies(*pair)]
    if not pairs:
        return None
    strengths = [(first.strength(surprise), second.strength(surprise)) for first, second in pairs]
    tied = {_label(place, *pair): pair for pair, both in zip(pairs, strengths, strict=True) if both == max(strengths)}
    # No letter shows this roll, which would betray a force whose enemy is gone before its turn comes.
    return tied[year.dice.choose(f"{place}: pair for fight {fight}", tied, "A21", seen_by=NOBODY)]


def _clash(year: Year, place: str, stronger: Force, weaker: Force, forces: list[Force]) -> Iterator[Fact]:
    """Fight, and take out of `forces` whoever has to leave."""
    label, surprise = _label(place, stronger, weaker), exact(year.settings.surprise)
    strength, rival = stronger.strength(surprise), weaker.strength(surprise)
    workings = [f"{force.name}: {muster(year, force)}." for force in (stronger, weaker)]
    if strength != rival:
        chance = odds(year, strength, rival, level_will_do=False)
        workings.append(f"{stronger.name} had to stay above {figure(rival)}: {chance}.")
        strength, roll = with_luck(year, label, strength)
        workings += roll
    result = DRAW if strength == rival else stronger.leader if strength > rival else weaker.leader
    result = year.answers.decide(label, result, (stronger.leader, weaker.leader, DRAW), "A36")
    sides = (stronger.as_combatant("rival"), weaker.as_combatant("rival"))

    if result == DRAW:
        account = "It was a draw: each side lost half its knights, rounded down, and went back."
        yield public(BattleFought(place, label, sides, (), tuple(workings), account), "A21")
        for force in (stronger, weaker):
            yield from share_losses(year, label, force, force.heads // 2)
            yield from year.turn_back(force.parties, f"they fought to a draw in {place}, and went back", "A21")
            forces.remove(force)
        return
    winner, loser = (stronger, weaker) if result == stronger.leader else (weaker, stronger)
    account = f"{winner.name} won. {toll(winner, loser)}"
    yield public(BattleFought(place, label, sides, tuple(winner.kings), tuple(workings), account), "A21")
    yield from defeat(year, label, winner, loser)
    galleys = [party for party in loser.parties if party.kind == GALLEY]
    yield from year.turn_back(galleys, f"the fight for {place} was lost, so they stayed where they started", "A21")
    forces.remove(loser)


def _label(place: str, force: Force, other: Force) -> str:
    return f"{place}: {' against '.join(sorted((force.leader, other.leader)))}"
