"""A reading → the bags of terms that a sampler works on."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from engine.arrays import Ints, expand, offsets
from engine.segments.procedure import parse_procedure
from engine.settings import Settings
from engine.text.reading import Reading
from engine.topics.terms import Vocabulary, build_vocabulary

SAMPLE_TOKENS = 2_000_000
"""A larger corpus is fitted on reviews drawn at random, with this many tokens in all."""
PUBLISHED_SAMPLE_TOKENS = 10_000_000
"""The paper's procedures rest wholly on the learned polarities, and a rare word's needs more text."""
LONGEST_BAG = 32
"""A sentence with more terms is cut, which keeps the sampler's products within a float's range."""


@dataclass(frozen=True)
class Documents:
    """A bag is the terms that share one topic and one side: as a rule, a sentence's."""

    term: Ints
    bounds: Ints
    """Bag `b` is `term[bounds[b]:bounds[b + 1]]`, in rising order."""
    document: Ints
    """Of each bag, numbered from 0."""
    forced: Ints
    """1 for a bag that has to be positive, -1 for one that has to be negative, and 0 for a free one."""

    @property
    def bag(self) -> Ints:
        """Of each term."""
        return np.repeat(np.arange(len(self.document)), np.diff(self.bounds))


def gather(reading: Reading, settings: Settings, bag_size: int = LONGEST_BAG) -> tuple[Vocabulary, Documents]:
    size = SAMPLE_TOKENS if parse_procedure(settings.procedure).is_default else PUBLISHED_SAMPLE_TOKENS
    sentences = _sample(reading.sentences, size, settings.seed)
    first, stop = sentences["first"].to_numpy(), sentences["stop"].to_numpy()
    vocabulary = build_vocabulary(reading, expand(first, stop)[0])
    term, sentence = vocabulary.within(reading, first, stop)

    place = np.arange(len(term)) - offsets(np.bincount(sentence))[sentence]
    opens = place % bag_size == 0
    bag, sentence = np.cumsum(opens) - 1, sentence[opens]
    term = (np.sort(bag << 32 | term) & 0xFFFFFFFF).astype(np.int32)

    # A seed is barred from the opposite side, so a bag with seeds of both kinds has to be left free.
    side = vocabulary.terms["seed"].to_numpy()[term]
    seeded = np.sign(np.bincount(bag, side > 0)) - np.sign(np.bincount(bag, side < 0))
    field = sentences["field"].gather(sentence)
    forced = np.select([(field == "pros").to_numpy(), (field == "cons").to_numpy()], [1, -1], seeded)
    document = sentences["review"].gather(sentence).rle_id().to_numpy()
    bounds = np.append(np.flatnonzero(opens), len(term))

    # The sampler may visit bags in any order. With those of one shape together, its branches are predictable.
    order = np.lexsort([np.bincount(bag, term < vocabulary.aspects), np.diff(bounds)])
    term, bounds = term[expand(bounds[order], bounds[order + 1])[0]], offsets(np.diff(bounds)[order])
    return vocabulary, Documents(term, bounds, document[order], forced[order].astype(np.int8))


def _sample(sentences: pl.DataFrame, tokens: int, seed: int) -> pl.DataFrame:
    review = sentences["review"].to_numpy()
    sizes = np.bincount(review, (sentences["stop"] - sentences["first"]).to_numpy())
    order = np.random.default_rng(seed).permutation(len(sizes))
    drawn = np.empty(len(sizes), bool)
    drawn[order] = np.cumsum(sizes[order]) - sizes[order] < tokens
    return sentences.filter(drawn[review])
