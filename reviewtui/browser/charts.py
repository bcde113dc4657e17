"""Figures drawn in characters. Pros and cons differ in shape as well as in colour."""

from collections.abc import Sequence

from engine.summary.model import Standing, Trend
from engine.summary.wording import LEVELS, UNKNOWN, percent, period_names, sparkline
from reviewtui.browser.lines import Line, Part, fit, spread

SIDE = {True: "pro", False: "con"}
SIGN = {True: "+", False: "−"}
ARROW = {"rising": "↗", "falling": "↘", None: " "}
_EIGHTHS = " ▏▎▍▌▋▊▉"


def bar(share: float, width: int, roles: str) -> Part:
    whole, rest = divmod(max(round(min(share, 1) * width * 8), share > 0), 8)
    return ("█" * whole + _EIGHTHS[rest].strip()).ljust(width), roles


def balance(standing: Standing, width: int) -> Line:
    """Pros against cons. A handful of opinions get a cell each, rather than pass for a verdict."""
    total = standing.positive + standing.negative
    cells = min(width, total)
    pros = round(cells * standing.positive / total) if total else 0
    return [("█" * pros, "pro"), ("▒" * (cells - pros), "con"), (" " * (width - cells), "")]


def sides(standing: Standing) -> Line:
    pros, cons = standing.positive, standing.negative
    return [
        (f"+{pros:,}" * bool(pros), "pro"),
        (" " * bool(pros and cons), ""),
        (f"−{cons:,}" * bool(cons), "con"),
    ]


def stars(rating: float | None) -> Line:
    if rating is None:
        return [(" " * 5, "")]
    whole = int(rating + 0.5)
    return [("★" * whole, "star"), ("☆" * (5 - whole), "muted")]


def mean_stars(rating: float | None) -> Line:
    return [] if rating is None else [(f"★{rating:.1f}", "star")]


def short(count: int) -> str:
    """At most four cells."""
    if count < 1000:
        return str(count)
    if count < 9950:
        return f"{count / 1e3:.1f}k"
    return f"{count / 1e3:.0f}k" if count < 999_500 else f"{count / 1e6:.1f}M"


def spark(trend: Trend | None, width: int) -> Line:
    """Only a real change stands out."""
    if trend is None:
        return [(" " * (width + 1), "")]
    return [
        (sparkline(trend.shares).rjust(width), "muted" if trend.direction else "border"),
        (ARROW[trend.direction], "bold"),
    ]


def histogram(counts: Sequence[int], width: int) -> list[Line]:
    digits = len(f"{max(counts):,}")
    return [
        [
            (f"{star}★ ", "muted"),
            bar(count / max(counts), max(width - digits - 9, 1), "star"),
            (f" {count:>{digits},}", ""),
            (f" {percent(count / sum(counts)):>4}", "muted"),
        ]
        for star, count in reversed(list(enumerate(counts, 1)))
    ]


def columns(shares: Sequence[float | None], height: int) -> list[list[str]]:
    """A row of characters for each level, from the top, for shares of the full height."""

    def cell(share: float | None, level: int) -> str:
        if share is None:
            return " " if level else UNKNOWN
        eighths = min(round(share * height * 8) - level * 8, 8)
        return LEVELS[eighths - 1] if eighths > 0 else " " if level else "_"

    return [[cell(share, level) for share in shares] for level in reversed(range(height))]


def trend_chart(trend: Trend, width: int, height: int, roles: str) -> list[Line]:
    top = max((share for share in trend.shares if share), default=1)
    step = min(max((width - 5) // len(trend.shares), 1), 6)
    rows = columns([share and share / top for share in trend.shares], height)
    labels = [percent(top), *[""] * (height - 2), "0%"]
    names = period_names(trend)
    axis = spread(
        [(names[0], "muted")], [(names[-1], "muted")], max(step * len(names) - 1, 2 * len(names[0]) + 1)
    )
    return [
        *(
            [
                (f"{label:>4} ", "muted"),
                ("".join((cell * max(step - 1, 1)).ljust(step) for cell in row), roles),
            ]
            for label, row in zip(labels, rows, strict=True)
        ),
        fit([], 5) + axis,
    ]
