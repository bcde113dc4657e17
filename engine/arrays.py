"""Names for the arrays that pass between stages, and the few operations that several stages share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]

SLICE_ROWS = 50_000


def slices(rows: int) -> list[slice]:
    """For work that takes much memory a row. Never none, so that an empty result has its types."""
    return [slice(first, first + SLICE_ROWS) for first in range(0, max(rows, 1), SLICE_ROWS)]


def tally(values: Ints, size: int) -> Ints:
    """`np.bincount`, without its copy of the values in 64 bits."""
    counts = np.zeros(size, np.int64)
    np.add.at(counts, values, 1)
    return counts


def offsets(lengths: Ints | Flags) -> Ints:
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
