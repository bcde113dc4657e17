"""Offsets → the words that they stand for."""

from typing import TYPE_CHECKING

import polars as pl

if TYPE_CHECKING:
    from engine.analysis import Analysis


def quote(spans: pl.DataFrame, reviews: pl.DataFrame, start: str = "start", end: str = "end") -> pl.Series:
    """The text of each row's `review` and `field` between two of its columns."""
    quotes = pl.repeat(None, len(spans), dtype=pl.String, eager=True).alias("text")
    for field in spans["field"].drop_nulls().unique():
        rows = (spans["field"] == field).arg_true()
        review, begins, ends = (spans[column].gather(rows) for column in ("review", start, end))
        # A gather from several chunks would copy a whole review for each span.
        texts = reviews[field].rechunk().gather(review)
        quotes.scatter(rows, pl.select(pl.lit(texts).str.slice(begins, ends - begins)).to_series())
    return quotes


def span_lines(spans: pl.DataFrame, analysis: Analysis, **more: pl.Expr | pl.Series) -> pl.DataFrame:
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


def segment_lines(analysis: Analysis) -> pl.DataFrame:
    product = analysis.corpus.reviews["entity"]
    said, named = (
        table.with_columns(pl.col("point").cast(pl.Int64), product=product.gather(table["review"]))
        for table in (analysis.segments["review", "point"], analysis.wordings)
    )
    own = said.join(
        named.unique(["product", "point"], keep="last"),
        on=["product", "point"],
        how="left",
        maintain_order="left",
    )
    return span_lines(
        analysis.segments,
        analysis,
        target=quote(analysis.segments, analysis.corpus.reviews, "target_start", "target_end"),
        polarity=pl.when("positive").then(pl.lit("positive")).otherwise(pl.lit("negative")),
        point=own["text"].fill_null(analysis.points["text"].gather(own["point"])),
    )
