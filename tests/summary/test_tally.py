import random
from dataclasses import replace
from datetime import date, timedelta

import numpy as np
import polars as pl
import pytest

from engine.errors import InputError, UsageError
from engine.summary.catalogue import Catalogue
from engine.summary.comparison import leader
from engine.summary.excerpts import sentence_around
from engine.summary.exports import render
from engine.summary.filters import Filter
from engine.summary.index import Index, unanalysed
from engine.summary.model import Said, Standing
from engine.summary.summarise import summarise
from engine.summary.tally import Tally
from engine.summary.trend import Timeline
from tests.summary.sample import ARIA, BRIO, CARAFE, NODES, PHONE, POINT, POINTS, sample


def product(name, **choices):
    return summarise(sample(), [name], **choices).products[0]


def said(points):
    return [(point.text, point.reviews) for point in points]


def test_points_are_ranked_by_distinct_reviews_and_verdicts_are_gathered_apart():
    aria = product(ARIA)
    assert said(aria.cons) == [("flimsy lid", 15), ("leaks", 12), ("not hot enough", 3)]
    assert said(aria.pros) == [("hot coffee", 30), ("easy to use", 15)]
    assert said([aria.overall_pro, aria.overall_con]) == [("love it, great product", 30), ("junk", 12)]


def test_a_disputed_point_has_both_counts_only_where_the_other_side_is_taken():
    assert product(ARIA).pros[0].opposite == Said("not hot enough", 3)
    assert product(BRIO).pros[0].opposite is None


def test_one_review_is_not_dressed_up_as_a_trend():
    (loud,) = product(BRIO).cons
    assert (loud.reviews, loud.share, loud.impact, loud.trend) == (1, None, None, None)


def test_a_share_leaves_out_the_reviews_that_were_not_analysed():
    brio = product(BRIO)
    assert (brio.reviews, brio.not_analysed, brio.pros[0].share) == (13, 1, 11 / 12)


def test_impact_is_the_distance_from_the_mean_and_the_change_in_it():
    aria = product(ARIA, order="most stars")
    leaks = aria.cons[0]
    others = sample().corpus.reviews.filter(pl.col("entity") == ARIA, pl.col("rating") > 1)["rating"].mean()
    assert leaks.text == "leaks"
    assert leaks.impact.difference == pytest.approx(1 - aria.rating)
    assert leaks.impact.effect == pytest.approx(aria.rating - others)
    assert aria.cons[-1].impact is None


def test_impact_across_products_is_against_each_reviews_own_product():
    day = date(2024, 1, 1)
    reviews = [("poor", 1 + n % 2, day, "{loud:loud}", None) for n in range(10)] + [
        ("fine", 5, day, "", None)
    ] * 10
    (loud,) = summarise(sample(reviews=reviews), together=True).products[0].cons
    assert loud.impact.difference == pytest.approx(0)


def test_a_filter_to_one_rating_leaves_no_impact():
    assert product(ARIA, where=Filter(stars=(4,))).cons[0].impact is None


def test_only_a_real_change_has_a_direction():
    leaks, lid, _ = product(ARIA, order="fastest growing").cons
    assert (leaks.text, leaks.trend.direction, leaks.trend.earlier, leaks.trend.later) == (
        "leaks",
        "rising",
        0,
        0.4,
    )
    assert leaks.trend.periods[:2] == (date(2023, 1, 1), date(2023, 7, 1))
    assert lid.trend.direction is None


def test_growing_sales_are_seldom_taken_for_a_trend():
    rng = np.random.default_rng(0)
    days = (18_000 + 2_000 * rng.power(4, 2_000)).astype(np.int32)
    trends = [Timeline(days).trend(days[rng.random(len(days)) < 0.1]) for _ in range(200)]
    assert sum(trend.direction is not None for trend in trends) <= 6


@pytest.mark.parametrize("days", [[], [19_000] * 100, [19_000] * 99 + [0], list(range(19_000, 19_010))])
def test_too_few_dates_give_no_trend(days):
    days = np.array(days, np.int32)
    assert Timeline(days).trend(days) is None


def test_the_tree_rolls_up_and_keeps_a_feature_that_has_only_a_value():
    carafe, brewing = product(ARIA).features
    assert (carafe.name, carafe.standing, brewing.name) == ("Carafe", Standing(57, 0, 27, None), "Brewing")
    lid, capacity = carafe.children
    assert (lid.descriptors, lid.cons, carafe.cons) == (
        [("flimsy", 15)],
        [("flimsy lid", 15)],
        [("leaks", 12)],
    )
    assert capacity.standing == Standing(0, 0, 0, "12 cups")


