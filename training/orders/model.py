"""The network with its pointers, and how it is fitted."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from resolvers.reader.opinion.network import REACH, Network
from resolvers.reader.opinion.outlines import SLOTS
from training.fitting import fit, seeded, surprise
from training.model import Model
from training.orders.batches import Batch, Syllabus
from training.orders.examples import Example

_WIDTH, _POINTER_WIDTH = 96, 16


class Pointer(Model):
    def __init__(self, features: Sequence[str], forms: Sequence[str], stock: int) -> None:
        """`stock` is the number of stock answers."""
        super().__init__(features, forms, _WIDTH)
        self.seeking = nn.Linear(2 * _WIDTH, len(SLOTS) * _POINTER_WIDTH)
        self.offering = nn.Linear(2 * _WIDTH, len(SLOTS) * _POINTER_WIDTH)
        self.stock = nn.Linear(2 * _WIDTH, len(SLOTS) * stock)
        self.nearness = nn.Parameter(-0.15 * torch.arange(-REACH, REACH + 1).abs().repeat(len(SLOTS), 1))

    def forward(self, rows: Tensor, allowed: Tensor) -> tuple[Tensor, Tensor]:
        """The chance of each form, by message and word, and of each answer, by message, slot and word."""
        states = self.swept(self.embedding(rows).sum(2))
        seeking, offering, stock = (
            layer(states).unflatten(2, (len(SLOTS), -1)).transpose(1, 2)
            for layer in (self.seeking, self.offering, self.stock)
        )
        at = torch.arange(rows.shape[1])
        apart = (at - at[:, None]).clamp(-REACH, REACH) + REACH
        words = seeking @ offering.transpose(2, 3) / _POINTER_WIDTH**0.5 + self.nearness[:, apart]
        scores = torch.cat([stock, words], 3).masked_fill(~allowed[:, :, None], -torch.inf)
        return self.heads(states).sigmoid(), scores.softmax(3)

    def loss(self, batch: Batch) -> Tensor:
        heads, blanks = self(batch.rows, batch.allowed)
        filled = (blanks[batch.messages] @ batch.worth[..., None]).squeeze(3).prod(1)
        return surprise(heads, (heads[batch.messages, :, batch.forms] * filled).sum(1))


def teach(examples: Sequence[Example], file: Path, *, passes: int, seed: int, tell: Callable[[str], None]) -> None:
    random, syllabus = seeded(seed), Syllabus(examples)
    model = Pointer(syllabus.features, syllabus.forms, syllabus.stock)
    fit(model, lambda: syllabus.batches(random), passes, tell)
    model.save(file)
    _compare(model, Network(file), syllabus, examples[0])


def _compare(model: Pointer, network: Network, syllabus: Syllabus, example: Example) -> None:
    """Fails unless the reader's own copy of the network gives what this one does."""
    lesson, states = syllabus.lesson(example), network.states(example.transcript)
    heads, blanks = (each[0].detach().numpy() for each in model(lesson.rows[None], lesson.allowed[None]))
    np.testing.assert_allclose(network.heads(states), heads, atol=1e-4)
    found = network.blanks(states, np.arange(len(states)), example.answers)
    np.testing.assert_allclose(found.swapaxes(0, 1), blanks, atol=1e-4)
