"""Fitting: sampling and L-BFGS by turns."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np
from threadpoolctl import threadpool_limits

from engine.arrays import Floats
from engine.progress import Progress
from engine.settings import Settings
from engine.text.reading import Reading
from engine.topics import smoothers
from engine.topics.chain import BETA, Chain, estimate
from engine.topics.describe import describe
from engine.topics.documents import gather
from engine.topics.model import TopicModel
from engine.topics.report import TopicReport
from engine.topics.terms import Vocabulary


@dataclass(frozen=True)
class Schedule:
    burn_in: int
    interval: int
    """Sweeps from one run of L-BFGS to the next."""
    longest: int
    usual: int
    """About how many sweeps to expect, for the sake of progress."""
    least_gain: float
    """The fit ends when an interval adds less than this to the log likelihood a word."""
    steps: int
    """Of L-BFGS, each time."""
    anneals: bool
    """Whether the burn-in starts with large smoothers and shrinks them. With β = 0.01 from the start, a
    word sticks in whichever topic first had it, and topics are worse and vary more with the seed."""

    def stretched(self, terms: int) -> Schedule:
        """A small corpus needs slower annealing, and can afford it."""
        if not self.anneals:
            return self
        extra = self.burn_in * (int(np.clip(SMALL_CORPUS // (terms + 1), 1, LONGEST_STRETCH)) - 1)
        return replace(
            self, burn_in=self.burn_in + extra, longest=self.longest + extra, usual=self.usual + extra
        )

    def softening(self, sweeps: int) -> float:
        """Takes β from 1 down to its own value, geometrically."""
        return float(BETA ** min(sweeps / self.burn_in, 1) - BETA) if self.anneals else 0


SCHEDULES = {
    "auto": Schedule(100, 50, longest=1000, usual=220, least_gain=0.003, steps=12, anneals=True),
    "paper": Schedule(500, 100, longest=2000, usual=2000, least_gain=-np.inf, steps=100, anneals=False),
}
MEASURE_EVERY = 25
SMALL_CORPUS, LONGEST_STRETCH = 200_000, 10
SEED_POLARITY = 1.0
"""The least that a seed has, in a corpus too small to teach it more."""


def fit(
    reading: Reading, settings: Settings, progress: Progress, watch: Callable[[TopicReport], None] | None
) -> TopicModel:
    progress(0)
    vocabulary, documents = gather(reading, settings)
    progress(0)
    y = smoothers.prior_mode(len(vocabulary.terms) - vocabulary.aspects, settings.topics)
    chain = Chain(documents, vocabulary.aspects, smoothers.smoothers(y), settings.seed)
    run = Run(chain, SCHEDULES[settings.schedule], progress)
    # A sum that is split between threads rounds differently.
    with threadpool_limits(1, "blas"):
        for due in run:
            if due:
                y = smoothers.optimise(y, chain.counts.two_sided, run.schedule.steps, run.report)
                chain.smoothers = smoothers.smoothers(y)
            if watch and chain.sweeps % (2 * MEASURE_EVERY) == 0:
                watch(_model(run, vocabulary, y).report())
    progress(1)
    return _model(run, vocabulary, y)


class Run:
    """A chain on a schedule. Iterating samples, pausing now and then with whether L-BFGS is due."""

    def __init__(self, chain: Chain, schedule: Schedule, progress: Progress) -> None:
        self.chain, self.schedule, self._progress = chain, schedule.stretched(chain.size), progress
        self.likelihood: dict[int, float] = {}

    def __iter__(self) -> Iterator[bool]:
        chain, schedule = self.chain, self.schedule
        while chain.sweeps < schedule.longest:
            for _ in chain.run(MEASURE_EVERY, schedule.softening(chain.sweeps)):
                self.report()
            self.likelihood[chain.sweeps] = chain.likelihood()
            due = chain.sweeps >= schedule.burn_in and chain.sweeps % schedule.interval == 0
            yield due
            if due and chain.sweeps > schedule.burn_in and self._gain() < schedule.least_gain:
                return

    def report(self) -> None:
        """Progress is even until near the usual length, and then slows so as never to reach the end."""
        share = self.chain.sweeps / self.schedule.usual
        self._progress(share if share <= 0.8 else 1 - 0.04 / (share - 0.6))

    def _gain(self) -> float:
        return (
            self.likelihood[self.chain.sweeps] - self.likelihood[self.chain.sweeps - self.schedule.interval]
        )


def _model(run: Run, vocabulary: Vocabulary, y: Floats) -> TopicModel:
    chain, counts = run.chain, run.chain.counts
    order = np.argsort(-chain.topic_mixes().sum(axis=0), kind="stable")
    seed, learned = vocabulary.terms["seed"].to_numpy()[vocabulary.aspects :], smoothers.polarities(y)
    polarities = np.where(seed, seed * np.maximum(seed * learned, SEED_POLARITY), learned)
    return TopicModel(
        vocabulary,
        estimate(counts.one_sided, BETA)[:, order],
        estimate(counts.two_sided, chain.smoothers)[..., order],
        polarities,
        np.vstack([counts.one_sided, counts.two_sided.sum(axis=1)])[:, order],
        describe(chain, order, vocabulary, polarities, run.likelihood),
    )
