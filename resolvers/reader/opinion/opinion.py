"""What the network makes of one message: how likely any order is, and which orders it would give itself."""

from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from resolvers.orders import Order
from resolvers.reader.opinion.network import Network
from resolvers.reader.opinion.outlines import (
    NUMBER,
    QUERY,
    SLOTS,
    SOURCE,
    UNIT,
    Answers,
    Floats,
    Outline,
    Slot,
    Stock,
    Value,
    outline_of,
    slots_of,
)
from resolvers.reader.opinion.transcript import Transcript, Word
from resolvers.reader.parser import Parser

_NEGLIGIBLE, _WORTH_SPELLING_OUT = 1e-4, 0.05  # chances that a word heads an order
_MOST_HEADS = 150  # Each looks at every word, so their number is bounded to keep the time linear.


class Suggestion(Struct, frozen=True):
    outline: Outline
    chance: float
    head: Word


class Opinion:
    def __init__(self, transcript: Transcript, parser: Parser, networks: Sequence[Network]) -> None:
        """Several networks, which were fitted alike but err differently, have an equal say."""
        self._parser, self._answers = parser, Answers(transcript, parser.situation)
        known, forms = networks[0].forms, parser.situation.rules.phrasing.forms
        self._columns = {form: known.index(form.template) for form in forms if form.template in known}
        self._words: list[Word] = []
        heads, blanks = [], []
        for network in networks:
            states = network.states(transcript)
            chances = network.heads(states)
            live = _likely_heads(chances.max(axis=1))
            self._words += [transcript.words[at] for at in live]
            heads.append(chances[live] / len(networks))
            blanks.append(network.blanks(states, live, self._answers))
        self._heads, self._blanks = np.concatenate(heads), np.concatenate(blanks)
        queries = self._heads[:, known.index(QUERY)]
        self.doubt = float(queries.sum())  # the chance that something calls for a query
        self.most_doubted = self._words[queries.argmax()]
        self.expected = float(self._heads.sum()) - self.doubt  # number of orders

    def support(self, order: Order) -> float | None:
        """The chance that the words allow this order. None for a kind that the network never met."""
        outline = outline_of(order, self._parser)
        if outline is None or outline.form not in self._columns:
            return None
        return float(self._chances(outline, self._answers.giving(outline, unsaid=1)).sum())

    def suggestions(self, before: Sequence[Order]) -> list[Suggestion]:
        """As they come in the message. `before`: orders on which their being legal may depend."""
        said = dict.fromkeys(
            (form, tuple(self._likeliest(at, slot) for slot in slots_of(form)))
            for form, column in self._columns.items()
            for at in np.flatnonzero(self._heads[:, column] > _WORTH_SPELLING_OUT)
        )
        found: list[Suggestion] = []
        for form, values in said:
            outline = Outline(form, dict(zip(slots_of(form), values, strict=True)))
            suggestion = self._weighed(outline, self._completed(outline, before))
            if all(suggestion.outline != other.outline for other in found):
                found.append(suggestion)
        return sorted(found, key=lambda suggestion: suggestion.head.start)

    def _likeliest(self, at: np.intp, slot: Slot) -> Value:
        return self._answers.values[int(self._blanks[at, SLOTS.index(slot)].argmax())]

    def _completed(self, said: Outline, before: Sequence[Order]) -> Outline:
        """With the kind and the place that went unsaid, if only one of the player's would be legal."""
        situation = self._parser.situation
        ways = list(self._ways_to_complete(said))
        if len(ways) > 1:
            orders = ((way, way.order()) for way in ways)
            ways = [way for way, order in orders if order and not situation.verdicts([*before, order])[-1].fault]
        return ways[0] if len(ways) == 1 else said

    def _ways_to_complete(self, said: Outline) -> Iterator[Outline]:
        situation = self._parser.situation
        view, player = situation.view, situation.player
        held = [
            at for at in situation.rules.map.places if view.owners.get(at) == player or player in view.units.get(at, {})
        ]
        choices: dict[Slot, Sequence[Value]] = {slot: [value] for slot, value in said.values.items()}
        for slot, own in ((UNIT, sorted(situation.rules.unit_kinds)), (SOURCE, held)):
            if said.values.get(slot) is Stock.UNSAID:
                choices[slot] = own
        for values in product(*choices.values()):
            way = Outline(said.form, dict(zip(choices, values, strict=True)))
            if way.values.get(NUMBER) is not Stock.ALL:
                yield way
            elif count := way.all_there(situation):
                yield Outline(way.form, {**way.values, NUMBER: count})

    def _weighed(self, said: Outline, outline: Outline) -> Suggestion:
        silent = [slot for slot, value in said.values.items() if value is Stock.UNSAID]
        chances = self._chances(outline, self._answers.giving(outline, unsaid=1, in_slots=silent))
        return Suggestion(outline, float(chances.sum()), self._words[chances.argmax()])

    def _chances(self, outline: Outline, worth: Floats) -> Floats:
        """Of each word's heading this order."""
        chances: Floats = self._heads[:, self._columns[outline.form]] * (self._blanks * worth).sum(axis=2).prod(axis=1)
        return chances


def _likely_heads(chances: Floats) -> NDArray[np.intp]:
    """Never none."""
    best = np.argsort(-chances, kind="stable")[:_MOST_HEADS]
    return best[: max(1, np.count_nonzero(chances[best] > _NEGLIGIBLE))]
