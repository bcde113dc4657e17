"""Workbooks and Parquet."""

import re
import zipfile
import zlib
from collections.abc import Iterator

import polars as pl

from engine.corpus import limits
from engine.corpus.formats.batch import Batch, column_names
from engine.corpus.formats.header import SEARCHED_ROWS, find_header
from engine.corpus.source import BLOCK, Source

_PARQUET_ROWS = 50_000


def workbook_batches(source: Source, wanted: frozenset[str]) -> Iterator[Batch]:
    """A batch a visible sheet."""
    import fastexcel

    try:
        if zipfile.is_zipfile(source.path):
            _check_size(source)
        book = fastexcel.read_excel(source.path.read_bytes())
        for index, name in enumerate(book.sheet_names):
            source.progress(index / len(book.sheet_names))
            sheet = book.load_sheet(index, header_row=None, skip_rows=0, dtypes="string")
            if sheet.visible != "visible" or not sheet.width:
                continue
            cells = sheet.to_polars()
            header = find_header(cells.head(SEARCHED_ROWS).rows(), wanted)
            cells.columns = column_names(
                source, [None] * cells.width if header is None else cells.row(header)
            )
            first = 0 if header is None else header + 1
            layout = "workbook, " + (f"header on row {first}" if first else "no header")
            lines = pl.int_range(first + 1, len(cells) + 1, eager=True)
            yield Batch(cells[first:], lines, layout, "row", name if len(book.sheet_names) > 1 else "")
    except (
        fastexcel.FastExcelError,
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        OSError,
        RuntimeError,
        ValueError,
    ):
        raise source.fault(
            "it is a damaged workbook, one with a password, or a zip file to unpack first."
        ) from None


def _check_size(source: Source) -> None:
    """A sheet is loaded as a full grid, so one stray cell far from the rest can exhaust memory."""
    with zipfile.ZipFile(source.path) as archive:
        source.check_unpacked(sum(member.file_size for member in archive.infolist()))
        for member in (name for name in archive.namelist() if "worksheets/" in name):
            width = height = 1
            with archive.open(member) as file:
                while block := file.read(BLOCK):
                    source.progress(0)
                    for letters in set(re.findall(rb' r="([A-Z]{2,7})\d', block)):
                        width = max(width, sum((c - 64) * 26**i for i, c in enumerate(reversed(letters))))
                    height = max(height, *map(int, re.findall(rb'row r="(\d{4,12})"', block)), 1)
            if max(width, 26) * height > limits.WORKBOOK_CELLS:
                problem = f"a sheet spans more than the limit of {limits.WORKBOOK_CELLS:,} cells."
                raise source.fault(f"{problem} Delete the stray cells, or save it as CSV.")


def parquet_batches(source: Source) -> Iterator[Batch]:
    try:
        with source.path.open("rb") as file:
            scan = pl.scan_parquet(file)
            count, size = scan.select(pl.len()).collect().item(), 0
            source.check_unpacked(10 * count)
            for first in range(0, count, _PARQUET_ROWS):
                source.progress(first / count)
                columns = [
                    leaf for column in scan.slice(first, _PARQUET_ROWS).collect() for leaf in _leaves(column)
                ]
                source.check_unpacked(
                    size := size + sum(int(c.str.len_bytes().cast(pl.Int64).sum()) for c in columns)
                )
                names = column_names(source, [column.name for column in columns])
                cells = pl.DataFrame(dict(zip(names, columns, strict=True)))
                yield Batch(
                    cells, pl.int_range(first + 1, first + len(cells) + 1, eager=True), "Parquet", "row"
                )
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError):
        raise source.fault("the Parquet data is cut short or damaged.") from None


def _leaves(column: pl.Series) -> Iterator[pl.Series]:
    if column.dtype == pl.Struct:
        for field in column.struct.unnest():
            yield from _leaves(field.alias(f"{column.name}.{field.name}"))
    elif column.dtype == pl.List(pl.String):
        yield column.list.join("\n")
    elif not column.dtype.is_nested() and column.dtype not in (pl.Binary, pl.Duration):
        yield column.cast(pl.String)
