"""What is open, and the threads that load, analyse and count it.

Only the screen's thread changes a session: the others hand it their results through `Host.soon`. They are
daemons rather than Textual's workers, for which quitting would wait.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from threading import Event, Thread
from time import monotonic
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from engine.corpus import CorpusOptions
from engine.errors import ReviewError
from engine.observer import Status
from engine.settings import Settings
from engine.summary.filters import Filter
from reviewtui.browser.job import Job

if TYPE_CHECKING:
    from engine.analysis import Analysis
    from engine.corpus import Corpus
    from engine.features.edits import Edits
    from engine.summary.tally import Tally
    from engine.topics.report import TopicReport
    from reviewtui.browser.counter import Counter
    from reviewtui.browser.counts import Counts, Sources

    Loaded = tuple[Sources, Settings, dict[str, list[str]], Counter]

LINGER = 0.2
"""Seconds on a product before it is read out of turn, so that scrolling past costs the fit nothing."""


class Host(Protocol):
    def soon(self, call: Callable[[], object]) -> None:
        """Run it on the screen's thread."""

    def tell(self, message: str, *, is_fault: bool = False) -> None: ...

    def show_progress(self) -> None: ...

    def show_counts(self) -> None: ...

    def exit(self) -> None: ...


class Focus(NamedTuple):
    product: str | None
    since: float


