"""CSV, TSV, and text with a review a line.

The `csv` module parses them, because Polars gives up on an inch mark in an unquoted cell and cannot say on
which line a fault is.
"""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, dropwhile, islice

import polars as pl

from engine.corpus import limits
from engine.corpus.formats.batch import Batch, column_names
from engine.corpus.formats.header import Top, filled, find_top, is_caption, is_value
from engine.corpus.source import Source

_SEPARATORS = {"\t": "tabs", ",": "commas", ";": "semicolons", "|": "bars"}
_BATCH_CELLS = 200_000


class _Malformed(Exception):
    def __init__(self, line: int, problem: str) -> None:
        self.line, self.problem = line, problem


@dataclass(frozen=True)
class _Layout:
    separator: str
    names: list[str]
    has_header: bool
    above: int
    """How many lines come before the data."""
    titles: int
    spill: int | None
    """The column that takes back the surplus cells of a row whose text has unquoted separators."""
    quoted: bool = True


@dataclass(frozen=True)
class _Trial:
    """The start of a file, split at one separator."""

    separator: str
    rows: list[list[str]]
    ends: list[int]
    """The last line of each row."""
    top: Top

    @cached_property
    def body(self) -> list[list[str]]:
        return [row for row in self.rows[self.top.first :] if _has_content(row) and not is_caption(row)]

    @cached_property
    def width(self) -> int:
        """With no header, the narrowest at which numbers and dates line up: text may hold separators."""
        if self.top.header is not None:
            return len(self.top.header)
        widths = _usual_widths([_unpadded(row) for row in self.body])
        if any(row[-1].strip() for row in self.body):
            widths = _usual_widths(self.body) + widths
        return max(dict.fromkeys(widths), key=lambda width: sum(map(_count_values, self.columns(width))))

    @property
    def evenness(self) -> float:
        widths = [len(row) for row in (self.top.header, *self.body) if row]
        return widths.count(self.width) / max(1, len(widths))

    def longest(self, width: int) -> int:
        """Where the text is, among so many columns."""
        whole = [row for row in self.body if len(_unpadded(row)) <= width <= len(row)]
        return max(
            range(width),
            key=lambda index: sum(len(row[index].encode()) for row in whole if not is_value(row[index])),
        )

    def columns(self, width: int) -> list[list[str]]:
        spill = self.longest(width)
        rows = (_resize(row, width, spill, self.separator) for row in self.body)
        return [filled(column) for column in zip(*rows, strict=True)]

    def has_cells(self) -> bool:
        """Whether a column is of values or of recurring labels, which no cut through sentences gives."""
        columns = [column for column in self.columns(self.width) if 2 * len(column) > len(self.body)]
        return self.width > 1 and any(
            _count_values(column) or 2 * len(set(column)) <= len(column) for column in columns
        )


def delimited_batches(source: Source, wanted: frozenset[str]) -> Iterator[Batch]:
    csv.field_size_limit(limits.LINE_CHARACTERS)
    lines = list(islice(_lines([next(source.blocks(2**18))]), 1000))
    layout = _find_layout(source, lines, wanted)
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


def _find_layout(source: Source, lines: list[str], wanted: frozenset[str]) -> _Layout | None:
    """None for a file that is not a table at all."""
    start = "".join(lines)
    separators = [separator for separator in _SEPARATORS if separator in start or separator == ","]
    trial = max(
        (_try(separator, lines, wanted) for separator in separators),
        key=lambda t: (t.top.known, t.width > 1, t.evenness, t.width, t.separator == ","),
    )
    separator, top, width = trial.separator, trial.top, trial.width
    if source.suffix not in (".csv", ".tsv", ".tab"):
        is_even = trial.evenness > 0.9 and (top.known or separator == "\t")
        if width == 1 or not (top.known >= 2 or is_even or (len(trial.body) > 2 and trial.has_cells())):
            return None
    above = trial.ends[top.first - 1] if top.first else 0
    if top.header is not None:
        return _Layout(separator, column_names(source, top.header), True, above, 0, 0 if width == 1 else None)
    data = "".join(lines[above:])
    titles = sum(map(_has_content, trial.rows[: top.first]))
    # Punctuation within sentences is followed by a space; the separator between cells seldom is.
    is_tight = separator == "\t" or re.search(f'[{separator}][^ ]|"[{separator}]', data)
    if width == 1 or not (trial.has_cells() or (is_tight and trial.evenness > 0.9)):
        return (
            _Layout(",", column_names(source, [None]), False, above, titles, 0)
            if re.search('(?m)^"', data)
            else None
        )
    is_quoted = trial.evenness == 1 and re.search(f'(?m)(^|[{separator}] *)"[^"]*[{separator}\n]', data)
    spill = None if is_quoted else trial.longest(width)
    return _Layout(separator, column_names(source, [None] * width), False, above, titles, spill)


def _try(separator: str, lines: list[str], wanted: frozenset[str]) -> _Trial:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows, ends = [], []
    with suppress(csv.Error):
        for row in islice(dropwhile(lambda row: not _has_content(row), reader), 200):
            rows.append(row[: limits.COLUMNS + 1])
            ends.append(reader.line_num)
    return _Trial(separator, rows, ends, find_top(rows, wanted))


def _has_content(row: list[str]) -> bool:
    return bool("".join(row).strip())


def _unpadded(row: list[str]) -> list[str]:
    return list(dropwhile(lambda cell: not cell.strip(), reversed(row)))[::-1]


def _usual_widths(rows: list[list[str]]) -> list[int]:
    """Those that most rows reach. A stray line of one cell does not make the table one column."""
    lengths = sorted(map(len, rows))
    usual = lengths[(len(lengths) - 1) // 2] if lengths else 1
    return [width for width in dict.fromkeys(lengths) if 1 < width <= usual][:4] or [1]


def _count_values(column: list[str]) -> int:
    """Zero unless nearly all are numbers or dates."""
    count = sum(is_value(cell) and any(map(str.isdigit, cell)) for cell in column)
    return count if count >= 0.8 * len(column) else 0


def _batches(source: Source, layout: _Layout, done: int) -> Iterator[tuple[Batch, int]]:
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
    description = f"{source.encoding} text, separated by {_SEPARATORS[layout.separator]}"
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
            short = len(row) < width and _has_content(row)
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


def _fit(row: list[str], layout: _Layout, line: int) -> list[str]:
    width = len(layout.names)
    if len(row) < width and not layout.quoted and _has_content(row):
        raise _Malformed(line, "the row is incomplete.")
    if layout.spill is None and _has_content(row[width:]):
        advice = f"Put quotes around a cell that holds {_SEPARATORS[layout.separator]}."
        raise _Malformed(line, f"the row has {len(row)} cells but the table has {width} columns. {advice}")
    return _resize(row, width, layout.spill, layout.separator)


def _resize(row: list[str], width: int, spill: int | None, separator: str) -> list[str]:
    if spill is None or not _has_content(row[width:]):
        return row[:width] + [""] * (width - len(row))
    row = _unpadded(row)
    stop = spill + len(row) - width + 1
    return [*row[:spill], separator.join(row[spill:stop]), *row[stop:]]


def _line_batches(source: Source, top: Top) -> Iterator[Batch]:
    description = f"{source.encoding} text, a review a line"
    for line, block in source.line_blocks():
        texts = block.lstrip("\ufeff").split("\n")
        above = max(0, top.first + 1 - line)
        titles = 0 if top.header else len(filled(texts[:above]))
        lines = pl.int_range(line, line + len(texts), eager=True)
        yield Batch(pl.DataFrame({"text": texts})[above:], lines[above:], description, titles=titles)
