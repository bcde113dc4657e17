"""CSV, TSV, and text with a review a line.

The `csv` module parses them, because Polars gives up on an inch mark in an unquoted cell and cannot say on
which line a fault is.
"""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, islice

import polars as pl

from engine.corpus import limits
from engine.corpus.formats.batch import Batch, column_names
from engine.corpus.formats.header import find_header, known_names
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
    header_line: int
    """The last line before the data; 0 with no header."""
    spill: int | None
    """The column that takes back the surplus cells of a row whose text has unquoted separators."""
    quoted: bool = True


def delimited_batches(source: Source, wanted: frozenset[str]) -> Iterator[Batch]:
    csv.field_size_limit(limits.LINE_CHARACTERS)
    layout = _find_layout(source, wanted)
    if layout is None:
        yield from _line_batches(source, wanted)
        return
    done = layout.header_line
    try:
        for batch, done in _batches(source, layout, done):  # noqa: B007, B020
            yield batch
    except _Malformed as fault:
        # Some writers never quote, so a quotation mark is just text. Every line must then be a whole row.
        if layout.separator == "\t" or not layout.header_line:
            with suppress(_Malformed):
                yield from (batch for batch, _ in _batches(source, replace(layout, quoted=False), done))
                return
        raise source.fault(fault.problem, fault.line) from None


def _lines(blocks: Iterable[str]) -> Iterator[str]:
    return chain.from_iterable(io.StringIO(block.lstrip("\ufeff")) for block in blocks)


def _find_layout(source: Source, wanted: frozenset[str]) -> _Layout | None:
    """None for a file that is not a table at all."""
    lines = list(islice(_lines([next(source.blocks(2**18))]), 1000))
    trials = []
    for separator in _SEPARATORS:
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        numbered = []
        with suppress(csv.Error):
            numbered = [(row, reader.line_num) for row in islice(filter(_has_content, reader), 200)]
        rows = [row for row, _ in numbered]
        if not rows:
            continue
        header = find_header(rows, wanted)
        known = 0 if header is None else known_names(rows[header], wanted)
        widths = Counter(map(len, rows[header or 0 :]))
        width = len(rows[header]) if header is not None else _narrowest(widths)
        evenness = widths[width] / widths.total()
        trials.append(((known, width > 1, evenness, width, separator == ","), separator, numbered, header))
    if not trials:
        return None
    (known, several, evenness, width, _), separator, numbered, header = max(trials)
    rows = [row for row, _ in numbered]
    if source.suffix not in (".csv", ".tsv", ".tab"):
        is_table = several and (known >= 2 or (evenness > 0.9 and (known or separator == "\t")))
        if not is_table:
            return None
    if header is not None:
        names = column_names(source, rows[header])
        return _Layout(separator, names, numbered[header][1], 0 if width == 1 else None)
    whole = [row for row in rows if len(row) == width]
    longest = max(range(width), key=lambda index: sum(len(row[index].encode()) for row in whole))
    # Commas within sentences are followed by a space; those between cells are not.
    if separator == "," and all(line.count(",") == line.count(", ") and '"' not in line for line in lines):
        return None
    return _Layout(separator, column_names(source, [None] * width), 0, longest)


def _has_content(row: list[str]) -> bool:
    return bool("".join(row).strip())


def _narrowest(widths: Counter[int]) -> int:
    return min(width for width, count in widths.items() if 4 * count >= max(widths.values()))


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
    description += f", header on line {layout.header_line}" if layout.header_line else ", no header"
    width, line = len(layout.names), done + 1
    rows: list[list[str]] = []
    starts: list[int] = []
    short = False

    def batch() -> tuple[Batch, int]:
        columns = zip(*rows, strict=True) if rows else [()] * width
        cells = pl.DataFrame([pl.Series(n, c, pl.String) for n, c in zip(layout.names, columns, strict=True)])
        return Batch(cells, pl.Series(starts, dtype=pl.Int64), description), line - 1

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
    if len(row) < width:
        if not layout.quoted and _has_content(row):
            raise _Malformed(line, "the row is incomplete.")
        return row + [""] * (width - len(row))
    if not _has_content(row[width:]):
        return row[:width]
    if layout.spill is None:
        advice = f"Put quotes around a cell that holds {_SEPARATORS[layout.separator]}."
        raise _Malformed(line, f"the row has {len(row)} cells but the header has {width}. {advice}")
    stop = layout.spill + len(row) - width + 1
    return [*row[: layout.spill], layout.separator.join(row[layout.spill : stop]), *row[stop:]]


def _line_batches(source: Source, wanted: frozenset[str]) -> Iterator[Batch]:
    name = "text"
    for line, block in source.line_blocks():
        texts = block.lstrip("\ufeff").split("\n")
        if line == 1 and known_names(texts[:1], wanted):
            texts[0] = ""
        lines = pl.int_range(line, line + len(texts), eager=True)
        yield Batch(pl.DataFrame({name: texts}), lines, f"{source.encoding} text, a review a line")
