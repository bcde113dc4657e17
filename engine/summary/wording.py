"""Figures as words and marks, the same on screen and in a report. Instant to import."""

from collections.abc import Iterable, Sequence
from math import ceil

from engine.summary.model import Said, Trend

LEVELS = "▁▂▃▄▅▆▇█"
UNKNOWN = "·"


def counted(count: int, noun: str = "review") -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def percent(share: float) -> str:
    return "<1%" if 0 < share < 0.005 else f"{share:.0%}"


def signed(number: float, decimals: int = 1) -> str:
    digits = f"{abs(number):.{decimals}f}"
    return ("±" if not float(digits) else "+" if number > 0 else "−") + digits


def sparkline(values: Sequence[float | None]) -> str:
    """Heights count from zero, so that a steady share looks steady. Only zero gets the lowest mark."""
    top = max((value for value in values if value), default=1)
    return "".join(
        UNKNOWN if value is None else LEVELS[ceil(value / top * (len(LEVELS) - 1))] for value in values
    )


def change(trend: Trend) -> str:
    """Empty unless the trend has a direction."""
    return (
        f"{trend.direction} from {percent(trend.earlier)} to {percent(trend.later)}"
        if trend.direction
        else ""
    )


def period_names(trend: Trend) -> list[str]:
    """Each period's start, no more exactly than is needed."""
    if any(start.day != 1 for start in trend.periods):
        return [start.isoformat() for start in trend.periods]
    has_months = any(start.month != 1 for start in trend.periods)
    return [start.isoformat()[: 7 if has_months else 4] for start in trend.periods]


def dispute(opposite: Said) -> str:
    return f"but {opposite.reviews:,} say{'s' * (opposite.reviews == 1)} “{opposite.text}”"


def listing(said: Iterable[Said]) -> str:
    return ", ".join(f"{text} ({count:,})" if count > 1 else text for text, count in said)
