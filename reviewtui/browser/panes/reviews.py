"""The reviews behind the selection."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar, cast

from textual.binding import BindingType

from reviewtui.browser.charts import stars
from reviewtui.browser.keys import key
from reviewtui.browser.lines import Line, fit, width_of
from reviewtui.browser.marking import snippet
from reviewtui.browser.panes.pane import Pane, next_of
from reviewtui.browser.subject import ROOT, Subject

if TYPE_CHECKING:
    from engine.summary.catalogue import ReviewOrder
    from reviewtui.browser.screens.main import MainScreen


class ReviewsPane(Pane[int]):
    NOUN = "reviews"
    BINDINGS: ClassVar[list[BindingType]] = [key("s", "sort", "Sort the reviews by date or stars", "sort")]

    def __init__(self, main: MainScreen) -> None:
        super().__init__(main, "reviews")
        self.leads = False
        self.order: ReviewOrder = "newest"
        self.subject: Subject | None = None

    def load(self, subject: Subject | None, why_none: str = "", *, keep_place: bool) -> None:
        self.subject = subject
        if subject is None:
            self.entitle("Reviews")
            self.show([], empty=why_none)
            return
        reviews = subject.tally.catalogue.ordered(subject.reviews, self.order)
        is_kept = keep_place and self.length and (self.cursor or self.screen.focused is self)
        same = (reviews == self.current).nonzero()[0].tolist() if is_kept else []
        empty = "No review mentions it: it is here for its spec value."
        self.show(cast(Sequence[int], reviews), same[0] if same else 0, empty)
        self._entitle()

    def moved(self) -> None:
        self._entitle()

    def draw(self, row: int, width: int) -> Line:
        subject = self.subject
        assert subject is not None
        number, tally = int(row), subject.tally
        review = tally.catalogue.review(number)
        line: Line = [*stars(review.rating), (" ", "")] if tally.catalogue.has_ratings else []
        if tally.catalogue.has_dates:
            line.append((f"{review.date.isoformat() if review.date else '':10} ", "muted"))
        if tally.product is None:
            line += [*fit([(review.product, "accent")], width // 6), (" ", "")]
        if tally.index.is_foreign(number):
            line.append(("not analysed ", "star"))
        is_whole = subject.point is None and subject.feature == ROOT
        return line + snippet(
            tally.catalogue, number, subject.spans(number), width - width_of(line), from_start=is_whole
        )

    def action_sort(self) -> None:
        if subject := self.subject:
            orders: list[ReviewOrder] = ["newest"]
            orders += ["oldest"] if subject.tally.catalogue.has_dates else []
            orders += ["fewest stars", "most stars"] if subject.tally.catalogue.has_ratings else []
            self.order = next_of(orders, self.order)
            self.load(subject, keep_place=False)

    def _entitle(self) -> None:
        if subject := self.subject:
            order = self.order if self.order != "newest" or subject.tally.catalogue.has_dates else ""
            place = f"{self.cursor + 1:,} of {self.length:,}" if self.cursor else ""
            self.entitle(
                f"{subject.title} · {self.length:,}",
                " · ".join(filter(None, [order and f"{order} first", place])),
            )
