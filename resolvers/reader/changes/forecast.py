"""What the networks expect a reply to do to each standing order, and what it should add."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from resolvers.orders import Order
from resolvers.reader.changes import alterations
from resolvers.reader.changes.alterations import ADDED, CANCELLED, FEWER, MORE, QUERIED, REWORDED, TOUCHED, Filling
from resolvers.reader.changes.fates import Fate
from resolvers.reader.changes.likeness import Features, Likeness, View
from resolvers.reader.changes.slots import Slotted
from resolvers.reader.opinion.network import Network, networks_in
from resolvers.reader.opinion.outlines import Floats
from resolvers.reader.opinion.transcript import Word

WEIGHTS = Path(__file__).with_name("weights")
_NEGLIGIBLE = 0.005  # chance that a word makes an alteration


def urges_in(network: Network, words: Features, views: Sequence[View]) -> Floats:
    """How strongly each word urges each alteration, in each view. Urges add up, and `_chance` turns one to a chance."""
    said, common = network.embedded(words), network.embedded(view.common for view in views)
    own = network.embedded(features for view in views for features in view.own).reshape(len(views), *said.shape)
    states = network.swept(said + own + common[:, None])
    urges: Floats = np.logaddexp(0, network.scores(states))
    return urges


def _chance(urges: Floats) -> float:
    """Takes each network's urge."""
    return float(1 - np.exp(-urges).mean())


class Outlook:
    """One view of the message. For each alteration it has the urges, by network and word."""

    def __init__(self, urges: dict[str, Floats], likeness: Likeness) -> None:
        self._urges, self._likeness = urges, likeness

    def chance(self, alteration: str, able: Sequence[bool] | bool = True) -> float:
        return _chance((self._urges[alteration] * able).sum(axis=1))

    def expected(self, alteration: str, able: Sequence[bool] | bool = True) -> float:
        """How many times it is made."""
        return float((self._urges[alteration] * able).sum(axis=1).mean())

    def head(self, alteration: str, able: Sequence[bool] | bool = True) -> Word:
        """The word that most suggests it."""
        return self._likeness.transcript.words[int((self._urges[alteration] * able).sum(axis=0).argmax())]

    def support(self, fate: Fate) -> float:
        """The chance that the words change or cancel an order so."""
        if fate.after is None:
            return self.chance(CANCELLED)
        tokens, foreseen = [mention.token for mention in self._likeness.mentions], self.fillings(fate.before)
        # They judge one word in one slot well, but not a number that was worked out, or a whole new order.
        said = [
            each for each in alterations.fillings_of(fate) or () if any(alterations.ways_to(each, tokens, fate.before))
        ]
        return foreseen.get(said[0], 0) + self.chance(REWORDED) if len(said) == 1 else self.chance(TOUCHED)

    def change_to(self, order: Slotted, *, at_least: float) -> Order | None:
        """What it is to become, if the chance of that, and of nothing else, is so high."""
        foreseen = self.fillings(order)
        likely = {filling: chance for filling, chance in foreseen.items() if chance > 0.5}
        otherwise = sum(foreseen.values()) - sum(likely.values()) + self.chance(REWORDED) + self.chance(CANCELLED)
        by_slot = dict(likely.keys())
        is_sure = min(self.chance(TOUCHED), *likely.values(), 1 - otherwise) >= at_least
        changed = order.rewritten(by_slot) if is_sure and len(by_slot) == len(likely) else None
        return None if changed == order.order else changed

    def fillings(self, order: Slotted) -> dict[Filling, float]:
        """The chance of each new thing's going into each slot."""
        found: dict[Filling, list[Floats]] = defaultdict(list)
        for alteration in (each for each in (*order.slots, MORE, FEWER) if each in self._urges):
            urges = self._urges[alteration]
            for at in np.flatnonzero(urges.max(axis=0) > _NEGLIGIBLE):
                filling = alterations.filling(alteration, self._likeness.mentions[at].token, order)
                if filling and filling[1] != order.contents[filling[0]][1]:
                    found[filling].append(urges[:, at])
        return {filling: _chance(np.sum(each, axis=0)) for filling, each in found.items()}


class Forecast:
    def __init__(self, likeness: Likeness) -> None:
        """Several networks, which were fitted alike but err differently, have an equal say."""
        networks, views = networks_in(WEIGHTS), likeness.views()
        words = [word.features for word in likeness.transcript.words]
        urges = np.stack([urges_in(network, words, views) for network in networks]).transpose(1, 3, 0, 2)
        self.alone, *self.beside = (
            Outlook(dict(zip(networks[0].forms, each, strict=True)), likeness) for each in urges
        )
        self._things = [mention.things for mention in likeness.mentions]
        self.doubt = self.alone.chance(QUERIED)  # the chance that something calls for a query
        self.additions = self.alone.expected(ADDED)  # the number that is expected

    def naming(self, orders: Sequence[Slotted]) -> list[bool]:
        """Which words name a part of any of these."""
        things = set().union(*(order.things for order in orders))
        return [bool(things & named) for named in self._things]

    def support(self, new: Slotted) -> float:
        """The chance that some such order is added."""
        able = self.naming([new])
        return self.alone.expected(ADDED, able if any(able) else True)
