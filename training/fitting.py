"""Fits a network to its lessons. No label says which words give an order, so it finds that out for itself."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import TypeVar

import torch
from torch import Tensor, nn
from torch.nn.functional import pad

Batch = TypeVar("Batch")
Lesson = TypeVar("Lesson")
RAREST = 4  # times that a feature must be seen
_FASTEST, _DECAY, _WARMING = 6e-3, 0.08, 0.1  # the rate of learning, of forgetting, and the share of time to warm up
_USUAL_BATCH = 32  # messages: a loss is not averaged, so that a message counts alike in any batch
_WORDS_IN_A_BATCH, _MOST_IN_A_BATCH = 1200, 48
_FORGOTTEN, _UNKNOWN = 0.12, 0.04  # the share of wordings, and of words, that are disguised


def seeded(seed: int) -> Random:
    torch.set_num_threads(1)  # More are no faster at this size, and would make two runs differ.
    torch.manual_seed(seed)
    return Random(seed)


def fit(
    model: nn.Module, shuffled: Callable[[], Sequence[Batch]], passes: int, tell: Callable[[str], None], pace: float = 1
) -> None:
    """`model.loss` takes a batch. `pace` scales the rate of learning."""
    model.train()
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=_DECAY, fused=True)
    for done in range(passes):
        batches, total = shuffled(), 0.0
        for at, batch in enumerate(batches):
            progress = (done + at / len(batches)) / passes
            warmth = min(progress / _WARMING, (1 - progress) / (1 - _WARMING))
            optimiser.param_groups[0]["lr"] = _FASTEST * pace * warmth
            optimiser.zero_grad()
            loss = model.loss(batch)
            (loss / _USUAL_BATCH).backward()
            nn.utils.clip_grad_norm_(model.parameters(), 2)
            optimiser.step()
            total += loss.item()
        tell(f"pass {done + 1} of {passes}: loss {total:,.0f}")
    model.eval()


def surprise(heads: Tensor, chances: Tensor) -> Tensor:
    """Each thing that is foreseen costs 1, and each that comes about costs the surprise at it. At best they cancel."""
    return heads.sum() - len(chances) - (chances.clamp(max=1) + 1e-7).log().sum()


def grouped(lessons: Iterable[Lesson], length_of: Callable[[Lesson], int], random: Random) -> list[list[Lesson]]:
    """Into batches of like length, in no order."""
    by_length = defaultdict(list)
    for lesson in lessons:
        by_length[round(length_of(lesson) ** 0.7)].append(lesson)
    groups = []
    for alike in by_length.values():
        size = max(1, min(_MOST_IN_A_BATCH, _WORDS_IN_A_BATCH // length_of(alike[0])))
        groups += [alike[start : start + size] for start in range(0, len(alike), size)]
    return random.sample(groups, len(groups))


class Disguise:
    """The vocabulary was written with the kept messages in view. New ones have more words that it lacks."""

    def __init__(self, features: Sequence[str]) -> None:
        self._is_incidental = torch.tensor([each.startswith(("word:", "holds:", "place:")) for each in features])
        self._unknown = torch.tensor([features.index("role:UNKNOWN")])

    def __call__(self, rows: Tensor, may_be_unknown: Tensor) -> Tensor:
        rows = rows * ~(self._is_incidental[rows] & (torch.rand(rows.shape) < _FORGOTTEN))
        is_a_word = self._is_incidental[rows[..., 0]] & may_be_unknown
        is_unknown = is_a_word & (torch.rand(is_a_word.shape) < _UNKNOWN)
        return torch.where(is_unknown[..., None], pad(self._unknown, (0, rows.shape[-1] - 1)), rows)
