"""The rulebook itself, which hands each job to the file that does it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from importlib.resources import files
from random import Random

from events.base import Event, Fact
from events.questions import Answer, Question
from resolvers.answers import Answers
from resolvers.dice import Dice
from resolvers.maps import Map
from resolvers.orders import Order, Verdict
from resolvers.position import Position
from resolvers.reader.phrasing import Phrasing
from resolvers.rulebook import Rulebook
from resolvers.tabletop import joining, robot_prose, rulings, sequence
from resolvers.tabletop.battle.reports import merged, read_report
from resolvers.tabletop.campaign import Campaign, Marches
from resolvers.tabletop.charter import Charter, Space
from resolvers.tabletop.herald import TabletopHerald
from resolvers.tabletop.orders import ORDER_TYPES
from resolvers.tabletop.phrasing import phrasing_for
from resolvers.tabletop.position import establish_campaign, read_campaign, sighted, write_campaign
from resolvers.tabletop.robot import ROBOT_NAMES, Robot
from resolvers.tabletop.settings import POINTS, TabletopSettings
from resolvers.tabletop.soundness import check_campaign
from resolvers.tabletop.spreadsheet import read_roster
from resolvers.tabletop.steps.downfall import winners
from resolvers.tabletop.steps.omens import roll_what_is_missing


class Tabletop(Rulebook[TabletopSettings, Space, Campaign, Order]):
    name = "tabletop"
    version = 1
    currency = POINTS
    settings_type = TabletopSettings
    region_type = Space
    own_type = Campaign
    order_types = ORDER_TYPES

    def __init__(self, game_map: Map[Space], settings: TabletopSettings) -> None:
        """The roster is read at once, so that a bad one is refused before anything is stored."""
        super().__init__(game_map, settings)
        self.charter = Charter(game_map, settings, read_roster(settings.roster))

    @classmethod
    def default_map(cls) -> bytes:
        return files(__package__).joinpath("marches.json").read_bytes()

    @cached_property
    def unit_kinds(self) -> Sequence[str]:
        return tuple(unit.name for unit in self.charter.roster.for_hire)

    @cached_property
    def herald(self) -> TabletopHerald:
        return TabletopHerald(self.charter)

    @cached_property
    def phrasing(self) -> Phrasing:
        return phrasing_for(self.charter)

    def propose_start(self, board: Marches, choices: Mapping[str, str]) -> str:
        return joining.roomiest_start(self.charter, board)

    def join(
        self, board: Marches, player: str, start: str, choices: Mapping[str, str], dice: Dice | None
    ) -> Iterator[Fact]:
        return joining.join(self.charter, board, player, start, choices, dice)

    def begin(self, board: Marches, dice: Dice) -> Iterator[Fact]:
        return roll_what_is_missing(board, dice)

    def check(self, view: Marches, player: str, orders: Sequence[Order]) -> Sequence[Verdict]:
        return sequence.forecast(self.charter, view, player, orders).verdicts

    def budget(self, view: Marches, player: str, orders: Sequence[Order]) -> int:
        return sequence.forecast(self.charter, view, player, orders).budget

    def resolve(
        self, board: Marches, orders: Mapping[str, Sequence[Order]], dice: Dice, answers: Answers
    ) -> Iterator[Fact]:
        return sequence.resolve(self.charter, board, orders, dice, answers)

    def fold(self, board: Marches, event: Event) -> None:
        board.own.apply(event)

    def sight(self, board: Marches, reader: str | None) -> Position:
        return sighted(self.charter, board, reader)

    def winners(self, board: Marches) -> Sequence[str] | None:
        return winners(self.charter, board)

    def read_answer(self, question: Question, writer: str | None, words: str, winner: int | None) -> Answer | None:
        if question.sides:
            return read_report(self.charter, question, writer, words, winner)
        return super().read_answer(question, writer, words, winner)

    def merge_reports(self, question: Question, one: Answer, other: Answer) -> Answer | None:
        return merged(question, one, other)

    def read_position(self, position: Position) -> Marches:
        board = super().read_position(position)
        read_campaign(self.charter, board, position)
        return board

    def write_position(self, board: Marches) -> Position:
        return write_campaign(self.charter, board, super().write_position(board))

    def establish(self, board: Marches) -> Iterator[Fact]:
        yield from super().establish(board)
        yield from establish_campaign(board)

    def check_board(self, board: Marches) -> None:
        check_campaign(self.charter, board)

    def set_value(self, board: Marches, subject: str, value: str, text: str) -> Iterator[Fact]:
        return rulings.set_value(self.charter, board, subject, value, text)

    def after_ruling(self, board: Marches, event: Event) -> Iterator[Fact]:
        return rulings.after_ruling(self.charter, board, event)

    def robot_names(self) -> Sequence[str]:
        return ROBOT_NAMES

    def robot_orders(self, view: Marches, player: str, chance: Random) -> Sequence[Order]:
        return Robot(self.charter, view, player, chance).orders()

    def robot_words(self, order: Order, chance: Random) -> str:
        return robot_prose.in_words(order, chance)

    def robot_answer(self, question: Question, player: str, chance: Random) -> str:
        if question.sides:
            return robot_prose.report(question, player, chance)
        return super().robot_answer(question, player, chance)
