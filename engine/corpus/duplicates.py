"""A duplicate has the same product and text as an earlier review, and either its id or ten words or more."""

import polars as pl

from engine.corpus.looks import count_words

_DISTINCTIVE_WORDS = 10
"""Different people do write "Works great" of one product."""


def find_duplicates(reviews: pl.DataFrame) -> pl.Series:
    """For each review, whether it repeats an earlier one."""
    rows = reviews.select(
        pl.struct("entity", "text", "pros", "cons").hash().is_duplicated().arg_true()
    ).to_series()
    body = pl.concat_str("text", "pros", "cons", separator="\t")
    alike = reviews[rows].select("entity", "id", body=pl.when(body == "\t\t").then("title").otherwise(body))
    is_long = count_words(alike["body"].str.head(2000)) >= _DISTINCTIVE_WORDS
    repeats = alike.select(
        ~pl.struct("entity", "body", pl.when(~is_long).then("id").alias("id")).is_first_distinct()
    )
    return pl.repeat(False, len(reviews), eager=True).scatter(rows, repeats.to_series())
