"""The outputs that teacher and reader share: targets, opinions and the links between them."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from engine.text.tokens import LONGEST_SENTENCE

CLASSES = 4
HAS_BFLOAT16 = any(has for name, has in torch.cpu.get_capabilities().items() if "bf16" in name)
"""Without the instructions it is many times slower than float32, and LSTMs refuse it."""


class Marks(NamedTuple):
    """Logits, for a batch of sentences."""

    target: Tensor
    opinion: Tensor
    link: Tensor


class Heads(nn.Module):
    def __init__(self, width: int, link_width: int) -> None:
        super().__init__()
        self.sizes = [CLASSES, CLASSES, link_width, link_width]
        self.linear = nn.Linear(width, sum(self.sizes))
        self.distance = nn.Parameter(1 - torch.arange(-LONGEST_SENTENCE, LONGEST_SENTENCE).abs().sqrt() / 2)

    def forward(self, states: Tensor) -> Marks:
        outputs = self.linear(states).float()
        target, opinion, query, key = outputs.split(self.sizes, dim=-1)
        position = torch.arange(outputs.shape[1])
        by_distance = self.distance[position[None, :] - position[:, None] + LONGEST_SENTENCE]
        return Marks(target, opinion, query @ key.mT / query.shape[-1] ** 0.5 + by_distance)
