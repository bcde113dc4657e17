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
        self._indexes: dict[int, tuple[Analysis, Edits, Index]] = {}
        self._catalogue: Catalogue | None = None
        self._blank: Analysis | None = None

    def count(self, sources: Sources) -> Counts:
        if sources.analysis is None:
            self._blank = self._blank or unanalysed(sources.corpus)
        whole = sources.analysis or self._blank
        assert whole is not None
        self._indexes = {
            id(analysis): (
                analysis,
                sources.edits,
                self._index(analysis, sources, analysis is sources.analysis),
            )
            for analysis in (whole, *sources.previews)
        }
        index, *previews = (index for _, _, index in self._indexes.values())
        corpus, old = index.analysis.corpus, self._catalogue
        if old is None or old.corpus is not corpus or old.filter != sources.filter:
            old = self._catalogue = Catalogue(corpus, sources.filter)
        by_product = {preview.analysis.preview_of: preview for preview in previews}
        return Counts(old, index, by_product, sources.analysis is not None)

    def _index(self, analysis: Analysis, sources: Sources, is_final: bool) -> Index:
        edits = sources.edits
        if known := self._indexes.get(id(analysis)):
            _, applied, index = known
            if applied == edits:
                return index
            if applied == edits[: len(applied)] and analysis is not self._blank:
                analysis, edits = index.analysis, edits[len(applied) :]
        if analysis is self._blank:
            edits = tuple(edit for edit in edits if edit.action == "merge_product")
        # An edit may well name nothing in one product's preview.
        return Index(apply_edits(analysis, edits, self._warn) if is_final else apply_edits(analysis, edits))
