"""What the lower half of the main screen is about: a product, a feature of it, or a point."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from engine.summary.model import ALL_PRODUCTS

if TYPE_CHECKING:
    from engine.arrays import Ints
    from engine.summary.index import Span
    from engine.summary.tally import Tally

ROOT = 0
"""As in `engine.features.tree`, which the first screen cannot wait to import."""


@dataclass(frozen=True)
class Subject:
    tally: Tally
    feature: int = ROOT
    point: int | None = None

    @property
    def product_name(self) -> str:
        return ALL_PRODUCTS if self.tally.product is None else self.tally.product

    @property
    def reviews(self) -> Ints:
        tally = self.tally
        return tally.feature_reviews(self.feature) if self.point is None else tally.point_reviews(self.point)

    @property
    def title(self) -> str:
        index = self.tally.index
        if self.point is None:
            return (
                "Reviews" if self.feature == ROOT else f"Reviews that mention {index.tree[self.feature].name}"
            )
        if index.is_overall(self.point):
            return f"Reviews with a verdict {'for' if index.positive[self.point] else 'against'}"
        return f"Reviews that say “{self.tally.wording(self.point)}”"

    def spans(self, review: int) -> list[Span]:
        """The words that make a review evidence for it."""
        if self.point is None:
            return self.tally.index.feature_spans(review, self.feature)
        return self.tally.index.point_spans(review, self.point)
