"""A battle's result: as reported, as the dice have it, or without a fight."""

from msgspec import Struct, convert

from events.outcomes import BattleFought, Combatant
from events.questions import Answer
from events.wording import counted
from resolvers.dice import Dice
from resolvers.tabletop.battle.fixture import Fixture
from resolvers.tabletop.battle.terms import ATTACKER, DEFENDER, GARRISON, Lineup, Toll


class Result(Struct, frozen=True):
    winner: int
    tolls: tuple[Toll, Toll]
    workings: str = ""

    @property
    def loser(self) -> int:
        return 1 - self.winner


def walkover(fixture: Fixture) -> Result | None:
    for side, lineup in enumerate(fixture.terms.sides):
        if not lineup.rows:
            return Result(1 - side, (Toll(), Toll()), f"{fixture.name(side)} had nobody fit to fight.")
    return None


def result_of(fixture: Fixture, answer: Answer, dice: Dice) -> Result:
    if answer.winner is not None and "tolls" in answer.data:
        return Result(answer.winner, convert(answer.data["tolls"], tuple[Toll, Toll]))
    attack, defence = fixture.terms.sides
    winner, workings = answer.winner, "The casualties were left to the dice."
    if winner is None:
        share = round(100 * attack.points / (attack.points + defence.points))
        winner = ATTACKER if dice.roll(f"{fixture.label}, winner", 100, "T18") <= share else DEFENDER
        workings = f"It was left to the dice, and the attacker needed {share} or less."
    return Result(winner, (_usual_toll(attack, winner == ATTACKER), _usual_toll(defence, winner == DEFENDER)), workings)


def _usual_toll(lineup: Lineup, has_won: bool) -> Toll:
    """A quarter of each of the winner's lines, and half of the loser's. So heroes come through."""
    shares = {row.key: row.troop.count // (4 if has_won else 2) for row in lineup.rows}
    return Toll(is_counted=True, fallen={key: share for key, share in shares.items() if share})


def fought(fixture: Fixture, result: Result) -> BattleFought:
    """For everyone, so it gives points and numbers of models, and nothing of either list."""
    sides = []
    for side, lineup in zip(fixture.sides, fixture.terms.sides, strict=True):
        points = {player: {"point": 0} for player in lineup.fortune}
        for row in lineup.rows:
            owner = row.player or next(iter(lineup.fortune), f"the {GARRISON}")
            points.setdefault(owner, {"point": 0})["point"] += row.points * row.troop.count
        sides.append(Combatant(side.role, points))
    name = fixture.name(result.winner)
    losses = [
        f"{counted(sum(toll.fallen.values()), 'model')} of the {side.role}"
        for side, toll in zip(fixture.sides, result.tolls, strict=True)
        if toll.is_counted
    ]
    workings = (f"Scenario: {fixture.terms.scenario}.", f"Casualties: {' and '.join(losses)}." if losses else "")
    winners = tuple(fixture.terms.sides[result.winner].fortune)
    told = f"{name.replace('the garrison', 'The garrison')} won."
    return BattleFought(
        fixture.place, fixture.label, tuple(sides), winners, tuple(filter(None, (*workings, result.workings))), told
    )
