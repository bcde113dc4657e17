"""The outputs that teacher and reader share: targets, opinions, the links between them, and tags."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from engine.text.tokens import LONGEST_SENTENCE

CLASSES = 4


class Marks(NamedTuple):
    """Logits, for a batch of sentences."""

    target: Tensor
    opinion: Tensor
    link: Tensor
    tag: Tensor


class Heads(nn.Module):
    def __init__(self, width: int, link_width: int, tags: int) -> None:
        super().__init__()
        self.sizes = [CLASSES, CLASSES, link_width, link_width, tags]
        self.linear = nn.Linear(width, sum(self.sizes))
        self.distance = nn.Parameter(1 - torch.arange(-LONGEST_SENTENCE, LONGEST_SENTENCE).abs().sqrt() / 2)

    def forward(self, states: Tensor) -> Marks:
        outputs = self.linear(states).float()
        target, opinion, query, key, tag = outputs.split(self.sizes, dim=-1)
        position = torch.arange(outputs.shape[1], device=outputs.device)
        by_distance = self.distance[position[None, :] - position[:, None] + LONGEST_SENTENCE]
        return Marks(target, opinion, query @ key.mT / query.shape[-1] ** 0.5 + by_distance, tag)
