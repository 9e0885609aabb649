"""The network of `resolvers/reader/opinion/network.py`, in a form that can learn."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from resolvers.reader.opinion.network import LAYERS, REACH
from resolvers.reader.opinion.outlines import SLOTS

_WIDTH, _POINTER_WIDTH, _DROPOUT = 96, 16, 0.25


class Model(nn.Module):
    def __init__(self, features: Sequence[str], forms: Sequence[str], stock: int) -> None:
        """The first feature is padding. `stock` is the number of stock answers."""
        super().__init__()
        self.features, self.forms = features, forms
        self.embedding = nn.Embedding(len(features), _WIDTH, padding_idx=0)
        self.lstm = nn.LSTM(_WIDTH, _WIDTH, LAYERS, batch_first=True, dropout=_DROPOUT, bidirectional=True)
        self.dropout = nn.Dropout(_DROPOUT)
        self.heads = nn.Linear(2 * _WIDTH, len(forms))
        self.seeking = nn.Linear(2 * _WIDTH, len(SLOTS) * _POINTER_WIDTH)
        self.offering = nn.Linear(2 * _WIDTH, len(SLOTS) * _POINTER_WIDTH)
        self.stock = nn.Linear(2 * _WIDTH, len(SLOTS) * stock)
        self.nearness = nn.Parameter(-0.15 * torch.arange(-REACH, REACH + 1).abs().repeat(len(SLOTS), 1))
        self.embedding.weight.data *= 0.2
        self.heads.bias.data -= 5  # Few words head an order.

    def forward(self, rows: Tensor, allowed: Tensor) -> tuple[Tensor, Tensor]:
        """The chance of each form, by message and word, and of each answer, by message, slot and word."""
        states = self.dropout(self.lstm(self.dropout(self.embedding(rows).sum(2)))[0])
        seeking, offering, stock = (
            layer(states).unflatten(2, (len(SLOTS), -1)).transpose(1, 2)
            for layer in (self.seeking, self.offering, self.stock)
        )
        at = torch.arange(rows.shape[1])
        apart = (at - at[:, None]).clamp(-REACH, REACH) + REACH
        words = seeking @ offering.transpose(2, 3) / _POINTER_WIDTH**0.5 + self.nearness[:, apart]
        scores = torch.cat([stock, words], 3).masked_fill(~allowed[:, :, None], -torch.inf)
        return self.heads(states).sigmoid(), scores.softmax(3)

    def save(self, file: Path) -> None:
        """Rounds each weight to a byte, here as in the file."""
        arrays = {"features": np.array(self.features), "forms": np.array(self.forms)}
        for name, weights in self.state_dict().items():
            scale = weights.abs().amax(-1, keepdim=True).clamp(min=1e-9) / 127
            steps = (weights / scale).round()
            weights.copy_(steps * scale)
            arrays |= {name: steps.to(torch.int8).numpy(), f"{name}.scale": scale.numpy()}
        np.savez_compressed(file, allow_pickle=False, **arrays)
