"""How long calls report, and how they are stopped."""

from collections.abc import Callable

Progress = Callable[[float], None]
"""Takes the share done, from 0 to 1, at least every few tenths of a second. It may raise `Cancelled`."""


def silent(share: float) -> None:
    """The progress of a call that nobody watches."""


def part(progress: Progress, start: float, end: float) -> Progress:
    """The progress of a step that takes the whole from `start` to `end`."""
    return lambda share: progress(start + (end - start) * share)
