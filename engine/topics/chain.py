"""A Markov chain over each bag's topic and side, and what its state says (Eq. 5).

It serves three models. In the joint model, aspect words are one-sided (they depend on the topic alone) and
sentiment words two-sided. In ASUM every word is two-sided and each side has its own mix of topics. JST is
ASUM with a bag for each word.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.special import gammaln

from engine.arrays import Floats, Ints
from engine.topics.documents import Documents
from engine.topics.kernel import sweep
from engine.topics.lanes import WIDTH

ALPHA, BETA, GAMMA = 0.1, 0.01, 0.1
SIDES = 2
"""Side 0 is positive and side 1 negative."""
WORK_PER_CALL = 8_000_000
"""Terms visited between two reports of progress, for each eight topics."""


@dataclass(frozen=True)
class Counts:
    one_sided: Ints
    """By term and topic."""
    two_sided: Ints
    """By term (from the first two-sided one), side and topic."""
    documents: Ints
    """Of bags, by document, side and topic."""


class Chain:
    def __init__(
        self, documents: Documents, one_sided: int, smoothers: Floats, seed: int, topics_by_side: bool = False
    ) -> None:
        """Terms below `one_sided` are one-sided. `smoothers` is the others' β′, by term, side and topic."""
        self.sweeps = 0
        self.size = len(documents.term)
        self.topics = smoothers.shape[-1]
        self.smoothers = smoothers
        self._documents, self._one_sided, self._topics_by_side = documents, one_sided, topics_by_side
        self._width = -(-self.topics // WIDTH) * WIDTH

        term, bag, document = documents.term, documents.bag, documents.document
        self._bag, self._is_two_sided = bag, term >= one_sided
        self._row = term + np.maximum(term - one_sided, 0)
        place = np.arange(len(term))
        is_new = (np.diff(term, prepend=-1) != 0) | (np.diff(bag, prepend=-1) != 0)
        self._layout = (
            (self._row * self._width).astype(np.uint32),
            (place - np.maximum.accumulate(place * is_new)).astype(np.float64),
            documents.bounds.astype(np.uint32),
            (documents.bounds[1:] - np.bincount(bag, self._is_two_sided, len(document))).astype(np.uint32),
            document.astype(np.uint32),
            documents.forced.astype(np.int8),
        )

        random = np.random.default_rng(seed)
        self.topic = random.integers(self.topics, size=len(document), dtype=np.int32)
        # A free bag starts on the side that its document's seeds favour.
        leaning = np.bincount(document, documents.forced)[document] + random.uniform(-1, 1, len(document))
        self.side = (np.where(documents.forced, documents.forced, leaning) < 0).astype(np.int8)
        self._random = random.integers(2**63, size=1, dtype=np.uint64)
        self.counts = self._count()

    def run(self, sweeps: int, softening: float = 0) -> Iterator[None]:
        """Sample, pausing every twentieth of a second or so. `counts` is brought up to date at the end.

        `softening` is added to every word's smoother meanwhile.
        """
        tables = self._tables(softening)
        model = self.topics, self._topics_by_side, self.topics * ALPHA - GAMMA
        at_once = max(1, WORK_PER_CALL * WIDTH // (self._width * (self.size + len(self.topic)) + 1))
        for left in range(sweeps, 0, -at_once):
            sweep(min(left, at_once), *model, *self._layout, self.topic, self.side, *tables, self._random)
            self.sweeps += min(left, at_once)
            yield
        self.counts = self._count()

    def likelihood(self) -> float:
        """The log probability of the terms and their assignments, divided by the number of terms."""
        documents = self.counts.documents
        mixes = documents if self._topics_by_side else documents.sum(axis=1)
        total = (
            _log_evidence(self.counts.one_sided, BETA)
            + _log_evidence(self.counts.two_sided, self.smoothers)
            + _log_evidence(mixes.reshape(-1, self.topics).T, ALPHA)
            + _log_evidence(documents.sum(axis=2).T, GAMMA)
        )
        return total / max(self.size, 1)

    def topic_mixes(self) -> Floats:
        """θ, by document and topic."""
        return estimate(self.counts.documents.sum(axis=1).T, ALPHA).T

    def side_mixes(self) -> Floats:
        """π, by document and side."""
        return estimate(self.counts.documents.sum(axis=2).T, GAMMA).T

    def _count(self) -> Counts:
        def tally(row: Ints, topic: Ints, rows: int) -> Ints:
            return np.bincount(row * self.topics + topic, minlength=rows * self.topics).reshape(
                rows, self.topics
            )

        row = self._row + self.side[self._bag] * self._is_two_sided
        words = tally(row, self.topic[self._bag], self._one_sided + SIDES * len(self.smoothers))
        document = self._documents.document.astype(np.int64)
        bags = tally(document * SIDES + self.side, self.topic, int(document.max(initial=-1) + 1) * SIDES)
        shape = -1, SIDES, self.topics
        return Counts(words[: self._one_sided], words[self._one_sided :].reshape(shape), bags.reshape(shape))

    def _tables(self, softening: float) -> tuple[Floats, Floats, Floats, Floats]:
        def padded(*parts: Floats, spare: float) -> Floats:
            rows = np.concatenate([part.reshape(-1, self.topics) for part in parts])
            table = _aligned(len(rows) * self._width).reshape(len(rows), self._width)
            table[:, : self.topics], table[:, self.topics :] = rows, spare
            return table.ravel()

        one_sided = self.counts.one_sided + BETA + softening
        two_sided = self.counts.two_sided + self.smoothers + softening
        documents = self.counts.documents
        return (
            padded(one_sided, two_sided, spare=1),
            padded(one_sided.sum(axis=0), two_sided.sum(axis=0), spare=1),
            padded((documents if self._topics_by_side else documents.sum(axis=1)) + ALPHA, spare=0),
            documents.sum(axis=2).ravel() + GAMMA,
        )


def estimate(counts: Ints, smoothers: Floats | float) -> Floats:
    """Eq. 5: the distributions that run down the first axis."""
    weights: Floats = counts + smoothers
    distributions: Floats = weights / weights.sum(axis=0)
    return distributions


def _log_evidence(counts: Ints, smoothers: Floats | float) -> float:
    """Of Dirichlet-multinomials that run down the first axis."""
    if not counts.size:
        return 0.0
    prior, seen = np.broadcast_to(smoothers, counts.shape), counts > 0
    prior_sum = prior.sum(axis=0)
    by_cell = gammaln(counts[seen] + prior[seen]) - gammaln(prior[seen])
    return float(by_cell.sum() - (gammaln(counts.sum(axis=0) + prior_sum) - gammaln(prior_sum)).sum())


def _aligned(size: int) -> Floats:
    """An empty array whose rows of eight each fill one cache line."""
    spare = np.empty(size + WIDTH)
    start = -spare.ctypes.data // spare.itemsize % WIDTH
    return spare[start : start + size]
