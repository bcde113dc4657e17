"""A filter put to a table of reviews."""

import re
from collections import defaultdict
from functools import cache

import numpy as np
import polars as pl

from engine.arrays import Flags
from engine.corpus.model import TEXTS, Corpus
from engine.errors import InputError
from engine.summary.filters import Filter

WHOLE_STARS = (pl.col("rating") + 0.5).floor().clip(1, 5)
_CHOICES_NAMED = 12
_APOSTROPHES = "'’"


def passing(corpus: Corpus, wanted: Filter) -> Flags:
    """Raises `InputError` for a filter on something that the corpus does not have."""
    tests = []
    if wanted.stars:
        _require(corpus, "rating")
        tests.append(WHOLE_STARS.cast(pl.Int64).is_in(wanted.stars))
    if wanted.since or wanted.until:
        _require(corpus, "date")
        tests += [pl.col("date") >= wanted.since] if wanted.since else []
        tests += [pl.col("date") <= wanted.until] if wanted.until else []
    for name, values in wanted.facets.items():
        facet = _spelled(name, list(corpus.facets), f"{corpus.name} has no column")[0]
        held = facet_values(corpus, facet)
        allowed = [each for value in values for each in _spelled(value, held, f"No review has the {facet}")]
        tests.append(pl.lit(corpus.reviews[facet]).is_in(allowed))
    for term in wanted.terms:
        tests.append(pl.any_horizontal(pl.col(TEXTS).str.contains(term_pattern(term))))
    if not tests:
        return np.ones(len(corpus.reviews), bool)
    return corpus.reviews.select(pl.all_horizontal(tests).fill_null(False)).to_series().to_numpy()


def has_column(corpus: Corpus, name: str) -> bool:
    return corpus.reviews[name].null_count() < len(corpus.reviews)


def facet_values(corpus: Corpus, facet: str) -> list[str]:
    """The commonest first."""
    counts = corpus.reviews[facet].alias("value").value_counts().filter(pl.col("value") != "")
    return counts.sort("count", "value", descending=[True, False])["value"].to_list()


def term_pattern(term: str) -> str:
    """A regular expression, for Polars and Python alike, that finds the term however it is spelled."""
    pieces = []
    for character in " ".join(term.split()):
        if character in _APOSTROPHES:
            pieces.append(f"[{_APOSTROPHES}]")
        elif character.isascii():
            pieces.append(r"\s+" if character == " " else re.escape(character))
        else:
            pieces.append(f"[{_spellings().get(character, character)}]")
    return "(?i:" + "".join(pieces) + ")"


@cache
def _spellings() -> dict[str, str]:
    """For each character, all that a language reads as the same: traditional and simplified, say."""
    from engine.text.languages import LANGUAGES

    written = "".join(filter(str.isalpha, map(chr, range(0x80, 0x10000))))
    read = pl.Series([written])
    for language in LANGUAGES.values():
        read = language.simplify(read)
    alike: dict[str, str] = defaultdict(str)
    for character, plain in zip(written, read.item(), strict=True):
        alike[plain] += character
    return {character: group for group in alike.values() if len(group) > 1 for character in group}


def _require(corpus: Corpus, column: str) -> None:
    if not has_column(corpus, column):
        raise InputError(f"The reviews in {corpus.name} have no {column} to filter by.")


def _spelled(typed: str, choices: list[str], fault: str) -> list[str]:
    if typed in choices:
        return [typed]
    if found := [choice for choice in choices if choice.casefold() == typed.casefold()]:
        return found
    raise InputError(f"{fault} {typed!r}. {offer(choices) if choices else 'It has none to filter by.'}")


def offer(choices: list[str]) -> str:
    more = f" and {len(choices) - _CHOICES_NAMED:,} more" if len(choices) > _CHOICES_NAMED else ""
    return f"Choose from {', '.join(map(repr, choices[:_CHOICES_NAMED]))}{more}."
