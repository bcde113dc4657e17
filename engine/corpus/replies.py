"""The rows that a shop wrote, where they stand among the reviews."""

import re
from collections.abc import Iterable

import polars as pl

from engine.corpus import names


def reply_columns(cells: pl.DataFrame, rating: list[str]) -> list[str]:
    """Those that mark replies in these rows. "Owner" may also be a reviewer's job, and "store" a subject."""
    is_rated = pl.repeat(False, len(cells), eager=True)
    if rating and rating[0] in cells:
        is_rated = ~cells[rating[0]].str.contains(names.pattern("no_value")).fill_null(True)
    return [column.name for column in cells if _marks_replies(column, is_rated)]


def find_replies(cells: pl.DataFrame, columns: Iterable[str]) -> pl.Series:
    found = pl.repeat(False, len(cells), eager=True)
    for name in columns:
        if name in cells:
            found |= _marked(cells[name])
    return found


def _marks_replies(column: pl.Series, is_rated: pl.Series) -> bool:
    if _is_named(column.name, "answers"):
        return True
    is_flag = _is_named(column.name, "by_shop")
    if not (is_flag or _is_named(column.name, "kind_of_row")):
        return False
    marked = _marked(column)
    if not 0 < marked.sum() < len(column):
        return False
    others = column.filter(~marked).drop_nulls()
    is_customer = _says(others, "customer")
    if is_rated.any() and not (is_rated & marked).any():
        return True
    if not is_rated.any() and is_customer.any():
        return True
    # Some exports copy a review's rating to its reply. Then there are just two sides, and fewer replies.
    return (is_flag or is_customer.all()) and 2 * marked.sum() <= len(column)


def _marked(column: pl.Series) -> pl.Series:
    if _is_named(column.name, "answers"):
        is_unset = _says(column, "no") | column.str.contains(names.pattern("no_value"))
        return ~is_unset.fill_null(True)
    if _is_named(column.name, "by_shop"):
        return (_says(column, "yes") | column.is_in(["1", "1.0"])).fill_null(False)
    return _says(column, "shop").fill_null(False)


def _is_named(name: str, kind: str) -> bool:
    return bool(re.search(names.pattern(kind), names.key(name)))


def _says(values: pl.Series, kind: str) -> pl.Series:
    """Whether each is made of the listed words alone, as `STORE_OWNER` and `Verified buyer` are."""
    return values.str.contains(rf"(?i)^(?:(?:{'|'.join(names.phrases(kind))})[\W_]*)+$")
