"""Names for the arrays that pass between stages, and the few operations that several stages share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]


def offsets(lengths: Ints) -> Ints:
    """Where each of a row of runs starts, and where the last ends."""
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


def expand(first: Ints, end: Ints) -> tuple[Ints, Ints]:
    """Every position in the ranges `first[i]:end[i]`, and beside each the `i` that it came from."""
    lengths = (end - first).astype(np.int64)
    owner = np.repeat(np.arange(len(first)), lengths)
    return np.arange(len(owner)) + (first - offsets(lengths)[:-1])[owner], owner


def runs(flags: Flags, breaks: Flags) -> tuple[Ints, Ints]:
    """The first and end positions of each run of true flags. A run never continues into a break."""
    continues = np.zeros(len(flags) + 1, bool)
    continues[1:-1] = flags[1:] & flags[:-1] & ~breaks[1:]
    return np.flatnonzero(flags & ~continues[:-1]), np.flatnonzero(flags & ~continues[1:]) + 1
