"""Small windows over a screen: a form, a list to pick from, and a question."""

from collections.abc import Awaitable, Callable, Sequence
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Label

from engine.errors import ReviewError
from engine.summary.filters import has_words
from reviewtui.browser.keys import key
from reviewtui.browser.lines import Line, harmless
from reviewtui.browser.widgets.canvas import Rows
from reviewtui.browser.widgets.choice import Choice
from reviewtui.browser.widgets.footer import Footer
from reviewtui.browser.widgets.text_field import TextField

Field = TextField | Choice


class Dialog[Answer](ModalScreen[Answer | None]):
    """It answers None when it is closed with Esc or by a click outside it."""

    def box(self, title: str, *children: Widget) -> Vertical:
        box = Vertical(*children, Footer(), classes="dialog")
        box.border_title = Content(harmless(title))
        return box

    def action_close(self) -> None:
        if self.is_active:
            self.dismiss(None)

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.action_close()


class Form(Dialog[None]):
    """`submit` reads the fields. If it raises, the form stays open and says why."""

    AUTO_FOCUS = "Input, Choice"
    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter", "submit", "Apply", "apply"),
        key("tab,down", "next_field", "Next field", "next field"),
        key("shift+tab,up", "previous_field", "Previous field"),
        key("escape", "close", "Cancel", "cancel"),
    ]

    def __init__(
        self,
        title: str,
        fields: Sequence[tuple[str, Field]],
        submit: Callable[[], Awaitable[None] | None],
        note: str = "",
    ) -> None:
        """What `submit` returns is awaited once the form has closed."""
        super().__init__()
        self._title, self._fields, self._submit = title, fields, submit
        self._note = Label(Content(harmless(note)), classes="note")
        self._note.display = bool(note)

    def compose(self) -> ComposeResult:
        rows = (
            Horizontal(Label(Content(harmless(name))), field, classes="field") for name, field in self._fields
        )
        yield self.box(self._title, VerticalScroll(*rows, can_focus=False), self._note)

    async def action_submit(self) -> None:
        await self._catch_up()
        try:
            then = self._submit()
        except ReviewError as error:
            self._note.update(Content(harmless(str(error))))
            self._note.add_class("fault").display = True
            return
        self.dismiss(None)
        if then:
            await then

    async def action_next_field(self) -> None:
        await self._catch_up()
        self.focus_next()

    async def action_previous_field(self) -> None:
        await self._catch_up()
        self.focus_previous()

    async def _catch_up(self) -> None:
        if isinstance(self.focused, TextField):
            await self.focused.typed()


class _Options(Rows[int], can_focus=False):
    CLICKS_TO_CHOOSE = 1
    labels: Sequence[str] = ()

    def draw(self, row: int, width: int) -> Line:
        return [(self.labels[row], "")]


class Picker(Dialog[int]):
    """Typing narrows the list. The answer is a position in `labels`."""

    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter", "pick", "Choose", "choose"),
        key("down,tab", "step(1)", "Next", "next"),
        key("up,shift+tab", "step(-1)", "Previous"),
        key("pagedown", "step(10)", "Down a page"),
        key("pageup", "step(-10)", "Up a page"),
        key("escape", "close", "Cancel", "cancel"),
    ]

    def __init__(
        self, title: str, labels: Sequence[str], preview: Callable[[int], None] = lambda _: None
    ) -> None:
        super().__init__()
        self._title, self._preview = title, preview
        self._input = TextField(hint="Type to narrow the list")
        self._options = _Options(self._moved, self.action_pick, "options")
        self._options.labels, self._typed = labels, ""
        self._options.show(range(len(labels)), empty="There is nothing to choose from.")
        self._options.styles.height = min(max(len(labels), 2), 14)

    def compose(self) -> ComposeResult:
        yield self.box(self._title, self._input, self._options)

    def on_input_changed(self) -> None:
        if self._typed != self._input.value:
            self._typed = self._input.value
            found = [at for at, label in enumerate(self._options.labels) if has_words(label, self._typed)]
            self._options.show(found, empty="Nothing matches.")
            self._moved()

    def action_step(self, lines: int) -> None:
        self._options.step(lines)

    async def action_pick(self) -> None:
        await self._input.typed()
        self.on_input_changed()
        if self._options.length and self.is_active:
            self.dismiss(self._options.current)

    def _moved(self) -> None:
        if (chosen := self._options.current) is not None:
            self._preview(chosen)


class Question(Dialog[bool]):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("y", "yes", "Yes", "yes"),
        key("n,escape,enter", "close", "No", "no"),
    ]

    def __init__(self, title: str, question: str) -> None:
        super().__init__()
        self._title, self._question = title, question

    def compose(self) -> ComposeResult:
        yield self.box(self._title, Label(Content(harmless(self._question)), classes="question"))

    def action_yes(self) -> None:
        self.dismiss(True)
