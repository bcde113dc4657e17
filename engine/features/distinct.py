"""Work that is done once for each distinct text of a column."""

from collections.abc import Callable

import polars as pl


def map_distinct(texts: pl.Series, function: Callable[[str], object], dtype: type[pl.DataType]) -> pl.Series:
    """The function is called in order of first use. Null stays null."""
    distinct = texts.drop_nulls().unique(maintain_order=True)
    results = pl.Series(texts.name, [function(text) for text in distinct.to_list()], dtype)
    return results.gather(texts.cast(pl.Enum(distinct.cast(pl.String))).to_physical())
