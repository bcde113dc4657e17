"""Progress in words, the same on the command line and in the browser."""

from engine.observer import Status

LONG = 100
"""From so many seconds left, a whole percent is too long to wait for a sign of life."""


def how_far(status: Status) -> str:
    if (left := status.seconds_left) is None:
        return f"{status.share:.0%}"
    if left < LONG:
        return f"{status.share:.0%} · {max(left, 1):.0f} s left"
    return f"{status.share:.1%} · {left / 60:.0f} min left"
