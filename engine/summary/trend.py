"""Whether something is said more often than it used to be."""

from datetime import date
from math import sqrt

import numpy as np

from engine.arrays import Floats, Ints
from engine.summary.catalogue import NO_DAY
from engine.summary.model import Trend

FEW = 5
"""Fewer reviews than this support no mean and no share."""
FEW_FOR_A_TREND = 10
MOST_PERIODS, FEWEST_PERIODS = 12, 3
REVIEWS_A_PERIOD = 8
STANDARD_ERRORS, LEAST_RATIO = 2.58, 1.25
"""A direction needs a gap that chance gives once in a hundred, and that is large enough to matter."""
_LENGTHS = [
    ("D", 1),
    ("D", 7),
    ("M", 1),
    ("M", 3),
    ("M", 6),
    ("Y", 1),
    ("Y", 2),
    ("Y", 3),
    ("Y", 5),
    ("Y", 20),
]


class Timeline:
    """Some reviews' days, cut into calendar periods. Shares are used since counts only follow sales."""

    def __init__(self, days: Ints) -> None:
        days = np.sort(days[days != NO_DAY])
        self._edges = _edges(days)
        self._totals = np.diff(days.searchsorted(self._edges)).tolist()
        self.periods: tuple[date, ...] = ()
        if sum(total >= FEW for total in self._totals) >= FEWEST_PERIODS:
            self.periods = tuple(self._edges[:-1].astype("datetime64[D]").tolist())
            self._middle = max(days[len(days) // 2], days[0] + 1)
            older = int(days.searchsorted(self._middle))
            self._halves = older, len(days) - older

    def trend(self, days: Ints) -> Trend | None:
        """Of some of the timeline's reviews. None if there are too few to say."""
        if not self.periods or len(days := np.sort(days[days != NO_DAY])) < FEW_FOR_A_TREND:
            return None
        before = days.searchsorted(self._edges).tolist()
        shares = tuple(
            (before[period + 1] - before[period]) / total if total >= FEW else None
            for period, total in enumerate(self._totals)
        )
        (older, newer), early = self._halves, int(days.searchsorted(self._middle))
        late = len(days) - early
        earlier, later = early / older, late / newer
        is_small = max(earlier, later) < LEAST_RATIO * min(earlier, later)
        if is_small or abs(errors_apart(early, older, late, newer)) <= STANDARD_ERRORS:
            return Trend(self.periods, shares, earlier, later, None)
        return Trend(self.periods, shares, earlier, later, "rising" if later > earlier else "falling")

    def growths(self, days: Ints, starts: Ints) -> Floats:
        """`later - earlier` for each run of `days` at once, and NaN for one with no trend."""
        if not self.periods:
            return np.full(len(starts), np.nan)
        dated, late = (np.add.reduceat(flags, starts) for flags in (days != NO_DAY, days >= self._middle))
        return np.where(
            dated >= FEW_FOR_A_TREND, late / self._halves[1] - (dated - late) / self._halves[0], np.nan
        )


def errors_apart(some: int, of: int, others: int, of_others: int) -> float:
    """How many standard errors the first share lies above the second."""
    pooled = (some + others) / (of + of_others)
    error = sqrt(pooled * (1 - pooled) * (1 / of + 1 / of_others))
    return (some / of - others / of_others) / error if error else 0.0


def _edges(days: Ints) -> Ints:
    """The first day of each period, and the day after the last. A few stray dates do not stretch them."""
    most = min(MOST_PERIODS, len(days) // REVIEWS_A_PERIOD)
    if most >= FEWEST_PERIODS:
        ends = days[[len(days) // 100, -1 - len(days) // 1000]].astype("datetime64[D]")
        for unit, length in _LENGTHS:
            first, last = ends.astype(f"datetime64[{unit}]").astype(np.int64) // length
            if last - first < most:
                edges = (np.arange(first, last + 2) * length).astype(f"datetime64[{unit}]")
                return edges.astype("datetime64[D]").astype(np.int64)
    return days[:0]
