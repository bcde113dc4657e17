"""Rows of cells → sheets: a product a row, a product a column, or one product's names and values."""

from collections.abc import Sequence

from engine.corpus.sheets.mappings import sheets_from_data
from engine.corpus.sheets.model import Sheet
from engine.corpus.sheets.outline import Entry, make_sheet
from engine.corpus.sheets.wording import known, plain, tidy_value


def sheets_from_rows(name: str, rows: Sequence[Sequence[str]]) -> list[Sheet]:
    rows = [row for row in rows if any(map(str.strip, row))]
    width = max(map(len, rows), default=0)
    if width < 2:
        return []
    # A title above the table fills one cell.
    start = next((index for index, row in enumerate(rows) if sum(map(bool, row)) > 1), 0)
    header, *body = [[*row, *[""] * (width - len(row))] for row in rows[start:]]
    keys = [plain(cell) for cell in header]
    names_products = known("labels") | known("models")
    if known("value_fields").intersection(keys) and known("name_fields").intersection(keys):
        return _long(name, header, body)
    if width == 2 and (keys[0] not in names_products or _is_name_and_values(header, body)):
        return [make_sheet(name, (Entry(key, value) for key, value in [header, *body]))]
    if not keys[0] or keys[0] in known("name_fields") - names_products:
        header, *body = map(list, zip(["name", *header[1:]], *body, strict=True))
    return [
        make_sheet(
            name,
            (Entry(key, cell) for key, cell in zip(header, row, strict=True) if key and tidy_value(cell)),
        )
        for row in body
    ]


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
