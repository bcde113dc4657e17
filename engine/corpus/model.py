"""A corpus in memory, and the account of how each file was read."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl

from engine.settings import Settings

if TYPE_CHECKING:
    from engine.corpus.sheets import Sheet

TEXTS = ("title", "text", "pros", "cons")
SCHEMA = pl.Schema(
    {"id": pl.String, "entity": pl.String}
    | dict.fromkeys(TEXTS, pl.String)
    | {"rating": pl.Float32, "date": pl.Date, "file": pl.String}
)


@dataclass(frozen=True)
class FileReport:
    name: str
    digest: str
    """Of all that the file's rows in the corpus depend on."""
    rows: int
    """How many were kept."""
    skipped: dict[str, int] = field(default_factory=dict)
    """How many were not, by reason."""
    layout: str = ""
    columns: dict[str, list[str]] = field(default_factory=dict)
    """The columns that played each role; `facet` and `unused` list the others."""
    scale: int | None = None
    """The best rating, if there were ratings that did not state it."""
    notes: list[str] = field(default_factory=list)
    """What else `check` tells, such as the order of day and month."""
    warnings: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Corpus:
    path: Path
    reviews: pl.DataFrame
    """The columns of `SCHEMA`, then the facets. A file's rows are adjacent, in the order of `files`."""
    facets: tuple[str, ...] = ()
    sheets: list[Sheet] = field(default_factory=list)
    files: list[FileReport] = field(default_factory=list)
    """The files of reviews."""
    digest: str = ""
    """Of the reviews and the sheets."""
    settings: Settings = field(default_factory=Settings)
    """The `[analysis]` table of `corpus.toml`."""
    passed_over: dict[str, str] = field(default_factory=dict)
    """The other files, each with what it is instead, such as "is empty"."""
    warnings: list[str] = field(default_factory=list)
    """Sentences about what could not be used, for every command to show."""

    @property
    def folder(self) -> Path:
        """Where `corpus.toml`, `features.toml` and `specs/` are looked for."""
        return self.path if self.path.is_dir() else self.path.parent

    @property
    def name(self) -> str:
        return self.path.resolve().name

    @property
    def skipped(self) -> int:
        return sum(sum(file.skipped.values()) for file in self.files)
