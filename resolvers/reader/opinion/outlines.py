"""Orders as the network knows them: a plain form, with a word of the message or a stock answer in each blank."""

from collections import Counter
from collections.abc import Collection, Mapping
from enum import Enum, auto
from functools import cache

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from resolvers.orders import Order
from resolvers.reader.forms import Form
from resolvers.reader.opinion.transcript import Transcript
from resolvers.reader.parser import Parser
from resolvers.reader.reading import Situation

Floats = NDArray[np.float32]
Slot = tuple[str, int]  # a sort of blank, and how many of that sort come before it in its form
SLOTS: tuple[Slot, ...] = (("number", 0), ("unit", 0), ("place", 0), ("place", 1), ("place", 2), ("player", 0))
NUMBER, UNIT, SOURCE, DESTINATION = SLOTS[:4]
_UNSAID, _ALL = 0, 1  # their places among the answers
QUERY = "?"  # stands among the forms, for words that call for a query


class Stock(Enum):
    UNSAID = auto()  # no word gives it
    ALL = auto()  # as many as the player has there


Value = int | str | Stock


class Outline(Struct, frozen=True):
    """An order, less any free text."""

    form: Form
    values: Mapping[Slot, Value]

    def order(self) -> Order | None:
        """None if anything is lacking."""
        names = slots_of(self.form)
        if len(names) < len(self.form.blanks) or any(isinstance(value, Stock) for value in self.values.values()):
            return None
        return self.form.make(**{names[slot]: value for slot, value in self.values.items()})

    def may_be(self, other: "Outline") -> bool:
        """Whether they are the same order as far as this one goes, but for its number and its route."""
        said = ((slot, value) for slot, value in self.values.items() if slot != NUMBER and value is not Stock.UNSAID)
        return verb_of(self.form) == verb_of(other.form) and all(other.values.get(s, v) == v for s, v in said)

    def as_said_in(self, transcript: Transcript) -> "Outline":
        """Without a starting place that no word names."""
        is_named = any(word.value == self.values.get(SOURCE) for word in transcript.words)
        return Outline(self.form, {slot: value for slot, value in self.values.items() if is_named or slot != SOURCE})

    def all_there(self, situation: Situation) -> int:
        return situation.view.count(situation.player, str(self.values.get(UNIT)), str(self.values.get(SOURCE)))


def verb_of(form: Form) -> str:
    return form.template.partition(" ")[0]


@cache
def slots_of(form: Form) -> Mapping[Slot, str]:
    """The name of the blank in each."""
    seen, slots = Counter[str](), {}
    for name, sort in form.blanks:
        if (sort, seen[sort]) in SLOTS:
            slots[sort, seen[sort]] = name
        seen[sort] += 1
    return slots


def outline_of(order: Order, parser: Parser) -> Outline | None:
    if not (found := parser.forms.filled(order.plain())):
        return None
    form, values = found
    return Outline(form, {slot: values[name] for slot, name in slots_of(form).items()})


class Answers:
    """All that a blank could be filled with: the stock answers, and then the words of one message."""

    def __init__(self, transcript: Transcript, situation: Situation) -> None:
        stock: list[tuple[str, Value]] = [("", Stock.UNSAID), ("number", Stock.ALL), ("number", 1)]
        stock += [("unit", kind) for kind in sorted(situation.rules.unit_kinds)]
        answers = stock + [(word.sort, word.value) for word in transcript.words]
        self._situation, self.stock = situation, len(stock)
        self.values = [value for _, value in answers]
        self.allowed = np.array([[sort == wanted for sort, _ in answers] for wanted, _ in SLOTS])
        self.allowed[:, _UNSAID] = True

    def giving(self, outline: Outline, unsaid: float, in_slots: Collection[Slot] = SLOTS) -> Floats:
        """For each slot, how far each answer would give what the outline has there. `unsaid`: how far silence does."""
        worth = np.ones(self.allowed.shape, np.float32)
        for slot, value in outline.values.items():
            worth[SLOTS.index(slot)] = [value == answer for answer in self.values]
            worth[SLOTS.index(slot), _UNSAID] = unsaid if slot in in_slots else 0
        if NUMBER in outline.values:
            worth[SLOTS.index(NUMBER), _ALL] = outline.values[NUMBER] in (Stock.ALL, outline.all_there(self._situation))
        return worth
