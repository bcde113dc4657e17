"""The top and bottom lines of a screen."""

from textual import events
from textual.binding import Binding

from engine.summary.wording import counted
from reviewtui.browser.keys import EVERYWHERE, shown
from reviewtui.browser.lines import Line, fit, joined, width_of
from reviewtui.browser.widgets.canvas import Canvas

ROOMY = 110
_LAST = [binding.id for binding in EVERYWHERE]
_KEPT = [
    "help",
    "quit",
    "close",
    "go_in",
    "search",
    "mark",
    "fold",
    "compare",
    "export",
    "filter",
    "sort",
    "topics",
]
"""The last to be left out of a narrow footer."""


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
            left = "" if status.seconds_left is None else f" · {_duration(status.seconds_left)} left"
            return [
                (f" {status.stage} ", ""),
                ("━" * done, "accent"),
                ("─" * (cells - done), "border"),
                (f" {status.share:.0%}{left}", "muted"),
            ]
        if session.stopped:
            return [(" analysis stopped · t says why", "con")]
        procedure = session.settings.procedure
        return [] if procedure == "default" else [(f" {procedure}", "muted")]


def _duration(seconds: float) -> str:
    return f"{max(seconds, 1):.0f} s" if seconds < 100 else f"{seconds / 60:.0f} min"


class Footer(Canvas):
    """The keys that work here, as many as fit. Textual's own rebuilds its widgets at each change of focus."""

    def __init__(self) -> None:
        super().__init__()
        self._places: list[tuple[int, str]] = []

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.refresh(), immediate=True)

    def line(self, y: int, width: int) -> Line:
        def hint(binding: Binding) -> Line:
            return [(f" {shown(binding.key)}", "key"), (f" {binding.description} ", "muted")]

        bindings: dict[str | None, Binding] = {}
        for active in self.screen.active_bindings.values():
            if active.binding.show and active.binding.id:
                bindings.setdefault(active.binding.id, active.binding)
        room, kept = width + 1, set()
        for name in sorted(bindings, key=lambda name: _KEPT.index(name) if name in _KEPT else len(_KEPT)):
            if (size := width_of(hint(bindings[name]))) <= room:
                room -= size
                kept.add(name)
        line: Line = []
        self._places = []
        for name, binding in bindings.items():
            if name in _LAST:
                line, room = [*line, (" " * (room - 1), "")], 0
                self._places.append((width_of(line), ""))
            if name in kept:
                line += hint(binding)
                self._places.append((width_of(line), binding.key))
        return [*line[:-1], (line[-1][0].rstrip(), "muted")] if line else []

    def on_click(self, event: events.Click) -> None:
        if pressed := next((name for end, name in self._places if event.x < end), ""):
            self.app.simulate_key(pressed)
