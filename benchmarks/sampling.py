"""Whether fitting on a sample changes the result: `python -m benchmarks.sampling DATA`.

Two fits of everything with different seeds do not agree perfectly either. That is the mark to compare with.
"""

import sys
from itertools import combinations, product
from pathlib import Path
from statistics import mean
from unittest.mock import patch

import numpy as np
import polars as pl
from scipy.optimize import linear_sum_assignment

from engine.corpus import load_corpus
from engine.progress import silent
from engine.segments.patterns import match_patterns
from engine.settings import Settings
from engine.stages import find_segments
from engine.text.read import read_reviews
from engine.text.reading import Reading
from engine.topics import documents, fit_model

SEEDS = range(3)


class Result:
    def __init__(self, reading: Reading, seed: int) -> None:
        model = fit_model(reading, Settings(seed=seed))
        candidates = match_patterns(reading)
        spans = reading, candidates["first"].to_numpy(), candidates["stop"].to_numpy()
        self.topic, self.positive = model.topics(*spans), model.polarity(*spans)[0] >= 0
        self.segments = (
            find_segments(reading, model, Settings(), silent, None)
            .select("first", "stop", "positive")
            .unique()
        )

    def agreement(self, other: Result) -> tuple[float, float, float]:
        """On the default procedure's segments, on SEN's sides, and on topics once they are paired off."""
        shared = len(self.segments.join(other.segments, on=self.segments.columns))
        table = np.histogram2d(self.topic, other.topic, np.arange(Settings().topics + 1))[0]
        return (
            shared / len(pl.concat([self.segments, other.segments]).unique()),
            float((self.positive == other.positive).mean()),
            table[linear_sum_assignment(table, maximize=True)].sum() / table.sum(),
        )


def compare(reading: Reading) -> None:
    sampled = [Result(reading, len(SEEDS) + seed) for seed in SEEDS]
    print(f"A sample has {documents.SAMPLE_TOKENS:,} of the {len(reading.tokens):,} tokens.\n")
    with patch.object(documents, "SAMPLE_TOKENS", len(reading.tokens)):
        whole = [Result(reading, seed) for seed in SEEDS]
    print("| Fits compared | Same default segments | Same side by SEN | Same topic |\n|---|--:|--:|--:|")
    for name, pairs in (
        ("Whole and whole", combinations(whole, 2)),
        ("Whole and sample", product(whole, sampled)),
    ):
        columns = zip(*(one.agreement(other) for one, other in pairs), strict=True)
        print(f"| {name} | {' | '.join(f'{mean(column):.1%}' for column in columns)} |")


if __name__ == "__main__":
    compare(read_reviews(load_corpus(Path(sys.argv[1]) / "en-hotels").reviews))
