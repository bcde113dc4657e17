"""The pros, or the cons, of the selected feature."""

from typing import TYPE_CHECKING, ClassVar

from textual.binding import BindingType

from engine.summary.wording import percent, signed
from reviewtui.browser.charts import ARROW, SIDE, SIGN, bar, spark
from reviewtui.browser.keys import key
from reviewtui.browser.lines import Line, spread
from reviewtui.browser.panes.pane import Pane, next_of
from reviewtui.browser.subject import ROOT

if TYPE_CHECKING:
    from engine.summary.model import Point
    from engine.summary.tally import PointOrder, Tally
    from reviewtui.browser.screens.main import MainScreen

WIDTH_FOR_IMPACT, WIDTH_FOR_TREND, WIDTH_FOR_LONG_BAR = 48, 62, 80
HEIGHT_TO_PIN = 8


class PointsPane(Pane[int]):
    """Specific points by rank, and last the line of bare verdicts, which a tall pane keeps in view."""

    NOUN = "pros and cons"
    BINDINGS: ClassVar[list[BindingType]] = [
        key("s", "sort", "Sort pros and cons by reviews, by effect on the rating or by growth", "sort"),
        key("o", "opposite", "Go to the other side of this disputed point"),
        key("d", "dismiss", "Dismiss this point", "dismiss"),
        key("m", "merge", "Merge this point into another", "merge"),
        key("x", "flip", "Flip this point between pro and con", "flip"),
    ]

    def __init__(self, main: MainScreen, positive: bool) -> None:
        super().__init__(main, f"{SIDE[positive]}s")
        self.positive, self.leads = positive, False
        self.order: PointOrder = "most said"
        self.tally: Tally | None = None
        self._listing: object = None
        self._overall: int | None = None
        self._feature, self._most, self._digits = ROOT, 1, 1

    def load(self, tally: Tally | None, feature: int, waiting: str) -> None:
        old, point, self.tally = self.tally, self.current, tally
        title = f"{SIDE[self.positive].capitalize()}s"
        if tally is None or waiting:
            self._overall = self._listing = None
            self.entitle(title)
            self.show([], empty=waiting and "None yet.")
            return
        ranked = tally.worded(tally.points(self.positive, feature, self.order), self.search)
        rows: list[int] = ranked.tolist()
        self._most = int(tally.counts(ranked).max(initial=1))
        self._overall = tally.overall(self.positive) if feature == ROOT and not self.search else None
        rows += [] if self._overall is None else [self._overall]
        verdicts = 0 if self._overall is None else len(tally.point_reviews(self._overall))
        self._digits = len(f"{max(self._most, verdicts):,}")

        listing, cursor = (tally.product, self.order, self.search), 0
        is_same_list = (
            old and listing == self._listing and (old.index is not tally.index or feature == self._feature)
        )
        if old and is_same_list and point is not None and (self.cursor or self.leads):
            same = tally.counterpart(old, point)
            cursor = rows.index(same) if same is not None and same in rows else self.cursor
        self._listing, self._feature = listing, feature

        name = "" if feature == ROOT else tally.index.tree[feature].name
        empty = f"No {title.lower()}{name and f' about {name}'}." + " Try the feature above it." * bool(name)
        self.show(rows, cursor, self.nothing_found() if self.search else empty)
        state = "early result" if tally.is_preview else self.order * (self.order != "most said")
        self.entitle(self.heading(title, name), state)

    def row_at(self, y: int) -> int:
        height = self.size.height
        is_pinned = self._overall is not None and self.length > height >= HEIGHT_TO_PIN and y == height - 1
        return self.length - 1 if is_pinned else super().row_at(y)

    def draw(self, row: int, width: int) -> Line:
        tally = self.tally
        assert tally is not None
        point, side = tally.point(row), SIDE[self.positive]
        is_overall = row == self._overall
        words: Line = [(f"{SIGN[self.positive]} ", side), ("overall: " * is_overall, "bold muted")]
        words.append((point.text, "muted" if is_overall or point.is_vague or point.reviews == 1 else ""))
        figures: Line = (
            [(f" (vs {point.dispute.reviews:,})", "mixed")] if point.dispute and not is_overall else []
        )
        figures.append((f" {point.reviews:>{self._digits},} ", "muted" if point.reviews == 1 else "bold"))
        figures += self._measure(point, is_overall, 4 if width < WIDTH_FOR_LONG_BAR else 10)
        if width >= WIDTH_FOR_IMPACT and not tally.is_preview:
            figures.append((f" {percent(point.share) if point.share else '':>4}", "muted"))
            if tally.has_impacts:
                figures.append(
                    (f" {signed(point.impact.difference) + '★' if point.impact else '':>5}", "star")
                )
        if width >= WIDTH_FOR_TREND and tally.periods:
            figures += spark(point.trend, tally.periods + 1)
        elif tally.periods:
            figures.append((ARROW[point.trend.direction if point.trend else None], "bold"))
        return spread(words, figures, width)

    def _measure(self, point: Point, is_overall: bool, width: int) -> Line:
        """What the list is sorted by."""
        if self.order == "most stars":
            return [
                (f"{signed(point.impact.effect, 2) + '★' if point.impact else '':>6}", SIDE[self.positive])
            ]
        if self.order == "fastest growing":
            growth = f"{signed(100 * (point.trend.later - point.trend.earlier))}%" if point.trend else ""
            return [(f"{growth:>6}", SIDE[self.positive])]
        if point.reviews == 1 or is_overall:
            return [(("once" if point.reviews == 1 else "").ljust(width), "muted")]
        return [bar(point.reviews / self._most, width, SIDE[self.positive])]

    def action_sort(self) -> None:
        if tally := self.tally:
            orders: list[PointOrder] = ["most said"]
            orders += ["most stars"] if tally.catalogue.has_ratings else []
            orders += ["fastest growing"] if tally.catalogue.has_dates else []
            if len(orders) == 1:
                self.browser.tell("These reviews have no ratings or dates to sort by.")
            self.main.pros.order = self.main.cons.order = next_of(orders, self.order)
            self.main.reload()

    def action_opposite(self) -> None:
        if self.tally and (point := self.current) is not None:
            if self.tally.point(point).opposite:
                self.main.go_to_point(int(self.tally.index.opposite[point]))
            else:
                self.browser.tell("No review here disputes this point.")

    def action_dismiss(self) -> None:
        self.main.corrections.dismiss_point(self)

    async def action_merge(self) -> None:
        await self.main.corrections.merge_point(self)

    def action_flip(self) -> None:
        self.main.corrections.flip_point(self)
