"""Nested, flat and record-style data → sheets."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import count
from typing import Any

from engine.corpus.sheets.model import Sheet
from engine.corpus.sheets.outline import DEEPEST, Entry, Unreadable, make_sheet
from engine.corpus.sheets.text import split_pair
from engine.corpus.sheets.wording import known, plain

MOST_VALUES = 20_000
"""In one sheet. A few lines of YAML aliases can stand for billions."""


def sheet_from_mapping(name: str, mapping: Mapping[str, Any], product: str | None = None) -> Sheet:
    """It has no `specs` if the mapping names no feature, or is too large to be a spec sheet."""
    try:
        return replace(_sheet(name, mapping), product=product)
    except Unreadable:
        return Sheet(name, (), product=product)


def sheets_from_data(name: str, data: object) -> list[Sheet]:
    """One sheet, or one for each product of a catalogue."""
    while (
        isinstance(data, Mapping) and len(data) == 1 and plain(str(next(iter(data)))) in known("catalogues")
    ):
        (data,) = data.values()
    if isinstance(data, list) and all(map(_is_product, data)):
        return [_sheet(name, product) for product in data]
    if isinstance(data, Mapping) and _is_keyed_by_product(data):
        return [_sheet(name, specs, str(title)) for title, specs in data.items()]
    return [_sheet(name, data)]


def _sheet(name: str, data: object, title: str = "") -> Sheet:
    return make_sheet(name, _Walk().entries(data, 0), title)


def _is_product(data: object) -> bool:
    if not isinstance(data, Mapping) or _field(data, "value_fields") is not None:
        return False
    named = any(_field(data, role) is not None for role in ("labels", "models"))
    # A name beside nothing but a list of rows is a group.
    return named and any(
        not isinstance(value, list) and plain(str(key)) not in known("labels") for key, value in data.items()
    )


def _is_keyed_by_product(data: Mapping[Any, Any]) -> bool:
    """Groups hold different features; products hold much the same ones."""
    if len(data) < 2 or not all(isinstance(specs, Mapping) and len(specs) > 2 for specs in data.values()):
        return False
    names = [name for specs in data.values() for name in specs]
    return len(set(names)) <= 0.6 * len(names)


def _field(record: Mapping[Any, Any], role: str) -> Any:
    return next((key for key in record if plain(str(key)) in known(role)), None)


class _Walk:
    def __init__(self) -> None:
        self._visited = count()

    def entries(self, data: object, depth: int) -> Iterator[Entry]:
        if isinstance(data, Mapping):
            for name, value in data.items():
                yield self._entry(str(name), value, depth + 1)
        elif isinstance(data, list):
            for item in data:
                self._check(depth)
                if isinstance(item, Mapping) and (record := self._record(item, depth + 1)):
                    yield record
                elif isinstance(item, list) and len(item) == 2 and isinstance(item[0], str):
                    yield self._entry(item[0], item[1], depth + 1)
                elif isinstance(item, str):
                    yield split_pair(item) or Entry("", item)
                else:
                    yield from self.entries(item, depth + 1)

    def _record(self, record: Mapping[Any, Any], depth: int) -> Entry | None:
        """`{"name": "Weight", "value": 5, "unit": "kg"}`, or `{"group": "Body", "rows": [...]}`."""
        name, group = _field(record, "name_fields"), _field(record, "group_fields")
        content = _field(record, "value_fields")
        if content is None:
            content = next((key for key, value in record.items() if isinstance(value, list | Mapping)), None)
        if content is None or content in (name, group) or (name is None and group is None):
            return None
        value = {"value": record[content], "unit": record.get(_field(record, "unit_fields"))}
        entry = self._entry(_text(record[group if name is None else name]), value, depth)
        return entry if name is None or group is None else Entry(_text(record[group]), below=(entry,))

    def _entry(self, name: str, value: object, depth: int) -> Entry:
        self._check(depth)
        if isinstance(value, Mapping) and (content := _field(value, "value_fields")) is not None:
            entry = self._entry(name, value[content], depth + 1)
            unit = _text(value.get(_field(value, "unit_fields")))
            is_bare = unit and entry.value[-1:].isdigit()
            return entry._replace(value=f"{entry.value.removesuffix('.0')} {unit}") if is_bare else entry
        if isinstance(value, list) and not any(isinstance(item, list | Mapping) for item in value):
            if not value or not all(split_pair(_text(item)) for item in value):
                return Entry(name, ", ".join(filter(None, map(_text, value))))
        elif not isinstance(value, list | Mapping):
            return Entry(name, _text(value))
        return Entry(name, below=tuple(self.entries(value, depth)))

    def _check(self, depth: int) -> None:
        if depth > 2 * DEEPEST or next(self._visited) > MOST_VALUES:
            raise Unreadable(f"has over {MOST_VALUES:,} values for one product, or is nested too deeply")


def _text(value: object) -> str:
    if isinstance(value, bool) or value in ("true", "false"):
        return "Yes" if value in (True, "true") else "No"
    if isinstance(value, float):
        return f"{value:.15g}"
    return "" if value is None or isinstance(value, list | Mapping) else str(value)
