"""One piece of slow work on a thread of its own."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from threading import Thread
from time import monotonic
from typing import TYPE_CHECKING

from engine.errors import Cancelled
from engine.observer import Observer, Status

if TYPE_CHECKING:
    from engine.analysis import Analysis
    from engine.topics.report import TopicReport
    from reviewtui.browser.session import Session

REPORT_EVERY = 0.1
NICENESS = 5


def _give_way() -> None:
    """Let the screen go before this thread and those that it starts. Only Linux has a niceness a thread."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.nice(NICENESS)


class Job(Observer):
    """It stops, and is no longer heard, once its session has another job or none."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._stage, self._reported = "", 0.0

    def start[Result](
        self, work: Callable[[], Result], done: Callable[[Result], None], failed: Callable[[Exception], None]
    ) -> None:
        def run() -> None:
            _give_way()
            try:
                self._hand_over(done, work())
            except Cancelled:
                pass
            except Exception as error:
                self._hand_over(failed, error)

        Thread(target=run, name="analysis", daemon=True).start()

    def status(self, status: Status) -> None:
        if self._session.job is not self:
            raise Cancelled
        if status.stage != self._stage or monotonic() - self._reported >= REPORT_EVERY:
            self._stage, self._reported = status.stage, monotonic()
            self._hand_over(self._session.take_status, status)

    def topics(self, report: TopicReport) -> None:
        self._hand_over(self._session.take_topics, report)

    def focus(self) -> str | None:
        return self._session.awaited()

    def preview(self, analysis: Analysis) -> None:
        self._hand_over(self._session.take_preview, analysis)

    def _hand_over[Result](self, take: Callable[[Result], None], result: Result) -> None:
        self._session.host.soon(lambda: take(result) if self._session.job is self else None)
