"""The stage as a whole: the tree, where reviews mention it, and what they say."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import polars as pl

from engine.corpus import Corpus
from engine.features.tree import FEATURE, ROOT, FeatureTree, Route
from engine.progress import Progress, silent
from engine.text.reading import FIELD, Reading

if TYPE_CHECKING:
    from engine.topics import TopicModel


@dataclass(frozen=True)
class Features:
    tree: FeatureTree
    mentions: pl.DataFrame
    """As in `Analysis`."""
    descriptors: pl.DataFrame
    """As in `Analysis`."""
    segment_feature: pl.Series
    """The feature of each row of the segments."""


def build_features(
    corpus: Corpus,
    reading: Reading,
    segments: pl.DataFrame,
    model: "TopicModel | None",
    aliases: Mapping[Route, Sequence[str]],
    progress: Progress = silent,
) -> Features:
    span = {"review": pl.UInt32, "field": FIELD, "start": pl.Int32, "end": pl.Int32}
    return Features(
        FeatureTree(),
        pl.DataFrame(schema=span | {"feature": FEATURE, "kind": pl.String}),
        pl.DataFrame(schema={"review": pl.UInt32, "feature": FEATURE, "text": pl.String}),
        pl.repeat(ROOT, len(segments), dtype=FEATURE, eager=True).alias("feature"),
    )
