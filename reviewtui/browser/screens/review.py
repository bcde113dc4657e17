"""One whole review, with all of its pros and cons marked."""

from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from reviewtui.browser.charts import SIDE, SIGN, stars
from reviewtui.browser.keys import key
from reviewtui.browser.lines import Line, joined, restyled, wrap
from reviewtui.browser.marking import FIELD_LABELS, signed_text
from reviewtui.browser.panes.reviews import ReviewsPane
from reviewtui.browser.screens.dialogs import Dialog
from reviewtui.browser.widgets.canvas import Page

if TYPE_CHECKING:
    from engine.summary.catalogue import Catalogue


class ReviewScreen(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("l,right,n", "next_review", "Next review", "next"),
        key("h,left,p", "previous_review", "Previous review", "previous"),
        key("y", "copy", "Copy the review", "copy"),
        key("escape,enter,q", "close", "Close", "close"),
    ]

    def __init__(self, pane: ReviewsPane) -> None:
        super().__init__(classes="reading")
        self._pane, self._page = pane, Page(self._lay_out)
        self._review = int(pane.rows[pane.cursor])
        assert pane.subject is not None
        self._subject = pane.subject

    def compose(self) -> ComposeResult:
        yield self.box(self._subject.title, self._page)

    def on_mount(self) -> None:
        self._pane.browser.recounted.subscribe(self, lambda _: self._refresh_marks())

    def action_next_review(self) -> None:
        self._turn(1)

    def action_previous_review(self) -> None:
        self._turn(-1)

    def action_copy(self) -> None:
        self._pane.browser.copy(review_text(self._subject.tally.catalogue, self._review), "the review")

    def _turn(self, reviews: int) -> None:
        self._pane.step(reviews)
        if (review := self._pane.current) is not None:
            self._review, self._page.top = int(review), 0
            self._refresh_marks()

    def _refresh_marks(self) -> None:
        self._subject = self._pane.subject or self._subject
        self._page.redraw()

    def _lay_out(self, width: int) -> list[Line]:
        subject, number = self._subject, self._review
        catalogue, index = subject.tally.catalogue, subject.tally.index
        review, spans = catalogue.review(number), index.segments(number)
        self.query_one(".dialog").border_subtitle = f"{self._pane.cursor + 1:,} of {self._pane.length:,}"
        facts = [
            str(review.date or ""),
            *(f"{name}: {value}" for name, value in catalogue.facets(number).items()),
            f"id: {review.id}",
        ]
        rating = [] if review.rating is None else [stars(review.rating)]
        lines = wrap([(review.product, "accent")], width)
        lines += wrap(joined([*rating, *([(fact, "muted")] for fact in facts if fact)]), width)
        mentions = [span for span in subject.spans(number) if span.positive is None and subject.feature]
        for field, text in catalogue.texts(number).items():
            line = signed_text(
                text, [span for span in spans + mentions if span.field == field], catalogue.patterns
            )
            label = FIELD_LABELS.get(field, "")
            lines += [
                [],
                *wrap([(label, "muted"), *restyled(line, "bold" * (field == "title"))], width, len(label)),
            ]
        if index.is_foreign(number):
            lines += [
                [],
                *wrap([("Not analysed: it is in a language that reviewtui does not read.", "star")], width),
            ]
        lines += [[], [("Counted as", "muted")]] if spans else []
        for point in dict.fromkeys(span.point for span in sorted(spans, key=lambda span: not span.positive)):
            positive = bool(index.positive[point])
            wording = "overall verdict" if index.is_overall(point) else subject.tally.wording(point)
            path = " › ".join(index.paths[index.feature[point]])
            emphasis = "bold" * (subject.point in (point, index.within[point]))
            lines += wrap(
                [(f"{SIGN[positive]} ", SIDE[positive]), (wording, emphasis), (f"  {path}", "muted")],
                width,
                2,
            )
        return lines


def review_text(catalogue: Catalogue, number: int) -> str:
    review = catalogue.review(number)
    source = [review.product, review.rating and f"{review.rating:g}/5", review.date, f"review {review.id}"]
    texts = [FIELD_LABELS.get(field, "") + text for field, text in catalogue.texts(number).items()]
    return "\n".join([*texts, f"({', '.join(str(part) for part in source if part)})"])
