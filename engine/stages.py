"""The stages in order, for the whole corpus or for a preview of one product."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from engine.analysis import Analysis
from engine.clock import Clock
from engine.corpus import Corpus
from engine.features.build import build_features, survey
from engine.features.descriptors import describe
from engine.features.targets import Targets
from engine.features.tree import Route
from engine.observer import Observer
from engine.progress import Progress, part
from engine.segments.default import default_segments
from engine.segments.procedure import parse_patterns, parse_procedure
from engine.settings import Settings
from engine.summary.points import gather_points
from engine.text.read import read_reviews, text_bytes
from engine.text.reading import Reading
from engine.threads import meanwhile, sharing_cores
from engine.topics import fit_model, warm_up

if TYPE_CHECKING:
    from engine.topics.model import TopicModel

PREVIEW_BYTES = 250_000
"""A preview reads an even spread of a larger product's reviews, so that it is quick at any size."""
COMPILING, PREPARING = "preparing the reader", "preparing the sampler"
READING, FITTING, TALLYING = "reading", "fitting", "tallying"


class Run:
    def __init__(
        self, corpus: Corpus, settings: Settings, aliases: Mapping[Route, Sequence[str]], observer: Observer
    ) -> None:
        self.corpus, self.settings, self.aliases, self.observer = corpus, settings, aliases, observer
        self.previewed: set[str | None] = {None}
        megabytes = float(text_bytes(corpus.reviews).sum()) / 1e6
        # Rough seconds. Only their proportions matter: the clock scales them by the pace that it sees.
        costs = {
            COMPILING: 0.4,
            READING: 0.3 + 0.3 * megabytes,
            PREPARING: 0.3,
            FITTING: min(0.2 + 0.3 * megabytes, 3),
            TALLYING: 0.3 + 0.18 * megabytes,
        }
        self.clock = Clock(costs, observer.status)

    @sharing_cores()
    def whole(self) -> Analysis:
        # Numba compiles once after an install.
        meanwhile(lambda: import_module("engine.text.kernel"))(self.clock.stage(COMPILING))
        self._watched(READING)(0)
        sampler = meanwhile(warm_up)
        reading = read_reviews(self.corpus.reviews, self._watched(READING))
        sampler(self._watched(PREPARING))
        # The sampler needs only one core.
        surveyed = meanwhile(partial(survey, self.corpus, reading, self.aliases))
        model = fit_model(reading, self.settings, self._watched(FITTING), self.observer.topics)
        tallying = self._watched(TALLYING)
        return self._finish(self.corpus, reading, surveyed(tallying), model, tallying)

    def _watched(self, stage: str) -> Progress:
        """Report the stage's progress, and take the chance to preview a product that is waited for."""

        def progress(share: float) -> None:
            self.clock.stage(stage)(share)
            if (product := self.observer.focus()) not in self.previewed:
                self.previewed.add(product)
                self._preview(str(product), lambda _: self.clock.stage(stage)(share))

        return progress

    def _preview(self, product: str, progress: Progress) -> None:
        rows = (self.corpus.reviews["entity"] == product).arg_true()
        if rows.is_empty() or not parse_procedure(self.settings.procedure).is_default:
            return
        rows = rows.gather_every(1 + int(text_bytes(self.corpus.reviews[rows]).sum()) // PREVIEW_BYTES)
        some = replace(self.corpus, reviews=self.corpus.reviews[rows])
        reading = read_reviews(some.reviews.drop("file"), progress)
        found = self._finish(some, reading, survey(some, reading, self.aliases), None, progress)
        tables = {
            name: (table := getattr(found, name)).with_columns(review=rows.gather(table["review"]))
            for name in ("segments", "wordings", "mentions", "descriptors")
        }
        self.observer.preview(
            replace(
                found, corpus=self.corpus, foreign=rows.gather(found.foreign), preview_of=product, **tables
            )
        )

    def _finish(
        self, corpus: Corpus, reading: Reading, targets: Targets, model: TopicModel | None, progress: Progress
    ) -> Analysis:
        progress(0)
        ratings = corpus.reviews["rating"]
        segments = find_segments(reading, model, self.settings, part(progress, 0, 0.2), ratings)
        features = build_features(
            corpus, reading, targets, segments, model, self.aliases, part(progress, 0.2, 0.48)
        )
        progress(0.48)
        segments = _located(segments, reading).with_columns(
            feature=features.segment_feature,
            is_general=features.segment_is_general,
            is_exact=features.segment_is_exact,
        )
        described = meanwhile(partial(describe, segments, reading))
        segments, points, wordings = gather_points(
            segments, reading, corpus.reviews, model, part(progress, 0.5, 1)
        )
        descriptors = described(part(progress, 1, 1))
        progress(1)
        return Analysis(
            corpus,
            self.settings,
            segments.select(
                "review",
                "field",
                "start",
                "end",
                "target_start",
                "target_end",
                "positive",
                "confidence",
                "point",
                "feature",
            ).sort("review", "field", "start", "target_start", maintain_order=True),
            points,
            wordings,
            features.tree,
            features.mentions,
            descriptors,
            _unread(corpus, reading),
            model.report() if model else None,
        )


def find_segments(
    reading: Reading,
    model: TopicModel | None,
    settings: Settings,
    progress: Progress,
    ratings: pl.Series | None,
) -> pl.DataFrame:
    if model is None or parse_procedure(settings.procedure).is_default:
        return default_segments(reading, model, parse_patterns(settings.patterns), ratings, progress)

    from engine.segments.published import run_procedure

    return run_procedure(reading, model, settings, progress)


def _located(segments: pl.DataFrame, reading: Reading) -> pl.DataFrame:
    start, end = reading.characters(segments["first"], segments["stop"])
    target_start, target_end = reading.characters(segments["target_first"], segments["target_stop"])
    place = reading.sentences.select("review", "field")[segments["sentence"]]
    return segments.with_columns(
        *place, start=start, end=end, target_start=target_start, target_end=target_end
    )


def _unread(corpus: Corpus, reading: Reading) -> pl.Series:
    is_read = np.zeros(len(corpus.reviews), bool)
    is_read[reading.sentences["review"].to_numpy()] = True
    return pl.Series("review", np.flatnonzero(~is_read), pl.UInt32)
