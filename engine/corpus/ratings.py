"""Ratings, however they are written, brought to 1–5."""

from functools import cache

import polars as pl

from engine.corpus import names
from engine.corpus.dates import DAY_OF_MONTH

_NUMBER = r"-?\d{1,4}(?:[.,]\d+)?(?:e[+-]?0+[0-2]?)?"
_FRACTION = rf"({_NUMBER})\s*(?:stars?\s*)?(?:/|out of|of|von|sur|de)\s*({_NUMBER})"
_PLAIN = pl.col("cell").str.head(60).str.normalize("NFKC").str.to_lowercase().str.strip_chars(" '\ufe0f")
_OUTLIERS = 0.01
"""This share of ratings may lie above the scale, as slips, without changing it."""


class UnclearScale(Exception):
    """Holds the ratings' range, in words."""


def read_ratings(cells: pl.Series, scale: int | None, thumbs: bool = False) -> tuple[pl.Series, int | None]:
    """The ratings, null where unreadable, and the scale taken for bare numbers if there were any."""
    parsed = _parse(cells.unique().drop_nulls())
    rows = cells.to_frame("cell").join(parsed, on="cell", how="left", maintain_order="left")
    bare = rows["bare"].drop_nulls()
    if (
        scale is None
        and len(bare)
        and bare.is_in([-1.0, 0.0, 1.0]).all()
        and (thumbs or 0 < (bare == 1).sum() < len(bare))
    ):
        return rows.select(
            pl.coalesce("stated", (pl.col("bare") > 0) * 4 + 1).cast(pl.Float32)
        ).to_series(), None
    # Zero stars is how most shops write "not rated".
    scale = scale or (_find_scale(bare.filter(bare > 0)) if (bare > 0).any() else None)
    best = scale or 5
    scaled = pl.when(pl.col("bare").is_between(0, best, "right" if best <= 5 else "both")).then(
        pl.col("bare") * 5 / best
    )
    return rows.select(pl.coalesce("stated", scaled).clip(1, 5).cast(pl.Float32)).to_series(), scale


def readable_share(cells: pl.Series) -> float:
    parsed = _parse(cells.drop_nulls())
    return (parsed["stated"].count() + parsed["bare"].count()) / max(1, len(parsed))


def are_stated(cells: pl.Series) -> bool:
    """Whether all are ratings beyond doubt, such as "4/5" or "good"."""
    return not _parse(cells)["stated"].has_nulls()


def _parse(cells: pl.Series) -> pl.DataFrame:
    """For each cell, the rating on 1–5 if it `stated` its scale, or else its `bare` number."""
    stated, bare = _readers()
    return (
        cells.to_frame("cell").with_columns(text=_PLAIN).with_columns(stated=stated).with_columns(bare=bare)
    )


@cache
def _readers() -> tuple[pl.Expr, pl.Expr]:
    text = pl.col("text")
    words = {
        word: float(stars) for stars, listed in names.table()["ratings"].items() for word in listed.split("|")
    }
    words |= dict.fromkeys(names.phrases("yes"), 5.0) | dict.fromkeys(names.phrases("no"), 1.0)
    word = text.str.replace_all("[_ ]+", " ").str.replace(" stars?$", "")
    share = _number(text, _FRACTION) / _number(text, _FRACTION, 2)
    percent = _number(text, rf"^({_NUMBER}) ?%$") / 100
    stated = pl.coalesce(
        word.replace_strict(words, default=None, return_dtype=pl.Float64),
        pl.when(share.is_between(0, 1)).then(share * 5),
        pl.when(percent.is_between(0, 1)).then(percent * 5),
        pl.when(text.str.contains("^[★⭐][★⭐☆\ufe0f ]*$")).then(text.str.count_matches("[★⭐]")),
        _number(text, r"(?:star|str|bubble)_?([1-5])0$"),
    )
    bare = _number(text, rf"^[^\d-]{{0,20}}({_NUMBER})\D{{0,12}}$")
    return stated, pl.when(pl.col("stated").is_null() & ~text.str.contains(DAY_OF_MONTH)).then(bare)


def _number(text: pl.Expr, pattern: str, group: int = 1) -> pl.Expr:
    return text.str.extract(pattern, group).str.replace(",", ".").cast(pl.Float64, strict=False)


def _find_scale(ratings: pl.Series) -> int:
    """A scale is taken only if a fair share of the ratings are in its upper half."""
    for scale in (5, 10, 100):
        if (ratings > scale).sum() <= _OUTLIERS * len(ratings):
            fractions = (ratings <= 1).all() and (ratings < 1).any()
            if not fractions and (scale == 5 or (ratings > scale / 2).sum() > 0.2 * len(ratings)):
                return scale
            break
    raise UnclearScale(f"from {ratings.min():g} to {ratings.max():g}")  # type: ignore[str-bytes-safe]
