"""A summary as a report to send to someone. It reads well as plain text too."""

import re
from collections.abc import Iterable, Iterator, Sequence

from engine.summary.model import (
    Contrast,
    FeatureSummary,
    Point,
    ProductSummary,
    Quote,
    Said,
    Standing,
    Summary,
)
from engine.summary.wording import change, counted, dispute, listing, percent, signed, sparkline

SUBFEATURES, DESCRIPTORS, FEATURE_POINTS = 6, 3, 2
MANY_REVIEWS = 40
"""From here on, the tree leaves out what one review says."""
NOTABLE_CHANGE = 0.03
COMPARED_POINTS = 3
_ADDRESS = r"[!#-&*+\--;=?-Z^_a-z~]"
_LIVE = re.compile(
    # Some renderers link an address even when it is escaped, but none does inside a code span.
    rf"(?P<address>(?<!{_ADDRESS})(?={_ADDRESS}*?(?:://|www\.|@[\w-])){_ADDRESS}+)"
    r"|[\\`*_\[\]>|~#$]|<(?!\d)|&(?=#?\w+;)|(?<=\w)\.(?=[^\W\d]{2})|:(?=//|[\w+-]+:)|(?<=/)/|@",
    re.IGNORECASE,
)
_SUSPECT = re.compile(r"[\\`*_\[\]<>|~#$&/@]|[.:]\S|www\.", re.IGNORECASE)
"""Most text has none of these, and finding that out is much faster."""


def escaped(text: str) -> str:
    """Users' words, which stay words anywhere but at the very start of a line."""
    text = " ".join(text.split())
    if not _SUSPECT.search(text):
        return text
    return _LIVE.sub(lambda found: f"`{found[0]}`" if found["address"] else f"\\{found[0]}", text)


def as_markdown(summary: Summary) -> str:
    blocks = list(_opening(summary))
    if summary.comparison is not None:
        blocks += ["## Side by side", _comparison(summary.products, summary.comparison)]
    elif len(summary.products) > 1:
        blocks.append(_overview(summary.products))
    for product in summary.products:
        blocks += _product(product)
    if summary.products:
        blocks += ["---", _method(summary)]
    return "\n\n".join(blocks) + "\n"


def _figures(point: Point) -> str:
    facts = [counted(point.reviews) + (f" ({percent(point.share)})" if point.share else "")]
    if point.dispute:
        facts.append(dispute(point.dispute))
    if point.impact:
        facts.append(f"rated {point.impact.rating:.1f} ({signed(point.impact.difference)})")
    if point.trend and point.trend.direction:
        facts.append(change(point.trend))
    return " · ".join(facts)


def _opening(summary: Summary) -> Iterator[str]:
    products = summary.products
    kind = "Pros and cons" if summary.comparison is None else "Comparison"
    yield f"# {kind}: {escaped(summary.corpus)}"
    scope = counted(sum(product.reviews for product in products))
    sentences = [f"{scope} of {counted(len(products), 'product')}." if len(products) > 1 else f"{scope}."]
    if summary.filter:
        sentences.append(f"Filtered to: {escaped(summary.filter)}.")
    if summary.skipped:
        sentences.append(f"Left out when reading the files: {counted(summary.skipped, 'row')}.")
    yield " ".join(sentences)


def _method(summary: Summary) -> str:
    sentences = ["Tallied by reviewtui from the reviews' own words. Every count is of distinct reviews."]
    points = [point for product in summary.products for point in (*product.pros, *product.cons)]
    if any(point.impact for point in points):
        sentences.append("“Rated” is the mean of a point's reviews, with its distance from the product's.")
    if any(point.trend and point.trend.direction for point in points):
        sentences.append("“Rising” and “falling” compare the older half of the reviews with the newer.")
    return "\n".join(sentences)


def _overview(products: Sequence[ProductSummary]) -> str:
    def first(points: list[Point]) -> str:
        return (
            f"{escaped(points[0].text)} ({points[0].reviews:,})" if points and points[0].reviews > 1 else ""
        )

    columns = {
        "Product": [escaped(product.name) for product in products],
        "Reviews": [f"{product.reviews:,}" for product in products],
        "Rating": [_rating(product) for product in products],
        "Top pro": [first(product.pros) for product in products],
        "Top con": [first(product.cons) for product in products],
    }
    shown = {name: cells for name, cells in columns.items() if any(cells)}
    return _table(list(shown), zip(*shown.values(), strict=True))


