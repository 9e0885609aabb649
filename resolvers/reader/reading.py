"""What the reader is given, and what it gives back."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct

from resolvers.board import AnyBoard
from resolvers.orders import Order, Verdict
from resolvers.rulebook import AnyRulebook

Change = Literal["kept", "new", "changed"]


class Situation(Struct, frozen=True, kw_only=True):
    """All that a message is read against. It holds nothing that its author may not know."""

    rules: AnyRulebook
    view: AnyBoard
    player: str
    standing: Sequence[Order] = ()  # from earlier messages this turn
    numbered: Sequence[Order] | None = None  # the list in the receipt that is answered; None means `standing`
    previous: Sequence[Order] = ()  # last turn's
    nicknames: Mapping[str, str] = {}  # taught by the moderator: a word for a place, a player or a kind of unit

    def verdicts(self, orders: Sequence[Order]) -> Sequence[Verdict]:
        """What the rules would say of these, as all of the player's orders."""
        return self.rules.check(self.view, self.player, orders)


class ReadOrder(Struct, frozen=True):
    order: Order
    change: Change
    words: str  # the player's own, or "" if the order is kept
    guess: str  # what was assumed, if anything
    verdict: Verdict


class Problem(Struct, frozen=True):
    """Words that looked like an order and gave none. All but `text`, which is the player's, are whole sentences."""

    text: str
    why: str
    fix: str
    otherwise: str  # what happens if the player does nothing


class Story(Struct, frozen=True):
    text: str
    publish: bool  # the player marked it for the post


class Reading(Struct, frozen=True):
    orders: tuple[ReadOrder, ...] = ()  # all that now stand, in order
    cancelled: tuple[Order, ...] = ()  # earlier orders that were removed or replaced
    problems: tuple[Problem, ...] = ()
    warnings: tuple[str, ...] = ()
    questions: tuple[str, ...] = ()  # for the moderator
    story: tuple[Story, ...] = ()
    budget: int | None = None  # what there is to pay for the orders with
