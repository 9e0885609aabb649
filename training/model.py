"""The network of `resolvers/reader/opinion/network.py`, less its pointers and echoes, in a form that can learn."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

_DROPOUT = 0.25


class Model(nn.Module):
    def __init__(self, features: Sequence[str], forms: Sequence[str], width: int, heard: int = 0) -> None:
        """The first feature is padding. `heard` is the width of whatever else the upper layer is given."""
        super().__init__()
        self.features, self.forms = features, forms
        self.embedding = nn.Embedding(len(features), width, padding_idx=0)
        self.layers = nn.ModuleList(
            nn.LSTM(given, width, batch_first=True, bidirectional=True) for given in (width, 2 * width + heard)
        )
        self.dropout = nn.Dropout(_DROPOUT)
        self.heads = nn.Linear(2 * width, len(forms))
        self.embedding.weight.data *= 0.2
        self.heads.bias.data -= 5  # Few words head an order.

    def swept(self, embedded: Tensor) -> Tensor:
        return self.through(1, self.through(0, self.dropout(embedded)))

    def through(self, layer: int, inputs: Tensor) -> Tensor:
        states: Tensor = self.dropout(self.layers[layer](inputs)[0])
        return states

    def save(self, file: Path) -> None:
        """Rounds each weight to a byte, here as in the file."""
        arrays = {"features": np.array(self.features), "forms": np.array(self.forms)}
        for name, weights in self.state_dict().items():
            scale = weights.abs().amax(-1, keepdim=True).clamp(min=1e-9) / 127
            steps = (weights / scale).round()
            weights.copy_(steps * scale)
            arrays |= {name: steps.to(torch.int8).numpy(), f"{name}.scale": scale.numpy()}
        np.savez_compressed(file, allow_pickle=False, **arrays)
