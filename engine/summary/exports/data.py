"""A summary for programs and spreadsheets."""

import csv
import io
import json
from collections.abc import Iterator
from typing import Any

from engine.summary.model import FeatureSummary, Point, ProductSummary, Said, Standing, Summary, Trend

POLARITY = {True: "positive", False: "negative"}
FORMULA_STARTS = tuple("=+-@\t\r＝＋－＠")
_POINT_COLUMNS = [
    *("entity", "polarity", "kind", "text", "feature", "reviews", "share", "opposite", "opposite_reviews"),
    *("rating", "rating_difference", "rating_effect", "trend", "earlier_share", "later_share"),
    *("quote", "quote_review"),
]
_COMPARISON_COLUMNS = ["feature", "entity", "value", "polarity", "reviews", "share"]
Fields = dict[str, Any]


def as_json(summary: Summary) -> str:
    """A product a line: short enough for tools that work by lines, and quick to write."""
    head: Fields = {"corpus": summary.corpus, "filter": summary.filter or None, "skipped": summary.skipped}
    entities = ",\n".join(_dump(_product(product)) for product in summary.products)
    if summary.comparison is not None:
        head["comparison"] = [
            {"feature": row.path, "entities": list(map(_standing, row.standings))}
            for row in summary.comparison
        ]
    return f'{{"entities": [\n{entities}\n], {_dump(head)[1:]}\n'


def as_csv(summary: Summary) -> str:
    """A row a point; or for a comparison, a row a feature, product and side."""
    is_comparison = summary.comparison is not None
    text = io.StringIO()
    # With all text quoted, a spreadsheet that splits at semicolons cannot find a formula inside a cell.
    columns = _COMPARISON_COLUMNS if is_comparison else _POINT_COLUMNS
    writer = csv.DictWriter(text, columns, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    writer.writeheader()
    for row in _comparison_rows(summary) if is_comparison else _point_rows(summary):
        writer.writerow({name: _inert(cell) for name, cell in row.items()})
    return text.getvalue()


def _inert(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip(" ").startswith(FORMULA_STARTS) else cell


def _point_rows(summary: Summary) -> Iterator[Fields]:
    for product in summary.products:
        for points, overall in (product.pros, product.overall_pro), (product.cons, product.overall_con):
            for point in [*points, overall] if overall else points:
                kind = "overall" if point is overall else "vague" if point.is_vague else "point"
                yield {"entity": product.name, "kind": kind} | _point_cells(point)


def _point_cells(point: Point) -> Fields:
    cells: Fields = {
        "polarity": POLARITY[point.positive],
        "text": point.text,
        "feature": " > ".join(point.feature),
        "reviews": point.reviews,
        "share": _rounded(point.share),
    }
    if point.opposite:
        cells["opposite"], cells["opposite_reviews"] = point.opposite
    if impact := point.impact:
        cells["rating"], cells["rating_difference"] = _rounded(impact.rating), _rounded(impact.difference)
        cells["rating_effect"] = _rounded(impact.effect)
    if trend := point.trend:
        cells["trend"] = trend.direction
        cells["earlier_share"], cells["later_share"] = _rounded(trend.earlier), _rounded(trend.later)
    if point.quote:
        cells["quote"], cells["quote_review"] = point.quote.text, point.quote.review
    return cells


def _comparison_rows(summary: Summary) -> Iterator[Fields]:
    for row in summary.comparison or []:
        for product, standing in zip(summary.products, row.standings, strict=True):
            analysed = product.reviews - product.not_analysed
            sides = {"any": standing.reviews, "positive": standing.positive, "negative": standing.negative}
            for polarity, count in sides.items():
                share = _rounded(count / analysed) if analysed else None
                cells = " > ".join(row.path), product.name, standing.value, polarity, count, share
                yield dict(zip(_COMPARISON_COLUMNS, cells, strict=True))


def _dump(fields: Fields) -> str:
    return json.dumps(fields, ensure_ascii=False, default=str, check_circular=False)


def _rounded(number: float | None) -> float | None:
    # Adding zero turns -0.0 into 0.0.
    return None if number is None else round(number, 4) + 0.0


def _product(product: ProductSummary) -> Fields:
    sides = {"positive": product.overall_pro, "negative": product.overall_con}
    return {
        "name": product.name,
        "reviews": product.reviews,
        "not_analysed": product.not_analysed,
        "rating": _rounded(product.rating),
        "histogram": product.histogram,
        "pros": list(map(_point, product.pros)),
        "cons": list(map(_point, product.cons)),
        "more_pros": product.more_pros,
        "more_cons": product.more_cons,
        "overall": {side: point and _point(point) for side, point in sides.items()},
        "features": list(map(_feature, product.features)),
    }


def _point(point: Point) -> Fields:
    impact, quote = point.impact, point.quote
    return {
        "text": point.text,
        "feature": point.feature,
        "reviews": point.reviews,
        "share": _rounded(point.share),
        "vague": point.is_vague,
        "opposite": point.opposite and _said(point.opposite),
        "impact": impact
        and {name: _rounded(getattr(impact, name)) for name in ("rating", "difference", "effect")},
        "trend": point.trend and _trend(point.trend),
        "quote": quote
        and {"text": quote.text, "review": quote.review, "rating": quote.rating, "date": quote.date},
    }


def _feature(feature: FeatureSummary) -> Fields:
    return {
        "name": feature.name,
        "path": feature.path,
        **_standing(feature.standing),
        "descriptors": list(map(_said, feature.descriptors)),
        "pros": list(map(_said, feature.pros)),
        "cons": list(map(_said, feature.cons)),
        "trend": feature.trend and _trend(feature.trend),
        "children": list(map(_feature, feature.children)),
    }


def _standing(standing: Standing) -> Fields:
    return {
        "reviews": standing.reviews,
        "positive": standing.positive,
        "negative": standing.negative,
        "value": standing.value,
    }


def _said(said: Said) -> Fields:
    return {"text": said.text, "reviews": said.reviews}


def _trend(trend: Trend) -> Fields:
    return {
        "direction": trend.direction,
        "earlier": _rounded(trend.earlier),
        "later": _rounded(trend.later),
        "shares": dict(zip(map(str, trend.periods), map(_rounded, trend.shares), strict=True)),
    }
