"""An order as the words of its plain form that could be exchanged for others."""

from collections.abc import Iterable, Mapping
from functools import cached_property

from resolvers.orders import Order
from resolvers.reader.parser import Parser
from resolvers.reader.senses import PREPOSITIONS
from resolvers.reader.tokens import Token, wording_of, words_in
from resolvers.reader.vocabulary import Role

Thing = tuple[Role, int | str]
NUMBER = Role.NUMBER.name  # the slot that counts
_NAMES = (Role.PLACE, Role.PLAYER, Role.ARMY)
_SORTS = (Role.NUMBER, Role.UNIT, Role.QUALITY, Role.VERB, *_NAMES)


def things_in(token: Token) -> set[Thing]:
    """All that it could name."""
    senses = [sense for sense in (token.sense, *token.others) if sense.role in _SORTS]
    named = {(sense.role, sense.number if sense.role is Role.NUMBER else sense.value) for sense in senses}
    return named | {(sense.role, choice) for sense in senses for choice in sense.choices}


class Slotted:
    def __init__(self, order: Order, parser: Parser) -> None:
        """A slot is known by its sort, and a name's by its preposition too, which means much the same in any game."""
        self.order, self._parser = order, parser
        self._line = order.plain()
        self._tokens = words_in(self._line, parser.lexicon)
        self.verb = self._line.partition(" ")[0]
        self.slots: dict[str, Token] = {}
        link = ""
        for token in self._tokens:
            if token.role in _SORTS and not token.guessed:
                self.slots.setdefault(token.role.name + (link if token.role in _NAMES else ""), token)
            link = f" {token.role.name}" if token.role in PREPOSITIONS else ""

    @cached_property
    def contents(self) -> dict[str, Thing]:
        return {
            slot: (token.role, token.sense.number if token.role is Role.NUMBER else token.value)
            for slot, token in self.slots.items()
        }

    @cached_property
    def things(self) -> set[Thing]:
        return set(self.contents.values())

    @cached_property
    def stems(self) -> tuple[str, ...]:
        """Of its telling words, those of any free text among them. "Marches" begins with that of "march"."""
        words = wording_of(token for token in self._tokens if token.role in (*_SORTS, Role.UNKNOWN, Role.GOLD))
        return tuple(stem for word in words if len(stem := word[:5].rstrip("s")) > 2)

    @property
    def count(self) -> int | None:
        return self.slots[NUMBER].sense.number if NUMBER in self.slots else None

    def counted(self, count: int) -> Order | None:
        return self.rewritten({NUMBER: count}) if NUMBER in self.slots else None

    def rewritten(self, fillings: Mapping[str, int | str]) -> Order | None:
        """With these in its slots, if that leaves a plain form."""
        line = self._line
        for slot in sorted(fillings, key=lambda slot: -self.slots[slot].start):
            line = f"{line[: self.slots[slot].start]}{fillings[slot]}{line[self.slots[slot].end :]}"
        found = self._parser.forms.read(line)
        return found[0] if found else None


def slotted(orders: Iterable[Order], parser: Parser) -> list[Slotted]:
    return [Slotted(order, parser) for order in orders]
