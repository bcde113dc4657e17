"""Rows of cells → sheets: a product a row, a product a column, or one product's names and values."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, groupby, pairwise

from engine.corpus import names
from engine.corpus.formats.header import filled, is_caption
from engine.corpus.sheets.mappings import sheets_from_data
from engine.corpus.sheets.model import Sheet
from engine.corpus.sheets.outline import Entry, make_sheet
from engine.corpus.sheets.wording import known, plain, tidy_value

Grid = list[list[str]]
_NUMBER = re.compile(r"[-+]?\d[\d.,\s]*")
_UNIT = re.compile(r"\D{1,14}[23]?")


def sheets_from_rows(name: str, rows: Sequence[Sequence[str]]) -> list[Sheet]:
    grid = _table(rows)
    if not grid:
        return []
    header, *body = grid
    groups = [""] * len(header)
    if len(header) > 2 and body and _are_groups(header, body[0]):
        groups = list(accumulate(header, lambda left, cell: str(cell or left)))
        header = [lower or upper for upper, lower in zip(header, body.pop(0), strict=True)]
    keys = [plain(cell) for cell in header]
    if known("value_fields").intersection(keys) and known("name_fields").intersection(keys):
        return _long(name, header, body)
    if len(header) == 2 and (not _names_product(header[0]) or _is_name_and_values(header, body)):
        return [make_sheet(name, (Entry(key, value) for key, value in grid))]
    body = _without_totals(body)
    if (corner := _features_column(header, body)) is not None:
        if corner:
            header, *body = (_names_first(row, header) for row in (header, *body))
            body = _without_totals(body)
        header, *body = map(list, zip(["name", *header[1:]], *body, strict=True))
        groups, body = [""] * len(header), _without_totals(body)
    return [make_sheet(name, _entries(groups, header, row)) for row in _with_units(body)]


def _table(rows: Sequence[Sequence[str]]) -> Grid:
    """Without titles above it, empty rows and empty columns. Empty unless it has two columns."""
    rows = [row for row in rows if filled(row)]
    start = next((i for i, row in enumerate(rows) if len(filled(row)) > 1 and not is_caption(row)), None)
    if start is None:
        return []
    rows = rows[start:]
    used = sorted({index for row in rows for index, cell in enumerate(row) if cell.strip()})
    return [[row[index].strip() if index < len(row) else "" for index in used] for row in rows]


def _names_product(name: str) -> bool:
    return plain(name) in known("labels") or plain(name) in known("models")


def _features_column(header: list[str], body: Grid) -> int | None:
    """In a table with a product a column: the first or the last, whichever names the features."""
    for side in (0, -1):
        if plain(header[side]) in known("name_fields") and not _names_product(header[side]):
            return None if side and _names_product(header[0]) else side
    worded = [side for side in (0, -1) if not any(_NUMBER.match(row[side]) for row in body)]
    # The values of one feature have one unit.
    shapes = [[_NUMBER.sub("0", cell) if _NUMBER.match(cell) else "" for cell in row] for row in body]
    if worded and _alike_share(shapes) > 0.5 + _alike_share(zip(*shapes, strict=True)):
        return worded[0]
    if not header[0]:
        return 0
    return -1 if not header[-1] and -1 in worded and not _names_product(header[0]) else None


def _alike_share(lines: Iterable[Sequence[str]]) -> float:
    pairs = [pair for line in lines for pair in pairwise(filter(None, line))]
    return sum(first == second for first, second in pairs) / len(pairs) if pairs else 0.5


def _names_first(row: list[str], header: list[str]) -> list[str]:
    """The last column brought to the front, with the units if they stand beside it."""
    moved = 2 if plain(header[-2]) in known("unit_fields") else 1
    return [*reversed(row[-moved:]), *row[:-moved]]


def _are_groups(upper: list[str], lower: list[str]) -> bool:
    """Whether a header has two rows, in which a group's name is merged or repeated over its columns."""
    spans = sum(
        cell in ("", left) and bool(below)
        for (left, cell), below in zip(pairwise(upper), lower[1:], strict=True)
    )
    if any(cell[:1].isdigit() and _NUMBER.fullmatch(cell.split()[0]) for cell in lower):
        return False
    has_corner = not lower[0] or _names_product(lower[0]) or plain(lower[0]) in known("name_fields")
    return spans >= (1 if has_corner else 2)


def _without_totals(body: Grid) -> Grid:
    def is_total(label: str) -> bool:
        return any(re.match(names.pattern(kind), label) for kind in ("total", "average"))

    return [row for row in body if not is_total(next(filter(None, row), "")) and not is_caption(row)]


def _with_units(body: Grid) -> Grid:
    """Where the first row holds only units, each joins the bare numbers under it."""
    if len(body) < 2 or not re.match(names.pattern("units"), body[0][0]):
        return body
    units = [cell.strip("()[]（） -–") for cell in body[0]]
    is_labelled = any(map(str.isalpha, units[0])) or all(row[0] for row in body[1:])
    if not is_labelled or not all(_UNIT.fullmatch(unit) for unit in units if unit):
        return body
    return [
        [
            f"{cell} {unit}".strip() if index and _NUMBER.fullmatch(cell) else cell
            for index, (cell, unit) in enumerate(zip(row, units, strict=True))
        ]
        for row in body[1:]
    ]


def _entries(groups: list[str], header: list[str], row: list[str]) -> Iterator[Entry]:
    cells = (
        (_heading(group, key), Entry(key, cell))
        for group, key, cell in zip(groups, header, row, strict=True)
        if key and tidy_value(cell)
    )
    for heading, members in groupby(cells, lambda pair: pair[0]):
        entries = tuple(entry for _, entry in members)
        yield from [Entry(heading, below=entries)] if heading else entries


def _heading(group: str, key: str) -> str:
    is_outside = group == key or plain(key) in known("models") or plain(group) in known("value_fields")
    return "" if is_outside else group


def _is_name_and_values(first: list[str], rest: list[list[str]]) -> bool:
    """`Model, X100` above `Weight, 2 kg`, as against `Model, Weight` above `X100, 2 kg`."""
    return any(map(str.isdigit, first[1])) or not any(map(str.isdigit, "".join(row[0] for row in rest)))


def _long(name: str, header: list[str], body: list[list[str]]) -> list[Sheet]:
    """A row a value, with columns for its name and perhaps its group, unit and product."""
    names_products = (known("labels") | known("models")) - known("name_fields")
    column = next((key for key in header if plain(key) in names_products), "")
    products: dict[str, list[dict[str, str]]] = {}
    for row in body:
        record = dict(zip(header, row, strict=True))
        products.setdefault(record.pop(column, ""), []).append(record)
    return [
        sheet
        for title, rows in products.items()
        for sheet in sheets_from_data(name, {"name": title, "specs": rows})
    ]
