"""JSON and JSON Lines."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import polars as pl

from engine.corpus import limits, names
from engine.corpus.formats.batch import Batch, column_names
from engine.corpus.formats.envelopes import Record, find_records, holds_rows
from engine.corpus.source import OURS, NoReviews, Source
from engine.errors import InputError

_BATCH_ROWS = 20_000
_NESTED_NAMES = 60
"""An object with more, such as a table of specifications, stays whole."""
_NESTED_LEVELS = 3
_TOO_DEEP = f"the JSON is nested deeper than the limit of {limits.NESTING} levels."
_DECODER = json.JSONDecoder(strict=False)
_NEXT = re.compile(r"[^\s,]")


def json_batches(source: Source, start: str) -> Iterator[Batch]:
    first, *others = start.rstrip().split("\n")
    if others and isinstance(_try_line(first), dict):
        values = map(_try_line, [first, *others[:20]])
        with suppress(RecursionError):
            if not any(isinstance(value, dict) and holds_rows(value) for value in values):
                return _line_batches(source)
    return _document_batches(source)


def _try_line(text: str) -> Any:
    with suppress(ValueError, RecursionError):
        return _DECODER.decode(text)
    return None


def _line_batches(source: Source) -> Iterator[Batch]:
    for line, block in source.line_blocks():
        texts = pl.Series([block]).str.split("\n").explode().str.strip_chars("\ufeff \t")
        filled = (texts != "").arg_true()
        if not len(filled):
            continue
        lines = filled.cast(pl.Int64) + line
        _check_nesting(source, texts.gather(filled), lines)
        cells = _parse(block.encode())
        if cells is None or len(cells) != len(lines):
            # Polars cannot say where a fault is, and refuses what Python writes for a missing number.
            values = [
                _parse_line(source, text, at) for text, at in zip(texts.gather(filled), lines, strict=True)
            ]
            cells = _from_records(source, values)
        yield Batch(_flatten(source, cells), lines, f"JSON Lines, {source.encoding}")


def _check_nesting(source: Source, texts: pl.Series, lines: pl.Series) -> None:
    """Polars would overflow its stack. Only a line with many brackets can be deep."""
    crowded = (texts.str.count_matches(r"[\[{]") > limits.NESTING).arg_true()
    for text, line in zip(texts.gather(crowded), lines.gather(crowded), strict=True):
        _parse_line(source, text, line)


def _parse(data: bytes) -> pl.DataFrame | None:
    with suppress(pl.exceptions.PolarsError):
        found = pl.scan_ndjson(data, infer_schema_length=None).collect_schema().names()
        if 0 < len(found) <= limits.COLUMNS and all(name.strip("*^") == name for name in found):
            return pl.read_ndjson(data, schema=dict.fromkeys(found, pl.String))
    return None


def _parse_line(source: Source, text: str, line: int) -> Record:
    try:
        value = _DECODER.decode(text)
        _check_depth(value, limits.NESTING)
    except RecursionError:
        raise source.fault(_TOO_DEEP, line) from None
    except ValueError as error:
        raise source.fault(_not_json(error), line) from None
    if not isinstance(value, dict):
        raise source.fault("this line is not a JSON object like the others.", line)
    return value


def _check_depth(value: Any, room: int) -> None:
    if isinstance(value, dict | list):
        if not room:
            raise RecursionError
        for inner in value.values() if isinstance(value, dict) else value:
            _check_depth(inner, room - 1)


def _not_json(error: ValueError) -> str:
    if not isinstance(error, json.JSONDecodeError):
        return "a number in the JSON has thousands of digits."
    if error.pos >= len(error.doc.rstrip()) or error.msg.startswith("Unterminated"):
        return "the JSON breaks off here. The file may be cut short."
    return f"this is not valid JSON at column {error.colno:,}. {error.msg.removesuffix(' at')}."


def _document_batches(source: Source) -> Iterator[Batch]:
    try:
        values = _values(source)
        if any(isinstance(value, dict) and "entities" in value and _is_export(value) for value in values[:1]):
            raise NoReviews(source.name, OURS)
        path, records = find_records(values)
        layout = f"JSON, {source.encoding}" + (f", rows under {path}" if path else "")
        for first in range(0, len(records), _BATCH_ROWS):
            source.progress(1)
            cells = _flatten(source, _from_records(source, records[first : first + _BATCH_ROWS]))
            yield Batch(cells, pl.int_range(first + 1, first + len(cells) + 1, eager=True), layout, "row")
    except RecursionError:
        raise source.fault(_TOO_DEEP) from None


def _is_export(value: Record) -> bool:
    entities = value["entities"]
    return isinstance(entities, list) and all(
        isinstance(e, dict) and {"pros", "cons", "features"} <= e.keys() for e in entities
    )


def _values(source: Source) -> list[Any]:
    """Usually one; several where responses were appended to a file."""
    blocks, size = [], 0
    for block in source.blocks():
        blocks.append(block)
        if (size := size + len(block)) > limits.DOCUMENT_CHARACTERS:
            limit = limits.DOCUMENT_CHARACTERS // 10**6
            raise source.fault(
                f"one JSON value is limited to {limit} MB. Save it as JSON Lines, which has no limit."
            )
    text = "".join(blocks).lstrip("\ufeff")
    del blocks
    values, position = [], 0
    while gap := _NEXT.search(text, position):
        try:
            value, position = _DECODER.raw_decode(text, gap.start())
        except ValueError as error:
            raise source.fault(_not_json(error), getattr(error, "lineno", None)) from None
        values.append(value)
    return values


def _from_records(source: Source, records: list[Record]) -> pl.DataFrame:
    found = list({name: None for record in records for name in record})
    labels = column_names(source, found)
    columns = ([_as_text(record.get(name)) for record in records] for name in found)
    return pl.DataFrame(
        pl.Series(label, column, pl.String) for label, column in zip(labels, columns, strict=True)
    )


def _as_text(value: Any) -> str | None:
    if value is None or value != value:
        return None
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    # Half of an emoji, left by a site that cut the text short, is not Unicode.
    return text if text.isascii() else text.encode(errors="ignore").decode()


def _flatten(source: Source, cells: pl.DataFrame) -> pl.DataFrame:
    columns = [leaf for column in cells for leaf in _leaves(source, column, _NESTED_LEVELS)]
    return pl.DataFrame(dict(zip(column_names(source, [c.name for c in columns]), columns, strict=True)))


def _leaves(source: Source, column: pl.Series, levels: int) -> Iterator[pl.Series]:
    """A column of objects becomes a column for each of their fields, named `outer.inner`."""
    is_object = (column.str.starts_with('{"') & column.str.ends_with("}")).fill_null(False)
    if not levels or not is_object.any() or names.key(column.name) == "details":
        yield column
        return
    objects = column.zip_with(is_object, pl.Series(["{}"])).str.replace_all("\n", " ")
    inner = _parse(objects.str.join("\n")[0].encode())
    if inner is None:
        with suppress(ValueError, RecursionError, InputError):
            inner = _from_records(source, [_DECODER.decode(text) for text in objects])
    if inner is None or inner.width > _NESTED_NAMES or len(inner) != len(column):
        yield column
        return
    plain = column.clone().scatter((is_object | (column == "{}")).arg_true(), None)
    if plain.count():
        yield plain
    for field in inner:
        yield from _leaves(source, field.alias(f"{column.name}.{field.name}"), levels - 1)
