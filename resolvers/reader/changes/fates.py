"""What has become of each standing order, judged only from the lists before and after a message."""

from collections.abc import Sequence

from msgspec import Struct

from resolvers.orders import Order
from resolvers.reader.changes.slots import NUMBER, Slotted, Thing, slotted
from resolvers.reader.parser import Parser
from resolvers.reader.vocabulary import HOLD

_MOST_CHANGED = 2  # slots: an order that differs in more is another order


class Fate(Struct):
    before: Slotted
    after: Slotted | None = None  # None if it is cancelled
    given: tuple[Order, ...] = ()  # the orders of the later list that make up `after`, less `before` itself

    @property
    def is_kept(self) -> bool:
        return self.after is not None and self.after.order == self.before.order

    @property
    def put_in(self) -> set[Thing]:
        return self.after.things - self.before.things if self.after else set()


def fates_of(standing: Sequence[Slotted], after: Sequence[Order], parser: Parser) -> tuple[list[Fate], list[Slotted]]:
    """And the orders that are added. More of the same is a change, and an order to hold is as good as none."""
    fates, others = [Fate(each) for each in standing], list(after)
    for fate in fates:
        if fate.before.order in others:
            others.remove(fate.before.order)
            fate.after = fate.before
    added = slotted((order for order in others if HOLD not in parser.gist(order).acts), parser)
    added = [new for new in added if not any(_is_added_to(fate, new, parser) for fate in fates)]
    pairs = [(_distance(fate.before, new), fate, new) for fate in fates if not fate.after for new in added]
    for distance, fate, new in sorted(pairs, key=lambda pair: pair[0]):
        if distance <= _MOST_CHANGED and not fate.after and new in added:
            fate.after, fate.given = new, (new.order,)
            added.remove(new)
    return fates, added


def _is_added_to(fate: Fate, new: Slotted, parser: Parser) -> bool:
    """Adds it, if so."""
    old = fate.after
    if not (old and old.count and new.count) or old.counted(new.count) != new.order:
        return False
    fate.after = Slotted(old.counted(old.count + new.count) or new.order, parser)
    fate.given += (new.order,)
    return True


def _distance(old: Slotted, new: Slotted) -> float:
    apart = max(len(old.things - new.things), len(new.things - old.things))
    if old.order.topic() == new.order.topic():
        return min(apart - 0.5, _MOST_CHANGED)
    is_akin = any(thing in new.things for slot, thing in old.contents.items() if slot != NUMBER)
    return apart if is_akin else _MOST_CHANGED + 1
