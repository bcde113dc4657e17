"""A folder of files → sheets."""

import csv
import io
import json
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

from engine.corpus.cleaning import clean_name
from engine.corpus.decoding import decode
from engine.corpus.formats import WORKBOOKS
from engine.corpus.formats.workbooks import read_grids
from engine.corpus.sheets.mappings import sheets_from_data
from engine.corpus.sheets.model import Sheet
from engine.corpus.sheets.outline import Unreadable
from engine.corpus.sheets.tables import sheets_from_rows
from engine.corpus.sheets.text import sheet_from_text
from engine.corpus.source import Source
from engine.errors import InputError

LARGEST_FILE = 32 * 2**20
_NOTES = {"readme", "source", "license", "licence", "thumbs", "desktop"}


def load_sheets(folder: Path) -> tuple[list[Sheet], list[str]]:
    """The sheets in `folder` (a corpus's `specs/`), and a sentence for each file that could not be read."""
    sheets, problems = [], []
    for path in sorted(folder.rglob("*")):
        inside = path.relative_to(folder)
        if path.is_file() and not _is_clutter(inside):
            name = clean_name(inside.as_posix())
            try:
                sheets += _read(path, name)
            except Unreadable as error:
                problems.append(f"The spec sheet {name} was left out: it {clean_name(str(error))}.")
    return sheets, problems


def _is_clutter(path: Path) -> bool:
    """Notes, hidden and lock files, and the folder that a browser saves beside a page."""
    hidden = any(part.startswith((".", "~$", "__MACOSX")) for part in path.parts)
    return hidden or path.stem.lower() in _NOTES or any(part.endswith("_files") for part in path.parts[:-1])


def _read(path: Path, name: str) -> list[Sheet]:
    reader = _READERS.get(suffix := path.suffix.lower())
    if reader is None and suffix not in WORKBOOKS:
        raise Unreadable("is not JSON, YAML, Markdown, text, HTML, CSV or a spreadsheet")
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise Unreadable(f"is larger than {LARGEST_FILE >> 20} MB")
        found = reader(name, decode(path.read_bytes())) if reader else _workbook(Source(path, name))
        sheets = [sheet for sheet in found if sheet.specs]
    except OSError as error:
        raise Unreadable(f"cannot be opened ({error.strerror})") from error
    except UnicodeError as error:
        raise Unreadable("is not text in a known encoding; save it as UTF-8") from error
    except RecursionError as error:
        raise Unreadable("is nested too deeply") from error
    if not sheets:
        raise Unreadable("has no names with values, such as “Weight: 2 kg”")
    if len(sheets) == 1:
        return [replace(sheets[0], labels=(*sheets[0].labels, clean_name(path.stem)))]
    return [replace(sheet, name=f"{name}#{number}") for number, sheet in enumerate(sheets, 1)]


def _json(name: str, text: str) -> list[Sheet]:
    return sheets_from_data(name, _parse_json(text))


def _json_lines(name: str, text: str) -> list[Sheet]:
    lines = enumerate(text.split("\n"))
    return sheets_from_data(name, [_parse_json(line, before) for before, line in lines if line.strip()])


def _parse_json(text: str, lines_before: int = 0) -> object:
    try:
        # Numbers stay as written: a version 5.0 is not 5, nor 2.10 the same as 2.1.
        return json.loads(text, strict=False, parse_int=str, parse_float=str)
    except json.JSONDecodeError as error:
        raise Unreadable(f"is not valid JSON (line {lines_before + error.lineno}: {error.msg})") from error


def _yaml(name: str, text: str) -> list[Sheet]:
    import yaml

    try:
        # This loader builds only strings, lists and mappings, so `16:9` is not read as a number in base 60.
        documents = list(yaml.load_all(text, yaml.BaseLoader))
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise Unreadable("is not valid YAML" + (f" (line {mark.line + 1})" if mark else "")) from error
    return [sheet for document in documents for sheet in sheets_from_data(name, document)]


def _text(name: str, text: str) -> list[Sheet]:
    return [sheet_from_text(name, text)]


def _page(name: str, text: str) -> list[Sheet]:
    from engine.corpus.sheets.pages import sheet_from_page

    return [sheet_from_page(name, text)]


def _delimited(name: str, text: str) -> list[Sheet]:
    def rows(delimiter: str) -> Iterator[list[str]]:
        return csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)

    def rows_split(delimiter: str) -> int:
        return sum(len(row) > 1 for row in islice(rows(delimiter), 20))

    try:
        return sheets_from_rows(name, list(rows(max("\t;,|", key=rows_split))))
    except csv.Error as error:
        raise Unreadable(f"is not valid CSV ({error})") from error


def _workbook(source: Source) -> list[Sheet]:
    try:
        grids = [cells.fill_null("").rows() for _, cells in read_grids(source)]
    except InputError as error:
        raise Unreadable("is damaged, protected by a password, too large, or not a spreadsheet") from error
    return [sheet for rows in grids for sheet in sheets_from_rows(source.name, rows)]


_READERS: dict[str, Callable[[str, str], list[Sheet]]] = {
    suffix: reader
    for suffixes, reader in {
        ".json": _json,
        ".jsonl .ndjson": _json_lines,
        ".yaml .yml": _yaml,
        ".md .markdown .txt": _text,
        ".html .htm": _page,
        ".csv .tsv": _delimited,
    }.items()
    for suffix in suffixes.split()
}