@pytest.mark.parametrize("seed", range(10))
def test_every_count_is_the_number_of_reviews_listed(seed):
    rng = random.Random(seed)
    made = [rng.choices(list(POINTS), k=rng.randrange(5)) for _ in range(80)]
    reviews = [
        (
            rng.choice("ab"),
            rng.choice([None, 1, 3, 5]),
            date(2020, 1, 1) + timedelta(rng.randrange(999)),
            text,
            None,
        )
        for text in (" ".join(f"{{{key}:x}}" for key in keys) + " carafe" * rng.randrange(2) for keys in made)
    ]
    analysis, stars = sample(reviews=reviews), rng.choice([(), (1, 5)])
    analysis = replace(analysis, segments=analysis.segments.sample(fraction=1, shuffle=True, seed=seed))
    index, tree = Index(analysis), analysis.tree
    for name in "a", "b", None:
        tally = Tally(index, Catalogue(analysis.corpus, Filter(stars=stars)), name)
        kept = [
            n for n, row in enumerate(reviews) if name in (None, row[0]) and (not stars or row[1] in stars)
        ]
        kept.sort(key=lambda n: reviews[n][2], reverse=True)
        for key, point in POINT.items():
            listed = [n for n in kept if key in made[n]]
            assert tally.point_reviews(point).tolist() == listed
            assert tally.said(point).reviews == len(listed)
        for feature in range(1, len(NODES)):
            about = {key for key in POINTS if POINTS[key][2] in tree.branch(feature)}
            listed = [
                n for n in kept if about & {*made[n]} or (feature == CARAFE and "carafe" in reviews[n][3])
            ]
            pros, cons = (
                sum(any(POINTS[k][1] == side for k in about & {*made[n]}) for n in kept) for side in (1, 0)
            )
            assert tally.feature_reviews(feature).tolist() == listed
            assert tally.standing(feature) == Standing(len(listed), pros, cons, None)
            assert all(index.feature_spans(n, feature) for n in listed)
        by_stars = [tally.point(point).impact for point in tally.points(False, order="most stars").tolist()]
        effects = [round(impact.effect, 9) for impact in by_stars if impact]
        assert effects == sorted(effects) and all(by_stars[: len(effects)])


def test_reviews_with_no_analysis_can_be_listed():
    corpus = sample().corpus
    tally = Tally(Index(unanalysed(corpus)), Catalogue(corpus), ARIA)
    assert (len(tally.reviews), len(tally.points(True)), tally.children(0)) == (60, 0, [])


def test_a_review_with_no_product_is_not_counted():
    analysis = sample()
    reviews = analysis.corpus.reviews.with_columns(entity=pl.when(pl.col("id") != "r0").then("entity"))
    summary = summarise(replace(analysis, corpus=replace(analysis.corpus, reviews=reviews)))
    assert [each.reviews for each in summary.products] == [59, 13, 2, 1]


def test_a_product_is_found_by_some_of_its_words():
    assert product("thermal BRIO").name == BRIO
    with pytest.raises(InputError, match=r"Several products.*Aria.*Brio"):
        product("ri")
    with pytest.raises(InputError, match=r"No product in shop.*Aria"):
        product("kettle")


def test_a_comparison_lines_up_features_and_values():
    rows = {row.path: row.standings for row in summarise(sample(), [ARIA, BRIO], comparison=True).comparison}
    assert [standing.value for standing in rows["Carafe", "Capacity"]] == ["12 cups", "10 cups"]
    assert [standing.negative for standing in rows["Carafe", "Lid"]] == [15, 0]
    with pytest.raises(UsageError, match="two to four"):
        summarise(sample(), [PHONE, PHONE], comparison=True)


def test_a_leader_needs_enough_opinions_and_a_clear_lead():
    def best(*sides):
        return leader([Standing(0, pros, cons, None) for pros, cons in sides])

    assert (best((5, 5), (9, 1)), best((5, 5), (2, 0)), best((50, 50), (52, 48))) == (1, None, None)


@pytest.mark.parametrize(
    ("text", "span", "sentence"),
    [
        ("Fine. It leaks a lot! Sad.", "leaks", "It leaks a lot!"),
        ("It cost 3.50 and leaks", "leaks", "It cost 3.50 and leaks"),
        ("很好。屏幕清晰，不错！推荐", "屏幕清晰", "屏幕清晰，不错！"),
        ("word " * 99 + "leaks" + " more" * 99, "leaks", "…" + "word " * 17 + "leaks" + " more" * 17 + "…"),
    ],
)
def test_a_quotation_is_the_sentence_around_the_span(text, span, sentence):
    start = text.index(span)
    assert sentence_around(text, start, start + len(span)) == sentence


@pytest.mark.parametrize("order", ["most said", "most stars", "fastest growing"])
def test_a_vague_point_comes_last_in_every_order(order):
    analysis = sample()
    analysis = replace(analysis, points=analysis.points.with_columns(vague=pl.col("text") == "leaks"))
    summary = summarise(analysis, [ARIA], order=order)
    assert [point.text for point in summary.products[0].cons] == ["flimsy lid", "not hot enough", "leaks"]
    assert "Less clearly put:\n\n- **leaks** · 12 reviews" in render(summary, "md")
