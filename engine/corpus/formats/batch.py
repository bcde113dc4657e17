"""What every kind of file becomes."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

import polars as pl

from engine.corpus import limits
from engine.corpus.cleaning import clean_name
from engine.corpus.source import Source


@dataclass(frozen=True)
class Batch:
    cells: pl.DataFrame
    """Strings or nulls, under the file's own names. A list is its JSON text."""
    lines: pl.Series
    """Where each row is, for messages."""
    layout: str
    """How the file was read, such as `CSV, ";", cp1252`."""
    unit: str = "line"
    """What `lines` counts."""
    sheet: str = ""
    """Its name, in a workbook of several."""
    titles: int = 0
    """The lines left out above a table with no header, where they might have been data."""
    headings: int = 0
    """The rows left out because they only named the product of those below."""

    def trimmed(self) -> Batch:
        """With no spaces around a cell, and null for an empty one."""
        stripped = pl.all().str.strip_chars()
        return replace(self, cells=self.cells.select(stripped.replace("", None)))

    def without_blanks(self) -> Batch:
        """An empty row of a table is layout, not a review that was skipped."""
        cells = self.trimmed().cells
        filled = cells.select(pl.any_horizontal(pl.all().is_not_null())).to_series()
        return replace(self, cells=cells.filter(filled), lines=self.lines.filter(filled))


def column_names(source: Source, written: Iterable[str | None]) -> list[str]:
    """Names that are distinct, safe to show, and never taken for a pattern by Polars."""
    seen: Counter[str] = Counter()
    names: dict[str, None] = {}
    for number, cell in enumerate(written, 1):
        if number > limits.COLUMNS:
            raise source.fault(f"it has more than the limit of {limits.COLUMNS:,} columns.")
        printable = "".join(filter(str.isprintable, clean_name((cell or "")[:200])))
        name = base = printable.strip("*^ ") or f"column {number}"
        while name in names:
            seen[base] += 1
            name = f"{base} ({seen[base] + 1})"
        names[name] = None
    return list(names)


def compact(table: pl.DataFrame) -> pl.DataFrame:
    """Polars keeps the bytes of strings that were filtered out or replaced, and even writes them out."""
    return table.with_columns(pl.col(pl.String) + "")
