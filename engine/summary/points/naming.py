"""The wording that stands for a point."""

from typing import TYPE_CHECKING

import polars as pl

from engine.spans import quote
from engine.text.reading import Reading

if TYPE_CHECKING:
    from engine.topics.model import TopicModel

PLAIN_LENGTH = 4
"""In tokens. A longer wording has to be commoner to be chosen."""


def name_points(
    segments: pl.DataFrame, reading: Reading, reviews: pl.DataFrame, model: "TopicModel | None"
) -> pl.Series:
    """Each point's name, in the order of their numbers: the words of one of its own segments."""
    written = quote(segments, reviews).str.replace_all(r"\s+", " ")
    wordings = (
        segments.select("point", "first", "stop", written=written, plain=written.str.to_lowercase())
        .group_by("point", "plain", maintain_order=True)
        .agg(pl.len(), pl.col("first", "stop").first(), pl.col("written").max())
    )
    excess = (pl.col("stop") - pl.col("first") - PLAIN_LENGTH).clip(0)
    scored = wordings.with_columns(score=pl.col("len").log() - 0.5 * excess)
    best = scored.sort("point", "score", "plain", descending=[False, True, False]).unique(
        "point", keep="first", maintain_order=True
    )
    return best.select(_calm(pl.col("written"))).to_series()


def _calm(text: pl.Expr) -> pl.Expr:
    """Without the capitals of a sentence's start, a title or a shout. Those of "USB" and "iPhone" stay."""
    has_own_capitals = text.str.contains(r"\w\p{Lu}") & (text.str.contains(r"\p{Ll}|\p{Han}"))
    initial = pl.when(text.str.contains(r"^\p{Lu}\p{Ll}+\b")).then(
        text.str.head(1).str.to_lowercase() + text.str.slice(1)
    )
    return pl.when(has_own_capitals).then(initial.otherwise(text)).otherwise(text.str.to_lowercase())
