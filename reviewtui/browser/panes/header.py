"""The top lines of a screen: what is open, and which of its reviews are counted."""

from typing import TYPE_CHECKING

from engine.summary.wording import counted
from reviewtui.browser.lines import Line, fit, joined, spread, width_of
from reviewtui.browser.widgets.canvas import Canvas
from reviewtui.progress import how_far

if TYPE_CHECKING:
    from engine.summary.catalogue import Catalogue

ROOMY = 110


class Header(Canvas):
    """What is open, and how its analysis is going."""

    def on_mount(self) -> None:
        for signal in self.browser.progressed, self.browser.recounted:
            signal.subscribe(self, lambda _: self.refresh(), immediate=True)

    def line(self, y: int, width: int) -> Line:
        session = self.browser.session
        state, facts = self._state(width), self._facts()
        room = width - width_of(state) - 1
        name: Line = [(" ", ""), (session.name, "bold")]
        line = joined([[(" reviewtui ", "key"), *name], *facts])
        # What is left out is never hidden for lack of room: the totals and the name give way first.
        for kept in (facts, facts[:1] + facts[2:], facts[2:]):
            if width_of(line) > room:
                line = joined([fit(name, min(width_of(name), max(room // 3, 12))), *kept])
        return [*fit(line, room), *state, (" ", "")]

    def _facts(self) -> list[Line]:
        if (counts := self.browser.session.counts) is None:
            return []
        catalogue, foreign = counts.catalogue, len(counts.index.foreign)
        return [
            [(counted(catalogue.total), "muted")],
            [(counted(len(catalogue.names), "product"), "muted")],
            [(f"{catalogue.corpus.skipped:,} skipped", "star")] if catalogue.corpus.skipped else [],
            [(f"{foreign:,} not analysed", "star")] if foreign else [],
        ]

    def _state(self, width: int) -> Line:
        session = self.browser.session
        if status := session.status:
            cells = 20 if width >= ROOMY else 8
            done = round(status.share * cells)
            return [
                (f" {status.stage} ", ""),
                ("━" * done, "accent"),
                ("─" * (cells - done), "border"),
                (f" {how_far(status)}", "muted"),
            ]
        if session.stopped:
            return [(" analysis stopped · t says why", "con")]
        procedure = session.settings.procedure
        return [] if procedure == "default" else [(f" {procedure}", "muted")]


class FilterLine(Canvas):
    def __init__(self, keys: bool = True) -> None:
        super().__init__()
        self._keys: Line = [(" f", "key"), (" change ", "muted"), (" F", "key"), (" clear ", "muted")] * keys
        self._words: Line = []
        self.display = False

    def load(self, catalogue: Catalogue) -> None:
        count = f" · {len(catalogue.reviews(None)):,} of {counted(catalogue.total)}"
        self._words = [(" Only ", "muted"), (str(catalogue.filter), "star bold"), (count, "muted")]
        self.display = bool(catalogue.filter)
        self.refresh()

    def line(self, y: int, width: int) -> Line:
        return spread(self._words, self._keys, width)
