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


@dataclass(frozen=True)
class Corpus:
    path: Path
    reviews: pl.DataFrame
    """The columns of `SCHEMA`, then the facets. A file's rows are adjacent, in the order of `files`."""
    facets: tuple[str, ...] = ()
    sheets: list["Sheet"] = field(default_factory=list)
    files: list[FileReport] = field(default_factory=list)
    """The files of reviews."""
    digest: str = ""
    """Of the reviews and the sheets."""
    settings: Settings = field(default_factory=Settings)
    """The `[analysis]` table of `corpus.toml`."""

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
