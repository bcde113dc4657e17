"""Finding the row that names the columns, below whatever title a person put above it."""

import re
from collections.abc import Sequence
from statistics import median_high

from engine.corpus import names

SEARCHED_ROWS = 50
Row = Sequence[str | None]


def known_names(row: Row, wanted: frozenset[str]) -> int:
    return sum(names.is_known(cell) or names.key(cell) in wanted for cell in _filled(row)[:200])


def find_header(rows: Sequence[Row], wanted: frozenset[str]) -> int | None:
    """The header's position among the first rows, or None if they are all data."""
    widths = [len(_filled(row)) for row in rows[:SEARCHED_ROWS]]
    if not any(widths):
        return None
    known = [known_names(row, wanted) if _could_name(row) else 0 for row in rows[:SEARCHED_ROWS]]
    best = max(range(len(known)), key=lambda index: (known[index], widths[index]))
    # One familiar word is weak evidence: it counts only in the first row of about the table's width.
    if known[best] >= 2:
        return best
    usual = median_high([width for width in widths if width])
    first = next(index for index, width in enumerate(widths) if width >= min(usual, 2))
    # A title above a single column may itself be a familiar word, such as "Reviews".
    titled = [index for index in range(len(known)) if known[index] and max(widths[:index], default=0) <= 1]
    if titled := [index for index in titled if sum(widths[:index]) <= 3]:
        return titled[-1]
    if known[first] or _looks_like_header(rows[first], rows[first + 1 : SEARCHED_ROWS]):
        return first
    return None


def _filled(row: Row) -> list[str]:
    return [cell.strip() for cell in row if cell and not cell.isspace()]


def _is_value(cell: str) -> bool:
    return bool(re.fullmatch(r"[\d\W]+(T[\d\W]+Z?)?|\S+@\S+|https?:.*", cell))


def _could_name(row: Row) -> bool:
    cells = _filled(row)
    return 2 * sum(map(_is_value, cells)) < len(cells)


def _looks_like_header(row: Row, below: Sequence[Row]) -> bool:
    """Unfamiliar names: words above a column of numbers, or all short above a column of long texts."""
    cells = _filled(row)
    if any(map(_is_value, cells)):
        return False
    columns = [_filled([other[index] for other in below if index < len(other)]) for index in range(len(row))]
    named = [column for cell, column in zip(row, columns, strict=True) if cell and column]
    if len(named) < 2:
        return False
    if any(all(map(_is_value, column)) for column in named):
        return True
    longest = max(median_high([len(cell.encode()) for cell in column]) for column in named)
    repeated = any((cell or "").strip() in column for cell, column in zip(row, columns, strict=True))
    return not repeated and 1.5 * max(len(cell.encode()) for cell in cells) < longest
