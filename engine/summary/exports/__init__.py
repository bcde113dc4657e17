"""A summary as a file."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from engine.errors import InputError, UsageError
from engine.saving import write_whole

if TYPE_CHECKING:
    from engine.corpus import Corpus
    from engine.summary.model import Summary

Format = Literal["md", "json", "csv"]
USUAL_TOP: dict[Format, int] = {"md": 10, "json": 50, "csv": 50}
"""How many pros and how many cons each format lists unless told otherwise."""
_OTHER_FORMATS = ("xlsx", "xls", "ods", "docx", "doc", "pdf", "html", "parquet", "tsv", "jsonl", "gz", "zip")


def format_of(path: Path, otherwise: Format = "md") -> Format:
    """By the extension. Raises `UsageError` for one under which no program could open what we write."""
    extension = path.suffix.lower().removeprefix(".")
    if extension in _OTHER_FORMATS:
        raise UsageError(f"An export cannot be a .{extension} file. End its name with .md, .json or .csv.")
    return next((format for format in USUAL_TOP if format == extension), otherwise)


def render(summary: Summary, format: Format) -> str:
    """Raises `UsageError` for an unknown format."""
    if format not in USUAL_TOP:
        raise UsageError(f"There is no format called {format!r}. Use md, json or csv.")

    from engine.summary.exports.data import as_csv, as_json
    from engine.summary.exports.markdown import as_markdown

    return {"md": as_markdown, "json": as_json, "csv": as_csv}[format](summary)


def check_target(path: Path, corpus: Corpus) -> None:
    """Raises `InputError` unless an export may go there, which is best known before the work is done."""
    own = [*(file.name for file in corpus.files), "corpus.toml", "features.toml"]
    try:
        # `is_dir` and `exists` keep quiet about a name that is too long or may not be looked at.
        with suppress(FileNotFoundError):
            path.stat()
        if path.is_dir():
            raise InputError(f"{path} is a folder. Give a file's name.")
        if not path.parent.is_dir():
            raise InputError(f"There is no folder {path.parent} to write in.")
        sources = [
            source for source in (corpus.path, *(corpus.folder / name for name in own)) if source.exists()
        ]
        is_sheet = path.resolve().is_relative_to(corpus.folder.resolve() / "specs")
        if is_sheet or (path.exists() and any(map(path.samefile, sources))):
            raise InputError(f"{path} is part of the corpus. Export to another file.")
    except OSError as error:
        raise _unwritten(path, error) from error


def save(summary: Summary, format: Format, path: Path) -> None:
    """Raises `InputError` if the file cannot be written, leaving any old one as it was."""
    text = render(summary, format)
    # Excel takes a CSV for UTF-8 only if it starts with a byte order mark.
    mark = "\ufeff" if format == "csv" and not text.isascii() else ""
    try:
        write_whole(path, mark + text)
    except OSError as error:
        raise _unwritten(path, error) from error


def _unwritten(path: Path, error: OSError) -> InputError:
    return InputError(f"{path} cannot be written: {error.strerror}.")
