"""CSV, TSV, and text with a review a line.

The `csv` module parses them, because Polars gives up on an inch mark in an unquoted cell and cannot say on
which line a fault is.
"""

import csv
import io
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice

import polars as pl

from engine.corpus import limits
from engine.corpus.formats.batch import Batch
from engine.corpus.formats.header import Top, filled, find_top, is_value
from engine.corpus.formats.layout import SEPARATORS, Layout, find_layout, has_content, resize
from engine.corpus.source import Source

_BATCH_CELLS = 200_000


class _Malformed(Exception):
    def __init__(self, line: int, problem: str) -> None:
        self.line, self.problem = line, problem


def delimited_batches(source: Source, wanted: frozenset[str]) -> Iterator[Batch]:
    csv.field_size_limit(limits.LINE_CHARACTERS)
    lines = list(islice(_lines([next(source.blocks(2**18))]), 1000))
    layout = find_layout(source, lines, wanted)
    if layout is None:
        yield from _line_batches(source, find_top([[line] for line in lines], wanted))
        return
    done = layout.above
    try:
        for batch, done in _batches(source, layout, done):  # noqa: B007, B020
            yield batch
    except _Malformed as fault:
        # Some writers never quote, so a quotation mark is just text. Every line must then be a whole row.
        if layout.separator == "\t" or not layout.has_header:
            with suppress(_Malformed):
                yield from (batch for batch, _ in _batches(source, replace(layout, quoted=False), done))
                return
        raise source.fault(fault.problem, fault.line) from None


def _lines(blocks: Iterable[str]) -> Iterator[str]:
    return chain.from_iterable(io.StringIO(block.lstrip("\ufeff")) for block in blocks)


def _batches(source: Source, layout: Layout, done: int) -> Iterator[tuple[Batch, int]]:
    """The rows after line `done`, each batch with its last line."""
    last_block = ""

    def blocks() -> Iterator[str]:
        nonlocal last_block
        for _, last_block in source.line_blocks():
            yield last_block

    reader = csv.reader(
        islice(_lines(blocks()), done, None),
        delimiter=layout.separator,
        quoting=csv.QUOTE_MINIMAL if layout.quoted else csv.QUOTE_NONE,
        skipinitialspace=layout.spill is None,
        strict=True,
    )
    description = f"{source.encoding} text, separated by {SEPARATORS[layout.separator]}"
    description += f", header on line {layout.above}" if layout.has_header else ", no header"
    width, line = len(layout.names), done + 1
    rows: list[list[str]] = []
    starts: list[int] = []
    short = False

    def batch() -> tuple[Batch, int]:
        columns = zip(*rows, strict=True) if rows else [()] * width
        cells = pl.DataFrame([pl.Series(n, c, pl.String) for n, c in zip(layout.names, columns, strict=True)])
        return Batch(cells, pl.Series(starts, dtype=pl.Int64), description, titles=layout.titles), line - 1

    try:
        for row in reader:
            following = done + reader.line_num + 1
            short = len(row) < width and has_content(row)
            if len(row) != width:
                row = _fit(row, layout, line)
            if (
                following - line > 1
                and layout.separator == "\t"
                and any(c.count("\t") >= width - 1 > 0 for c in row)
            ):
                raise _Malformed(line, "a quotation mark opens a cell and takes in the rows below it.")
            rows.append(row)
            starts.append(line)
            line = following
            if len(rows) * width >= _BATCH_CELLS:
                yield batch()
                rows, starts = [], []
    except csv.Error:
        problem = (
            'a quoted cell is not closed where it should be. The file is cut short, or a " is not doubled.'
        )
        raise _Malformed(line, problem) from None
    if short and not last_block.endswith("\n") and not last_block.endswith('"'):
        raise _Malformed(
            starts[-1] if starts else line - 1, "the last row is incomplete. The file is cut short."
        )
    yield batch()


def _fit(row: list[str], layout: Layout, line: int) -> list[str]:
    width = len(layout.names)
    if layout.has_header and len(filled(row)) == 1 and (cells := _split_again(row[0], width)):
        return cells
    if len(row) < width and not layout.quoted and has_content(row):
        raise _Malformed(line, "the row is incomplete.")
    if layout.spill is None and has_content(row[width:]):
        advice = f"Put quotes around a cell that holds {SEPARATORS[layout.separator]}."
        raise _Malformed(line, f"the row has {len(row)} cells but the table has {width} columns. {advice}")
    return resize(row, width, layout.spill, layout.separator)


def _split_again(cell: str, width: int) -> list[str] | None:
    """A spreadsheet that expected another separator saves a whole row as one cell."""
    with suppress(csv.Error):
        for separator in SEPARATORS:
            cells = next(csv.reader([cell], delimiter=separator))
            if len(cells) == width and any(is_value(part) and part[0].isdigit() for part in cells):
                return cells
    return None


def _line_batches(source: Source, top: Top) -> Iterator[Batch]:
    description = f"{source.encoding} text, a review a line"
    for line, block in source.line_blocks():
        texts = block.lstrip("\ufeff").split("\n")
        above = max(0, top.first + 1 - line)
        titles = 0 if top.header else len(filled(texts[:above]))
        lines = pl.int_range(line, line + len(texts), eager=True)
        yield Batch(pl.DataFrame({"text": texts})[above:], lines[above:], description, titles=titles)
