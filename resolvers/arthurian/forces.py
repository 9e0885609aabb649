"""Units on campaign: the parties that orders send out, and the forces that they make up."""

from collections.abc import Iterable
from fractions import Fraction

from msgspec import Struct

from events.outcomes import Combatant
from events.wording import listed
from resolvers.arthurian.orders import Move
from resolvers.arthurian.plans import Step
from resolvers.arthurian.settings import KNIGHT


class Party(Struct, eq=False):
    """One king's units of one kind that came to a place by one order, or that were there all along."""

    king: str
    kind: str
    count: int  # those still standing
    place: str
    step: Step[Move] | None = None

    # What became of the order, for the report.
    fate: str = ""
    rule: str = ""
    failed: bool = False

    @property
    def home(self) -> str:
        return self.step.order.origin if self.step else self.place

    @property
    def seas(self) -> tuple[str, ...]:
        """The seas that it crossed, if it came by galley."""
        return self.step.seas if self.step else ()

    def tell(self, fate: str, rule: str) -> None:
        self.fate, self.rule = fate, rule


class Force(Struct, eq=False):
    """One side's units in one place. A king's parties stand in the order in which he loses them (A25)."""

    parties: list[Party]

    @property
    def kings(self) -> list[str]:
        """Those who now have units in it."""
        return sorted({party.king for party in self.parties if party.count})

    @property
    def senders(self) -> list[str]:
        """Those who had units in it, whether or not any survive."""
        return sorted({party.king for party in self.parties})

    @property
    def leader(self) -> str:
        """The name that stands for the force in the labels of rolls."""
        return min([party.king for party in self.parties])

    @property
    def name(self) -> str:
        return listed(self.kings or self.senders)

    @property
    def knights(self) -> list[Party]:
        return [party for party in self.parties if party.kind == KNIGHT and party.count]

    @property
    def heads(self) -> int:
        return sum([party.count for party in self.parties if party.kind == KNIGHT])

    @property
    def landed(self) -> int:
        """How many of its knights came by galley."""
        return sum([party.count for party in self.parties if party.kind == KNIGHT and party.seas])

    def contingents(self) -> dict[str, int]:
        return _by_king((party.king, party.count) for party in self.knights)

    def knights_sent(self) -> dict[str, int]:
        """Each sender's knights before any losses."""
        return _by_king((p.king, p.step.count if p.step and p.kind == KNIGHT else 0) for p in self.parties)

    def strength(self, surprise: Fraction) -> Fraction:
        heads, landed = self.heads, self.landed
        return heads + landed * (surprise - 1) if landed else Fraction(heads)

    def tell(self, fate: str, rule: str) -> None:
        for party in self.parties:
            party.tell(fate, rule)

    def as_combatant(self, role: str, kind: str = KNIGHT) -> Combatant:
        counts = _by_king((party.king, party.count) for party in self.parties if party.kind == kind)
        return Combatant(role, {king: {kind: counts[king]} for king in sorted(counts) if counts[king]})


def _by_king(counts: Iterable[tuple[str, int]]) -> dict[str, int]:
    totals: dict[str, int] = {}
    for king, count in counts:
        totals[king] = totals.get(king, 0) + count
    return totals
