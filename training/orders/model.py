"""The network with its pointers and echoes, and how it is fitted."""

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

_WIDTH, _POINTER_WIDTH, _ECHO_WIDTH = 96, 16, 32
_PASSES, _REVISIONS, _REVISING_PACE = 26, 7, 0.2


class Pointer(Model):
    def __init__(self, features: Sequence[str], forms: Sequence[str], stock: int) -> None:
        """`stock` is the number of stock answers."""
        super().__init__(features, forms, _WIDTH, heard=2 * _ECHO_WIDTH)
        self.telling = nn.Linear(2 * _WIDTH, 2 * _ECHO_WIDTH)
        self.seeking = nn.Linear(2 * _WIDTH, len(SLOTS) * _POINTER_WIDTH)
        self.offering = nn.Linear(2 * _WIDTH, len(SLOTS) * _POINTER_WIDTH)
        self.stock = nn.Linear(2 * _WIDTH, len(SLOTS) * stock)
        self.nearness = nn.Parameter(-0.15 * torch.arange(-REACH, REACH + 1).abs().repeat(len(SLOTS), 1))

    def forward(self, rows: Tensor, subjects: Tensor, allowed: Tensor) -> tuple[Tensor, Tensor]:
        """The chance of each form, by message and word, and of each answer, by message, slot and word."""
        states = self.states(rows, subjects)
        seeking, offering, stock = (
            layer(states).unflatten(2, (len(SLOTS), -1)).transpose(1, 2)
            for layer in (self.seeking, self.offering, self.stock)
        )
        at = torch.arange(rows.shape[1])
        apart = (at - at[:, None]).clamp(-REACH, REACH) + REACH
        words = seeking @ offering.transpose(2, 3) / _POINTER_WIDTH**0.5 + self.nearness[:, apart]
        scores = torch.cat([stock, words], 3).masked_fill(~allowed[:, :, None], -torch.inf)
        return self.heads(states).sigmoid(), scores.softmax(3)

    def states(self, rows: Tensor, subjects: Tensor) -> Tensor:
        first = self.through(0, self.dropout(self.embedding(rows).sum(2)))
        backwards, forwards = self.telling(first).relu().chunk(2, 2)
        kin = ((subjects[:, :, None] == subjects[:, None]) & (subjects[:, None] > 0)).float()
        return self.through(1, torch.cat([first, _heard(kin.triu(1), backwards), _heard(kin.tril(-1), forwards)], 2))

    def loss(self, batch: Batch) -> Tensor:
        heads, blanks = self(batch.rows, batch.subjects, batch.allowed)
        filled = (blanks[batch.messages] @ batch.worth[..., None]).squeeze(3).prod(1)
        return surprise(heads, (heads[batch.messages, :, batch.forms] * filled).sum(1))


def _heard(kin: Tensor, told: Tensor) -> Tensor:
    return kin @ told / kin.sum(2, keepdim=True).clamp(min=1).sqrt()


def teach(
    drills: Sequence[Example], messages: Sequence[Example], file: Path, *, seed: int, tell: Callable[[str], None]
) -> None:
    random, syllabus = seeded(seed), Syllabus(drills, messages)
    model = Pointer(syllabus.features, syllabus.forms, syllabus.stock)
    fit(model, lambda: syllabus.batches(random), _PASSES, tell)
    fit(model, lambda: syllabus.revision(random), _REVISIONS, tell, _REVISING_PACE)
    model.save(file)
    _compare(model, Network(file), syllabus, max(messages, key=lambda each: len(each.outlines)))


def _compare(model: Pointer, network: Network, syllabus: Syllabus, example: Example) -> None:
    """Fails unless the reader's own copy of the network gives what this one does."""
    lesson, states = syllabus.lesson(example), network.states(example.transcript)
    outputs = model(lesson.rows[None], lesson.subjects[None], lesson.allowed[None])
    heads, blanks = (each[0].detach().numpy() for each in outputs)
    np.testing.assert_allclose(network.heads(states), heads, atol=1e-4)
    found = network.blanks(states, np.arange(len(states)), example.answers)
    np.testing.assert_allclose(found.swapaxes(0, 1), blanks, atol=1e-4)
