"""The bottom line of a screen."""

from textual import events
from textual.binding import Binding

from reviewtui.browser.keys import EVERYWHERE, shown
from reviewtui.browser.lines import Line, width_of
from reviewtui.browser.widgets.canvas import Canvas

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
