"""Where knights and galleys can go (A12 to A14)."""

from collections.abc import Collection

from msgspec import Struct

from events.wording import listed
from resolvers.arthurian.court import Kingdoms
from resolvers.arthurian.orders import Move
from resolvers.arthurian.realms import Realms
from resolvers.arthurian.settings import GALLEY, KNIGHT


class Illegal(Exception):
    """An order breaks a rule, and is ignored."""

    def __init__(self, rule: str, why: str, fix: str = "") -> None:
        super().__init__(why)
        self.rule, self.why, self.fix = rule, why, fix


class Routes(Struct, frozen=True):
    """One king's ways about the map."""

    realms: Realms
    board: Kingdoms
    king: str

    def marches(self, origin: str) -> list[str]:
        """A12: the neighbouring realms, and those beyond any that is the king's own."""
        near = self.realms.lands_by[origin]
        beyond = {far for first in near if self._owns(first) for far in self.realms.lands_by[first]}
        return sorted(beyond.union(near) - {origin})

    def voyages(self, origin: str) -> list[str]:
        """A13: where a galley can be after one step."""
        return [place for place in self._waters(origin) if self.board.owners.get(place, self.king) == self.king]

    def check(self, move: Move, ferries: Collection[str]) -> tuple[str, ...]:
        """The seas that the move jumps, if any, given those in which a galley waits. Raises `Illegal`."""
        if move.origin == move.destination:
            raise Illegal("A12", "the move ends where it starts", "Units with no order hold anyway.")
        if move.kind == KNIGHT:
            return self._check_knights(move, ferries)
        if move.kind != GALLEY:
            raise Illegal("A12", "castles never move")
        self._check_galleys(move)
        return ()

    def _check_galleys(self, move: Move) -> None:
        if move.via or move.by_galley:
            raise Illegal("A13", "a galley moves one step, by itself", "Leave out “via” and “by galley”.")
        if move.destination in self.voyages(move.origin):
            return
        fix = f"From {move.origin} a galley can reach {listed(self.voyages(move.origin), 'or') or 'nowhere'}."
        if move.destination in self._waters(move.origin):
            raise Illegal("A13", f"{move.destination} is another king's realm, which no galley may enter", fix)
        raise Illegal("A13", f"{move.destination} is not one step by water from {move.origin}", fix)

    def _check_knights(self, move: Move, ferries: Collection[str]) -> tuple[str, ...]:
        if self.realms[move.origin].is_sea or self.realms[move.destination].is_sea:
            raise Illegal("A12", "knights never stand at sea", "Name the realm in which they are to land.")
        if move.via:
            self._check_via(move, move.via)
            return ()
        is_near = move.destination in self.realms.lands_by[move.origin]
        if not move.by_galley and (is_near or move.destination in self.marches(move.origin)):
            return ()
        shared = [sea for sea in self.realms.seas_by[move.origin] if sea in self.realms[move.destination].neighbours]
        if crossed := tuple(sea for sea in shared if sea in ferries):
            return crossed
        fix = f"From {move.origin} knights can march to {listed(self.marches(move.origin), 'or') or 'nowhere'}."
        if shared:
            raise Illegal("A14", f"you have no galley that starts in the {shared[0]} and stays there", fix)
        if move.by_galley:
            raise Illegal("A14", f"{move.origin} and {move.destination} are not on the same sea", fix)
        raise Illegal("A12", f"{move.destination} is out of reach of {move.origin}", fix)

    def _check_via(self, move: Move, via: str) -> None:
        if move.by_galley:
            raise Illegal("A14", "there is no march before or after a jump", "Say “via” or “by galley”, not both.")
        if not {move.origin, move.destination} <= set(self.realms[via].neighbours):
            raise Illegal("A12", f"{via} does not lie between {move.origin} and {move.destination}")
        if not self._owns(via):
            raise Illegal("A12", f"{via} is not yours, and knights march on only through your own realms")

    def _waters(self, origin: str) -> list[str]:
        here = self.realms[origin]
        return sorted(here.neighbours if here.is_sea else (*self.realms.seas_by[origin], *here.coast))

    def _owns(self, place: str) -> bool:
        return self.board.owners.get(place) == self.king
