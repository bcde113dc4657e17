"""Finding the rows in a JSON value, however an API or a script wrapped them."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from engine.corpus import limits, names
from engine.corpus.formats.header import SEARCHED_ROWS, find_top

Record = dict[str, Any]
_SAMPLE = 200


def find_records(value: Any) -> tuple[str, list[Record]]:
    """The path to the objects that are most like reviews, and those objects. Raises `RecursionError`."""
    found: dict[tuple[str, ...], list[Record]] = defaultdict(list)
    _walk(value, (), {}, found, 0)
    if not found:
        return "", []
    path = max(found, key=lambda path: (*_likeness(found[path][:_SAMPLE]), -len(path), len(found[path])))
    return ".".join(path), found[path]


def holds_rows(record: Record) -> bool:
    """Whether an object is a page of reviews rather than one of them."""
    has_list = any(isinstance(value, list) and value for _, value in _fields(record))
    path, records = find_records(record) if has_list else ("", [])
    return bool(path) and _likeness(records[:_SAMPLE])[0]


def _likeness(records: list[Record]) -> tuple[bool, bool, bool]:
    """Whether they have a field named for reviews, a rating beside a text, and sentences."""
    fields = {name: value for record in records for name, value in _fields(record) if value}
    texts = {name: value for name, value in fields.items() if isinstance(value, str)}
    tiers = [match.tier for name in texts for role in ("text", "pros") if (match := names.match(name, role))]
    is_rated = any(names.match(name, "rating") for name in fields)
    has_prose = any(len(text.encode(errors="ignore")) > 20 for text in texts.values())
    return any(tier < names.WEAK_TEXT for tier in tiers), bool(tiers) and is_rated, has_prose


def _fields(record: Record) -> Iterator[tuple[str, Any]]:
    for name, value in record.items():
        if isinstance(value, dict):
            yield from ((f"{name}.{inner}", leaf) for inner, leaf in value.items())
        else:
            yield name, value


def _walk(
    value: Any,
    path: tuple[str, ...],
    enclosing: Record,
    found: dict[tuple[str, ...], list[Record]],
    depth: int,
) -> None:
    if depth > limits.NESTING:
        raise RecursionError
    if isinstance(value, list):
        if (records := _by_row(value)) is not None:
            found[path] += records
            return
        for item in value:
            if isinstance(item, str) and (not path or names.key(path[-1]) in ("reviews", "*", "")):
                found[path].append({"text": item} | enclosing)
            elif isinstance(item, dict | list):
                _walk(item, path, enclosing, found, depth + 1)
    elif isinstance(value, dict):
        if (records := _by_column(value)) is not None:
            found[path] += records
            return
        nested = {name: inner for name, inner in value.items() if inner and isinstance(inner, dict | list)}
        # Keys that are data: {"Aria": [...], "Brio": [...]} or {"r1": {...}, "r2": {...}}.
        keyed = len(nested) == len(value) > 1 and _alike(nested)
        if not keyed:
            found[path].append(value | enclosing if enclosing else value)
        if nested and not (path and names.has_word(path[-1], "personal")):
            enclosing = enclosing | _product_of(value)
        for name, inner in nested.items():
            if keyed:
                named = isinstance(inner, list) or isinstance(inner.get("reviews"), list)
                _walk(
                    inner,
                    (*path, "*"),
                    enclosing | ({"enclosing name": name} if named else {}),
                    found,
                    depth + 1,
                )
            elif not names.has_word(name, "reply"):
                _walk(inner, (*path, name), enclosing, found, depth + 1)


def _alike(nested: Record) -> bool:
    firsts = [inner[0] if isinstance(inner, list) else inner for inner in nested.values()]
    if any(map(names.is_known, nested)) or {"data", "included"} & nested.keys():
        return False
    if all(isinstance(first, dict) for first in firsts):
        return bool(set(firsts[0]).intersection(*firsts))
    return all(isinstance(first, str) for first in firsts)


def _by_row(value: list[Any]) -> list[Record] | None:
    """The rows of a grid: a list of lists, of which one names the columns."""
    if not value or not all(isinstance(row, list) for row in value):
        return None
    if any(isinstance(cell, dict | list) for row in value for cell in row):
        return None
    start = [[None if cell is None else str(cell) for cell in row] for row in value[:SEARCHED_ROWS]]
    header, first, _ = find_top(start, frozenset())
    if header is None and all(isinstance(cell, str) for row in value for cell in row):
        return None
    labels = header or [None] * max(map(len, value))
    labels = [label or f"column {number}" for number, label in enumerate(labels, 1)]
    return [dict(zip(labels, row, strict=False)) for row in value[first if header else 0 :]]


def _by_column(value: Record) -> list[Record] | None:
    """The rows of a data frame saved by columns, as pandas does unless told otherwise."""
    if isinstance(header := value.get("columns"), list) and isinstance(rows := value.get("data"), list):
        return [dict(zip(map(str, header), row, strict=False)) for row in rows if isinstance(row, list)]
    columns = list(value.values())
    if len(columns) < 2 or not all(isinstance(column, dict | list) for column in columns):
        return None
    if all(isinstance(column, dict) and all(map(str.isdigit, column)) for column in columns):
        columns = [[column.get(index) for index in columns[0]] for column in columns]
    is_grid = all(isinstance(column, list) and len(column) == len(columns[0]) for column in columns)
    if (
        is_grid
        and any(map(names.is_known, value))
        and not any(isinstance(cell, dict) for column in columns for cell in column)
    ):
        return [dict(zip(value, row, strict=True)) for row in zip(*columns, strict=True)]
    return None


def _product_of(record: Record) -> Record:
    """The name and id that an object gives to the reviews inside it, unless it is a person's."""
    fields = {name: value for name, value in _fields(record) if value and isinstance(value, str | int)}
    plain = [name for name in fields if names.key(name) in ("name", "title")]
    is_person = any("mail" in name.lower() or "user" in name.lower() for name in fields)
    found = {
        "enclosing name": [name for name in fields if names.match(name, "entity")]
        + ([] if is_person else plain),
        "enclosing id": [name for name in fields if names.match(name, "product_id")],
    }
    return {label: fields[named[0]] for label, named in found.items() if named}
