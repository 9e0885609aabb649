"""Spies and assassins (E9 to E12). Every roll here is hidden, and seen only by the agent's master."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Final

from events.base import Fact, private
from events.holdings import UnitsLost
from resolvers.empires import kinds as k
from resolvers.empires.changes import BuildingBurnt
from resolvers.empires.orders import Assassinate, Burn, Infiltrate
from resolvers.empires.state import Mole, held
from resolvers.empires.statecraft import AgentCaught, SpyEntered, lodging
from resolvers.empires.turn import Turn
from resolvers.orders import Given, Illegal
from resolvers.settings import exact

Mission = Infiltrate | Assassinate | Burn
TARGETS: Final = (k.DIPLOMAT, k.MAYOR, k.GENERAL, k.SPY, k.ASSASSIN)
HARDER_A_LEVEL: Final = Fraction(1, 20)


def brief_agents(turn: Turn) -> Iterator[Fact]:
    """Refuses a mission only for what its author knows. Whether its target is there, the agent must go and see."""
    yield from turn.hear(_missions(turn), _brief)


def run_missions(turn: Turn) -> Iterator[Fact]:
    """They happen together: an agent who is killed this turn still makes the attempt."""
    for given in _missions(turn):
        attempt = _Attempt(turn, given)
        match given.order:
            case Infiltrate(place, camp):
                yield from attempt.infiltrate(Mole(given.player, place, camp))
            case Assassinate(target, victim):
                yield from attempt.assassinate(target, victim)
            case Burn(building):
                yield from attempt.burn(building)


def _missions(turn: Turn) -> list[Given[Mission]]:
    kinds: tuple[type[Mission], ...] = (Infiltrate, Assassinate, Burn)
    return turn.given(*kinds)


def _agent_for(mission: Mission) -> str:
    return k.SPY if isinstance(mission, Infiltrate) else k.ASSASSIN


def _earlier(turn: Turn, given: Given[Mission]) -> list[Mission]:
    """The same player's missions for the same kind of agent in the same country."""
    post = (given.player, given.order.place, _agent_for(given.order))
    others = (other for other in _missions(turn) if other.number < given.number)
    return [other.order for other in others if (other.player, other.order.place, _agent_for(other.order)) == post]


def _brief(turn: Turn, given: Given[Mission]) -> None:
    board, player, order = turn.board, given.player, given.order
    place, agent = order.place, _agent_for(order)
    rule = "E10" if agent == k.SPY else "E11"
    if board.count(player, agent, place) <= len(_earlier(turn, given)):
        raise Illegal(
            f"you have no {agent} in {place} who is free for it", rule, "An agent can move and act in one turn."
        )
    victim = order.victim if isinstance(order, Assassinate) else order.camp if isinstance(order, Infiltrate) else ""
    if (victim or board.owners.get(place)) == player:
        raise Illegal("its target is your own", rule)
    if isinstance(order, Infiltrate) and Mole(player, place, order.camp) in turn.affairs.moles:
        raise Illegal("your spy is inside already", rule, "He stays, and reports every turn, until you move him.")
    if isinstance(order, Assassinate):
        if order.target not in TARGETS:
            raise Illegal("an assassin can kill only a diplomat, a mayor, a general, a spy or an assassin", rule)
        if order.target in (k.SPY, k.ASSASSIN) and (place, victim, order.target) not in turn.spotted[player]:
            raise Illegal(f"no spy of yours has seen such an agent in {place}", rule)


class _Attempt:
    def __init__(self, turn: Turn, given: Given[Mission]) -> None:
        self.turn, self.board, self.given = turn, turn.board, given
        self.player, self.place, self.agent = given.player, given.order.place, _agent_for(given.order)
        self.label = f"{self.place}: {self.agent} {len(_earlier(turn, given)) + 1} of {self.player}"

    def infiltrate(self, mole: Mole) -> Iterator[Fact]:
        if mole.camp and not held(self.board, mole.camp, self.place):
            yield self.given.failed(f"{mole.camp} has no camp there", "E10")
        elif self._chance("entry", exact(self.turn.settings.infiltration), "E10"):
            yield self.given.causes(SpyEntered(mole), "E10")
            yield self.given.carried_out(f"your spy got inside {lodging(mole)}", "E10")
        else:
            yield from self._fail("could not get in", mole.camp or self.board.owners.get(self.place))

    def assassinate(self, target: str, victim: str) -> Iterator[Fact]:
        present = [kind for kind in held(self.board, victim, self.place, k.UNIT_KINDS) if k.sort_of(kind) == target]
        if not present:
            yield self.given.failed(f"your assassin found no {target} of {victim} there", "E11")
            return
        kind = max(present, key=k.level_of)
        odds = max(exact(self.turn.settings.assassination) - HARDER_A_LEVEL * k.level_of(kind), Fraction(0))
        if self._chance("blow", odds, "E11"):
            yield private(victim, UnitsLost(victim, kind, 1, self.place, "killed by an unknown hand"), "E11")
            yield self.given.carried_out(f"the {kind} is dead", "E11")
        else:
            yield from self._fail("missed the mark", victim)

    def burn(self, building: str) -> Iterator[Fact]:
        owner, odds = self.board.owners.get(self.place), exact(self.turn.settings.infiltration)
        roll = self.turn.dice.roll(f"{self.label}, entry", 100, "E11", seen_by=(self.player,), hidden=True)
        if roll > odds * 100:
            yield from self._fail("could not get in", owner)
        elif not owner or building not in self.turn.affairs.city(self.place).buildings:
            yield self.given.failed(f"your assassin got in, and found no {building}", "E11")
        else:
            gutted = roll <= odds * 50
            yield private(owner, BuildingBurnt(self.place, building, 2 if gutted else 1), "E11")
            yield self.given.carried_out("it burnt to the ground" if gutted else "it was badly burnt", "E11")

    def _fail(self, how: str, victim: str | None) -> Iterator[Fact]:
        if not self._chance("capture", exact(self.turn.settings.capture), "E12"):
            yield self.given.failed(f"your {self.agent} {how}, but got away unseen", "E12")
            return
        if self.board.count(self.player, self.agent, self.place):
            yield self.given.causes(UnitsLost(self.player, self.agent, 1, self.place, "caught and killed"), "E12")
        if victim:
            yield private(victim, AgentCaught(self.place, self.agent, self.player), "E12")
        known = f", and {victim} knows who sent him" if victim else ""
        yield self.given.failed(f"your {self.agent} {how}, and was caught{known}", "E12")

    def _chance(self, purpose: str, odds: Fraction, rule: str) -> bool:
        return self.turn.dice.chance(f"{self.label}, {purpose}", odds, rule, seen_by=(self.player,), hidden=True)
