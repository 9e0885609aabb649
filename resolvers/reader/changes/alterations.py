"""The things that a word can do to a standing order. The networks have an output for each."""

from collections.abc import Iterator, Sequence

from resolvers.reader.changes.fates import Fate
from resolvers.reader.changes.slots import NUMBER, Slotted, things_in
from resolvers.reader.tokens import Token
from resolvers.reader.vocabulary import Role

# A slot's name is one too: it puts the word in that slot.
TOUCHED = "touched"  # in any way
CANCELLED = "cancelled"
MORE, FEWER = "more", "fewer"  # by the word's number
REWORDED = "reworded"  # in a way that no one word gives
# And these two are said of the message by itself.
ADDED = "added"
QUERIED = "queried"

Filling = tuple[str, int | str]  # a slot, and what is put in it


def filling(alteration: str, token: Token | None, order: Slotted) -> Filling | None:
    """None if the word cannot do that to the order."""
    if token is None:
        return None
    if alteration in (MORE, FEWER):
        by = token.sense.number or int(token.role in (Role.A, Role.MORE))  # "another"
        count = (order.count or 0) + (by if alteration == MORE else -by)
        return (NUMBER, count) if by and order.count and count > 0 else None
    if (old := order.slots.get(alteration)) is None:
        return None
    values = [value for role, value in things_in(token) if role is old.role]
    if len(values) != 1:
        return None
    return alteration, token.text.casefold() if old.role is Role.VERB else values[0]


def fillings_of(fate: Fate) -> list[Filling] | None:
    """What turns one order into the other, if filling its slots afresh can."""
    before, after = fate.before, fate.after
    if after is None:
        return None
    fillings = {slot: value for slot, (_, value) in after.contents.items() if slot in before.slots}
    fillings = {slot: value for slot, value in fillings.items() if value != before.contents[slot][1]}
    fillings.pop(Role.VERB.name, None)
    if after.verb != before.verb and Role.VERB.name in before.slots:
        fillings[Role.VERB.name] = after.verb
    return list(fillings.items()) if before.rewritten(fillings) == after.order else None


def ways_to(wanted: Filling, tokens: Sequence[Token | None], order: Slotted) -> Iterator[tuple[str, list[bool]]]:
    """Each alteration that could fill a slot so, with the words that could make it."""
    for alteration in (NUMBER, MORE, FEWER) if wanted[0] == NUMBER else wanted[:1]:
        if any(able := [filling(alteration, token, order) == wanted for token in tokens]):
            yield alteration, able
