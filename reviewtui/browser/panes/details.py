"""All the figures of the selection: with charts where there is room, and otherwise in two lines."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine.summary.model import Impact, Trend
from engine.summary.wording import change, counted, dispute, listing, percent, period_names, signed, sparkline
from reviewtui.browser.charts import SIDE, SIGN, histogram, mean_stars, trend_chart
from reviewtui.browser.lines import Line, joined, width_of, wrap
from reviewtui.browser.subject import ROOT, Subject
from reviewtui.browser.widgets.canvas import Panel

HEIGHT_FOR_CHARTS = 6


@dataclass(frozen=True)
class Description:
    name: Line
    facts: list[Line]
    trend: Trend | None = None
    histogram: tuple[int, ...] | None = None
    roles: str = "accent"


class Details(Panel):
    def __init__(self) -> None:
        super().__init__(self._lines_for, "details")
        self.subject: Subject | None = None
        self.entitle("Details")

    def load(self, subject: Subject | None) -> None:
        self.subject = subject
        self.redraw()

    def as_text(self) -> str:
        if self.subject is None:
            return ""
        about = describe(self.subject, brief=False)
        parts = ["".join(text for text, _ in line) for line in (about.name, *about.facts)]
        parts += [change(about.trend)] if about.trend else []
        return " · ".join(filter(None, dict.fromkeys([self.subject.product_name, *parts])))

    def _lines_for(self, width: int) -> list[Line]:
        if self.subject is None:
            return []
        if self.size.height < HEIGHT_FOR_CHARTS:
            return _brief(describe(self.subject, brief=True), width)[: self.size.height]
        about = describe(self.subject, brief=False)
        lines = wrap(about.name, width)[:3]
        lines += [line for fact in about.facts if fact for line in wrap(fact, width)]
        if about.histogram:
            lines += [[], *histogram(about.histogram, width)]
        if trend := about.trend:
            caption: list[Line] = [[("Share of reviews over time", "muted")]]
            caption += [[(change(trend), "bold")]] if trend.direction else []
            height = min(self.size.height - len(lines) - len(caption) - 2, 6)
            if height < 2:
                return lines + wrap(_trend_line(trend, about.roles), width)
            lines += [[], *caption, *trend_chart(trend, width, height, about.roles)]
        return lines


def _trend_line(trend: Trend, roles: str) -> Line:
    first, *_, last = period_names(trend)
    chart = [(f"{first} ", "muted"), (sparkline(trend.shares), roles), (f" {last}", "muted")]
    return [*chart, (f" {change(trend)}", "bold")] if trend.direction else chart


def _brief(about: Description, width: int) -> list[Line]:
    chart: Line = []
    if about.histogram:
        chart = [("1★ ", "muted"), (sparkline(about.histogram), "star"), (" 5★", "muted")]
    if trend := about.trend:
        chart = _trend_line(trend, about.roles)
    facts = [fact for fact in (about.facts[0], chart, *about.facts[1:]) if fact]
    first_line = about.name
    while facts and width_of(joined([first_line, facts[0]])) <= width:
        first_line = joined([first_line, facts.pop(0)])
    return [first_line, joined(facts)]


def describe(subject: Subject, *, brief: bool) -> Description:
    if subject.point is not None:
        return _point(subject, subject.point, brief)
    return _product(subject) if subject.feature == ROOT else _feature(subject, brief)


def _product(subject: Subject) -> Description:
    tally = subject.tally
    facts = [
        joined([mean_stars(tally.catalogue.mean_rating(tally.product)), [(counted(len(tally.reviews)), "")]])
    ]
    if unread := len(tally.reviews) - tally.analysed:
        facts.append([(f"{unread:,} not analysed (another language)", "star")])
    for positive, side in (True, "for"), (False, "against"):
        if (point := tally.overall(positive)) is not None:
            text, count = tally.said(point)
            facts.append([(f"{count:,} {side}", SIDE[positive]), (f": {text}", "muted")])
    return Description(
        [(subject.product_name, "bold")], facts, histogram=tally.catalogue.histogram(tally.product)
    )


def _feature(subject: Subject, brief: bool) -> Description:
    tally, reviews = subject.tally, subject.reviews
    standing, descriptors = tally.standing(subject.feature), tally.descriptors(subject.feature)
    path = tally.index.paths[subject.feature]
    name: Line = [
        ("" if brief else "".join(f"{above} › " for above in path[:-1]), "muted"),
        (path[-1], "bold"),
    ]
    sides: Line = [
        (f"{standing.positive:,} for", "pro"),
        (", ", "muted"),
        (f"{standing.negative:,} against", "con"),
    ]
    facts = [
        _count(subject, len(reviews)),
        sides if standing.positive or standing.negative else [],
        [("Described as ", "muted"), (listing(descriptors), "")] if descriptors else [],
    ]
    value: Line = [(f"  {standing.value}", "accent")] if standing.value else []
    return Description(name + value, facts, tally.trend(reviews))


def _point(subject: Subject, number: int, brief: bool) -> Description:
    point = subject.tally.point(number)
    side = SIDE[point.positive]
    facts = [_count(subject, point.reviews), *_impact(point.impact, brief)]
    if opposite := point.opposite:
        facts.append([(dispute(opposite), "mixed")])
    if point.feature and not brief:
        facts.append([(" › ".join(point.feature), "muted")])
    return Description(
        [(f"{SIGN[point.positive]} {point.text}", f"{side} bold")], facts, point.trend, roles=side
    )


def _count(subject: Subject, count: int) -> Line:
    share = subject.tally.share(count)
    return [
        (counted(count) + (f" ({percent(share)})" if share else " so far" * subject.tally.is_preview), "")
    ]


def _impact(impact: Impact | None, brief: bool) -> Iterator[Line]:
    if impact is None:
        return
    rating, difference, effect = (
        mean_stars(impact.rating),
        signed(impact.difference),
        signed(impact.effect, 2),
    )
    if brief:
        yield [*rating, (f" ({difference}), moves the mean {effect}", "")]
    else:
        yield [("Rated ", ""), *rating, (f", {difference} vs the mean", "")]
        yield [("Moves the mean by ", ""), (f"{effect}★", "star")]
