"""A sealed game's moderator also plays, and so may not see anyone's orders until their turn has closed, nor press."""

from collections.abc import Iterable
from functools import cached_property

from events.chain import Entry
from events.desk import OrderCorrected, OrderInDoubt
from events.refusal import Refusal
from events.turns import OrdersSubmitted, TurnClosed
from projections.progress import Phase
from referee import inbox
from referee.inbox import Handling, Message
from referee.outbox import Letter, LetterKind
from referee.sitting import Inspection

_EVENTS_WITH_ORDERS = (OrdersSubmitted, OrderCorrected, OrderInDoubt)
_LETTERS_WITH_ORDERS = (LetterKind.RECEIPT, LetterKind.NOTICE, LetterKind.RESPONSE)
_UNCLOSED = (Phase.OPEN, Phase.OVER)


class Seal:
    """Every command that could show an order asks this first."""

    def __init__(self, inspection: Inspection) -> None:
        self._name, self._game, self._connection = inspection.name, inspection.game, inspection.connection
        self._stream = inspection.stream

    @property
    def on(self) -> bool:
        """It outlasts the game's end, which a rollback can undo."""
        return bool(self._game.rules.settings.sealed)

    @property
    def hides_standing_orders(self) -> bool:
        return self._unclosed(self._game.turn, self._game.progress.attempt) and self._game.progress.phase in _UNCLOSED

    def hides_entry(self, entry: Entry) -> bool:
        return isinstance(entry.event, _EVENTS_WITH_ORDERS) and self._unclosed(entry.turn, entry.attempt)

    def hides_letter(self, letter: Letter) -> bool:
        if letter.kind == LetterKind.HELD or (letter.message_id and self._holds_press(letter.message_id)):
            return self.on
        return letter.kind in _LETTERS_WITH_ORDERS and self._unclosed(letter.turn, letter.attempt)

    def hides_message(self, message: Message) -> bool:
        if message.status != Handling.APPLIED or not (message.turn and message.attempt):
            return self.on  # Whatever has not counted may yet be confirmed, or sent again.
        return (self.on and self._holds_press(message.id)) or self._unclosed(message.turn, message.attempt)

    def shown(self, entries: Iterable[Entry]) -> list[Entry]:
        return [entry for entry in entries if not self.hides_entry(entry)]

    def refuse_if(self, hidden: bool, what: str) -> None:
        if hidden:
            raise Refusal(
                f"{self._name} is sealed, and {what} could show a player's press, or orders for an open turn."
            )

    def _holds_press(self, message_id: str) -> bool:
        receipt = inbox.get(self._connection, message_id).receipt
        return receipt is not None and receipt.holds_press

    def _unclosed(self, turn: int, attempt: str) -> bool:
        """Orders that a rollback set aside stay hidden too, until play has passed their turn again."""
        return turn >= self._game.turn and self._game.rules_at(turn).settings.sealed and attempt not in self._closed

    @cached_property
    def _closed(self) -> set[str]:
        return {entry.attempt for entry in self._stream.all_of(TurnClosed, from_turn=self._game.turn)}
