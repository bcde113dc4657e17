"""The fitted model: its topics, its learned polarities and its likelihood, live during a fit."""

from bisect import bisect_left
from dataclasses import replace
from itertools import zip_longest
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.screen import Screen

from engine.errors import UsageError
from engine.segments.procedure import PUBLISHED
from engine.summary.wording import percent
from engine.topics import check_settings
from engine.topics.report import Topic, TopicReport
from reviewtui.browser.charts import columns
from reviewtui.browser.keys import EVERYWHERE, key
from reviewtui.browser.lines import Line, fit, joined, wrap
from reviewtui.browser.panes.header import Header
from reviewtui.browser.screens.dialogs import Form
from reviewtui.browser.widgets.canvas import Page, Panel
from reviewtui.browser.widgets.choice import Choice
from reviewtui.browser.widgets.footer import Footer
from reviewtui.browser.widgets.text_field import TextField

if TYPE_CHECKING:
    from reviewtui.browser.app import Browser

WIDTH_FOR_TABLE = 110
WORDS = 12


class TopicsScreen(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("escape,t", "close", "Back to the products", "back"),
        key("r", "refit", "Refit with another number of topics or another procedure", "refit"),
        key("x", "cancel", "Cancel the fit", "cancel the fit"),
        key("y", "copy", "Copy the topics", "copy"),
        *EVERYWHERE,
    ]

    def __init__(self, browser: Browser) -> None:
        super().__init__()
        self._browser, self._session = browser, browser.session
        self._topics = Page(self._topic_lines, "topics")
        self._polarities, self._curve = (
            Panel(self._polarity_lines, "polarities"),
            Panel(self._curve_lines, "curve"),
        )
        self._shown: object = None

    def compose(self) -> ComposeResult:
        yield Header()
        yield self._topics
        yield Horizontal(self._polarities, self._curve, id="learned")
        yield Footer()

    def on_mount(self) -> None:
        self._browser.progressed.subscribe(self, lambda _: self._update(), immediate=True)
        self._polarities.entitle("Learned polarities")
        self._update()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "cancel" or self._session.job is not None

    def action_close(self) -> None:
        self.dismiss()

    def action_cancel(self) -> None:
        self._session.cancel()

    def action_copy(self) -> None:
        if report := self._session.topics:
            lines = (line for topic in report.topics for line in _stacked(topic))
            self._browser.copy("\n".join("".join(text for text, _ in line) for line in lines), "the topics")

    async def action_refit(self) -> None:
        settings = self._session.settings
        procedures = list(dict.fromkeys(["default", *PUBLISHED, settings.procedure]))
        topics = TextField(str(settings.topics), longest=4)
        procedure = Choice(procedures, procedures.index(settings.procedure))

        def submit() -> None:
            if not topics.value.strip().isdecimal():
                raise UsageError("The number of topics is a whole number, such as 7.")
            chosen = replace(settings, topics=int(topics.value), procedure=procedures[procedure.chosen])
            check_settings(chosen)
            self._session.refit(chosen)

        note = "The other procedures are the paper's. The lists stay as they are until the fit is done."
        await self.app.push_screen(
            Form("Refit", [("Topics", topics), ("Procedure", procedure)], submit, note)
        )

    def _update(self) -> None:
        session = self._session
        state = session.topics, session.stopped, session.job, session.settings
        if state != self._shown:
            self._shown = state
            self._topics.entitle(
                f"Topics · {session.settings.topics} · procedure {session.settings.procedure}"
            )
            sweeps = max(session.topics.likelihood, default=0) if session.topics else 0
            self._curve.entitle("Log likelihood a word", f"{sweeps:,} sweeps" if sweeps else "")
            for page in self._topics, self._polarities, self._curve:
                page.redraw()
            self.refresh_bindings()

    def _topic_lines(self, width: int) -> list[Line]:
        report, stopped = self._session.topics, self._session.stopped
        lines = [*wrap([(stopped, "con"), (" Press r to fit again.", "")], width), []] if stopped else []
        if report is None:
            waiting = (
                "The topics appear here once the reviews are read."
                if self._session.job
                else "There are no topics."
            )
            return lines or wrap([(waiting, "muted")], width)
        if width < WIDTH_FOR_TABLE:
            return lines + [line for topic in report.topics for line in (*_stacked(topic), [])][:-1]
        heads: list[Line] = [
            [(head, "muted")] for head in ("Topic", "Aspect words", "Positive words", "Negative words")
        ]
        widths = [26, *[(width - 32) // 3] * 3]
        for cells in [heads, *([_name(topic, "\n"), *_words(topic)] for topic in report.topics)]:
            wrapped = [wrap(cell, each) for cell, each in zip(cells, widths, strict=True)]
            lines += [
                joined(map(fit, row, widths, strict=True), ("  ", ""))
                for row in zip_longest(*wrapped, fillvalue=[])
            ]
            lines.append([])
        return lines[:-1]

    def _polarity_lines(self, width: int) -> list[Line]:
        if not (report := self._session.topics):
            return []
        half, count = max(self._polarities.size.height // 2, 1), width // 2
        sides = ("+ ", "pro", report.positive_words(count)), ("− ", "con", report.negative_words(count))
        return [
            line
            for sign, side, words in sides
            for line in wrap([(sign * bool(words) + ", ".join(words), side)], width, 2)[:half]
        ]

    def _curve_lines(self, width: int) -> list[Line]:
        report = self._session.topics
        return _curve(report, width, self._curve.size.height) if report and len(report.likelihood) > 1 else []


def _name(topic: Topic, between: str) -> Line:
    shares = f"{percent(topic.share)} of the talk", f"{percent(topic.positive_share)} positive"
    return [(topic.label, "bold"), (between + between.join(shares), "muted")]


def _words(topic: Topic) -> list[Line]:
    lists = (
        (topic.aspect_words, "", ""),
        (topic.positive_words, "+ ", "pro"),
        (topic.negative_words, "− ", "con"),
    )
    return [[(sign * bool(words) + ", ".join(words[:WORDS]), roles)] for words, sign, roles in lists]


def _stacked(topic: Topic) -> list[Line]:
    return [_name(topic, " · "), *([("  ", ""), *words] for words in _words(topic))]


def _curve(report: TopicReport, width: int, height: int) -> list[Line]:
    sweeps, values = list(report.likelihood), list(report.likelihood.values())
    low, high, room = min(values), max(values), max(width - 8, 2)
    at = [bisect_left(sweeps, sweeps[0] + (sweeps[-1] - sweeps[0]) * x // (room - 1)) for x in range(room)]
    rows = columns([(values[each] - low) / (high - low or 1) for each in at], max(height, 2))
    labels = [f"{high:.3f}", *[""] * (len(rows) - 2), f"{low:.3f}"]
    return [
        [(f"{label:>7} ", "muted"), ("".join(row), "accent")] for label, row in zip(labels, rows, strict=True)
    ]
