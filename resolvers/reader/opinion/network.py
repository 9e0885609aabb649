"""Runs the network: two layers of LSTM in both directions, and at each word a guess at the order that it heads.

`training/` has the same network in PyTorch, and checks it against this one.
"""

from collections.abc import Iterable, Mapping
from functools import cache
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from resolvers.reader.opinion.outlines import SLOTS, Answers, Floats
from resolvers.reader.opinion.transcript import Transcript

LAYERS = 2
REACH = 20  # words: those that are further apart all count as equally far


class _Layer:
    """An LSTM in each direction. The two take their steps together, since a step costs more than its sums."""

    def __init__(self, weights: Mapping[str, Floats], number: int) -> None:
        def both(name: str) -> Floats:
            """Three gates in four are halved here, so that one `tanh` serves for all: see `_sigmoid`."""
            stacked = np.stack([weights[f"layers.{number}.{name}_l0{way}"].T for way in ("", "_reverse")])
            return np.ascontiguousarray(stacked * np.repeat([0.5, 0.5, 1, 0.5], stacked.shape[-1] // 4), np.float32)

        self._input, self._recurrent = both("weight_ih"), both("weight_hh")
        self._bias = (both("bias_ih") + both("bias_hh"))[:, None]

    def swept(self, inputs: Floats) -> Floats:
        """By word, then by view of the message."""
        length, views, _ = inputs.shape
        flat = np.stack([inputs, inputs[::-1]]).reshape(2, length * views, -1)
        driven = (flat @ self._input + self._bias).reshape(2, length, views, -1).swapaxes(0, 1)
        size = self._recurrent.shape[1]
        states, cell = np.zeros((length + 1, 2, views, size), np.float32), np.zeros((2, views, size), np.float32)
        signed, gates = np.empty((2, 2, views, 4 * size), np.float32)  # filled at each step, under these names:
        news, (admit, keep, _, show) = np.dsplit(signed, 4)[2], np.dsplit(gates, 4)
        for drive, before, after in zip(driven, states, states[1:], strict=False):
            np.tanh(drive + before @ self._recurrent, out=signed)
            np.add(0.5 * signed, 0.5, out=gates)
            cell = keep * cell + admit * news
            np.multiply(show, np.tanh(cell), out=after)
        return np.dstack([states[1:, 0], states[:0:-1, 1]])


class Network:
    def __init__(self, file: Path) -> None:
        """Weights are stored as bytes, with a scale for each row."""
        with np.load(file) as stored:
            self.forms: list[str] = stored["forms"].tolist()
            self._rows = {feature: row for row, feature in enumerate(stored["features"].tolist())}
            names = [name.removesuffix(".scale") for name in stored.files if name.endswith(".scale")]
            self._weights = {name: stored[name] * stored[f"{name}.scale"] for name in names}
        self._layers = [_Layer(self._weights, number) for number in range(LAYERS)]

    def embedded(self, words: Iterable[Iterable[str]]) -> Floats:
        """The sum of each one's features."""
        # Row 0 is blank. It stands for a feature that was never learnt, and keeps any word's sum from being empty.
        rows = [[0, *(self._rows.get(each, 0) for each in features)] for features in words]
        starts = np.cumsum([0, *map(len, rows[:-1])])
        sums: Floats = np.add.reduceat(self._weights["embedding.weight"][list(chain(*rows))], starts)
        return sums

    def swept(self, views: Floats) -> Floats:
        """What the network makes of each word, in the light of all the others, in each view of one message."""
        states = views.swapaxes(0, 1)
        for layer in self._layers:
            states = layer.swept(states)
        return states.swapaxes(0, 1)

    def states(self, transcript: Transcript) -> Floats:
        """As `swept`, but between the layers each word hears from the others on its subject, however far off.

        So the "castle" of an order learns of a later "scrap the castle", and that one of the place that it means.
        """
        lower, upper = self._layers
        first = lower.swept(self.embedded(word.features for word in transcript.words)[:, None])[:, 0]
        backwards, forwards = np.hsplit(np.maximum(self._linear("telling", first), 0), 2)
        subjects = np.array(transcript.subjects())
        heard = _from_earlier(backwards[::-1], subjects[::-1])[::-1], _from_earlier(forwards, subjects)
        states: Floats = upper.swept(np.hstack([first, *heard])[:, None])[:, 0]
        return states

    def heads(self, states: Floats) -> Floats:
        """For each word and form, the chance that the word heads an order of that form."""
        return _sigmoid(self.scores(states))

    def scores(self, states: Floats) -> Floats:
        return self._linear("heads", states)

    def blanks(self, states: Floats, heads: NDArray[np.intp], answers: Answers) -> Floats:
        """For each of these words and each slot, the chance of each answer."""
        seeking, offering = self._by_slot("seeking", states[heads]), self._by_slot("offering", states)
        apart = np.clip(np.arange(len(states)) - heads[:, None], -REACH, REACH) + REACH
        words = seeking @ offering.swapaxes(1, 2) / seeking.shape[2] ** 0.5 + self._weights["nearness"][:, apart]
        scores = np.concatenate([self._by_slot("stock", states[heads]), words], axis=2).swapaxes(0, 1)
        scores = np.where(answers.allowed, scores, -np.inf)
        odds: Floats = np.exp(scores - scores.max(axis=2, keepdims=True))
        odds /= odds.sum(axis=2, keepdims=True)
        return odds

    def _linear(self, name: str, states: Floats) -> Floats:
        outputs: Floats = states @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]
        return outputs

    def _by_slot(self, name: str, states: Floats) -> Floats:
        outputs = self._linear(name, states)
        return outputs.reshape(len(states), len(SLOTS), outputs.shape[1] // len(SLOTS)).swapaxes(0, 1)


@cache
def networks_in(folder: Path) -> list[Network]:
    return [Network(file) for file in sorted(folder.glob("*.npz"))]


def _from_earlier(told: Floats, subjects: NDArray[np.intp]) -> Floats:
    """For each word, the sum of what the earlier ones on its subject tell, over the root of their number."""
    heard = np.zeros_like(told)
    for subject in np.flatnonzero(np.bincount(subjects)[1:] > 1) + 1:
        kin = np.flatnonzero(subjects == subject)
        heard[kin[1:]] = told[kin[:-1]].cumsum(axis=0) / np.sqrt(np.arange(1, len(kin)))[:, None]
    return heard


def _sigmoid(scores: Floats) -> Floats:
    chances: Floats = 0.5 + 0.5 * np.tanh(0.5 * scores)  # which cannot overflow
    return chances
