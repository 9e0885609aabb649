"""What these rules keep besides owners, units and gold: happiness, titles and wars, and the events that change them."""

from msgspec import Struct, field

from events.base import Event, stored_as
from resolvers.board import Board

DEFAULT_TITLE = "the Beloved"


@stored_as("arthurian.HappinessSet")
class HappinessSet(Event, frozen=True):
    player: str
    happiness: float  # whole or a half, which a float holds exactly
    workings: str

    def sentence(self) -> str:
        return f"The happiness of {self.player} is {self.happiness:g}: {self.workings}."


@stored_as("arthurian.TitleChosen")
class TitleChosen(Event, frozen=True):
    player: str
    title: str

    def sentence(self) -> str:
        return f"{self.player} chose the title “{self.title}”."


@stored_as("arthurian.WarStarted")
class WarStarted(Event, frozen=True):
    players: tuple[str, str]

    def sentence(self) -> str:
        return f"{self.players[0]} and {self.players[1]} went to war."


@stored_as("arthurian.WarEnded")
class WarEnded(Event, frozen=True):
    players: tuple[str, str]
    by_treaty: bool

    def sentence(self) -> str:
        first, second = self.players
        return f"{first} and {second} made peace." if self.by_treaty else f"The war of {first} and {second} is over."


def pair(king: str, other: str) -> tuple[str, str]:
    return (king, other) if king < other else (other, king)


class Court(Struct):
    happiness: dict[str, float] = field(default_factory=dict)
    titles: dict[str, str] = field(default_factory=dict)  # as chosen, held or not
    wars: set[tuple[str, str]] = field(default_factory=set)

    def __deepcopy__(self, _: object) -> "Court":
        """Every sitting and every turn copies the board, and the general way is slow."""
        return Court(dict(self.happiness), dict(self.titles), set(self.wars))

    def at_war(self, king: str, other: str) -> bool:
        return pair(king, other) in self.wars

    def enemies_of(self, king: str) -> list[str]:
        return sorted(second if first == king else first for first, second in self.wars if king in (first, second))

    def apply(self, event: Event) -> None:
        if type(event) is HappinessSet:
            self.happiness[event.player] = event.happiness
        elif type(event) is TitleChosen:
            self.titles[event.player] = event.title
        elif type(event) is WarStarted:
            self.wars.add(event.players)
        elif type(event) is WarEnded:
            self.wars.discard(event.players)


Kingdoms = Board[Court]


def happiest(board: Kingdoms) -> list[str]:
    most = max((board.own.happiness[king] for king in board.players), default=0)
    return [king for king in board.players if board.own.happiness[king] == most]


def title_holder(board: Kingdoms) -> str | None:
    """A32: the one happiest king. A tie gives none."""
    kings = happiest(board)
    return kings[0] if len(kings) == 1 else None
