"""Runs the network: two layers of LSTM in both directions, and at each word a guess at the order that it heads.

`training/model.py` is the same network in PyTorch, and checks itself against this one.
"""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from resolvers.reader.opinion.outlines import SLOTS, Answers, Floats
from resolvers.reader.opinion.transcript import Transcript

LAYERS = 2
REACH = 20  # words: those that are further apart all count as equally far


class Network:
    def __init__(self, file: Path) -> None:
        """Weights are stored as bytes, with a scale for each row. Double precision keeps machines in step."""
        with np.load(file) as stored:
            self.forms: list[str] = stored["forms"].tolist()
            self._rows = {feature: row for row, feature in enumerate(stored["features"].tolist())}
            names = [name.removesuffix(".scale") for name in stored.files if name.endswith(".scale")]
            self._weights = {name: stored[name] * stored[f"{name}.scale"].astype(np.float64) for name in names}

    def states(self, transcript: Transcript) -> Floats:
        """What the network makes of each word, in the light of all the others."""
        rows = ([self._rows[each] for each in word.features if each in self._rows] for word in transcript.words)
        states = np.array([self._weights["embedding.weight"][known].sum(axis=0) for known in rows])
        for layer in range(LAYERS):
            forwards, backwards = self._swept(states, f"l{layer}"), self._swept(states[::-1], f"l{layer}_reverse")
            states = np.hstack([forwards, backwards[::-1]])
        return states

    def heads(self, states: Floats) -> Floats:
        """For each word and form, the chance that the word heads an order of that form."""
        return _sigmoid(self._linear("heads", states))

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

    def _swept(self, inputs: Floats, name: str) -> Floats:
        weights, size = self._weights, self._weights[f"lstm.weight_hh_{name}"].shape[1]
        driven = inputs @ weights[f"lstm.weight_ih_{name}"].T
        driven += weights[f"lstm.bias_ih_{name}"] + weights[f"lstm.bias_hh_{name}"]
        recurrent, states = weights[f"lstm.weight_hh_{name}"], np.empty((len(inputs), size))
        state, cell = np.zeros(size), np.zeros(size)
        for at, drive in enumerate(driven):
            gates = (drive + recurrent @ state).reshape(4, size)
            admit, keep, _, show = _sigmoid(gates)
            cell = keep * cell + admit * np.tanh(gates[2])
            states[at] = state = show * np.tanh(cell)
        return states

    def _linear(self, name: str, states: Floats) -> Floats:
        outputs: Floats = states @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]
        return outputs

    def _by_slot(self, name: str, states: Floats) -> Floats:
        outputs = self._linear(name, states)
        return outputs.reshape(len(states), len(SLOTS), outputs.shape[1] // len(SLOTS)).swapaxes(0, 1)


@cache
def networks_in(folder: Path) -> list[Network]:
    return [Network(file) for file in sorted(folder.glob("*.npz"))]


def _sigmoid(scores: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(0.5 * scores)  # which cannot overflow
