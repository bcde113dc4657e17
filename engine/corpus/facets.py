"""The other columns that are worth filtering by, such as a variant or a country. Never anything personal."""

from collections.abc import Collection, Iterable

import polars as pl

from engine.corpus import looks, names
from engine.corpus.cleaning import clean_names
from engine.corpus.model import SCHEMA

PREFIX = "facet:"
"""Keeps a facet apart from the other columns until it has its final name."""
MOST_VALUES = 250
_MOST_UNFAMILIAR_VALUES = 30
_HANDLE = r"^(?:\p{Ll}{3,}\d+|\w*\p{Ll}\p{Lu}\p{Ll}+\d+|\pL{2,}[._]\pL+\d+|\pL{3,}\.\pL{3,})$"
_LONGEST_VALUE = 80
_RESERVED = {*SCHEMA, "product_id", "review"}


def could_be_facet(name: str) -> bool:
    if (
        names.is_reply(name)
        or names.has_word(name, "aggregate")
        or name.startswith(("column ", "enclosing "))
    ):
        return False
    return _kind(name) in ("facet", "group") or not any(
        names.has_word(name, kind) for kind in ("personal", "date")
    )


def _kind(name: str) -> str | None:
    """The last telling word decides: "Reviewer Language" is a facet, and "Platform user" personal."""
    for word in reversed(names.words(name)):
        for kind in ("facet", "group", "personal"):
            if word != "name" and names.has_word(word, kind):
                return kind
    return None


def keep_facets(columns: Iterable[pl.Series], stated: Collection[str]) -> list[pl.Series]:
    """Those whose values are few and short, cleaned."""
    kept = []
    for column in columns:
        values = column.drop_nulls().unique()
        if not 0 < len(values) <= MOST_VALUES or values.str.contains(r"^[\[{]|://").any():
            continue
        if (values.str.len_chars() > _LONGEST_VALUE).any():
            continue
        is_version = "version" in names.key(column.name)
        if values.str.contains("@" if is_version else looks.HOLDS_CONTACT).any():
            continue
        if not _is_impersonal(column.drop_nulls()) and names.key(column.name) not in stated:
            continue
        kept.append(column.replace(values, clean_names(values).replace("", None)))
    return kept


def _is_impersonal(values: pl.Series) -> bool:
    """Under an unfamiliar name, the values must be few, recur, and look like nobody's name or handle."""
    kind = _kind(values.name)
    if kind != "facet" and not looks.recurs(values):
        return False
    if kind is None and (values.n_unique() > _MOST_UNFAMILIAR_VALUES or values.str.contains(_HANDLE).any()):
        return False
    return not looks.are_people(values)


def label_facets(table: pl.DataFrame, labels: dict[str, str]) -> pl.DataFrame:
    """Give the facets short names. `labels` carries them from file to file, so `Country` joins `country`."""
    renamed: dict[str, str] = {}
    for column in (name for name in table.columns if name.startswith(PREFIX)):
        name = column.removeprefix(PREFIX).rpartition(".")[2].strip(" :*^") or "other"
        name = labels.setdefault(name.casefold(), name)
        while name in _RESERVED or name in renamed.values():
            name += " (column)"
        renamed[column] = name
    return table.rename(renamed)
