"""Segments that say the same thing are one point."""

from typing import TYPE_CHECKING

import polars as pl

from engine.features.tree import FEATURE, ROOT
from engine.progress import Progress, part, silent
from engine.summary.points.grouping import group
from engine.summary.points.naming import best_wordings
from engine.text.reading import IS_LISTED, Reading

if TYPE_CHECKING:
    from engine.topics.model import TopicModel

CLEAR_ENOUGH = 0.5
"""A point that no wording states more clearly than this, such as "have to use", is vague."""


def gather_points(
    segments: pl.DataFrame,
    reading: Reading,
    reviews: pl.DataFrame,
    model: TopicModel | None,
    progress: Progress = silent,
) -> tuple[pl.DataFrame, pl.DataFrame, pl.DataFrame]:
    """The segments, each with its `point` and that point's `feature`; `points`; and `wordings`."""
    placed, points = group(segments, reading, part(progress, 0, 0.6))
    segments = segments.hstack(placed)
    # A segment with no opinion, or whose target lies too far off to be quoted, does not say the whole point.
    is_whole = pl.col("target_first").is_between("first", "stop", "left").fill_null(True)
    is_whole &= pl.col("opinion_first").is_not_null()
    names, wordings = best_wordings(
        segments.with_columns(pl.col("typicality") * is_whole),
        reading,
        reviews,
        model,
        part(progress, 0.6, 1),
    )
    # What reviewers list as a pro or a con needs no verdict: "timer" is clear there.
    listed = segments.filter(IS_LISTED)["point"]
    is_unclear = (names["clarity"] < CLEAR_ENOUGH).fill_null(False) | points["is_fragment"]
    points = points.select(
        names["text"],
        "positive",
        pl.when("overall").then(ROOT).otherwise(_usual_feature(segments)).cast(FEATURE).alias("feature"),
        "overall",
        "bare",
        "opposite",
        "within",
        vague=is_unclear.scatter(listed.unique(), False),
    )
    return segments.with_columns(points["feature"].gather(segments["point"])), points, wordings


def _usual_feature(segments: pl.DataFrame) -> pl.Series:
    counts = segments.group_by("point", "feature").len()
    ranked = counts.sort("point", "len", "feature", descending=[False, True, False])
    return ranked.unique("point", keep="first", maintain_order=True)["feature"]
