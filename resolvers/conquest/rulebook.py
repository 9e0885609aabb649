"""The rulebook itself, which hands each job to the file that does it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from importlib.resources import files
from random import Random

from events.base import Event, Fact
from events.questions import Answer, Question
from resolvers.answers import Answers
from resolvers.conquest import joining, robots, rulings
from resolvers.conquest.campaign import Campaign, Globe, sits_out
from resolvers.conquest.herald import ConquestHerald
from resolvers.conquest.legality import Judge
from resolvers.conquest.orders import ORDER_TYPES
from resolvers.conquest.phrasing import phrasing_for
from resolvers.conquest.position import check_globe, establish_campaign, read_campaign, write_campaign
from resolvers.conquest.settings import ARMY, ConquestSettings
from resolvers.conquest.sheets import relinquishing_in
from resolvers.conquest.turn import Turn
from resolvers.conquest.world import Territory, World, check_world
from resolvers.dice import Dice
from resolvers.orders import Order, Verdict
from resolvers.position import Position
from resolvers.reader.phrasing import Phrasing
from resolvers.rulebook import Rulebook


class Conquest(Rulebook[ConquestSettings, Territory, Campaign, Order]):
    name = "conquest"
    version = 2
    currency = ""
    settings_type = ConquestSettings
    region_type = Territory
    own_type = Campaign
    order_types = ORDER_TYPES

    def __init__(self, game_map: World, settings: ConquestSettings) -> None:
        check_world(game_map)
        super().__init__(game_map, settings)

    @classmethod
    def default_map(cls) -> bytes:
        return files(__package__).joinpath("world.json").read_bytes()

    @property
    def unit_kinds(self) -> Sequence[str]:
        return (ARMY,)

    @cached_property
    def herald(self) -> ConquestHerald:
        return ConquestHerald(self.map, self.settings)

    @cached_property
    def phrasing(self) -> Phrasing:
        return phrasing_for(self.map)

    def propose_start(self, board: Globe, choices: Mapping[str, str]) -> str:
        return joining.home_for(self.map, board, choices)

    def join(
        self, board: Globe, player: str, start: str, choices: Mapping[str, str], dice: Dice | None
    ) -> Iterator[Fact]:
        return joining.enter(self.map, board, player, start, choices)

    def to_act(self, board: Globe) -> Sequence[str]:
        return [player for player in board.players if not sits_out(board, player)]

    def check(self, view: Globe, player: str, orders: Sequence[Order]) -> Sequence[Verdict]:
        return Judge(self.map, self.settings, view).verdicts(player, orders)

    def resolve(
        self, board: Globe, orders: Mapping[str, Sequence[Order]], dice: Dice, answers: Answers
    ) -> Iterator[Fact]:
        return Turn(self.map, self.settings, board, dice, answers).resolve(orders)

    def fold(self, board: Globe, event: Event) -> None:
        board.own.apply(event)

    def sight(self, board: Globe, reader: str | None) -> Position:
        """Everything on the map is public."""
        return self.write_position(board)

    def winners(self, board: Globe) -> Sequence[str] | None:
        """C4."""
        alone = len(board.players) <= 1 and (self.settings.last_player_wins or not board.players)
        owns_all = len(board.players) == 1 and len(board.owners) == len(self.map.regions)
        return board.players if owns_all or (alone and board.out) else None

    def read_answer(self, question: Question, writer: str | None, words: str, winner: int | None) -> Answer | None:
        return super().read_answer(question, writer, words, winner) or relinquishing_in(
            self.map, question, writer, words
        )

    def read_position(self, position: Position) -> Globe:
        board = super().read_position(position)
        read_campaign(self.map, board, position)
        return board

    def write_position(self, board: Globe) -> Position:
        return write_campaign(board, super().write_position(board))

    def establish(self, board: Globe) -> Iterator[Fact]:
        yield from super().establish(board)
        yield from establish_campaign(board)

    def check_board(self, board: Globe) -> None:
        check_globe(self.map, board)

    def set_value(self, board: Globe, subject: str, value: str, text: str) -> Iterator[Fact]:
        return rulings.set_value(self.map, board, subject, value, text)

    def after_ruling(self, board: Globe, event: Event) -> Iterator[Fact]:
        return rulings.after_ruling(board, event)

    def robot_names(self) -> Sequence[str]:
        return list(robots.ROBOT_NATIONS)

    def robot_choices(self, name: str) -> Mapping[str, str]:
        return {"nation": robots.ROBOT_NATIONS[name]}

    def robot_orders(self, view: Globe, player: str, chance: Random) -> Sequence[Order]:
        return robots.choose(Judge(self.map, self.settings, view), player, chance)

    def robot_words(self, order: Order, chance: Random) -> str:
        return robots.in_words(self.map, order, chance)

    def robot_answer(self, question: Question, player: str, chance: Random) -> str:
        return chance.choice(("I won.", "We played last night, and I won. Good game!", f"Winner: {player}"))
