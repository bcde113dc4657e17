"""An analysis with the user's edits and filter applied, ready to be asked. Made off the screen's thread."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from engine.analysis import Analysis
from engine.corpus import Corpus
from engine.features.edits import Edits, apply_edits
from engine.summary.catalogue import Catalogue
from engine.summary.filters import Filter
from engine.summary.index import Index, unanalysed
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
    def __init__(
        self, catalogue: Catalogue, index: Index, previews: dict[str | None, Index], is_final: bool
    ) -> None:
        self.catalogue, self.index, self.is_final = catalogue, index, is_final
        self._large: dict[str | None, Tally] = {}
        self._recent = lru_cache(64)(lambda product: Tally(previews.get(product, index), catalogue, product))

    def tally(self, product: str | None) -> Tally:
        return self._large.get(product) or self._recent(product)

    def prepare(self, product: str | None) -> None:
        """Tally the product that will be shown: this one, or if there is none such, the first."""
        for shown in (
            [product] if product is None or product in self.catalogue else self.catalogue.products()[:1]
        ):
            self.tally(shown)

    def tally_large(self) -> Iterator[None]:
        """Yields between products, so that the caller can give up."""
        for product in [None, *self.catalogue.products()]:
            if len(self.catalogue.reviews(product)) < LARGE:
                return
            yield
            self._large[product] = self.tally(product)


class Counter:
    """Keeps what the last count made, so that a new filter or one more edit redoes only its own part."""

    def __init__(self, warn: Callable[[str], object]) -> None:
        self._warn = warn
        self._last: Sources | None = None
        self._indexes: dict[int, Index] = {}
        """By the identity of each analysis in `_last`, which keeps them alive."""
        self._catalogue: Catalogue | None = None

    def count(self, sources: Sources) -> Counts:
        indexes = {id(each): self._index(each, sources) for each in (sources.analysis, *sources.previews)}
        self._last, self._indexes = sources, indexes
        index, *previews = indexes.values()
        corpus, catalogue = index.analysis.corpus, self._catalogue
        if catalogue is None or catalogue.corpus is not corpus or catalogue.filter != sources.filter:
            catalogue = self._catalogue = Catalogue(corpus, sources.filter)
        by_product = {preview.analysis.preview_of: preview for preview in previews}
        return Counts(catalogue, index, by_product, sources.analysis is not None)

    def _index(self, analysis: Analysis | None, sources: Sources) -> Index:
        edits, applied = sources.edits, self._last.edits if self._last else ()
        known = self._indexes.get(id(analysis))
        if known and edits == applied:
            return known
        if analysis is None:
            return Index(unanalysed(sources.corpus, edits))
        if known and edits[: len(applied)] == applied:
            analysis, edits = known.analysis, edits[len(applied) :]
        # An edit may well name nothing in one product's preview.
        return Index(
            apply_edits(analysis, edits, self._warn if analysis.preview_of is None else lambda _: None)
        )
