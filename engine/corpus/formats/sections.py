"""A table typed by hand, in which each product's name has a row to itself above its reviews."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import polars as pl

from engine.corpus import names
from engine.corpus.formats.batch import Batch

_NAME = "enclosing name"


def with_sections(batches: Iterable[Batch]) -> Iterator[Batch]:
    """The batches of one table, with such headings turned into a column."""
    heading: str | None = None
    for number, batch in enumerate(batches):
        if heading is None and (number or not _has_sections(batch.cells)):
            yield batch
            continue
        headings = _headings(batch.cells)
        products = headings.forward_fill().fill_null(pl.lit(heading, pl.String)).alias(_NAME)
        heading, is_row = products[-1], headings.is_null()
        cells = batch.cells.with_columns(products).filter(is_row)
        yield replace(batch, cells=cells, lines=batch.lines.filter(is_row), headings=headings.count())


def _filled(cells: pl.DataFrame) -> pl.Series:
    return cells.select(pl.sum_horizontal(pl.all().is_not_null())).to_series()


def _headings(cells: pl.DataFrame) -> pl.Series:
    """Null for the other rows."""
    first = pl.first()
    is_name = first.str.contains(r"^[^!?。！？]{0,60}[^.!?。！？]$") & ~first.str.contains(
        names.pattern("total")
    )
    return cells.select(pl.when(is_name & (_filled(cells) == 1)).then(first)).to_series()


def _has_sections(cells: pl.DataFrame) -> bool:
    """It begins with a heading and has more, each above a row so full that it is no bare review."""
    if cells.width < 3 or _headings(cells.head(1))[0] is None:
        return False
    if any(names.match(name, role) for name in cells.columns for role in ("entity", "product_id")):
        return False
    headings = _headings(cells)
    below = _filled(cells).shift(-1, fill_value=0).filter(headings.is_not_null())
    return len(below) > 1 and bool((below >= 3).all()) and headings.drop_nulls().is_unique().all()
