"""Step 6: land battles (A23 to A29)."""

from collections.abc import Generator, Iterator
from fractions import Fraction

from events.base import NOBODY, Fact, private, public
from events.holdings import UnitsLost, UnitsMoved
from events.outcomes import BattleFought
from resolvers.arthurian.forces import Force, Party
from resolvers.arthurian.settings import CASTLE, GALLEY, KNIGHT
from resolvers.arthurian.steps.casualties import defeat, toll
from resolvers.arthurian.steps.luck import figure, muster, odds, with_luck
from resolvers.arthurian.steps.spoils import award, report_yields
from resolvers.arthurian.year import Year
from resolvers.settings import exact

ATTACKER, DEFENDER = "attacker", "defender"
IN_THE_OPEN, AGAINST_A_CASTLE = Fraction(5, 3), Fraction(8, 3)


def fight_on_land(year: Year) -> Iterator[Fact]:
    for place in sorted(year.arrivals.keys() & year.owners_at_start.keys()):
        owner = year.owners_at_start[place]
        if any(party.king != owner for party in year.arrivals[place]):
            yield from _fight_for(year, place, owner)
    yield from report_yields(year)


def _fight_for(year: Year, place: str, owner: str) -> Iterator[Fact]:
    knights = [party for party in year.arrivals[place] if party.kind == KNIGHT]
    friends = [party for party in knights if party.king in year.sides[owner]]
    resident = year.board.count(owner, KNIGHT, place) - sum(party.count for party in friends if party.king == owner)
    garrison = holder = Force([Party(owner, KNIGHT, resident, place), *friends])
    helpers = [party for party in friends if party.king != owner]
    Force(helpers).tell(f"they stood guard in {place}", "A17")

    attackers = year.forces(party for party in knights if party.king not in year.sides[owner])
    for attacker in _in_turn(year, place, attackers):
        if holder is not garrison and not year.are_enemies(attacker, holder):
            attacker.tell(f"they found {place} already taken by a force that is not your enemy", "A28")
            year.homeward += attacker.parties
        elif (yield from _assault(year, place, attacker, holder)):
            if holder is garrison:
                yield from _sack(year, place, owner)
            holder = attacker
    if holder is garrison:
        year.homeward += helpers
    else:
        yield from award(year, place, holder, "A24")


def _in_turn(year: Year, place: str, attackers: list[Force]) -> Iterator[Force]:
    """A28: most knights first."""
    waiting = {force.leader: force for force in attackers}
    while len(waiting) > 1:
        most = max(force.heads for force in waiting.values())
        tied = [leader for leader, force in waiting.items() if force.heads == most]
        label = f"{place}: next to attack, of {len(tied)} with {most}"
        # No letter shows this roll, which would betray a side that then goes home without a battle.
        yield waiting.pop(year.dice.choose(label, tied, "A28", seen_by=NOBODY))
    yield from waiting.values()


def _assault(year: Year, place: str, attacker: Force, defender: Force) -> Generator[Fact, None, bool]:
    """Whether the attacker wins (A24)."""
    owner, surprise = year.owners_at_start[place], exact(year.settings.surprise)
    castle = bool(year.board.count(owner, CASTLE, place))
    if not (castle or defender.heads):
        return True
    label = f"{place}: {attacker.leader} attacks"
    ratio = AGAINST_A_CASTLE if castle else IN_THE_OPEN
    strength, needed = attacker.strength(surprise), ratio * (defender.strength(surprise) if defender.heads else 1)
    rolled, roll = with_luck(year, label, strength)
    workings = (
        f"Attack: {muster(year, attacker)}.",
        f"Defence: {muster(year, defender) if defender.heads else 'an empty castle, strength 1'}.",
        f"At {ratio.numerator}:3{' against a castle' if castle else ''} the attack needed {figure(needed)}: "
        f"{odds(year, strength, needed)}.",
        *roll,
    )
    result = year.answers.decide(label, ATTACKER if rolled >= needed else DEFENDER, (ATTACKER, DEFENDER), "A36")

    winner, loser = (attacker, defender) if result == ATTACKER else (defender, attacker)
    sides = (attacker.as_combatant(ATTACKER), defender.as_combatant(DEFENDER))
    if castle:
        sides[1].units.setdefault(owner, {})[CASTLE] = 1
    account = f"{winner.name} {'won' if result == ATTACKER else 'held'} the field. {toll(winner, loser)}"
    yield public(BattleFought(place, label, sides, tuple(winner.kings or winner.senders), workings, account), "A24")
    winner.tell(f"they won a battle in {place}", "A24")
    yield from defeat(year, label, winner, loser)
    return result == ATTACKER


def _sack(year: Year, place: str, owner: str) -> Iterator[Fact]:
    """A27: the castle is destroyed, and each galley runs for the open sea."""
    if year.board.count(owner, CASTLE, place):
        yield private(owner, UnitsLost(owner, CASTLE, 1, place, "destroyed when the realm fell"), "A27")
    for number in range(1, year.board.count(owner, GALLEY, place) + 1):
        label = f"{place}: galley {number}"
        # For the owner alone: counting these rolls would show what he had bought or brought into port.
        if year.dice.chance(f"{label} gets out", exact(year.settings.escape_chance), "A27", seen_by=(owner,)):
            sea = year.dice.choose(f"{label} picks a sea", year.realms.seas_by[place], "A27", seen_by=(owner,))
            yield private(owner, UnitsMoved(owner, GALLEY, 1, place, sea, "escaped"), "A27")
        else:
            yield private(owner, UnitsLost(owner, GALLEY, 1, place, "burnt in port when the realm fell"), "A27")
