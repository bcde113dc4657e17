"""How a text file is laid out as a table, if it is one: its separator, header and width."""

import csv
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import dropwhile, islice

from engine.corpus import limits
from engine.corpus.formats.batch import column_names
from engine.corpus.formats.header import Top, filled, find_top, is_caption, is_value
from engine.corpus.source import Source

SEPARATORS = {"\t": "tabs", ",": "commas", ";": "semicolons", "|": "bars"}


@dataclass(frozen=True)
class Layout:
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
        return [row for row in self.rows[self.top.first :] if has_content(row) and not is_caption(row)]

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
            key=lambda index: sum(
                len(row[index].encode()) for row in whole if not is_value(row[index].strip())
            ),
        )

    def columns(self, width: int) -> list[list[str]]:
        spill = self.longest(width)
        rows = (resize(row, width, spill, self.separator) for row in self.body)
        return [filled(column) for column in zip(*rows, strict=True)]

    def text_span(self) -> range:
        """The columns of the text. They are several where every row's text has a separator."""
        first = last = self.longest(self.width)
        rows = [resize(row, self.width, first, self.separator) for row in self.body]
        columns = [list(column) for column in zip(*rows, strict=True)]
        is_tight = all(any(cell[:1].strip() for cell in row[1:]) for row in self.body)
        while first and _runs_on(columns[first], columns[first - 1], is_tight):
            first -= 1
        while last + 1 < self.width and _runs_on(columns[last + 1], columns[last + 1], is_tight):
            last += 1
        return range(first, last + 1)

    def has_cells(self) -> bool:
        """Whether a column is of values or of recurring labels, which no cut through sentences gives."""
        columns = [column for column in self.columns(self.width) if 2 * len(column) > len(self.body)]
        return self.width > 1 and any(
            _count_values(column) or 2 * len(set(column)) <= len(column) for column in columns
        )


def find_layout(source: Source, lines: list[str], wanted: frozenset[str]) -> Layout | None:
    """None for a file that is not a table at all."""
    start = "".join(lines)
    separators = [separator for separator in SEPARATORS if separator in start or separator == ","]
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
        return Layout(separator, column_names(source, top.header), True, above, 0, 0 if width == 1 else None)
    data = "".join(lines[above:])
    titles = sum(map(has_content, trial.rows[: top.first]))
    # Punctuation within sentences is followed by a space; the separator between cells seldom is.
    is_tight = separator == "\t" or re.search(f'[{separator}][^ ]|"[{separator}]', data)
    if width == 1 or not (trial.has_cells() or (is_tight and trial.evenness > 0.9)):
        return (
            Layout(",", column_names(source, [None]), False, above, titles, 0)
            if re.search('(?m)^"', data)
            else None
        )
    is_quoted = trial.evenness == 1 and re.search(f'(?m)(^|[{separator}] *)"[^"]*[{separator}\n]', data)
    span = range(1) if is_quoted or separator == "\t" else trial.text_span()
    spill = None if is_quoted else span[0] if len(span) > 1 else trial.longest(width)
    labels = column_names(source, [None] * (width - len(span) + 1))
    return Layout(separator, labels, False, above, titles, spill)


def _try(separator: str, lines: list[str], wanted: frozenset[str]) -> _Trial:
    # A space after the separator tells punctuation from the end of a cell, so it stays unless quotes follow.
    quoted = re.compile(f'[{separator}] +"[^"]*(?:" *[{separator}]|"?$)')
    is_spaced = any(quoted.search(line[:2000]) for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=is_spaced)
    rows, ends = [], []
    with suppress(csv.Error):
        for row in islice(dropwhile(lambda row: not has_content(row), reader), 200):
            rows.append(row[: limits.COLUMNS + 1])
            ends.append(reader.line_num)
    return _Trial(separator, rows, ends, find_top(rows, wanted))


def has_content(row: list[str]) -> bool:
    return bool("".join(row).strip())


def _unpadded(row: list[str]) -> list[str]:
    return list(dropwhile(lambda cell: not cell.strip(), reversed(row)))[::-1]


def _usual_widths(rows: list[list[str]]) -> list[int]:
    """Those that most rows reach. A stray line of one cell does not make the table one column."""
    lengths = sorted(map(len, rows))
    usual = lengths[(len(lengths) - 1) // 2] if lengths else 1
    return [width for width in dict.fromkeys(lengths) if 1 < width <= usual][:4] or [1]


def _runs_on(following: list[str], piece: list[str], is_tight: bool) -> bool:
    """Whether the separator before the `following` cells is punctuation, so that `piece` is text too."""
    if is_tight:
        return all(cell.startswith(" ") for cell in following)
    is_clause = sum(len(cell.split()) for cell in piece) >= 3 * len(piece) and len(set(piece)) == len(piece)
    return is_clause and 2 * sum(bool(re.match(" *(?:[a-z]|I\\b)", cell)) for cell in following) >= len(piece)


def _count_values(column: list[str]) -> int:
    """Zero unless nearly all are numbers or dates."""
    count = sum(is_value(cell) and any(map(str.isdigit, cell)) for cell in column)
    return count if count >= 0.8 * len(column) else 0


def resize(row: list[str], width: int, spill: int | None, separator: str) -> list[str]:
    if spill is None or not has_content(row[width:]):
        return row[:width] + [""] * (width - len(row))
    row = _unpadded(row)
    stop = spill + len(row) - width + 1
    return [*row[:spill], separator.join(row[spill:stop]), *row[stop:]]
