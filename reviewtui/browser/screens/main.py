"""The main screen: product → feature → pro or con → reviews."""

from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Container, Horizontal, Vertical
from textual.screen import Screen
from textual.widget import Widget

from engine.summary.filters import Filter
from reviewtui.browser.keys import EVERYWHERE, key
from reviewtui.browser.panes.details import Details
from reviewtui.browser.panes.features import FeaturesPane
from reviewtui.browser.panes.header import FilterLine, Header
from reviewtui.browser.panes.pane import Pane
from reviewtui.browser.panes.points import PointsPane
from reviewtui.browser.panes.products import ProductsPane
from reviewtui.browser.panes.reviews import ReviewsPane
from reviewtui.browser.panes.search import SearchBar
from reviewtui.browser.subject import ROOT, Subject
from reviewtui.browser.widgets.footer import Footer

if TYPE_CHECKING:
    from engine.summary.tally import Tally
    from reviewtui.browser.app import Browser
    from reviewtui.browser.corrections import Corrections


class MainScreen(Screen[None]):
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (132, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (34, "-tall")]  # noqa: RUF012
    ALLOW_IN_MAXIMIZED_VIEW = "Header, FilterLine, SearchBar, Footer"
    ESCAPE_TO_MINIMIZE = False
    AUTO_FOCUS = "#products"
    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter", "go_in", "Go in: to the features, the points, their reviews, the whole review", "open"),
        key("escape", "go_back", "Go back, or clear the search, the filter or the marks"),
        key("tab", "next_pane", "Next pane"),
        key("shift+tab", "previous_pane", "Previous pane"),
        key("l,right", "right", "The pane to the right"),
        key("h,left", "left", "The pane to the left"),
        key("slash", "search", "Search this pane, or the text of the reviews", "search"),
        key("f", "filter", "Filter the reviews by words, stars, dates or column", "filter"),
        key("F", "clear_filter", "Clear the filter"),
        key("c", "compare", "Compare products side by side", "compare"),
        key("e", "export", "Export to Markdown, JSON or CSV", "export"),
        key("t", "topics", "Show the topics, or refit", "topics"),
        key("y", "copy", "Copy the selection", "copy"),
        key("u", "undo", "Undo the last correction", "undo"),
        key("z", "zoom", "Zoom this pane to fill the window, or back", "zoom"),
        key("T", "theme", "Choose a theme", "theme"),
        *EVERYWHERE,
    ]

    def __init__(self, browser: Browser) -> None:
        super().__init__()
        self.browser, self.session = browser, browser.session
        self.products, self.features = ProductsPane(self), FeaturesPane(self)
        self.pros, self.cons = PointsPane(self, True), PointsPane(self, False)
        self.reviews, self.details = ReviewsPane(self), Details()
        self.panes: list[Pane[Any]] = [self.products, self.features, self.pros, self.cons, self.reviews]
        self.pane = self.source = self.panes[0]
        """The pane in use, and the last one used whose selection the reviews are evidence for."""
        self.search_bar, self.filter_line = SearchBar(self), FilterLine()

    @cached_property
    def corrections(self) -> Corrections:
        from reviewtui.browser.corrections import Corrections

        return Corrections(self)

    def compose(self) -> ComposeResult:
        yield Header()
        yield self.filter_line
        with Horizontal(id="upper"):
            yield Container(self.products, self.features, id="outline")
            yield Vertical(self.pros, self.cons, id="points")
        yield Container(self.details, self.reviews, id="lower")
        yield self.search_bar
        yield Footer()

    def on_mount(self) -> None:
        self.browser.recounted.subscribe(self, lambda _: self.reload(), immediate=True)

    def reload(self) -> None:
        """Show the session's counts, keeping the user's place."""
        if counts := self.session.counts:
            self.filter_line.load(counts.catalogue)
            self.products.load(counts.catalogue)
            self.follow(self.products, keep_place=True)

    def follow(self, pane: Pane[Any], keep_place: bool = False) -> None:
        """Bring the panes after this one into line with its selection."""
        tally = self.session.look_at(self.products.current) if self.products.length else None
        waiting = self._why_waiting(tally)
        if is_new := pane is self.products or tally is not self.features.tally:
            self.features.load(tally, waiting)
        if is_new or pane is self.features:
            for points in self.pros, self.cons:
                points.load(tally, self.features.feature, waiting)
        point = self.source.current if isinstance(self.source, PointsPane) else None
        subject = Subject(tally, self.features.feature, point) if tally else None
        self.reviews.load(subject, waiting or self.products.empty, keep_place=keep_place)
        self.details.load(Subject(tally) if tally and self.source is self.products else subject)

    def set_focus(
        self, widget: Widget | None, scroll_visible: bool = True, from_app_focus: bool = False
    ) -> None:
        super().set_focus(widget, False, from_app_focus)
        if not isinstance(widget, Pane):
            return
        self.search_bar.close()
        self.pane = widget
        if self.maximized not in (None, widget):
            self.maximize(widget, container=False)
        if widget not in (self.reviews, self.source):
            self.source = widget
            self.products.set_class(widget is not self.products, "-passed")
            self.pros.leads, self.cons.leads = widget is self.pros, widget is self.cons
            self.follow(self.reviews)
            self.pros.refresh()
            self.cons.refresh()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """While the search bar is open, Enter, Esc and Tab are its own."""
        return not self.search_bar.display

    def go_to(self, product: str | None, path: tuple[str, ...]) -> None:
        self.products.select(product)
        self.features.wanted, self.features.search = path, ""
        self.reload()
        self.set_focus(self.features)

    def go_to_point(self, point: int) -> None:
        tally = self.features.tally
        assert tally is not None
        positive = bool(tally.index.positive[point])
        pane = self.pros if positive else self.cons
        point = tally.index.overall[positive] if tally.index.is_verdict[point] else point
        if point not in pane.rows:
            self.pros.search = self.cons.search = ""
            self.go_to(tally.product, tally.index.paths[tally.index.feature[point]])
        self.set_focus(pane)
        pane.move_to(pane.rows.index(point))

    async def action_go_in(self) -> None:
        if self.pane is self.reviews and self.reviews.length:
            from reviewtui.browser.screens.review import ReviewScreen

            await self.app.push_screen(ReviewScreen(self.reviews))
        elif self.pane.length:
            after = self.panes[self.panes.index(self.pane) + 1 :]
            choices = [] if isinstance(self.pane, PointsPane) else [pane for pane in after if pane.length]
            self.set_focus(choices[0] if choices else self.reviews)

    def action_go_back(self) -> None:
        if self.maximized:
            self.minimize()
        elif self.pane.search:
            self.search_bar.search(self.pane, "")
        elif self.pane is not self.products and self.products.length:
            behind = self.source if self.pane is self.reviews else self.features
            self.set_focus(self.products if self.pane is self.features else behind)
        elif self.products.search:
            self.search_bar.search(self.products, "")
        elif self.session.filter:
            self.action_clear_filter()
        else:
            if self.features.feature == ROOT:
                self.products.marked = []
            self.features.wanted = ()
            self.features.search = self.pros.search = self.cons.search = ""
            self.reload()

    def action_next_pane(self) -> None:
        self.set_focus(self.panes[(self.panes.index(self.pane) + 1) % len(self.panes)])

    def action_previous_pane(self) -> None:
        self.set_focus(self.panes[self.panes.index(self.pane) - 1])

    def action_right(self) -> None:
        if self.pane is not self.reviews:
            self.action_next_pane()

    def action_left(self) -> None:
        if self.pane is self.reviews:
            self.set_focus(self.source)
        elif self.pane is not self.products:
            self.action_previous_pane()

    def action_zoom(self) -> None:
        if self.maximized:
            self.minimize()
        else:
            self.maximize(self.pane, container=False)

    def action_search(self) -> None:
        if self.session.counts:
            self.search_bar.open(self.pane)

    def action_copy(self) -> None:
        if self.pane is self.reviews and (subject := self.reviews.subject) and self.reviews.length:
            from reviewtui.browser.screens.review import review_text

            self.browser.copy(
                review_text(subject.tally.catalogue, int(self.reviews.rows[self.reviews.cursor])),
                "the review",
            )
        elif text := self.details.as_text():
            self.browser.copy(text, "its figures")

    def action_clear_filter(self) -> None:
        self.session.set_filter(Filter())

    def action_undo(self) -> None:
        if self.session.counts:
            self.corrections.undo()

    async def action_filter(self) -> None:
        if counts := self.session.counts:
            from reviewtui.browser.screens.filtering import filter_form

            await self.app.push_screen(filter_form(self.session, counts.catalogue))

    async def action_compare(self) -> None:
        if self.session.counts:
            from reviewtui.browser.screens.compare import open_comparison

            await open_comparison(self)

    async def action_export(self) -> None:
        if self.session.counts:
            from reviewtui.browser.screens.exporting import open_export

            await open_export(self)

    async def action_topics(self) -> None:
        if self.session.counts:
            from reviewtui.browser.screens.topics import TopicsScreen

            await self.app.push_screen(TopicsScreen(self.browser))

    async def action_theme(self) -> None:
        await self.browser.appearance.choose()

    def _why_waiting(self, tally: Tally | None) -> str:
        """Empty unless the selected product's lists are still to come."""
        if tally is None:
            return "Counting…" if self.products.length else ""
        if tally.is_preview or (self.session.counts and self.session.counts.is_final):
            return ""
        if self.session.stopped:
            return (
                f"{self.session.stopped} The reviews can still be browsed. To try again, press t and then r."
            )
        if self.products.current is None or self.session.settings.procedure != "default":
            return "The features, pros and cons will be here when the analysis is done."
        return "Reading this product's reviews…"
