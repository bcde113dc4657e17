"""The search bar."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.widgets import Label

from engine.summary.filters import LONGEST_SEARCH
from reviewtui.browser.keys import key
from reviewtui.browser.panes.pane import Pane
from reviewtui.browser.panes.points import PointsPane
from reviewtui.browser.widgets.text_field import TextField

if TYPE_CHECKING:
    from reviewtui.browser.screens.main import MainScreen


class SearchBar(Horizontal):
    """It narrows a list by name as one types. In the reviews it sets the filter, so everything recounts."""

    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter", "keep_search", "Keep the search", "keep"),
        key("escape", "clear_search", "Clear the search", "clear"),
        key("tab", "switch_search", "Search the reviews instead, or the pane again", "this pane or reviews"),
        key("down", "next_match", "Next match"),
        key("up", "previous_match", "Previous match"),
    ]

    def __init__(self, main: MainScreen) -> None:
        super().__init__()
        self._main = main
        self._label = Label()
        self._input = TextField(longest=LONGEST_SEARCH)
        self._target: Pane[Any] = main.products
        self.display = False

    def compose(self) -> ComposeResult:
        yield self._label
        yield self._input

    def open(self, pane: Pane[Any]) -> None:
        self._aim(pane)
        self._input.value = self._main.session.filter.text if pane is self._main.reviews else pane.search
        self.display = True
        self._main.set_focus(self._input)

    def close(self) -> None:
        self.display = False

    def search(self, pane: Pane[Any], text: str) -> None:
        main = self._main
        if pane is main.reviews:
            main.session.set_filter(replace(main.session.filter, text=text.strip()))
        elif pane.search != text.strip():
            if pane.search and not text.strip() and pane.length:
                pane.moved()  # What the search found stays selected.
            for each in (main.pros, main.cons) if isinstance(pane, PointsPane) else (pane,):
                each.search = text.strip()
            main.reload()

    def on_input_changed(self) -> None:
        if self.display:
            self.search(self._target, self._input.value)

    # Each of these waits its turn behind the characters that the input has yet to take.
    async def action_keep_search(self) -> None:
        self._finish(await self._input.typed())

    async def action_clear_search(self) -> None:
        await self._input.typed()
        self._finish("")

    async def action_switch_search(self) -> None:
        text = await self._input.typed()
        self.search(self._target, "")
        self._aim(self._main.source if self._target is self._main.reviews else self._main.reviews)
        self.search(self._target, text)

    def action_next_match(self) -> None:
        self._target.step(1)

    def action_previous_match(self) -> None:
        self._target.step(-1)

    def _finish(self, text: str) -> None:
        self.search(self._target, text)
        self._main.set_focus(self._main.pane if self._target is self._main.reviews else self._target)

    def _aim(self, pane: Pane[Any]) -> None:
        self._target = pane
        self._label.update(f" Search {pane.NOUN}: ")
