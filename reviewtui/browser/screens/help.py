"""The keys of the screen underneath, and what its marks mean."""

from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen

from reviewtui.browser.keys import key, own_keys
from reviewtui.browser.lines import Line, fit, wrap
from reviewtui.browser.panes.pane import Pane
from reviewtui.browser.screens.dialogs import Dialog
from reviewtui.browser.widgets.canvas import Page, Scroller

if TYPE_CHECKING:
    from reviewtui.browser.app import Browser

KEY_WIDTH = 14
MARKS: list[tuple[Line, str]] = [
    ([("+", "pro"), (" ", ""), ("−", "con")], "A pro, and a con. Every count is of distinct reviews."),
    ([("███", "pro"), ("▒▒", "con")], "The reviews for a feature, and those against it."),
    ([("12 cups", "accent")], "The value on the product's spec sheet."),
    ([("(vs 31)", "mixed")], "That many reviews say the opposite."),
    ([("once", "muted")], "Only one review says so."),
    ([("−1.4★", "star")], "How far the mean rating of these reviews lies from the product's."),
    ([("−0.21★", "con")], "When sorted by stars: how far these reviews move the product's mean."),
    (
        [("▂▃▅▇", "muted"), ("↗", "bold")],
        "The share of reviews over time. An arrow: a change beyond chance. A dot: too few reviews.",
    ),
    ([("skipped", "star")], "Rows of the files that were not read as reviews. `reviewtui check` says why."),
    ([("not analysed", "star")], "Reviews in another language: they can be read, and give no points."),
    ([("early result", "muted")], "From a first reading of one product. The whole analysis replaces it."),
]


class HelpScreen(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [key("escape,question_mark,f1,q", "close", "Close", "close")]

    def __init__(self, browser: Browser, under: Screen[object]) -> None:
        super().__init__(classes="reading")
        self._browser = browser
        panes = sorted(under.query(Pane), key=lambda pane: pane is not under.focused)
        sections = [(f"In the {pane.NOUN}", own_keys(pane)) for pane in panes]
        moving = [binding for binding in Scroller.BINDINGS if isinstance(binding, Binding)]
        self._sections = dict(
            [
                *sections[:1],
                ("On this screen", own_keys(under) + own_keys(browser)),
                ("In a list", moving),
                *sections[1:],
            ]
        )

    def compose(self) -> ComposeResult:
        yield self.box("Help", Page(self._lay_out))

    def _lay_out(self, width: int) -> list[Line]:
        entries = {
            title: [([(self._browser.keys_of(binding), "key")], binding.tooltip) for binding in bindings]
            for title, bindings in self._sections.items()
        }
        lines: list[Line] = []
        for title, rows in (entries | {"Marks": MARKS}).items():
            lines += [[], [(title, "bold")]]
            for mark, meaning in rows:
                for number, line in enumerate(wrap([(meaning, "")], width - KEY_WIDTH)):
                    lines.append(fit([] if number else mark, KEY_WIDTH) + line)
        return lines[1:]
