"""Segments that say the same thing are one point."""

from typing import TYPE_CHECKING

import polars as pl

from engine.features.tree import FEATURE, ROOT
from engine.summary.points.grouping import group
from engine.summary.points.naming import name_points
from engine.text.reading import Reading

if TYPE_CHECKING:
    from engine.topics.model import TopicModel


def gather_points(
    segments: pl.DataFrame,
    reading: Reading,
    reviews: pl.DataFrame,
    model: "TopicModel | None",
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The segments, each with its `point` and that point's `feature`, and the `points` of an `Analysis`."""
    point, points = group(segments, reading)
    segments = segments.with_columns(point=point)
    homes = (
        segments.group_by("point", "feature")
        .len()
        .sort("point", pl.col("feature") == ROOT, "len", "feature", descending=[False, False, True, False])
        .unique("point", keep="first", maintain_order=True)["feature"]
    )
    points = points.with_columns(
        text=name_points(segments, reading, reviews, model),
        feature=pl.when("overall").then(ROOT).otherwise(homes).cast(FEATURE),
    )
    return segments.with_columns(points["feature"].gather(point)), points.select(
        "text", "positive", "feature", "overall", "opposite"
    )
