"""The thread that counts again after each new result, edit or filter."""

from collections.abc import Iterator
from functools import cache, partial
from queue import SimpleQueue
from threading import Thread
from typing import TYPE_CHECKING

from engine.analysis import Analysis
from engine.features.edits import apply_edits
from engine.summary.catalogue import Catalogue
from engine.summary.index import Index, unanalysed
from reviewtui.browser.counts import Counts, Sources

if TYPE_CHECKING:
    from reviewtui.browser.session import Session


class Counter:
    """Keeps what the last count made, so that a new filter or one more edit redoes only its own part."""

    def __init__(self, session: Session) -> None:
        self._session, host = session, session.host
        self._warn_once = cache(lambda warning: host.soon(partial(host.tell, warning, is_fault=True)))
        self._asked: SimpleQueue[Sources | None] = SimpleQueue()
        self._last: Sources | None = None
        self._counts: Counts | None = None
        self._indexes: dict[int, Index] = {}
        """By the identity of each analysis in `_last`, which keeps them alive."""
        Thread(target=self._run, name="counting", daemon=True).start()

    def ask(self, sources: Sources) -> None:
        """Whatever was asked before and is not yet done is dropped."""
        self._asked.put(sources)

    def close(self) -> None:
        self._asked.put(None)

    def _run(self) -> None:
        while sources := self._asked.get():
            try:
                if self._asked.empty():
                    self._serve(sources)
            except Exception as error:
                self._session.host.soon(partial(self._session.not_counted, sources, error))

    def _serve(self, sources: Sources) -> None:
        session, counts = self._session, self._count(sources)
        products = counts.catalogue.products()
        # The panes go from the old lists straight to the new.
        for shown in [*self._in_view(counts), *products[:1]][:1]:
            counts.tally(shown)
        session.host.soon(partial(session.take_counts, sources, counts))
        for product in self._untallied(counts, [None, *products]):
            if not self._asked.empty():
                return
            counts.tally(product)
            session.host.soon(partial(session.take_tally, product))

    def _untallied(self, counts: Counts, products: list[str | None]) -> Iterator[str | None]:
        """In order, but whichever the user turns to meanwhile comes first."""
        for product in [product for product in products if not counts.is_ready(product)]:
            yield from (each for each in (*self._in_view(counts), product) if not counts.is_ready(each))

    def _in_view(self, counts: Counts) -> list[str | None]:
        focus = self._session.focus
        return [focus.product] if focus and focus.product in counts.catalogue else []

    def _count(self, sources: Sources) -> Counts:
        indexes = {id(each): self._index(each, sources) for each in (sources.analysis, *sources.previews)}
        self._last, self._indexes = sources, indexes
        index, *previews = indexes.values()
        corpus, catalogue = index.analysis.corpus, self._counts.catalogue if self._counts else None
        if catalogue is None or catalogue.corpus is not corpus or catalogue.filter != sources.filter:
            catalogue = Catalogue(corpus, sources.filter)
        by_product = {preview.analysis.preview_of: preview for preview in previews}
        counts = Counts(catalogue, index, by_product, sources.analysis is not None)
        if self._counts:
            counts.inherit(self._counts)
        self._counts = counts
        return counts

    def _index(self, analysis: Analysis | None, sources: Sources) -> Index:
        edits, applied = sources.edits, self._last.edits if self._last else ()
        known = self._indexes.get(id(analysis))
        if known and edits == applied:
            return known
        if analysis is None:
            return Index(unanalysed(sources.corpus, edits))
        if known and edits[: len(applied)] == applied:
            analysis, edits = known.analysis, edits[len(applied) :]
        if analysis.preview_of is not None:
            return Index(apply_edits(analysis, edits))  # An edit may well name nothing in one product.
        return Index(apply_edits(analysis, edits, self._warn_once))
