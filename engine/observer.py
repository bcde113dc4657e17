"""How a caller follows an analysis, steers it and stops it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from engine.analysis import Analysis
    from engine.topics.report import TopicReport


@dataclass(frozen=True)
class Status:
    stage: str
    share: float
    """Of the whole analysis, from 0 to 1."""
    seconds_left: float | None


class Observer:
    """Override what you need. All is called on the thread that runs the analysis."""

    def status(self, status: Status) -> None:
        """Called several times a second. Raise `Cancelled` to stop."""

    def topics(self, report: TopicReport) -> None:
        """The topics so far, during the fit."""

    def focus(self) -> str | None:
        """The product that somebody is waiting for. It is read out of turn and passed to `preview`."""
        return None

    def preview(self, analysis: Analysis) -> None:
        """A first result for one product, made without the fitted model."""
