"""The other columns that are worth filtering by, such as a variant or a country. Never anything personal."""

from collections.abc import Iterable

import polars as pl

from engine.corpus import names
from engine.corpus.cleaning import clean_names
from engine.corpus.columns import PERSON, PERSONAL_VALUE
from engine.corpus.model import SCHEMA

MOST_VALUES = 250
_MOST_UNFAMILIAR_VALUES = 30
_LONGEST_VALUE = 80
_RESERVED = {*SCHEMA, "review", "product_id", "line", "row"}


def could_be_facet(name: str) -> bool:
    if any(names.has_word(name, kind) for kind in ("reply", "aggregate")) or name.startswith(
        ("column ", "enclosing ")
    ):
        return False
    if names.has_word(name, "facet"):
        return True
    return not any(names.has_word(name, kind) for kind in ("personal", "date"))


def keep_facets(columns: Iterable[pl.Series]) -> list[pl.Series]:
    """Those whose values are few and short, cleaned and safely named."""
    kept = []
    for column in columns:
        values = column.drop_nulls().unique()
        if not 0 < len(values) <= MOST_VALUES or values.str.contains(r"^[\[{]|://").any():
            continue
        if (values.str.len_chars() > _LONGEST_VALUE).any():
            continue
        is_version = "version" in names.key(column.name)
        if values.str.contains("@" if is_version else PERSONAL_VALUE).any():
            continue
        # Under an unfamiliar name, only values that recur and look like nobody's name are safe to store.
        if not names.has_word(column.name, "facet") and (
            len(values) > _MOST_UNFAMILIAR_VALUES
            or 3 * len(values) > column.count()
            or 2 * values.str.contains(PERSON).sum() > len(values)
        ):
            continue
        name = f"{column.name} (column)" if column.name in _RESERVED else column.name
        kept.append(column.replace(values, clean_names(values)).alias(name))
    return kept
