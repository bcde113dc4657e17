"""Finding the rows in a JSON value, however an API or a script wrapped them."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from engine.corpus import limits, names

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


def _likeness(records: list[Record]) -> tuple[bool, bool, bool]:
    fields = {name: value for record in records for name, value in _fields(record) if value}
    texts = [name for name, value in fields.items() if isinstance(value, str)]
    tiers = [m.tier for name in texts for role in ("text", "pros") if (m := names.match(name, role))]
    rated = any(names.match(name, "rating") for name in fields)
    return (
        min(tiers, default=9) < 3,
        bool(tiers) and rated,
        any(fields[name].count(" ") > 3 for name in texts) or len(records) > 1,
    )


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
        for item in value:
            if isinstance(item, str) and (not path or names.key(path[-1]) in ("reviews", "*", "")):
                found[path].append({"text": item} | enclosing)
            elif isinstance(item, dict | list):
                _walk(item, path, enclosing, found, depth + 1)
    elif isinstance(value, dict):
        if (records := _by_column(value)) is not None:
            found[path] += records
            return
        found[path].append(value | enclosing if enclosing else value)
        nested = {name: inner for name, inner in value.items() if inner and isinstance(inner, dict | list)}
        # Keys that are data: {"Aria": [...], "Brio": [...]} or {"r1": {...}, "r2": {...}}.
        keyed = len(nested) == len(value) > 1 and _alike(nested)
        enclosing = enclosing | _product_of(value) if nested else enclosing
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


def _by_column(value: Record) -> list[Record] | None:
    """The rows of a data frame saved by columns, as pandas does unless told otherwise."""
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        return [
            dict(zip(map(str, value["columns"]), row, strict=False))
            for row in value["data"]
            if isinstance(row, list)
        ]
    columns = list(value.values())
    if (
        len(columns) < 2
        or not isinstance(columns[0], dict | list)
        or not any(names.match(n, "text") for n in value)
    ):
        return None
    if all(
        isinstance(c, dict) and c.keys() == columns[0].keys() and all(map(str.isdigit, c))
        for c in columns
        if isinstance(columns[0], dict)
    ) and isinstance(columns[0], dict):
        columns = [[column[index] for index in columns[0]] for column in columns]
    if all(
        isinstance(c, list) and len(c) == len(columns[0]) and not any(isinstance(v, dict) for v in c)
        for c in columns
    ):
        return [dict(zip(value, row, strict=True)) for row in zip(*columns, strict=True)]
    return None


def _product_of(record: Record) -> Record:
    """The name and id that an object around the reviews gives them, unless it is a person's."""
    fields = {name: value for name, value in _fields(record) if value and isinstance(value, str | int)}
    personal = any(
        names.has_word(name, "personal") and names.key(name) != "name" and "mail" in name.lower()
        for name in fields
    )
    product = {}
    for role, label, plain in (
        ("entity", "enclosing name", ("name", "title")),
        ("product_id", "enclosing id", ()),
    ):
        named = [name for name in fields if names.match(name, role)]
        named += [name for name in fields if names.key(name) in plain and not personal]
        if named:
            product[label] = fields[named[0]]
    return product
