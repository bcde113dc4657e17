"""The result of the pipeline: tables from which every list and count is worked out on demand."""

from dataclasses import dataclass

import polars as pl

from engine.corpus import Corpus
from engine.features.tree import FeatureTree
from engine.settings import Settings
from engine.topics.report import TopicReport


@dataclass(frozen=True)
class Analysis:
    """`review` is a row of `corpus.reviews`, `feature` a node of `tree`, and `point` a row of `points`."""

    corpus: Corpus
    settings: Settings
    segments: pl.DataFrame
    """A row a pro or con and target: `review`, `field`, `start`, `end`, `target_start`, `target_end`
    (null with no target), `positive`, `confidence`, `point`, `feature`."""
    points: pl.DataFrame
    """Segments that say the same: `text`, `positive`, `feature`, `overall` (a bare verdict, such as
    "love it"), `opposite` (the point that disputes it, or null)."""
    tree: FeatureTree
    mentions: pl.DataFrame
    """`review`, `field`, `start`, `end`, `feature`, `kind` (explicit, implicit or mined)."""
    descriptors: pl.DataFrame
    """A row each time that a review describes a feature: `review`, `feature`, `text`."""
    foreign: pl.Series
    """The reviews in a language that is not analysed."""
    topics: TopicReport | None = None
    """None in a preview."""
    preview_of: str | None = None
    """The one product that a preview covers. Its features and points have numbers of their own."""
