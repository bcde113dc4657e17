"""Each stage's progress → the share of the whole that is done, and the time left."""

from collections.abc import Callable, Mapping
from itertools import accumulate
from time import monotonic

from engine.observer import Status
from engine.progress import Progress

SECONDS_TO_JUDGE_PACE = 0.5


class Clock:
    def __init__(self, costs: Mapping[str, float], report: Callable[[Status], None]) -> None:
        self._costs, self._report = costs, report
        self._before = dict(zip(costs, accumulate(costs.values(), initial=0.0), strict=False))
        self._began = monotonic()

    def stage(self, name: str) -> Progress:
        def progress(done: float) -> None:
            share = (self._before[name] + done * self._costs[name]) / sum(self._costs.values())
            elapsed = monotonic() - self._began
            is_known = share > 0 and elapsed > SECONDS_TO_JUDGE_PACE
            self._report(Status(name, share, elapsed * (1 - share) / share if is_known else None))

        return progress
