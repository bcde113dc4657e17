from dataclasses import replace
from datetime import date

import polars as pl
import pytest

from engine.errors import InputError, UsageError
from engine.summary.filters import Filter, parse_day, parse_stars
from engine.summary.search import passing
from tests.summary.sample import sample


@pytest.mark.parametrize(
    ("wanted", "count"),
    [
        (Filter("LEAK week"), 12),
        (Filter("coffee hot"), 44),
        (Filter('"hot  coffee"'), 41),
        (Filter("[/url] ![x](http"), 1),
        (Filter(".* \\ &~-# “ — 👍"), 0),
        (Filter("萤幕"), 1),
        (Filter("很滿意"), 1),
        (Filter(stars=(1, 2)), 14),
        (Filter(since=date(2024, 12, 5), until=date(2024, 12, 5)), 1),
        (Filter(facets={"Variant": ("steel",)}), 33),
        (Filter("leaks", facets={"variant": ("Steel", "Black")}), 12),
    ],
)
def test_filters(wanted, count):
    assert passing(sample().corpus, wanted).sum() == count


def test_a_filter_on_what_is_not_there_names_the_choices():
    corpus = sample().corpus
    with pytest.raises(InputError, match=r"no column 'colour'. Choose from 'variant'"):
        passing(corpus, Filter(facets={"colour": ("red",)}))
    with pytest.raises(InputError, match="'Black', 'Steel'"):
        passing(corpus, Filter(facets={"variant": ("red",)}))
    unrated = replace(corpus, reviews=corpus.reviews.with_columns(rating=pl.lit(None, pl.Float32)))
    with pytest.raises(InputError, match="no rating"):
        passing(unrated, Filter(stars=(1,)))


def test_stars_and_dates_as_people_type_them():
    assert [parse_stars(text) for text in ("", "4", "2 - 1", "5, 1")] == [(), (4,), (1, 2), (1, 5)]
    assert (parse_day("2024"), parse_day("2024/2", last=True)) == (date(2024, 1, 1), date(2024, 2, 29))
    assert str(Filter("a", (1, 2), date(2024, 1, 1))) == "“a”, 1-2 stars, from 2024-01-01"


@pytest.mark.parametrize(
    "make",
    [
        lambda: parse_stars("6"),
        lambda: parse_day("03/04/2024"),
        lambda: parse_day("2024-13"),
        lambda: parse_day("0000"),
        lambda: Filter(since=date(2025, 1, 1), until=date(2024, 1, 1)),
        lambda: Filter("x" * 201),
    ],
)
def test_nonsense_is_refused(make):
    with pytest.raises(UsageError):
        make()
