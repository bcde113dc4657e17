"""A summary as plain data: what the exports render and the Python API returns. Every count is of reviews.

None is frozen, because a large export makes millions, and frozen ones take three times as long to make.
"""

from dataclasses import dataclass
from datetime import date
from typing import Literal, NamedTuple

ALL_PRODUCTS = "All products"
DISPUTED = 0.05
COMPARED = range(2, 5)
"""How many products a comparison takes."""


@dataclass(slots=True)
class Quote:
    text: str
    """The sentence that makes the point, with "…" where a long one is cut."""
    review: str
    """The review's id."""
    rating: float | None
    date: date | None


@dataclass(slots=True)
class Impact:
    rating: float
    """The mean rating of the reviews that make the point."""
    difference: float
    """How far that lies from their product's mean."""
    effect: float
    """How far they move the product's mean: it would be this much lower without them."""


@dataclass(slots=True)
class Trend:
    periods: tuple[date, ...]
    """The first day of each of some equal stretches of the calendar."""
    shares: tuple[float | None, ...]
    """Of each period's reviews, or None where it has too few."""
    earlier: float
    """The share in the older half of the reviews."""
    later: float
    direction: Literal["rising", "falling"] | None
    """None unless the halves differ by more than chance would explain."""


class Said(NamedTuple):
    text: str
    reviews: int


@dataclass(slots=True)
class Point:
    text: str
    positive: bool
    feature: tuple[str, ...]
    """The path in the tree. Empty for the product as a whole."""
    reviews: int
    share: float | None
    """Of the reviews analysed. None for a point that one review makes."""
    opposite: Said | None
    """The other side, if anybody takes it."""
    impact: Impact | None
    trend: Trend | None
    is_vague: bool
    """Whether its wording is unclear without its reviews. Such points are ranked last."""
    quote: Quote | None = None

    @property
    def dispute(self) -> Said | None:
        """The other side, if it is more than a stray voice."""
        return self.opposite if self.opposite and self.opposite.reviews >= DISPUTED * self.reviews else None


@dataclass(slots=True)
class Standing:
    """How a feature fares, with all that is under it."""

    reviews: int
    """Those that mention it."""
    positive: int
    """Those with a pro about it. A review with a pro and a con counts on both sides."""
    negative: int
    value: str | None
    """What the product's spec sheets say."""


@dataclass(slots=True)
class FeatureSummary:
    name: str
    path: tuple[str, ...]
    standing: Standing
    descriptors: list[Said]
    pros: list[Said]
    """The first few about this very feature. Those about its children are with them."""
    cons: list[Said]
    trend: Trend | None
    children: list[FeatureSummary]


@dataclass(slots=True)
class ProductSummary:
    name: str
    reviews: int
    not_analysed: int
    """Of those, the ones in another language."""
    rating: float | None
    """The mean, on 1 to 5."""
    histogram: tuple[int, ...] | None
    """The reviews with one star, two, and so on."""
    pros: list[Point]
    cons: list[Point]
    more_pros: int
    """How many lesser pros are not listed."""
    more_cons: int
    overall_pro: Point | None
    """Bare verdicts such as "love it", gathered and named by the commonest."""
    overall_con: Point | None
    features: list[FeatureSummary]


@dataclass(slots=True)
class Contrast:
    """One feature across the products of a comparison."""

    feature: int
    path: tuple[str, ...]
    standings: list[Standing]


@dataclass(slots=True)
class Summary:
    corpus: str
    filter: str
    """In words. Empty if every review counts."""
    skipped: int
    """The rows of the corpus's files that were not read as reviews."""
    products: list[ProductSummary]
    comparison: list[Contrast] | None = None
