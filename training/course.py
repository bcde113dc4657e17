"""Lessons arranged for the reader. Sentences of one length stack with no padding."""

import random
from collections import defaultdict
from itertools import chain

import numpy as np
import torch
from torch import Tensor

from training.encoder import DEVICE
from training.examples import Lesson

Group = list[Tensor]
"""The columns of `Lesson`, with the words as numbers."""


class Course:
    def __init__(self, lessons: list[Lesson]) -> None:
        self.words = list(dict.fromkeys(chain.from_iterable(lesson.words for lesson in lessons)))
        number = {word: i for i, word in enumerate(self.words)}
        by_length = defaultdict(list)
        for lesson in lessons:
            by_length[len(lesson.words)].append(lesson)
        self._groups: list[Group] = []
        for length, some in by_length.items():
            sentences, *labels = zip(*some, strict=True)
            words = np.fromiter(map(number.get, chain.from_iterable(sentences)), np.int32).reshape(-1, length)
            self._groups.append(
                [torch.from_numpy(np.array(column)).to(DEVICE) for column in (words, *labels)]
            )

    def epoch(self, tokens: int) -> list[tuple[Group, Tensor]]:
        """Batches of about that many tokens, each as a group and some of its rows."""
        batches = [
            (group, rows)
            for group in self._groups
            for rows in torch.randperm(len(group[0]), device=DEVICE).split(
                tokens // max(group[0].shape[1], 4)
            )
        ]
        return random.sample(batches, len(batches))
