"""An analysis with the user's edits and filter applied, ready to be asked."""

from dataclasses import dataclass
from functools import lru_cache

from engine.analysis import Analysis
from engine.corpus import Corpus
from engine.features.edits import Edits
from engine.summary.catalogue import Catalogue
from engine.summary.filters import Filter
from engine.summary.index import Index
from engine.summary.tally import Tally

LARGE = 2_000
"""With this many reviews, a product is tallied ahead of the key that asks for it."""


@dataclass(frozen=True)
class Sources:
    corpus: Corpus
    analysis: Analysis | None
    previews: tuple[Analysis, ...]
    edits: Edits
    filter: Filter


class Counts:
    """`None` for a product means all of them together."""

    def __init__(
        self, catalogue: Catalogue, index: Index, previews: dict[str | None, Index], is_final: bool
    ) -> None:
        self.catalogue, self.index, self.is_final = catalogue, index, is_final
        self._previews = previews
        self._large: dict[str | None, Tally] = {}
        self._recent = lru_cache(64)(lambda product: Tally(previews.get(product, index), catalogue, product))

    def tally(self, product: str | None) -> Tally:
        """Unless the product `is_ready`, this may take seconds."""
        if not self.is_ready(product):
            self._large[product] = self._recent(product)
        return self._large.get(product) or self._recent(product)

    def is_ready(self, product: str | None) -> bool:
        return product in self._large or len(self.catalogue.reviews(product)) < LARGE

    def inherit(self, earlier: Counts) -> None:
        """Keep the tallies that still hold: a preview changes only that of its own product."""
        for product, tally in earlier._large.copy().items():
            if tally.catalogue is self.catalogue and tally.index is self._previews.get(product, self.index):
                self._large[product] = tally