def _comparison(products: Sequence[ProductSummary], contrasts: Sequence[Contrast]) -> str:
    def best(points: list[Point]) -> str:
        return escaped(listing(Said(point.text, point.reviews) for point in points[:COMPARED_POINTS]))

    def cell(standing: Standing) -> str:
        return " · ".join(filter(None, [escaped(standing.value or ""), _sides(standing)]))

    rows = [
        ["Reviews", *(f"{product.reviews:,}" for product in products)],
        ["Rating", *map(_rating, products)],
        ["Top pros", *(best(product.pros) for product in products)],
        ["Top cons", *(best(product.cons) for product in products)],
    ]
    for row in contrasts:
        name = escaped(" › ".join(row.path))
        rows.append([f"**{name}**" if len(row.path) == 1 else name, *map(cell, row.standings)])
    return _table(["", *(escaped(product.name) for product in products)], (r for r in rows if any(r[1:])))


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (header, ["---"] * len(header), *rows))


def _rating(product: ProductSummary) -> str:
    return "" if product.rating is None else f"{product.rating:.1f}"


def _product(product: ProductSummary) -> Iterator[str]:
    yield f"## {escaped(product.name)}"
    facts = [counted(product.reviews)]
    if product.not_analysed:
        facts[0] += f" ({product.not_analysed:,} not analysed)"
    if product.histogram:
        stars = ", ".join(f"{count:,} × {star}★" for star, count in enumerate(product.histogram, 1) if count)
        facts = [f"**{_rating(product)} out of 5**", *facts, f"{sparkline(product.histogram)} {stars}"]
    yield " · ".join(facts)
    sides = {"for": product.overall_pro, "against": product.overall_con}
    if verdicts := [f"{p.reviews:,} {side} ({escaped(p.text)})" for side, p in sides.items() if p]:
        yield f"Overall verdicts: {'; '.join(verdicts)}."
    for title, points in ("Pros", product.pros), ("Cons", product.cons):
        yield f"### {title}"
        yield from _points(points)
    if lines := list(_tree(product.features, product.reviews)):
        yield from ("### Features", "\n".join(lines))


def _points(points: list[Point]) -> Iterator[str]:
    if not points:
        yield "None found."
    repeated = [point for point in points if point.reviews > 1 and not point.is_vague]
    if repeated:
        yield "\n".join(_item(f"{rank}. ", point, _figures(point)) for rank, point in enumerate(repeated, 1))
    if once := [point for point in points if point.reviews == 1 and not point.is_vague]:
        yield "Said by one review each:"
        yield "\n".join(_item("- ", point, _figures(point) if point.dispute else "") for point in once)
    if vague := [point for point in points if point.is_vague]:
        yield "Less clearly put:"
        yield "\n".join(_item("- ", point, _figures(point)) for point in vague)


def _item(bullet: str, point: Point, facts: str) -> str:
    line = f"{bullet}**{escaped(point.text)}**" + (f" · {escaped(facts)}" if facts else "")
    return f"{line}\n{' ' * len(bullet)}> {_quotation(point.quote)}" if point.quote else line


def _quotation(quote: Quote) -> str:
    source = ", ".join(str(part) for part in (quote.rating and f"{quote.rating:g}★", quote.date) if part)
    return f"“{escaped(quote.text)}”" + (f" ({source})" if source else "")


def _sides(standing: Standing) -> str:
    sides = {"for": standing.positive, "against": standing.negative}
    return ", ".join(f"{count:,} {side}" for side, count in sides.items() if count)


def _tree(features: list[FeatureSummary], reviews: int, depth: int = 0) -> Iterator[str]:
    """In a large product's tree, what a handful of reviews say would bury the rest."""
    least = 1 if reviews < MANY_REVIEWS else 2

    def some(said: list[Said], most: int) -> list[Said]:
        return [each for each in said[:most] if each.reviews >= least]

    for feature in features[: SUBFEATURES if depth else None]:
        standing, trend = feature.standing, feature.trend
        if standing.reviews < max(least, reviews / 200):
            break
        words = ", ".join(said.text for said in some(feature.descriptors, DESCRIPTORS))
        pros, cons = (listing(some(points, FEATURE_POINTS)) for points in (feature.pros, feature.cons))
        facts = [
            standing.value,
            ", ".join(filter(None, [counted(standing.reviews), _sides(standing)])),
            change(trend) if trend and abs(trend.later - trend.earlier) >= NOTABLE_CHANGE else "",
            words and f"described as {words}",
            pros and f"pros: {pros}",
            cons and f"cons: {cons}",
        ]
        yield f"{'  ' * depth}- **{escaped(feature.name)}** · " + escaped(" · ".join(filter(None, facts)))
        yield from _tree(feature.children, reviews, depth + 1)