class Session:
    def __init__(self, host: Host, path: Path, options: CorpusOptions, choices: dict[str, Any]) -> None:
        self.host = host
        self.name = path.absolute().name or str(path)
        self.settings = Settings()
        self.filter = Filter()
        self.counts: Counts | None = None
        self.status: Status | None = Status("loading", 0, None)
        self.topics: TopicReport | None = None
        self.stopped = ""
        """Why the last analysis did not finish."""
        self.fatal: Exception | None = None
        """The bad input or usage that closed the browser."""
        self.facets: dict[str, list[str]] = {}
        """The values of each of the corpus's own columns, the commonest first."""
        self.job: Job | None = None
        self.focus: Focus | None = None
        self._request = path, options, choices
        self._has_focus = Event()
        self._is_tallying = False
        """Whether the product in view is waiting for the counting thread."""
        self._exports: list[Thread] = []
        self._counter: Counter | None = None
        self._sources: Sources | None = None
        self._counted: Sources | None = None

    @property
    def is_counted(self) -> bool:
        return self._counted is self._sources

    @property
    def is_settled(self) -> bool:
        """Whether the screen shows all that has been asked for."""
        is_exporting = any(thread.is_alive() for thread in self._exports)
        return self.status is None and self.is_counted and not (self._is_tallying or is_exporting)

    @property
    def edits(self) -> Edits:
        return self._sources.edits if self._sources else ()

    def start(self) -> None:
        self.job = job = Job(self)
        job.start(partial(self._load, job), self._loaded, self._give_up)

    def close(self) -> None:
        self.job = None
        if self._counter:
            self._counter.close()
        for thread in self._exports:
            thread.join()

    def look_at(self, product: str | None) -> Tally | None:
        """The product's tally. A large one's may come later, and then the host is told to show it."""
        if self.focus is None or product != self.focus.product:
            self.focus = Focus(product, monotonic() if self.focus else 0.0)
        self._has_focus.set()
        assert self.counts is not None
        self._is_tallying = not self.counts.is_ready(product)
        return None if self._is_tallying else self.counts.tally(product)

    def set_filter(self, wanted: Filter) -> None:
        if wanted != self.filter:
            self.filter = wanted
            self._recount(filter=wanted)

    def set_edits(self, edits: Edits) -> None:
        from engine.features.edits import aliases_of

        needs_analysis = aliases_of(edits) != aliases_of(self.edits)
        self._recount(edits=edits)
        if needs_analysis:
            self.refit(self.settings)

    def refit(self, settings: Settings) -> None:
        """The lists of the last analysis stay until this one is done."""
        assert self._sources is not None
        self.settings, self.stopped, self.status = settings, "", Status("starting", 0, None)
        self.job = job = Job(self)
        job.start(partial(_analyse, self._sources.corpus, settings, job), self._analysed, self._failed)
        self.host.show_progress()

    def cancel(self) -> None:
        if self.job and self._sources:
            self._stop("The analysis was cancelled.")

    def export[Result](self, work: Callable[[], Result], done: Callable[[Result], object]) -> None:
        """On a thread that `close` waits for."""

        def run() -> None:
            try:
                self.host.soon(partial(done, work()))
            except Exception as error:
                self.host.soon(partial(self.host.tell, f"The export failed: {_cause(error)}", is_fault=True))

        self._exports.append(Thread(target=run, name="export"))
        self._exports[-1].start()

    def awaited(self) -> str | None:
        """The product to read out of turn. This alone is called on the analysis's thread."""
        if self._sources is None or self._sources.analysis:
            return None
        # The first product is worth a short wait: the next chance to read it may be a second away.
        self._has_focus.wait(2)
        focus = self.focus
        return focus.product if focus and monotonic() - focus.since >= LINGER else None

    def take_status(self, status: Status) -> None:
        self.status = status
        self.host.show_progress()

    def take_topics(self, report: TopicReport) -> None:
        self.topics = report
        self.host.show_progress()

    def take_preview(self, preview: Analysis) -> None:
        if self._sources:
            self._recount(previews=(*self._sources.previews, preview))

    def take_counts(self, sources: Sources, counts: Counts) -> None:
        self._counted, self.counts, self._is_tallying = sources, counts, False
        if self.job is None and self._sources and sources.analysis is self._sources.analysis:
            self.status = None
            self.host.show_progress()
        self.host.show_counts()

    def take_tally(self, product: str | None) -> None:
        if self._is_tallying and self.focus and product == self.focus.product:
            self._is_tallying = False
            self.host.show_counts()

    def not_counted(self, sources: Sources, error: Exception) -> None:
        if self.counts is None:
            self._give_up(error)
        else:
            self.take_counts(sources, self.counts)
            self.host.tell(f"The lists could not be counted again: {_cause(error)}", is_fault=True)

    def _load(self, job: Job) -> Loaded:
        from engine.corpus import load_corpus
        from engine.features.edits import load_edits
        from engine.summary.search import facet_values
        from engine.topics import check_settings
        from reviewtui.browser.counter import Counter
        from reviewtui.browser.counts import Sources

        path, options, choices = self._request
        corpus = load_corpus(path, options, lambda share: job.status(Status("loading", share, None)))
        settings = replace(corpus.settings, **choices)
        check_settings(settings)
        if corpus.reviews.is_empty():
            _analyse(corpus, settings, job)  # It raises, with the sentence that other commands give.
        sources = Sources(corpus, None, (), load_edits(corpus.folder), self.filter)
        facets = {facet: facet_values(corpus, facet) for facet in corpus.facets}
        return sources, settings, facets, Counter(self)

    def _loaded(self, loaded: Loaded) -> None:
        self._sources, settings, self.facets, self._counter = loaded
        self.name = self._sources.corpus.name
        if warnings := self._sources.corpus.warnings:
            more = f" `reviewtui check` lists {len(warnings) - 1:,} more." * (len(warnings) > 1)
            self.host.tell(warnings[0] + more, is_fault=True)
        self._recount()
        self.refit(settings)

    def _give_up(self, error: Exception) -> None:
        self.fatal = error
        self.host.exit()

    def _analysed(self, analysis: Analysis) -> None:
        self.job, self.topics = None, analysis.topics
        self.take_status(Status("counting", 1, None))
        self._recount(analysis=analysis, previews=())

    def _failed(self, error: Exception) -> None:
        self._stop(f"The analysis failed: {_cause(error)}")
        self.host.tell(self.stopped, is_fault=True)

    def _stop(self, reason: str) -> None:
        self.job, self.status, self.stopped = None, None, reason
        if self._sources and (analysis := self._sources.analysis):
            self.settings, self.topics = analysis.settings, analysis.topics
        self.host.show_progress()
        self.host.show_counts()

    def _recount(self, **changes: Any) -> None:
        if self._sources and self._counter:
            self._sources = replace(self._sources, **changes)
            self._counter.ask(self._sources)


def _cause(error: Exception) -> str:
    return str(error) if isinstance(error, ReviewError) else f"{type(error).__name__}: {error}"


def _analyse(corpus: Corpus, settings: Settings, job: Job) -> Analysis:
    from engine.pipeline import analyse

    return analyse(corpus, settings, job)
