"""Where a table begins: below whatever title a person put above it, and below all its rows of names."""

import re
from collections.abc import Sequence
from statistics import median_high
from typing import NamedTuple

from engine.corpus import names

SEARCHED_ROWS = 50
Row = Sequence[str | None]
_VALUE = re.compile(r"[\d\W]+(T[\d\W]+Z?)?|\S+@\S+|https?:.*")
_QUESTION_CODE = re.compile(r"\s*([A-Za-z]{1,3}\d[\w.]*)?\s*")


class Top(NamedTuple):
    header: Row | None
    first: int
    """The position of the first row of data."""
    known: int = 0
    """How many of the names are familiar."""


def find_top(rows: Sequence[Row], wanted: frozenset[str]) -> Top:
    rows = rows[:SEARCHED_ROWS]
    position = _find_header(rows, wanted)
    if position is None:
        return Top(None, _count_titles(rows))
    header, first = rows[position], position + 1
    known = _known_names(header, wanted)
    # Survey tools put each question's wording under its code, and more beneath that.
    for last in (first + 1, first):
        if rows[last:] and all(_is_more_header(row, rows[last + 1 :]) for row in rows[first : last + 1]):
            wording = dict(enumerate(rows[first]))
            header = [
                wording.get(index) or name if _QUESTION_CODE.fullmatch(name or "") else name
                for index, name in enumerate(header)
            ]
            return Top(header, last + 1, known)
    return Top(header, first, known)


def _known_names(row: Row, wanted: frozenset[str]) -> int:
    cells = (cell for cell in filled(row)[:200] if len(cell) < 200 and not cell.isdigit())
    return sum(names.is_known(cell) or names.key(cell) in wanted for cell in cells)


def filled(row: Row) -> list[str]:
    return [cell.strip() for cell in row if cell and not cell.isspace()]


def is_value(cell: str) -> bool:
    """A number, a date, an address or a link."""
    return bool(_VALUE.fullmatch(cell))


def is_caption(row: Row) -> bool:
    """A line about the file, such as `# Source: shop` or `Exported on,2024-01-02`."""
    cells = filled(row)
    return 0 < len(cells) <= 2 and bool(re.match(names.pattern("caption"), cells[0]))


def _find_header(rows: Sequence[Row], wanted: frozenset[str]) -> int | None:
    widths = [len(filled(row)) for row in rows]
    if not any(widths):
        return None
    known = [_known_names(row, wanted) for row in rows]
    known = [count if count and _could_name(rows[i], rows[i + 1 :]) else 0 for i, count in enumerate(known)]
    best = max(range(len(known)), key=lambda index: (known[index], widths[index]))
    # One familiar word is weak evidence: it counts only in the first row of about the table's width.
    if known[best] >= 2:
        return best
    first = _count_titles(rows)
    # A title above a single column may itself be a familiar word, such as "Reviews".
    if widths[first] == 1:
        start = [(index, filled(row)[0]) for index, row in enumerate(rows) if widths[index] == 1][:4]
        below = [cell for row in rows[first + 1 :] for cell in filled(row)]
        heads_numbers = first if below and all(map(is_value, below)) else None
        return max((index for index, cell in start if _names_text(cell, wanted)), default=heads_numbers)
    if known[first] or _looks_like_header(rows[first], rows[first + 1 :]):
        return first
    return None


def _names_text(cell: str, wanted: frozenset[str]) -> bool:
    return names.key(cell) in ("pros", "cons", *wanted) or (
        len(cell) < 80 and bool(names.match(cell, "text"))
    )


def _count_titles(rows: Sequence[Row]) -> int:
    """The leading rows that are empty, are captions, or fill only their first cell of several."""
    widths = [len(filled(row)) for row in rows]
    usual = median_high([w for w, row in zip(widths, rows, strict=True) if w and not is_caption(row)] or [0])
    for index, row in enumerate(rows):
        is_title = widths[index] == 1 and (usual > 1 or _stands_apart(rows[index:]))
        # A data frame with no names numbers its columns.
        is_title |= widths[index] > 1 and filled(row) == list(map(str, range(widths[index])))
        if widths[index] and not is_title and not (is_caption(row) and widths[index] < max(2, usual)):
            return index
    return 0


def _stands_apart(rows: Sequence[Row]) -> bool:
    """A few words, then an empty line, then lines with none between them."""
    shape = "".join("x" if filled(row) else " " for row in rows)
    is_short = re.fullmatch(r"[^.!?。！？]{1,40}", filled(rows[0])[0])
    return bool(is_short and re.fullmatch("x +xx+ *", shape))


def _columns(rows: Sequence[Row], width: int) -> list[list[str]]:
    return [filled([row[index] for row in rows if index < len(row)]) for index in range(width)]


def _is_more_header(row: Row, below: Sequence[Row]) -> bool:
    """It has no value in any of several columns that hold nothing else, and has words over one of them."""
    if any(map(is_value, filled(row))):
        return False
    columns = zip(row, _columns(below, len(row)), strict=True)
    over_values = [cell for cell, column in columns if column and all(map(is_value, column))]
    has_words = any(not re.match(names.pattern("no_value"), cell) for cell in filled(over_values))
    return len(over_values) >= 3 and has_words


def _could_name(row: Row, below: Sequence[Row]) -> bool:
    """Not mostly values, nor a sentence cut at its commas: that has no rows of a table below it."""
    cells = filled(row)
    if 2 * sum(map(is_value, cells)) >= len(cells):
        return False
    is_prose = any(len(cell) > 40 or cell[-1] in ".!。！" for cell in cells)
    fits = [len(other) == len(row) or any(map(is_value, filled(other))) for other in below if filled(other)]
    return not is_prose or (2 * sum(fits) > len(fits) and not any(map(is_value, cells)))


def _looks_like_header(row: Row, below: Sequence[Row]) -> bool:
    """Unfamiliar names: words above a column of numbers, or all short above a column of long texts.

    A clause after a comma is no name.
    """
    cells = filled(row)
    if any(map(is_value, cells)) or not _could_name(row, below):
        return False
    if any(re.match(r" (?:[a-z]|I\b)\S* \S+ \S", cell or "") for cell in row):
        return False
    columns = _columns(below, len(row))
    named = [column for cell, column in zip(row, columns, strict=True) if cell and column]
    if len(named) < 2:
        return False
    if any(all(map(is_value, column)) for column in named):
        return True
    longest = max(median_high([len(cell.encode()) for cell in column]) for column in named)
    repeated = any((cell or "").strip() in column for cell, column in zip(row, columns, strict=True))
    is_sentence = any(cell[-1] in ".!。！" for cell in cells)
    return not repeated and not is_sentence and 1.5 * max(len(cell.encode()) for cell in cells) < longest
