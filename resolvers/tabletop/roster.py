"""The factions and their units (T2)."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from operator import add, sub

from msgspec import Struct, structs

OUTLAWS = "Outlaws"  # the faction that mans unowned sites, which nobody can play or hire
MOUNTED, WOODLAND, CAVE = TRAITS = ("mounted", "woodland", "cave")
KINDS = ("infantry", "cavalry", "captain", "hero")


class Profile(Struct, frozen=True, omit_defaults=True):
    """A hero's characteristics, or how much of each has been lost or spent."""

    wounds: int = 0
    courage: int = 0
    fight: int = 0
    might: int = 0
    will: int = 0
    fate: int = 0

    def __getitem__(self, name: str) -> int:
        value: int = getattr(self, name.lower())
        return value

    def __bool__(self) -> bool:
        return any(structs.astuple(self))

    def __add__(self, other: "Profile") -> "Profile":
        return Profile(*map(add, structs.astuple(self), structs.astuple(other)))

    def __sub__(self, other: "Profile") -> "Profile":
        return Profile(*map(sub, structs.astuple(self), structs.astuple(other)))

    @classmethod
    def of(cls, name: str, amount: int = 1) -> "Profile":
        return cls(**{name.lower(): amount})

    def amounts(self) -> list[str]:
        """`1 Wound`, `2 Might`."""
        named = ((self[name], name) for name in CHARACTERISTICS if self[name])
        return [f"{amount} {name.removesuffix('s') if amount == 1 else name}" for amount, name in named]


CHARACTERISTICS = tuple(name.capitalize() for name in Profile.__struct_fields__)


class Upgrade(Struct, frozen=True):
    name: str
    points: int
    traits: frozenset[str] = frozenset()


class Unit(Struct, frozen=True):
    faction: str
    name: str  # unique in the roster
    listed_as: str  # in its faction's own list, where another faction may have the same
    points: int
    kind: str
    traits: frozenset[str]
    upgrades: tuple[Upgrade, ...]
    is_basic: bool
    profile: Profile

    @property
    def is_hero(self) -> bool:
        return self.kind in ("captain", "hero")

    def offers(self, upgrade: str) -> bool:
        return any(offered.name == upgrade for offered in self.upgrades)

    def points_with(self, upgrades: Iterable[str]) -> int:
        return self.points + sum(upgrade.points for upgrade in self.upgrades if upgrade.name in upgrades)

    def traits_with(self, upgrades: Iterable[str]) -> frozenset[str]:
        return self.traits.union(*(upgrade.traits for upgrade in self.upgrades if upgrade.name in upgrades))


class Roster(Struct, frozen=True, dict=True, eq=False):
    units: Mapping[str, Unit]

    def __getitem__(self, name: str) -> Unit:
        return self.units[name]

    @cached_property
    def factions(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(unit.faction for unit in self.units.values() if unit.faction != OUTLAWS))

    @cached_property
    def for_hire(self) -> tuple[Unit, ...]:
        """All that can stand in a player's army."""
        return tuple(unit for unit in self.units.values() if unit.faction != OUTLAWS)

    @cached_property
    def upgrades(self) -> tuple[str, ...]:
        return tuple(sorted({upgrade.name for unit in self.for_hire for upgrade in unit.upgrades}))

    def of(self, faction: str) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.faction == faction]

    def basic(self, faction: str) -> Unit:
        return next(unit for unit in self.of(faction) if unit.is_basic)

    def captain(self, faction: str) -> Unit:
        """The cheapest or, in a faction with none, its cheapest hero."""
        return min((unit for unit in self.of(faction) if unit.is_hero), key=lambda u: (u.kind != "captain", u.points))
