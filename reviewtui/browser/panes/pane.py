"""What the panes share."""

from functools import partial
from typing import TYPE_CHECKING

from reviewtui.browser.widgets.canvas import Rows

if TYPE_CHECKING:
    from reviewtui.browser.screens.main import MainScreen


class Pane[Row](Rows[Row]):
    NOUN = ""
    """What it lists, as the search bar and the help call it."""

    def __init__(self, main: MainScreen, id: str) -> None:
        super().__init__(partial(main.follow, self), main.action_go_in, id)
        self.main = main
        self.search = ""
        self.entitle(id.capitalize())

    def heading(self, *parts: str) -> str:
        return " · ".join(part for part in (*parts, self.search and f"/{self.search}") if part)

    def nothing_found(self) -> str:
        return f"No {self.NOUN} match “{self.search}”. Tab searches the reviews instead, and Esc clears it."


def next_of[Row](choices: list[Row], current: Row) -> Row:
    return choices[(choices.index(current) + 1) % len(choices)]
