"""What is open, and the threads that load, analyse and count it.

Only the screen's thread changes a session: the others hand it their results through `Host.soon`. They are
daemons rather than Textual's workers, for which quitting would wait.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from queue import SimpleQueue
from threading import Event, Thread
from time import monotonic
from typing import TYPE_CHECKING, Any, Protocol

from engine.corpus import CorpusOptions
from engine.errors import ReviewError, UsageError
from engine.observer import Status
from engine.settings import Settings
from engine.summary.filters import Filter
from reviewtui.browser.job import Job

if TYPE_CHECKING:
    from engine.analysis import Analysis
    from engine.corpus import Corpus
    from engine.features.edits import Edits
    from engine.topics.report import TopicReport
    from reviewtui.browser.counts import Counts, Sources

LINGER = 0.2
"""Seconds on a product before it is read out of turn, so that scrolling past costs the fit nothing."""


class Host(Protocol):
    def soon(self, call: Callable[[], object]) -> None:
        """Run it on the screen's thread."""

    def tell(self, message: str, *, is_fault: bool = False) -> None: ...

    def show_progress(self) -> None: ...

    def show_counts(self) -> None: ...

    def exit(self) -> None: ...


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
        self.exports: list[Thread] = []
        self._is_first_fit = False
        """Its settings come from the command line, so a fault in them ends the command."""
        self._request = path, options, choices
        self._sources: Sources | None = None
        self.job: Job | None = None
        self._focus: tuple[str | None, float] = None, 0.0
        self._has_focus = Event()
        self._to_count: SimpleQueue[Sources | None] = SimpleQueue()
        self._counted: Sources | None = None

    @property
    def is_counted(self) -> bool:
        return self._counted is self._sources

    @property
    def is_settled(self) -> bool:
        """Whether the screen shows all that has been asked for."""
        is_exporting = any(thread.is_alive() for thread in self.exports)
        return self.status is None and self.is_counted and not is_exporting

    @property
    def edits(self) -> "Edits":
        return self._sources.edits if self._sources else ()

    def start(self) -> None:
        self.job = job = Job(self)
        job.start(partial(self._load, job), self._loaded, self._give_up)

    def close(self) -> None:
        self.job = None
        self._to_count.put(None)
        for thread in self.exports:
            thread.join()

    def look_at(self, product: str | None) -> None:
        if product != self._focus[0]:
            self._focus = product, monotonic() if self._has_focus.is_set() else 0.0
        self._has_focus.set()

    def set_filter(self, wanted: Filter) -> None:
        if wanted != self.filter:
            self.filter = wanted
            self._recount(filter=wanted)

    def set_edits(self, edits: "Edits") -> None:
        from engine.features.edits import aliases_of

        needs_analysis = aliases_of(edits) != aliases_of(self.edits)
        self._recount(edits=edits)
        if needs_analysis:
            self.refit(self.settings)

    def refit(self, settings: Settings) -> None:
        """The lists of the last analysis stay until this one is done."""
        assert self._sources is not None
        self._is_first_fit = False
        self.settings, self.stopped, self.status = settings, "", Status("starting", 0, None)
        self.job = job = Job(self)
        job.start(partial(_analyse, self._sources.corpus, settings, job), self._analysed, self._failed)
        self.host.show_progress()

    def cancel(self) -> None:
        if self.job and self._sources:
            self._stop("The analysis was cancelled.")

    def awaited(self) -> str | None:
        """The product to read out of turn. This alone is called on the analysis's thread."""
        if self._sources is None or self._sources.analysis:
            return None
        # The first product is worth a short wait: the next chance to read it may be a second away.
        self._has_focus.wait(2)
        product, since = self._focus
        return product if monotonic() - since >= LINGER else None

    def take_status(self, status: Status) -> None:
        self.status = status
        self.host.show_progress()

    def take_topics(self, report: "TopicReport") -> None:
        self.topics = report
        self.host.show_progress()

    def take_preview(self, preview: "Analysis") -> None:
        if self._sources:
            self._recount(previews=(*self._sources.previews, preview))

    def _load(self, job: "Job") -> tuple["Sources", Settings]:
        from engine.corpus import load_corpus
        from engine.features.edits import load_edits
        from reviewtui.browser.counts import Sources

        path, options, choices = self._request
        corpus = load_corpus(path, options, lambda share: job.status(Status("loading", share, None)))
        settings = replace(corpus.settings, **choices)
        if corpus.reviews.is_empty():
            _analyse(corpus, settings, job)  # It raises, with the sentence that other commands give.
        return Sources(corpus, None, (), load_edits(corpus.folder), self.filter), settings

    def _loaded(self, loaded: tuple["Sources", Settings]) -> None:
        self._sources, settings = loaded
        self.name = self._sources.corpus.name
        warnings = self._sources.corpus.warnings
        if warnings:
            more = f" `reviewtui check` lists {len(warnings) - 1:,} more." * (len(warnings) > 1)
            self.host.tell(warnings[0] + more, is_fault=True)
        Thread(target=self._keep_counting, name="counting", daemon=True).start()
        self._recount()
        self.refit(settings)
        self._is_first_fit = True

    def _give_up(self, error: Exception) -> None:
        self.fatal = error
        self.host.exit()

    def _analysed(self, analysis: "Analysis") -> None:
        self.job, self.status, self.topics = None, Status("counting", 1, None), analysis.topics
        self._recount(analysis=analysis, previews=())

    def _failed(self, error: Exception) -> None:
        if isinstance(error, UsageError) and self._is_first_fit:
            self._give_up(error)
            return
        self._stop(f"The analysis failed: {cause(error)}")
        self.host.tell(self.stopped, is_fault=True)

    def _stop(self, reason: str) -> None:
        self.job, self.status, self.stopped = None, None, reason
        if self._sources and (analysis := self._sources.analysis):
            self.settings, self.topics = analysis.settings, analysis.topics
        self.host.show_progress()
        self.host.show_counts()

    def _recount(self, **changes: Any) -> None:
        if self._sources:
            self._sources = replace(self._sources, **changes)
            self._to_count.put(self._sources)

    def _keep_counting(self) -> None:
        from reviewtui.browser.counts import Counter

        counter = Counter(
            cache(lambda warning: self.host.soon(partial(self.host.tell, warning, is_fault=True)))
        )
        while sources := self._to_count.get():
            if not self._to_count.empty():
                continue
            try:
                counts = counter.count(sources)
                counts.prepare(self._focus[0] if self._has_focus.is_set() else "")
                self.host.soon(partial(self._publish, sources, counts))
                for _ in counts.tally_large():
                    if not self._to_count.empty():
                        break
            except Exception as error:
                self.host.soon(partial(self._not_counted, sources, error))

    def _publish(self, sources: "Sources", counts: "Counts") -> None:
        self._counted, self.counts = sources, counts
        if self.job is None and self._sources and sources.analysis is self._sources.analysis:
            self.status = None
            self.host.show_progress()
        self.host.show_counts()

    def _not_counted(self, sources: "Sources", error: Exception) -> None:
        if self.counts is None:
            self._give_up(error)
        else:
            self._publish(sources, self.counts)
            self.host.tell(f"The lists could not be counted again: {cause(error)}", is_fault=True)


def cause(error: Exception) -> str:
    return str(error) if isinstance(error, ReviewError) else f"{type(error).__name__}: {error}"


def _analyse(corpus: "Corpus", settings: Settings, job: Job) -> "Analysis":
    from engine.pipeline import analyse

    return analyse(corpus, settings, job)
