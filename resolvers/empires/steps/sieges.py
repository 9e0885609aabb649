"""Sallies and assaults (E16 to E18)."""

from collections import Counter
from collections.abc import Generator, Iterator, Sequence

from events.base import Fact
from resolvers.empires import kinds as k
from resolvers.empires.battle.terrain import Field
from resolvers.empires.orders import Assault, Sally
from resolvers.empires.state import Empires, Mole, held, is_shut_in
from resolvers.empires.steps.contests import Contest, Force
from resolvers.empires.turn import Turn
from resolvers.orders import Given, Illegal


def brief_siege_armies(turn: Turn) -> Iterator[Fact]:
    yield from turn.hear(turn.given(Sally), _vet_sally)
    yield from turn.hear(turn.given(Assault), _vet_assault)


def _vet_sally(turn: Turn, given: Given[Sally]) -> None:
    place = given.order.place
    if not is_shut_in(turn.board, given.player, place):
        raise Illegal(f"you are not besieged in {place}", "E16")
    army = held(turn.board, given.player, place, k.FIGHTERS)
    if all(count <= turn.arrivals[given.player, kind, place] for kind, count in army.items()):
        raise Illegal(f"you have no garrison in {place} that could sally", "E16")


def _vet_assault(turn: Turn, given: Given[Assault]) -> None:
    place, siege = given.order.place, turn.affairs.sieges.get(given.order.place)
    if not siege or siege.besieger != given.player or not held(turn.board, given.player, place, k.FIGHTERS):
        raise Illegal(f"you are not besieging {place}", "E17", "Move an army there first.")
    if any(
        other.order == given.order and other.number < given.number
        for other in turn.given(Assault)
        if other.player == given.player
    ):
        raise Illegal("you have ordered that assault already", "E17")
    engines = Counter(held(turn.board, given.player, place, k.ENGINES))
    if k.RAM not in siege.gear and _walls_left(turn.board, place, engines):
        raise Illegal("an assault on walls needs a ram", "E17", f"Order “build ram in {place}”.")


def sally(turn: Turn, contests: Sequence[Contest]) -> Iterator[Fact]:
    """The king stays inside, since he never attacks."""
    besieged = {contest.place: contest for contest in contests if contest.invaders and contest.siege}
    for given in turn.given(Sally):
        if contest := besieged.get(given.order.place):
            inside = contest.garrison.units.get(given.player, Counter())
            king = Counter({k.KING: inside.pop(k.KING, 0)})
            contest.hosts.absorb(Force({given.player: inside}))
            contest.garrison.units[given.player], contest.has_sallied = +king, True
            yield given.carried_out("the garrison went out to fight", "E16")
        else:
            yield given.failed("the besiegers had gone", "E16")


def assault(given: Given[Assault], contest: Contest) -> Generator[Fact, None, bool]:
    """The order's fate, once the battles in the field are over, and whether there is to be a fight at the walls."""
    if contest.victor or not contest.invaders or given.player not in contest.invaders[0].fighters:
        yield given.failed("the matter was settled outside the walls", "E17")
        return False
    if not contest.garrison.size:
        contest.victor = contest.invaders[0]
    yield given.carried_out("the walls were unmanned" if contest.victor else "the assault was made", "E17")
    return not contest.victor


def has_spy_inside(turn: Turn, contest: Contest, attackers: Force) -> bool:
    return any(Mole(player, contest.place) in turn.affairs.moles for player in attackers.units)


def walls_to_storm(turn: Turn, contest: Contest) -> Field:
    attackers, gear = contest.invaders[0], turn.affairs.sieges[contest.place].gear
    walls = _walls_left(turn.board, contest.place, sum(attackers.units.values(), Counter[str]()))
    has_general = any(k.level_of(kind) for units in contest.garrison.fighters.values() for kind in units)
    if has_spy_inside(turn, contest, attackers) and not has_general:  # E10
        walls = max(walls - 1, 0)
    return Field(walls=float(walls), ladders=gear.count(k.LADDER), towers=gear.count(k.TOWER))


def _walls_left(board: Empires, place: str, army: Counter[str]) -> float:
    return max(board.own.walls(place) - sum(levels * army[engine] for engine, levels in k.ENGINES.items()), 0)
