"""One of several values, on one line."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import ClassVar

from textual import events
from textual.binding import BindingType

from reviewtui.browser.keys import key
from reviewtui.browser.lines import Line, spread, width_of
from reviewtui.browser.widgets.canvas import Canvas


class Choice(Canvas, can_focus=True):
    """It shows them all if they fit. A letter goes to the next value that starts with it."""

    BINDINGS: ClassVar[list[BindingType]] = [
        key("right,space", "next_value", "Next value", "change"),
        key("left", "previous_value", "Previous value"),
    ]

    def __init__(
        self, labels: Sequence[str], chosen: int = 0, changed: Callable[[], None] = lambda: None
    ) -> None:
        super().__init__()
        self.labels, self.chosen, self._changed = labels, chosen, changed

    def line(self, y: int, width: int) -> Line:
        roles = "bold cursor" if self.screen.focused is self else "bold"
        if self._ends()[-1] > width:
            place: Line = [(f" {self.chosen + 1} of {len(self.labels)}", "muted")]
            return spread([("‹ ", "key"), (self.labels[self.chosen], roles), (" ›", "key")], place, width)
        return [
            part
            for at, label in enumerate(self.labels)
            for part in ((f"● {label}", roles) if at == self.chosen else (f"○ {label}", "muted"), ("  ", ""))
        ]

    def action_next_value(self) -> None:
        self._choose(self.chosen + 1)

    def action_previous_value(self) -> None:
        self._choose(self.chosen - 1)

    def on_key(self, event: events.Key) -> None:
        if letter := event.is_printable and event.character:
            ahead = [*range(self.chosen + 1, len(self.labels)), *range(self.chosen + 1)]
            self._choose(
                next((at for at in ahead if self.labels[at][:1].casefold() == letter.casefold()), self.chosen)
            )

    def on_click(self, event: events.Click) -> None:
        if self._ends()[-1] > self.size.width:
            self._choose(self.chosen + (1 if event.x > 1 else -1))
        else:
            self._choose(next((at for at, end in enumerate(self._ends()) if event.x < end), self.chosen))

    def _ends(self) -> list[int]:
        return list(accumulate(width_of([(label, "")]) + 4 for label in self.labels))

    def _choose(self, at: int) -> None:
        self.chosen = at % len(self.labels)
        self.refresh()
        self._changed()
