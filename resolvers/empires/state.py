"""These rules' own part of the board, and the questions that every step asks of it."""

from collections.abc import Collection
from typing import Any, Final, Literal

from msgspec import Struct, field
from msgspec.structs import astuple

from events.wording import counted, listed
from resolvers.board import Board
from resolvers.empires.kinds import KING, TROOPS, UNIT_KINDS
from resolvers.empires.tables import GEAR

Lane = Literal["building", "training", "siege"]
BUILDING: Final = "building"
TRAINING: Final = "training"
SIEGE: Final = "siege"

Stance = Literal["field", "walls", "ask"]
EVERYWHERE: Final = "everywhere"  # in place of a country, for a standing order

TRADE, PASSAGE, CEASEFIRE, PEACE = "trading rights", "right of passage", "ceasefire", "peace"
PACT, ALLIANCE = "non-aggression pact", "alliance"
NOTICE: Final = "notice"  # what a broken pact or alliance leaves behind, until war is allowed
TREATIES: Final = (CEASEFIRE, PEACE, TRADE, PASSAGE, PACT, ALLIANCE)
GOLD, COUNTRY = "gold", "country"


class City(Struct, frozen=True):
    """By default, as an unowned one is (E1)."""

    economy: int = 2
    walls: int = 0
    buildings: tuple[str, ...] = ()
    burnt: dict[str, int] = {}  # with the turns that each would take to rebuild


class Job(Struct, frozen=True, omit_defaults=True):
    item: str
    left: float | None = None  # turns of work; None until it has been paid for and begun


class Siege(Struct, frozen=True):
    besieger: str
    since: int
    gear: tuple[str, ...] = ()


class Treaty(Struct, frozen=True, order=True):
    kind: str
    parties: tuple[str, str]  # by name, except that for a right of passage the host comes first
    since: int

    def other(self, player: str) -> str:
        return self.parties[self.parties[0] == player]

    def words(self) -> str:
        first, second = self.parties
        if self.kind == PASSAGE:
            return f"right of passage for {second} through the land of {first}"
        return f"{self.kind} between {first} and {second}"


class Parcel(Struct, frozen=True, omit_defaults=True):
    """One thing that changes hands in a deal."""

    what: str  # gold, country, right of passage, or a kind of unit
    count: int = 1
    place: str = ""

    def words(self) -> str:
        if self.what in (COUNTRY, PASSAGE):
            return self.place or PASSAGE
        return f"{self.count} gold" if self.what == GOLD else f"{counted(self.count, self.what)} in {self.place}"


class Deal(Struct, frozen=True, omit_defaults=True):
    """All that one player has put to another in a turn, to be accepted or declined as a whole."""

    proposer: str
    other: str
    treaties: tuple[str, ...] = ()
    gives: tuple[Parcel, ...] = ()
    asks: tuple[Parcel, ...] = ()

    @property
    def parties(self) -> tuple[str, str]:
        return self.proposer, self.other

    def sides(self) -> tuple[tuple[str, str, tuple[Parcel, ...]], ...]:
        """Giver, taker, and what is given."""
        return (self.proposer, self.other, self.gives), (self.other, self.proposer, self.asks)

    def words(self) -> str:
        gifts = (f"{giver} gives {listed(p.words() for p in parcels)}" for giver, _, parcels in self.sides() if parcels)
        return "; ".join((*self.treaties, *gifts))


class Mole(Struct, frozen=True, order=True, omit_defaults=True):
    """A spy who has got inside."""

    player: str
    place: str
    camp: str = ""  # whose; empty for the city


class Affairs(Struct):
    cities: dict[str, City] = field(default_factory=dict)
    queues: dict[str, dict[Lane, list[Job]]] = field(default_factory=dict)  # never empty
    sieges: dict[str, Siege] = field(default_factory=dict)
    wars: set[tuple[str, str]] = field(default_factory=set)
    treaties: set[Treaty] = field(default_factory=set)
    deals: dict[str, dict[str, Deal]] = field(default_factory=dict)  # by proposer, and by whom each awaits
    moles: set[Mole] = field(default_factory=set)
    specials: dict[str, str] = field(default_factory=dict)
    stances: dict[str, dict[str, Stance]] = field(default_factory=dict)  # by player and place
    plans: dict[str, str] = field(default_factory=dict)
    # Only a sighting has these.
    glimpses: dict[str, dict[str, str]] = field(default_factory=dict)  # armies' rough sizes, by place and player
    ramparts: dict[str, int] = field(default_factory=dict)  # the walls of the cities that the reader besieges

    def __deepcopy__(self, memo: object) -> "Affairs":
        """What the collections hold in the end is frozen, so it can be shared. A receipt makes many copies."""
        return Affairs(*map(_unshared, astuple(self)))

    def city(self, place: str) -> City:
        return self.cities.get(place) or City()

    def walls(self, place: str) -> int:
        return self.ramparts.get(place, self.city(place).walls)

    def queue(self, place: str, lane: Lane) -> list[Job]:
        return self.queues.get(place, {}).get(lane, [])

    def at_war(self, one: str, other: str) -> bool:
        return pair(one, other) in self.wars

    def between(self, one: str, other: str) -> list[Treaty]:
        return sorted(treaty for treaty in self.treaties if treaty.parties in ((one, other), (other, one)))

    def bound(self, kind: str, one: str, other: str) -> bool:
        """For a right of passage, `one` is the host."""
        parties = (one, other) if kind == PASSAGE else pair(one, other)
        return any(treaty.kind == kind and treaty.parties == parties for treaty in self.treaties)

    def are_friends(self, one: str, other: str | None) -> bool:
        return other is not None and (one == other or self.bound(ALLIANCE, one, other))

    def has_leave(self, player: str, host: str | None) -> bool:
        return host is not None and (self.are_friends(player, host) or self.bound(PASSAGE, host, player))

    def open_deals(self) -> list[Deal]:
        return [
            self.deals[proposer][other] for proposer in sorted(self.deals) for other in sorted(self.deals[proposer])
        ]


Empires = Board[Affairs]


def _unshared(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _unshared(inner) for key, inner in value.items()}
    return value.copy() if isinstance(value, list | set) else value


def pair(one: str, other: str) -> tuple[str, str]:
    return (one, other) if one < other else (other, one)


def lane_of(item: str) -> Lane:
    return SIEGE if item in GEAR else TRAINING if item in UNIT_KINDS else BUILDING


def held(board: Empires, player: str, place: str, kinds: Collection[str] = TROOPS) -> dict[str, int]:
    """A player's units of some kinds in one country, in the order of those kinds."""
    here = board.units.get(place, {}).get(player)
    return {kind: here[kind] for kind in kinds if kind in here} if here else {}


def capital_of(board: Empires, player: str) -> str | None:
    return next((place for place, here in board.units.items() if KING in here.get(player, ())), None)


def is_shut_in(board: Empires, player: str, place: str) -> bool:
    """Whether a player's army there is behind besieged walls."""
    return place in board.own.sieges and board.own.are_friends(player, board.owners.get(place))


def master_of(board: Empires, place: str, lane: Lane) -> str | None:
    """Whose queue it is."""
    if lane != SIEGE:
        return board.owners.get(place)
    return board.own.sieges[place].besieger if place in board.own.sieges else None


def queues_of(board: Empires, player: str) -> list[tuple[str, Lane]]:
    queues = ((place, lane) for place, lanes in board.own.queues.items() for lane in lanes)
    return sorted(queue for queue in queues if master_of(board, *queue) == player)
