"""The games that are timed: eight robot kings of `arthurian`."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import count, islice
from random import Random
from unittest.mock import patch

from msgspec import Struct

from events.base import Fact, private
from events.store import GameId
from events.tables import letters
from events.turns import OrdersSubmitted
from mailer.commands import errand
from projections.game import stored_orders
from referee import founding, outbox, turns, vault
from referee.outbox import Delivery
from referee.sitting import REFEREE, Referee
from resolvers.adjudication import adjudicate, play_out
from resolvers.answers import Answers
from resolvers.arthurian.orders import Move
from resolvers.board import AnyBoard
from resolvers.dice import Dice
from resolvers.orders import Order
from resolvers.registry import set_up

RULES = set_up("arthurian")
KINGS = RULES.robot_names()
LETTERS_A_TURN = 2 * len(KINGS)  # a report and the post for each
BUSY = 34  # orders in a turn, which is the most that a phase of Diplomacy can have
SPARED = 3  # of each king's realms are never attacked

Orders = Mapping[str, Sequence[Order]]


class Turn(Struct, frozen=True):
    board: AnyBoard
    orders: Orders

    def adjudicate(self) -> tuple[list[Fact], AnyBoard]:
        return adjudicate(RULES, self.board, self.orders, Dice("open", "hidden"), Answers({}, {}))


def busy_turns(wanted: int) -> list[Turn]:
    """From as many games as it takes: turns with many orders, which all eight kings survive."""
    return list(islice((turn for seed in count() for turn in _busy_turns_of(Random(seed))), wanted))


def _busy_turns_of(chance: Random) -> Iterator[Turn]:
    board = RULES.empty_board()
    for king in KINGS:
        play_out(RULES, board, RULES.join(board, king, RULES.propose_start(board, {}), {}, None))
    while board.turn < 20:
        turn = Turn(board, {king: RULES.robot_orders(board, king, chance) for king in KINGS})
        _, board = turn.adjudicate()
        if board.out:
            return
        if sum(map(len, turn.orders.values())) >= BUSY:
            yield turn


def merciful_orders(board: AnyBoard) -> Orders:
    """With these, all eight are still in play after a thousand turns."""
    chance = Random(board.turn)
    spared = {realm: king for king in board.players for realm in board.places_of(king)[:SPARED]}

    def is_merciful(king: str, order: Order) -> bool:
        return not isinstance(order, Move) or spared.get(order.destination, king) == king

    return {
        king: [order for order in RULES.robot_orders(board, king, chance) if is_merciful(king, order)]
        for king in board.players
    }


@contextmanager
def loaded_dice(seed: object) -> Iterator[None]:
    """The turns opened within get secrets that follow from the seed, so that every run times the same games."""
    chance = Random(repr(seed))
    with patch.object(vault, "new_secret", lambda: chance.randbytes(32).hex()):
        yield


class Campaign:
    def __init__(self, referee: Referee, name: str, board: AnyBoard | None = None, *, seed: object = 0) -> None:
        """It begins on the board given, or else as a new game does."""
        self.referee, self.name = referee, name
        with loaded_dice(seed):
            founding.create_game(referee, name, RULES.name, {}, position=board and RULES.write_position(board))
            with referee.sitting(name) as sitting:
                for king in KINGS:
                    founding.add_player(sitting, king, self.address_of(king), None, {})
                if board is None:
                    founding.start_game(sitting)
                self.id = sitting.game_id
        self.pass_over_letters()

    def address_of(self, king: str) -> str:
        return f"{king.lower()}@{self.name}.example"

    @property
    def board(self) -> AnyBoard:
        with self.referee.inspecting(self.name) as inspection:
            return inspection.game.board

    def write_orders(self, orders: Orders) -> None:
        """As text, which is read and receipted."""
        with self.referee.sitting(self.name) as sitting:
            for king, given in orders.items():
                errand.submit(sitting, king, "\n".join(order.plain() for order in given))
        self.pass_over_letters()

    def record_orders(self, orders: Orders) -> None:
        """Straight onto the record, which is far quicker."""
        with self.referee.sitting(self.name) as sitting:
            sitting.record(*(private(king, OrdersSubmitted(king, stored_orders(o))) for king, o in orders.items()))

    def close(self) -> str:
        """Returns the attempt that is now to be resolved."""
        with self.referee.sitting(self.name) as sitting:
            turns.close_turn(sitting)
            return sitting.game.progress.attempt

    def resolve(self, attempt: str) -> None:
        with self.referee.sitting(GameId(self.id), REFEREE) as sitting:
            turns.resolve_turn(sitting, attempt)

    def play_until(self, turn: int) -> None:
        """Nothing is posted."""
        while (board := self.board).turn < turn:
            self.write_orders(merciful_orders(board))
            with loaded_dice(board.turn + 1):
                self.resolve(self.close())
            self.pass_over_letters()

    def pass_over_letters(self) -> None:
        with self.referee.database.writing() as connection:
            owed = (letters.c.game_id == self.id, letters.c.status == Delivery.OWED)
            outbox.amend(connection, *owed, status=Delivery.SENT, sent_at=self.referee.clock())
