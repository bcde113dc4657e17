"""xlsx, xls and ods."""

import re
import zipfile
import zlib
from collections.abc import Iterator

import polars as pl

from engine.corpus import limits
from engine.corpus.formats.batch import Batch, column_names
from engine.corpus.formats.header import SEARCHED_ROWS, filled, find_top
from engine.corpus.source import BLOCK, Source

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


def workbook_batches(source: Source, wanted: frozenset[str]) -> Iterator[Batch]:
    for name, cells in read_grids(source):
        rows = cells.head(SEARCHED_ROWS).rows()
        header, first, _ = find_top(rows, wanted)
        cells.columns = column_names(source, header or [None] * cells.width)
        layout = "workbook, " + (f"header on row {first}" if header else "no header")
        lines = pl.int_range(first + 1, len(cells) + 1, eager=True)
        titles = 0 if header else sum(bool(filled(row)) for row in rows[:first])
        yield Batch(cells[first:], lines, layout, "row", name, titles)


def read_grids(source: Source) -> Iterator[tuple[str, pl.DataFrame]]:
    """The cells of each visible sheet, with its name if there are several."""
    import fastexcel

    try:
        if zipfile.is_zipfile(source.path):
            _check_size(source)
        book = fastexcel.read_excel(source.path.read_bytes())
        for index, name in enumerate(book.sheet_names):
            source.progress(index / len(book.sheet_names))
            sheet = book.load_sheet(index, header_row=None, skip_rows=0, dtypes="string")
            if sheet.visible == "visible" and sheet.width:
                yield name if len(book.sheet_names) > 1 else "", sheet.to_polars()
    except (fastexcel.FastExcelError, *_DAMAGE):
        problem = "it is a damaged workbook, one with a password, or a zip file to unpack first."
        raise source.fault(problem) from None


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
