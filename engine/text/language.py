"""What a language folder provides. No stage outside `text/` asks which language it has."""

import tomllib
from abc import ABC, abstractmethod
from enum import IntEnum
from functools import cached_property
from pathlib import Path
from typing import Any

import polars as pl


class Tag(IntEnum):
    """The parts of speech that later stages tell apart."""

    OTHER = 0
    NOUN = 1
    NAME = 2
    VERB = 3
    ADJECTIVE = 4
    ADVERB = 5
    DETERMINER = 6
    TO = 7
    NUMBER = 8
    PARTICIPLE = 9
    PUNCTUATION = 10


class Language(ABC):
    code: str
    separator: str
    """What stands between two words of a phrase."""
    continuation: str
    """The prefix of a word piece that does not begin its word."""

    @property
    def folder(self) -> Path:
        return Path(__file__).with_name(self.code)

    @cached_property
    def data(self) -> dict[str, Any]:
        """The tables of all the folder's TOML files together."""
        tables: dict[str, Any] = {}
        for path in sorted(self.folder.glob("*.toml")):
            for name, table in tomllib.loads(path.read_text(encoding="utf-8")).items():
                tables.setdefault(name, {}).update(table)
        return tables

    def listed(self, name: str) -> frozenset[str]:
        return frozenset(self.data["lists"][name].split())

    @abstractmethod
    def amount(self, texts: pl.Expr) -> pl.Expr:
        """How much of each text is in this language's script, on the scale of English words."""

    @abstractmethod
    def is_foreign(self, texts: pl.Series) -> pl.Series:
        """Whether each text, though nearest to this language in script, is in another."""

    def simplify(self, texts: pl.Series) -> pl.Series:
        """The texts in the spelling that is matched, character for character, so offsets hold."""
        return texts

    @abstractmethod
    def split(self, texts: pl.Series) -> pl.Series:
        """Cut each text into a list of strings whose lengths add up to its own."""

    @abstractmethod
    def spell(self, strings: pl.Series) -> pl.Series:
        """The word that each string from `split` stands for, in its own case; empty for none."""

    @abstractmethod
    def stem(self, word: str) -> str:
        """The stem of a lower-case word."""

    def dictionary_tag(self, word: str) -> Tag | None:
        """The word's tag in a language that is tagged by dictionary rather than by its reader."""
        return None
