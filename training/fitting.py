"""Fits the network to examples. No label says which words give an order, so it finds that out for itself."""

from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch import Tensor

from resolvers.reader.opinion.network import Network
from training.batches import Batch, Syllabus
from training.examples import Example
from training.model import Model

_FASTEST, _DECAY, _WARMING = 6e-3, 0.08, 0.1  # the rate of learning, of forgetting, and the share of time to warm up
_USUAL_BATCH = 32  # messages: a loss is not averaged, so that a message counts alike in any batch


def fit(examples: Sequence[Example], file: Path, *, passes: int, seed: int, tell: Callable[[str], None]) -> None:
    torch.set_num_threads(1)  # More are no faster at this size, and would make two runs differ.
    torch.manual_seed(seed)
    random, syllabus = Random(seed), Syllabus(examples)
    model = Model(syllabus.features, syllabus.forms, syllabus.stock)
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=_DECAY, fused=True)
    for done in range(passes):
        batches, total = syllabus.batches(random), 0.0
        for at, batch in enumerate(batches):
            progress = (done + at / len(batches)) / passes
            optimiser.param_groups[0]["lr"] = _FASTEST * min(progress / _WARMING, (1 - progress) / (1 - _WARMING))
            optimiser.zero_grad()
            loss = _loss(model, batch)
            (loss / _USUAL_BATCH).backward()
            torch.nn.utils.clip_grad_norm_(model.parameters(), 2)
            optimiser.step()
            total += loss.item()
        tell(f"pass {done + 1} of {passes}: loss {total / len(examples):.3f}")
    model.eval().save(file)
    _compare(model, Network(file), syllabus, examples[0])


def _loss(model: Model, batch: Batch) -> Tensor:
    """Each order that is foreseen costs 1, and each that is given costs the surprise at it. At best the two cancel."""
    heads, blanks = model(batch.rows, batch.allowed)
    filled = (blanks[batch.messages] @ batch.worth[..., None]).squeeze(3).prod(1)
    chances = (heads[batch.messages, :, batch.forms] * filled).sum(1)
    loss: Tensor = heads.sum() - len(chances) - (chances.clamp(max=1) + 1e-7).log().sum()
    return loss


def _compare(model: Model, network: Network, syllabus: Syllabus, example: Example) -> None:
    """Fails unless the reader's own copy of the network gives what this one does."""
    lesson, states = syllabus.lesson(example), network.states(example.transcript)
    heads, blanks = (each[0].detach().numpy() for each in model(lesson.rows[None], lesson.allowed[None]))
    np.testing.assert_allclose(network.heads(states), heads, atol=1e-4)
    found = network.blanks(states, np.arange(len(states)), example.answers)
    np.testing.assert_allclose(found.swapaxes(0, 1), blanks, atol=1e-4)
