"""What the battles lead to: cities taken, kings dead, sieges laid and lifted, and retreats (E6, E16 and E20)."""

from collections.abc import Iterator, Sequence

from events.base import Fact, private, public
from events.holdings import UnitsLost, UnitsMoved
from resolvers.empires.changes import SiegeEnded, SiegeLaid
from resolvers.empires.kinds import ENGINES, GENERALS, KING, MAYORS, TROOPS
from resolvers.empires.state import capital_of, held
from resolvers.empires.steps.consequences import fall, hand_over, lift_idle_sieges, recall_spies, send_trespassers_home
from resolvers.empires.steps.contests import Contest, Force
from resolvers.empires.turn import Turn


def take_cities(turn: Turn, contests: Sequence[Contest]) -> Iterator[Fact]:
    board = turn.board
    for contest in contests:
        yield from _decide(turn, contest)
    for player in board.players:
        if not capital_of(board, player):
            yield from fall(board, player)
    yield from lift_idle_sieges(board)
    for contest in contests:
        for force in (contest.hosts, contest.garrison, *contest.guests):
            yield from _retreat(turn, contest.place, force) if force.beaten else ()
    yield from send_trespassers_home(turn.world, board)
    yield from recall_spies(board)


def _decide(turn: Turn, contest: Contest) -> Iterator[Fact]:
    place, invaders = contest.place, contest.invaders
    captors = contest.victor if contest.victor in invaders else next(iter(invaders), None)
    claimant = contest.claimants(captors)[0] if captors else None
    if claimant and (contest.victor or not (turn.affairs.walls(place) or contest.garrison.size)):
        yield from _capture(turn, contest, claimant)
        return
    if contest.siege and contest.siege.besieger != claimant:
        yield public(SiegeEnded(place), "E17")
    if claimant and place not in turn.affairs.sieges:
        yield public(SiegeLaid(place, claimant, turn.board.turn), "E16")


def _capture(turn: Turn, contest: Contest, captor: str) -> Iterator[Fact]:
    place, owner = contest.place, contest.owner
    contest.hosts.beaten = contest.garrison.beaten = True
    if owner:
        for kind, count in held(turn.board, owner, place, (KING, *GENERALS, *MAYORS)).items():
            yield private(
                owner, UnitsLost(owner, kind, count, place, "lost with the city"), "E6" if kind == KING else "E16"
            )
    yield from hand_over(turn.board, place, captor, "conquest", "E16")


def _retreat(turn: Turn, place: str, force: Force) -> Iterator[Fact]:
    for player, units in force.units.items():
        refuge = _refuge(turn, player, place)
        for kind in TROOPS:
            if count := min(units[kind], turn.board.count(player, kind, place)):
                if refuge and kind not in ENGINES:
                    yield private(player, UnitsMoved(player, kind, count, place, refuge, "retreated"), "E20")
                else:
                    why = "abandoned in the retreat" if refuge else "beaten, with nowhere to go"
                    yield private(player, UnitsLost(player, kind, count, place, why), "E20")


def _refuge(turn: Turn, player: str, place: str) -> str | None:
    """The way that they came, if it is open; else their own land before an ally's."""
    owners, origin = turn.board.owners, turn.came_from.get((player, place))
    near = [other for other in turn.world.map[place].neighbours if other not in turn.affairs.sieges]
    friendly = [other for other in near if turn.affairs.are_friends(player, owners.get(other))]
    return min(friendly, key=lambda other: (other != origin, owners[other] != player, other), default=None)
