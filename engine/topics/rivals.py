"""The earlier joint models that the paper compares itself with: ASUM (Jo and Oh) and JST (Lin and He)."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats
from engine.progress import Progress
from engine.settings import Settings
from engine.text.reading import Reading
from engine.topics.chain import BETA, SIDES, Chain, estimate
from engine.topics.documents import LONGEST_BAG, gather
from engine.topics.fit import SCHEDULES, Run
from engine.topics.terms import Vocabulary

BAG_SIZES = {"ASUM": LONGEST_BAG, "JST": 1}
"""All that tells them apart: ASUM draws a side and topic for each sentence, and JST for each word."""


@dataclass(frozen=True)
class Rival:
    vocabulary: Vocabulary
    words: Floats
    """φ, by term, side and topic."""


def fit_rival(name: str, reading: Reading, settings: Settings, progress: Progress) -> Rival:
    """Fit with the joint model's terms, seeds, hyperparameters and schedule."""
    vocabulary, documents = gather(reading, settings, BAG_SIZES[name])
    smoothers = np.full((len(vocabulary.terms), SIDES, settings.topics), BETA)
    chain = Chain(documents, 0, smoothers, settings.seed, topics_by_side=True)
    for _ in Run(chain, SCHEDULES[settings.schedule], progress):
        pass
    return Rival(vocabulary, estimate(chain.counts.two_sided, BETA))
