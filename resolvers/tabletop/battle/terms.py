"""What a battle is fought with, and what it cost. Both are stored as JSON, in its question and its answer."""

from msgspec import Struct

from events.wording import counted
from resolvers.tabletop.armies import Troop
from resolvers.tabletop.roster import Profile

ATTACKER, DEFENDER = 0, 1
GARRISON = "garrison"


class Row(Struct, frozen=True):
    """A line of a battle sheet."""

    player: str  # empty for the garrison
    troop: Troop
    points: int  # of one model
    profile: Profile  # what a hero has left

    @property
    def key(self) -> str:
        return ", ".join((self.player, self.troop.name, *self.troop.upgrades))

    def in_words(self, count: int) -> str:
        if self.player:
            return self.troop.times(count).in_words()
        return (
            f"the garrison's {self.troop.name}" if self.troop.number else counted(count, f"garrison {self.troop.unit}")
        )


class Lineup(Struct, frozen=True):
    """One side, as it is fit to fight."""

    rows: tuple[Row, ...]
    fortune: dict[str, Profile]  # each player's own Might, Will and Fate
    gear: dict[str, int]

    @property
    def points(self) -> int:
        return sum(row.points * row.troop.count for row in self.rows)

    @property
    def players(self) -> list[str]:
        """Those whose models can be lost."""
        return list(dict.fromkeys(row.player for row in self.rows if row.player))


class Terms(Struct, frozen=True):
    """A result holds, through any rollback, for as long as these are the same."""

    scenario: str
    sides: tuple[Lineup, Lineup]


class Aids(Struct, frozen=True):
    """What else it takes to read a report."""

    refuges: tuple[tuple[str, ...], tuple[str, ...]]
    retreated: int | None = None  # the side that has rolled to retreat, and got away


class Toll(Struct, omit_defaults=True):
    """What a report says of one side. Models go by `Row.key`."""

    is_counted: bool = False  # the casualties are given, if only as none
    fallen: dict[str, int] = {}
    fled: list[str] = []
    spent: dict[str, Profile] = {}
    fortune: dict[str, Profile] = {}  # by player
    refuge: str = ""
