"""The products of a corpus, each with its reviews that pass a filter. It needs no analysis."""

from datetime import date
from math import isnan
from typing import Literal, NamedTuple

import numpy as np
import polars as pl

from engine.arrays import Ints, offsets
from engine.corpus.model import TEXTS, Corpus
from engine.errors import InputError
from engine.summary.filters import STARS, Filter, has_words
from engine.summary.search import WHOLE_STARS, has_column, offer, passing, term_pattern

ProductOrder = Literal["most reviewed", "best rated", "worst rated", "by name"]
ReviewOrder = Literal["newest", "oldest", "fewest stars", "most stars"]
NO_DAY = np.iinfo(np.int32).min


class Review(NamedTuple):
    id: str
    product: str
    rating: float | None
    date: date | None


class Catalogue:
    """`None` for a product means all of them together."""

    def __init__(self, corpus: Corpus, wanted: Filter | None = None) -> None:
        self.corpus, self.filter = corpus, wanted or Filter()
        self.has_ratings, self.has_dates = has_column(corpus, "rating"), has_column(corpus, "date")
        self.patterns = [term_pattern(term) for term in self.filter.terms]
        """What finds the filter's words in a text."""
        table = corpus.reviews
        self.total = table["entity"].count()
        """The reviews that there are without the filter."""
        self._columns = {column.name: column for column in table}
        self.rating = table["rating"].cast(pl.Float64).round(2).to_numpy()
        """NaN where a review has none."""
        self.day = table["date"].to_physical().fill_null(NO_DAY).to_numpy()
        self._stars = table.select(WHOLE_STARS.fill_null(0).cast(pl.UInt8)).to_series().to_numpy()

        names = table["entity"].unique().drop_nulls().sort()
        self.names: list[str] = names.to_list()
        """Every product, even if the filter leaves it no review."""
        self._numbers = {name: number for number, name in enumerate(self.names)}
        product = table["entity"].cast(pl.Enum(names)).to_physical().fill_null(0).to_numpy()
        # A review has no product once a merge has made it a duplicate.
        kept = np.flatnonzero(passing(corpus, self.filter) & table["entity"].is_not_null().to_numpy())
        self._all = kept[np.argsort(-self.day[kept].astype(np.int64), kind="stable")]
        self._grouped = self._all[np.argsort(product[self._all], kind="stable")]
        self._counts = np.bincount(product[kept], minlength=len(names))
        self._starts = offsets(self._counts)
        self._ranked: dict[ProductOrder, list[str]] = {}

        rated = kept[~np.isnan(self.rating[kept])]
        self._mean = float(self.rating[rated].mean()) if len(rated) else np.nan
        with np.errstate(invalid="ignore"):
            totals = np.bincount(product[rated], self.rating[rated], len(names))
            self._means = totals / np.bincount(product[rated], minlength=len(names))
        self.lift = self.rating - self._means[product]
        """How far each review's rating lies from its own product's mean."""

    def __contains__(self, product: str | None) -> bool:
        return product is None or product in self._numbers

    def products(self, order: ProductOrder = "most reviewed") -> list[str]:
        """Those with a review that passes the filter."""
        if order not in self._ranked:
            self._ranked[order] = self._rank(order)
        return self._ranked[order].copy()

    def _rank(self, order: ProductOrder) -> list[str]:
        if order == "by name":
            return sorted(self.products(), key=str.casefold)
        first = {"most reviewed": -self._counts, "best rated": -self._means, "worst rated": self._means}
        ranked = np.lexsort((-self._counts, first[order]))
        return [self.names[number] for number in ranked[self._counts[ranked] > 0].tolist()]

    def find(self, typed: str) -> str:
        """The product of that name, or the only one whose name has those words. Raises `InputError`."""
        if typed in self:
            return typed
        found = [name for name in self.names if name.casefold() == typed.casefold()]
        found = found or [name for name in self.names if typed.casefold() in name.casefold()]
        found = found or [name for name in self.names if has_words(name, typed)]
        if len(found) == 1:
            return found[0]
        fault = "Several products are" if found else f"No product in {self.corpus.name} is"
        raise InputError(f"{fault} called {typed!r}. {offer(found or self.products() or self.names)}")

    def reviews(self, product: str | None) -> Ints:
        """The newest first."""
        if product is None:
            return self._all
        number = self._numbers[product]
        return self._grouped[self._starts[number] : self._starts[number + 1]]

    def mean_rating(self, product: str | None) -> float | None:
        return _number(self._mean if product is None else self._means[self._numbers[product]])

    def histogram(self, product: str | None) -> tuple[int, ...] | None:
        counts = np.bincount(self._stars[self.reviews(product)], minlength=STARS.stop)[STARS.start :]
        return tuple(counts.tolist()) if counts.any() else None

    def ordered(self, newest_first: Ints, order: ReviewOrder) -> Ints:
        """Reviews that lack the date or the rating come last."""
        if order == "newest":
            return newest_first
        if order == "oldest":
            key = np.where(self.day[newest_first] == NO_DAY, np.nan, self.day[newest_first])
        else:
            # A stable sort of 16-bit numbers takes linear time.
            hundredths = self.rating[newest_first] * (100 if order == "fewest stars" else -100)
            key = np.nan_to_num(hundredths.round(), nan=np.iinfo(np.int16).max).astype(np.int16)
        return newest_first[np.argsort(key, kind="stable")]

    def review(self, review: int) -> Review:
        id, product, day = (self._columns[name].item(review) for name in ("id", "entity", "date"))
        return Review(id, product, _number(self.rating[review]), day)

    def text(self, review: int, field: str) -> str:
        return self._columns[field].item(review) or ""

    def texts(self, review: int) -> dict[str, str]:
        return {field: text for field in TEXTS if (text := self.text(review, field))}

    def facets(self, review: int) -> dict[str, str]:
        return {facet: value for facet in self.corpus.facets if (value := self.text(review, facet))}


def _number(value: float) -> float | None:
    return None if isnan(value) else float(value)
