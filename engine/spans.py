"""Offsets → the words that they stand for."""

from typing import TYPE_CHECKING

import polars as pl

from engine.text.reading import FIELDS

if TYPE_CHECKING:
    from engine.analysis import Analysis


def quote(spans: pl.DataFrame, reviews: pl.DataFrame, start: str = "start", end: str = "end") -> pl.Series:
    """The text of each row's `review` and `field` between two of its columns."""
    fields = pl.concat(reviews[field] for field in FIELDS)
    texts = fields.gather(spans["field"].to_physical().cast(pl.Int64) * len(reviews) + spans["review"])
    return spans.select(text=pl.lit(texts).str.slice(pl.col(start), pl.col(end) - pl.col(start))).to_series()


def span_lines(spans: pl.DataFrame, analysis: "Analysis", **more: pl.Expr | pl.Series) -> pl.DataFrame:
    """Segments or mentions as scripts get them: with ids, words and paths in place of row numbers."""
    reviews, tree = analysis.corpus.reviews, analysis.tree
    paths = pl.Series([list(tree.path(feature)) for feature in range(len(tree))], dtype=pl.List(pl.String))
    return spans.select(
        review=reviews["id"].gather(spans["review"]),
        entity=reviews["entity"].gather(spans["review"]),
        field="field",
        text=quote(spans, reviews),
        start="start",
        end="end",
        **more,
        feature=paths.gather(spans["feature"]),
    )


def segment_lines(analysis: "Analysis") -> pl.DataFrame:
    return span_lines(
        analysis.segments,
        analysis,
        target=quote(analysis.segments, analysis.corpus.reviews, "target_start", "target_end"),
        polarity=pl.when("positive").then(pl.lit("positive")).otherwise(pl.lit("negative")),
        point=analysis.points["text"].gather(analysis.segments["point"]),
    )
