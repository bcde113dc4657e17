"""Widgets that draw only the lines in view, so their cost does not grow with the corpus."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, ClassVar, cast

from rich.segment import Segment
from textual import events
from textual.binding import BindingType
from textual.content import Content
from textual.strip import Strip
from textual.widget import Widget

from reviewtui.browser.keys import key
from reviewtui.browser.lines import Line, fit, harmless, restyled, wrap

if TYPE_CHECKING:
    from reviewtui.browser.app import Browser

WHEEL_LINES = 3


class Canvas(Widget):
    ALLOW_SELECT = False

    @property
    def browser(self) -> Browser:
        return cast("Browser", self.app)

    def line(self, y: int, width: int) -> Line:
        raise NotImplementedError

    def render_line(self, y: int) -> Strip:
        width, palette = self.size.width, self.browser.palette
        return Strip(
            [Segment(text, palette[roles]) for text, roles in fit(self.line(y, width), width)], width
        )

    def entitle(self, title: str, subtitle: str = "") -> None:
        self.border_title, self.border_subtitle = Content(harmless(title)), Content(harmless(subtitle))


class Scroller(Canvas, can_focus=True):
    """It scrolls by itself, because a `ScrollView` lays the screen out again whenever its length changes."""

    BINDINGS: ClassVar[list[BindingType]] = [
        key("j,down", "down", "Down"),
        key("k,up", "up", "Up"),
        key("pagedown,ctrl+d", "page_down", "Down a page"),
        key("pageup,ctrl+u", "page_up", "Up a page"),
        key("g,home", "first", "To the top"),
        key("G,end", "last", "To the bottom"),
    ]
    top = 0
    length = 0

    def content(self, y: int, width: int) -> Line:
        raise NotImplementedError

    def line(self, y: int, width: int) -> Line:
        height = self.size.height
        thumb = max(height * height // max(self.length, 1), 1)
        first = round(self.top / max(self.length - height, 1) * (height - thumb))
        is_thumb = self.length > height and first <= y < first + thumb
        return [*fit(self.content(y, width - 1), width - 1), ("▐" if is_thumb else " ", "border")]

    def scroll_top_to(self, top: int) -> None:
        self.top = max(min(top, self.length - self.size.height), 0)
        self.refresh()

    def step(self, lines: int) -> None:
        self.scroll_top_to(self.top + lines)

    def action_down(self) -> None:
        self.step(1)

    def action_up(self) -> None:
        self.step(-1)

    def action_page_down(self) -> None:
        self.step(max(self.size.height - 1, 1))

    def action_page_up(self) -> None:
        self.step(-max(self.size.height - 1, 1))

    def action_first(self) -> None:
        self.step(-self.length)

    def action_last(self) -> None:
        self.step(self.length)

    def on_mouse_scroll_down(self) -> None:
        self.scroll_top_to(self.top + WHEEL_LINES)

    def on_mouse_scroll_up(self) -> None:
        self.scroll_top_to(self.top - WHEEL_LINES)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if (at := event.get_content_offset(self)) and self.is_on_scrollbar(at.x):
            self.capture_mouse()
            self.on_mouse_move(event)

    def on_mouse_move(self, event: events.MouseEvent) -> None:
        if self.app.mouse_captured is self:
            share = event.get_content_offset_capture(self).y / max(self.size.height - 1, 1)
            self.scroll_top_to(round(share * (self.length - self.size.height)))

    def on_mouse_up(self) -> None:
        self.release_mouse()

    def is_on_scrollbar(self, x: int) -> bool:
        return x == self.size.width - 1 and self.length > self.size.height


class Page(Scroller):
    """Lines that are laid out again for each width."""

    def __init__(self, lay_out: Callable[[int], list[Line]], id: str | None = None) -> None:
        super().__init__(id=id)
        self._lay_out = lay_out
        self._lines: list[Line] = []

    def redraw(self) -> None:
        self._lines = self._lay_out(self.size.width - 2) if self.size.width > 2 else []
        self.length = len(self._lines)
        self.scroll_top_to(self.top)

    def on_resize(self) -> None:
        self.redraw()

    def content(self, y: int, width: int) -> Line:
        return [(" ", ""), *self._lines[self.top + y]] if self.top + y < self.length else []


class Panel(Page, can_focus=False):
    """A page that follows the selection in another widget."""


class Rows[Row](Scroller):
    """A list with a cursor."""

    CLICKS_TO_CHOOSE = 2

    def __init__(
        self, moved: Callable[[], None], chosen: Callable[[], object], id: str | None = None
    ) -> None:
        """The callbacks are for what the user does, and run before the next key is read."""
        super().__init__(id=id)
        self._moved, self._chosen = moved, chosen
        self.rows: Sequence[Row] = ()
        self.cursor = 0
        self.leads = True
        """Whether its cursor matters, and so shows, when it does not have the focus."""
        self.empty = ""
        self._drawn: dict[tuple[int, int], Line] = {}

    def draw(self, row: Row, width: int) -> Line:
        raise NotImplementedError

    @property
    def current(self) -> Row | None:
        return self.rows[self.cursor] if self.length else None

    def show(self, rows: Sequence[Row], cursor: int = 0, empty: str = "") -> None:
        """The cursor stays as far down the pane as it was, if it can."""
        offset = self.cursor - self.top
        self.rows, self.length, self.empty = rows, len(rows), empty
        self.cursor = max(min(cursor, self.length - 1), 0)
        self.top = self.cursor - offset
        self._drawn.clear()
        self._reveal()

    def move_to(self, cursor: int) -> None:
        before, self.cursor = self.cursor, max(min(cursor, self.length - 1), 0)
        self._reveal()
        if self.cursor != before:
            self.moved()

    def moved(self) -> None:
        self._moved()

    def step(self, lines: int) -> None:
        self.move_to(self.cursor + lines)

    def row_at(self, y: int) -> int:
        return self.top + y

    def content(self, y: int, width: int) -> Line:
        if not self.length:
            note = wrap([(self.empty, "muted")], width - 1)
            return [(" ", ""), *note[y]] if y < len(note) else []
        if (position := self.row_at(y)) >= self.length:
            return []
        if (position, width) not in self._drawn:
            if len(self._drawn) > 10 * self.size.height:
                self._drawn.clear()
            self._drawn[position, width] = fit(self.draw(self.rows[position], width - 1), width - 1)
        line = self._drawn[position, width]
        is_active = self.screen.focused is self or not self.can_focus
        if position != self.cursor or not (is_active or self.leads):
            return [(" ", ""), *line]
        return restyled(
            [("▌", "accent" if is_active else "muted"), *line], "cursor" if is_active else "trail"
        )

    def on_mouse_down(self, event: events.MouseDown) -> None:
        """By the time of the click, the change of focus may have moved the rows."""
        at = event.get_content_offset(self)
        if at is not None and not self.is_on_scrollbar(at.x) and self.row_at(at.y) < self.length:
            self.move_to(self.row_at(at.y))
            self.pressed(at.x - 1)

    def pressed(self, x: int) -> None:
        """The mouse has selected the current row, this far along it."""

    def on_click(self, event: events.Click) -> None:
        if (
            event.chain == self.CLICKS_TO_CHOOSE
            and self.length
            and not self.is_on_scrollbar(event.x - self.gutter.left)
        ):
            self.call_later(self._chosen)

    def on_resize(self) -> None:
        self._reveal()

    def _reveal(self) -> None:
        margin = min(2, max(self.size.height - 1, 0) // 2)
        lowest = self.cursor - max(self.size.height, 1) + 1 + margin
        self.scroll_top_to(max(min(self.top, self.cursor - margin), lowest))
