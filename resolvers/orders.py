"""What all rulebooks' orders have in common."""

from collections.abc import Hashable
from typing import Generic, TypeVar

from msgspec import Struct

from events.base import Event, Fact, order_cause, private
from events.outcomes import OrderCarriedOut, OrderFailed


class Order(Struct, frozen=True, tag_field="order"):
    """One order, as read. A subclass gives itself a `tag`; that and its fields are stored, and so must last."""

    def plain(self) -> str:
        """The form that receipts print, and that the reader reads back as this same order."""
        raise NotImplementedError

    def topic(self) -> Hashable:
        """What the order is about. A later message replaces the earlier orders on the same topic."""
        raise NotImplementedError


OrderT = TypeVar("OrderT", bound=Order, covariant=True)


class Verdict(Struct, frozen=True):
    """What a rulebook says of one order beforehand, knowing only what its author knows."""

    fault: str = ""  # why it is illegal, or would be cut to nothing
    fix: str = ""
    warning: str = ""  # it stands, but may not do what was meant
    cost: int = 0
    rule: str = ""
    note: str = ""  # what it comes to, such as when it will be finished; unlike a warning, no cause for doubt


class Illegal(Exception):
    """An order cannot be carried out, for a reason that its author may know. Raised before it has any effect."""

    def __init__(self, why: str, rule: str, fix: str = "") -> None:
        super().__init__(why)
        self.why, self.rule, self.fix = why, rule, fix

    @property
    def verdict(self) -> Verdict:
        return Verdict(fault=self.why, fix=self.fix, rule=self.rule)


class Given(Struct, Generic[OrderT], frozen=True):
    """An order with its author and its number, which every fact that follows from it names as its cause."""

    player: str
    number: int
    order: OrderT

    def causes(self, event: Event, rule: str) -> Fact:
        return private(self.player, event, rule, order_cause(self.player, self.number))

    def carried_out(self, reason: str, rule: str, *, in_part: bool = False) -> Fact:
        return self.causes(OrderCarriedOut(self.player, self.number, self.order.plain(), reason, in_part), rule)

    def failed(self, reason: str, rule: str) -> Fact:
        return self.causes(OrderFailed(self.player, self.number, self.order.plain(), reason), rule)
