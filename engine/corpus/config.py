"""`corpus.toml`: how to read the files beside it, and how to analyse them."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from difflib import get_close_matches
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from engine.corpus.cleaning import clean_name
from engine.corpus.decoding import decode
from engine.corpus.options import DATE_ORDERS, ROLES, CorpusOptions
from engine.errors import InputError
from engine.settings import Settings

NAME = "corpus.toml"
VERSION = 1
_LARGEST = 2**20
_READING = {"columns": dict, "date_order": str, "rating_scale": int, "filters": list}
_TOP = _READING | {
    "version": int,
    "only": list,
    "ignore": list,
    "files": dict,
    "sheets": dict,
    "analysis": dict,
}
_KINDS = {dict: "a table", list: "a list of texts in quotes", str: "a text in quotes", int: "a whole number"}


@dataclass(frozen=True)
class Config:
    options: CorpusOptions = field(default_factory=CorpusOptions)
    files: Mapping[str, CorpusOptions] = field(default_factory=dict)
    """Options for the files that match each pattern."""
    ignore: tuple[str, ...] = ()
    sheets: Mapping[str, str] = field(default_factory=dict)
    """The product of each sheet."""
    settings: Settings = field(default_factory=Settings)

    def options_for(self, name: str, given: CorpusOptions) -> CorpusOptions:
        """The command line wins, then the last table that matches the file."""
        options = self.options
        for pattern, special in self.files.items():
            if _matches(name, pattern):
                options = special.over(options)
        return given.over(options)

    def ignores(self, name: str) -> bool:
        return any(_matches(name, pattern) for pattern in self.ignore)


def load_config(folder: Path) -> Config:
    path = min(folder.glob("[Cc]orpus.[Tt][Oo][Mm][Ll]"), default=folder / NAME)
    if not path.is_file():
        return Config()
    try:
        if path.stat().st_size > _LARGEST:
            raise _fault("it is larger than the limit of 1 MB")
        data = tomllib.loads(decode(path.read_bytes()))
    except OSError as error:
        raise _fault(f"it cannot be read ({error.strerror})") from None
    except UnicodeError:
        raise _fault("it is not text. Save it as UTF-8") from None
    except (ValueError, RecursionError) as error:
        raise _fault(f"it is not valid TOML: {error}") from None
    if isinstance(version := data.get("version", VERSION), int) and version > VERSION:
        raise _fault(
            f"it has format version {version}, and this reviewtui reads up to {VERSION}. Upgrade reviewtui"
        )
    _check(data, _TOP, "")
    files, sheets = data.get("files", {}), data.get("sheets", {})
    _check(files, dict.fromkeys(files, dict), "files.")
    _check(sheets, dict.fromkeys(sheets, str), "sheets.")
    for pattern, table in files.items():
        _check(table, _READING, f'files."{pattern}".')
    return Config(
        _options(data),
        {pattern: _options(table) for pattern, table in files.items()},
        tuple(data.get("ignore", ())),
        {name.removeprefix("specs/"): product for name, product in sheets.items()},
        _settings(data.get("analysis", {})),
    )


def _matches(name: str, pattern: str) -> bool:
    name, pattern = name.casefold(), pattern.casefold()
    return name == pattern or fnmatchcase(name, pattern) or name.startswith(pattern.rstrip("/") + "/")


def _options(table: Mapping[str, Any]) -> CorpusOptions:
    columns, order, scale = table.get("columns", {}), table.get("date_order"), table.get("rating_scale")
    _check(columns, dict.fromkeys(ROLES, str), "columns.")
    if order is not None and (order := order.strip().lower()) not in DATE_ORDERS:
        raise _fault(f'date_order is "{order}", but must be "dmy" or "mdy"')
    if scale is not None and not 1 <= scale <= 1000:
        raise _fault(f"rating_scale is {scale}, but must be the best rating, such as 5, 10 or 100")
    return CorpusOptions(columns, order, scale, tuple(table.get("only", ())), tuple(table.get("filters", ())))


def _settings(table: Mapping[str, Any]) -> Settings:
    _check(table, {setting.name: type(setting.default) for setting in fields(Settings)}, "analysis.")
    settings = Settings(**table)
    if settings.topics < 1 or settings.seed < 0 or settings.schedule not in ("auto", "paper"):
        raise _fault(
            'under [analysis], topics must be 1 or more, seed 0 or more, and schedule "auto" or "paper"'
        )
    return settings


def _check(table: Mapping[str, Any], kinds: Mapping[str, type], prefix: str) -> None:
    for name, value in table.items():
        if name not in kinds:
            close = get_close_matches(name.lower(), kinds, 1)
            advice = f"Did you mean {close[0]}" if close else f"Is it one of {', '.join(kinds)}"
            raise InputError(clean_name(f"{NAME}: there is no setting {prefix}{name}. {advice}?"))
        items = value if isinstance(value, list) else []
        if type(value) is not kinds[name] or not all(isinstance(item, str) for item in items):
            raise _fault(f"{prefix}{name} must be {_KINDS[kinds[name]]}")


def _fault(problem: str) -> InputError:
    return InputError(clean_name(f"{NAME}: {problem}."))
