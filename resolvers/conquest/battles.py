"""What a match's result does (C12, C16 to C18)."""

from collections.abc import Iterator

from events.base import Fact, public
from events.outcomes import BattleFought, Combatant
from events.questions import Answer
from events.wording import listed
from resolvers.conquest.campaign import Globe
from resolvers.conquest.holdings import destroy, hand_over, set_strength
from resolvers.conquest.matches import Match, Party
from resolvers.conquest.settings import ARMY
from resolvers.dice import Dice

SHARES_OF_A_SIDE = 2  # when the dice decide; a defender has one more for each point of strength


def winner_of(match: Match, answer: Answer | None, handicap: int, dice: Dice) -> tuple[Party, str]:
    """With how that was decided."""
    if answer is None:
        return match.parties[0], "Nobody else came."
    if answer.winner is not None:
        return match.parties[answer.winner], "The result was reported."
    shares = [SHARES_OF_A_SIDE + (handicap if match.defender in party.players else 0) for party in match.parties]
    roll = dice.roll(f"{match.field}: match, winner", sum(shares), "")
    tickets = [party for party, count in zip(match.parties, shares, strict=True) for _ in range(count)]
    odds = listed(f"{count} for {listed(party.players)}" for party, count in zip(match.parties, shares, strict=True))
    return tickets[roll - 1], f"It was left to the dice. The faces, in order: {odds}."


def settle(board: Globe, match: Match, winner: Party, workings: tuple[str, ...]) -> Iterator[Fact]:
    rule = "C16" if len(match.stakes) > 1 else "C13" if match.defender else "C12"
    if len(match.parties) > 1:
        sides = tuple(_combatant(board, match, party) for party in match.parties)
        verb = "held" if winner.target is None else "took"
        keeper = f"{winner.keeper} " if len(winner.players) > 1 else ""
        result = f"{listed(winner.players)} won, and {keeper}{verb} {winner.target or match.field}."
        yield public(BattleFought(match.field, f"{match.field}: match", sides, winner.players, workings, result), rule)
    for march in (march for party in match.parties if party is not winner for march in party.marches):
        yield from destroy(board, march.player, march.target, "beaten", "C17", most=1)
    for place in match.stakes:
        owner = board.owners.get(place)
        if owner and owner not in winner.players and place in (match.field, winner.target):
            yield from destroy(board, owner, place, "beaten", "C17")
        if place == winner.target:
            yield from hand_over(
                board, place, winner.keeper, "conquest" if len(match.parties) > 1 else "occupation", rule
            )
        else:
            yield from set_strength(board, place, board.own.base.get(place, 0) - 1, "it was attacked, and held", "C18")


def _combatant(board: Globe, match: Match, party: Party) -> Combatant:
    armies = {player: sum(march.player == player for march in party.marches) for player in party.players}
    if match.defender and match.defender in armies:
        armies[match.defender] += board.count(match.defender, ARMY, match.field)
    role = "defender" if match.defender in armies else "attacker"
    return Combatant(role, {player: {ARMY: count} for player, count in armies.items()})
