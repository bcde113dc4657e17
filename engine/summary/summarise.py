"""An analysis → a summary."""

from collections.abc import Sequence

from engine.analysis import Analysis
from engine.errors import UsageError
from engine.features.tree import ROOT
from engine.summary.catalogue import Catalogue
from engine.summary.comparison import compare
from engine.summary.excerpts import Quoter
from engine.summary.filters import Filter
from engine.summary.index import Index
from engine.summary.model import ALL_PRODUCTS, COMPARED, FeatureSummary, Point, ProductSummary, Summary
from engine.summary.tally import PointOrder, Tally

POINTS_A_FEATURE = 3


def summarise(
    analysis: Analysis,
    products: Sequence[str] = (),
    *,
    where: Filter | None = None,
    top: int | None = 10,
    order: PointOrder = "most said",
    together: bool = False,
    comparison: bool = False,
) -> Summary:
    """Summarise the products named, or every product, counting the reviews that pass `where`.

    A product may be named by a few words that only its name has. `top` is how many pros and how many cons
    to list, or None for all. `together` gives one summary of all products as if they were one, and
    `comparison` adds a table of the features of two to four. Raises `InputError` for a product or a filter
    that the corpus does not have, and `UsageError` for choices that do not go together.
    """
    catalogue = Catalogue(analysis.corpus, where)
    chosen = choose(catalogue, [products] if isinstance(products, str) else products, together, comparison)
    return summary_of(Index(analysis), catalogue, chosen, top, order, comparison)


def choose(
    catalogue: Catalogue, typed: Sequence[str], together: bool, comparison: bool
) -> Sequence[str | None]:
    """The products to summarise. It needs no analysis, so a slip can be found before one is made."""
    names = list(dict.fromkeys(map(catalogue.find, typed)))
    if comparison and len(names) not in COMPARED:
        raise UsageError(f"A comparison takes two to four different products, not {len(names)}.")
    if together and names:
        raise UsageError("Either name products, or take them all together.")
    return [None] if together else names or catalogue.products()


def summary_of(
    index: Index,
    catalogue: Catalogue,
    products: Sequence[str | None],
    top: int | None,
    order: PointOrder,
    comparison: bool,
) -> Summary:
    """As `summarise`, for a caller that has the index and the catalogue already."""
    # Only a comparison keeps its tallies: all of a large corpus's would take much memory.
    tallies = (Tally(index, catalogue, name) for name in products)
    compared = list(tallies) if comparison else []
    return Summary(
        catalogue.corpus.name,
        str(catalogue.filter),
        catalogue.corpus.skipped,
        [_product(tally, top, order) for tally in compared or tallies],
        compare(compared) if comparison else None,
    )


def _product(tally: Tally, top: int | None, order: PointOrder) -> ProductSummary:
    quoter = Quoter(tally)

    def with_quote(point: int) -> Point:
        return tally.point(point, quoter.quote(point))

    pros, cons = tally.points(True, order=order), tally.points(False, order=order)
    praise, blame = tally.overall(True), tally.overall(False)
    return ProductSummary(
        name=ALL_PRODUCTS if tally.product is None else tally.product,
        reviews=len(tally.reviews),
        not_analysed=len(tally.reviews) - tally.analysed,
        rating=tally.catalogue.mean_rating(tally.product),
        histogram=tally.catalogue.histogram(tally.product),
        pros=[with_quote(point) for point in pros[:top].tolist()],
        cons=[with_quote(point) for point in cons[:top].tolist()],
        more_pros=len(pros) - len(pros[:top]),
        more_cons=len(cons) - len(cons[:top]),
        overall_pro=None if praise is None else with_quote(praise),
        overall_con=None if blame is None else with_quote(blame),
        features=_features(tally),
    )


def _features(tally: Tally) -> list[FeatureSummary]:
    pros, cons = (tally.own_points(positive, POINTS_A_FEATURE) for positive in (True, False))

    def below(parent: int) -> list[FeatureSummary]:
        return [
            FeatureSummary(
                tally.index.tree[feature].name,
                tally.index.paths[feature],
                tally.standing(feature),
                tally.descriptors(feature),
                pros.get(feature, []),
                cons.get(feature, []),
                tally.trend(tally.feature_reviews(feature)),
                below(feature),
            )
            for feature in tally.children(parent)
        ]

    return below(ROOT)
