"""Which files a corpus is made of."""

import os
import re
import stat
from pathlib import Path

from engine.corpus.cleaning import clean_name
from engine.corpus.config import Config
from engine.corpus.formats import SUFFIXES
from engine.corpus.source import Source
from engine.errors import InputError

_CLUTTER = re.compile(r"(?i)^[.~]|^__|^(thumbs\.db|desktop\.ini)$|\.toml(\.txt)?$")
_NOTES = re.compile(
    r"(?i)^(readme|licen[cs]e|source|notes?|changelog|requirements|todo)(\.txt)?$|\.(md|markdown)$"
)
_LABELS = re.compile(r"(?i)^(gold|references?)[-_.\d]")
_NOT_REVIEWS = re.compile(r"(?i)_dataset_(tip|user|checkin)\.|^photos\.json")
_CATALOGUE = re.compile(r"(?i)meta|business|product|catalog|item|listing|商品")


def folder_of(path: Path) -> Path:
    try:
        return path if stat.S_ISDIR(path.stat().st_mode) else path.parent
    except FileNotFoundError:
        raise InputError(f"There is no file or folder at {clean_name(str(path))}.") from None
    except OSError as error:
        raise InputError(f"{clean_name(str(path))} cannot be opened ({error.strerror}).") from None


def find_files(path: Path, config: Config) -> tuple[list[Source], dict[str, str]]:
    """The files to read, in a fixed order, and the reason for each that is not."""
    if not path.is_dir():
        if not path.is_file():
            raise InputError(
                f"{clean_name(str(path))} is not a file or a folder. Save the reviews to a file first."
            )
        return [Source(file, clean_name(file.name)) for file in (path, *_metadata_beside(path))], {}
    sources, passed_over = [], {}
    for file in _walk(path):
        source = Source(file, clean_name(file.relative_to(path).as_posix()))
        if reason := _reason_to_pass(source, config):
            passed_over[source.name] = reason
        else:
            sources.append(source)
    return sources, passed_over


def may_be_catalogue(source: Source) -> bool:
    return bool(_CATALOGUE.search(source.path.name))


def _metadata_beside(path: Path) -> list[Path]:
    """Amazon and Yelp keep products' names in a second file, packed or not."""
    name = path.name.removesuffix(".gz")
    spellings = [f"meta_{re.sub(r'^reviews_|_5(?=[.])', '', name)}", name.replace("_review.", "_business.")]
    found = (path.with_name(other + packed) for other in spellings if other != name for packed in ("", ".gz"))
    return [other for other in found if os.path.isfile(other)][:1]  # noqa: PTH113


def _walk(folder: Path) -> list[Path]:
    def refuse(error: OSError) -> None:
        raise InputError(f"The folder {clean_name(str(error.filename))} cannot be read ({error.strerror}).")

    files = []
    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = [name for name in folders if not _CLUTTER.search(name) and name.lower() != "specs"]
        files += [Path(parent, name) for name in names if not _CLUTTER.search(name)]
    return sorted(files)


def _reason_to_pass(source: Source, config: Config) -> str | None:
    name = source.path.name
    if config.ignores(source.name):
        return "is ignored by corpus.toml"
    if _NOTES.search(name):
        return "is a note or a report"
    if _LABELS.search(name):
        return "is named as labels for evaluation"
    if _NOT_REVIEWS.search(name):
        return "is a part of Yelp's data with no reviews"
    if source.suffix not in SUFFIXES or not source.path.is_file():
        return "is not a kind of file that holds reviews"
    return None
