"""Which reviews say what, arranged so that counting some reviews costs time only for those.

This is NumPy rather than Polars so that a key press never queues behind a fit for Polars' threads.
"""

from bisect import bisect_left
from typing import Self

import numpy as np

from engine.arrays import Flags, Ints, expand


def firsts(*columns: Ints) -> Flags:
    """Whether each row differs from the one before it."""
    differs = np.zeros(len(columns[0]), bool)
    differs[:1] = True
    for column in columns:
        differs[1:] |= column[1:] != column[:-1]
    return differs


def places(group: Ints) -> Ints:
    """Each row's place in its run of equal values, from zero."""
    position = np.arange(len(group))
    return position - np.maximum.accumulate(position * firsts(group))


def rows_of(sorted_reviews: Ints, reviews: Ints) -> Ints:
    """The rows that belong to these reviews, in their order."""
    # Searching in order is several times faster.
    order = np.argsort(reviews)
    wanted = reviews[order].astype(sorted_reviews.dtype)
    first, stop = np.empty((2, len(reviews)), np.int64)
    first[order], stop[order] = (
        sorted_reviews.searchsorted(wanted),
        sorted_reviews.searchsorted(wanted, "right"),
    )
    return expand(first, stop)[0]


def _sorted_pairs(*parts: tuple[Ints, Ints]) -> tuple[Ints, Ints]:
    """Two columns of numbers below 2**32, given in parts, sorted in place as the halves of one number."""
    pairs = np.empty((sum(len(major) for major, _ in parts), 2), "<u4")
    for column, side in (1, 0), (0, 1):
        np.concatenate([part[side] for part in parts], out=pairs[:, column], casting="unsafe")
    pairs.view("<u8").reshape(-1).sort()
    return pairs[:, 1], pairs[:, 0]


class Links:
    """The distinct pairs of a review and an item."""

    def __init__(self, *parts: tuple[Ints, Ints]) -> None:
        review, item = _sorted_pairs(*parts)
        is_new = firsts(review, item)
        self._review, self._item = review[is_new], item[is_new]

    def of(self, reviews: Ints) -> tuple[Ints, Ints]:
        """The pairs of these reviews, in their order, and then by item."""
        rows = rows_of(self._review, reviews)
        return self._review[rows], self._item[rows]


class Groups:
    """Distinct pairs gathered by item. An item's count is the length of the list of its reviews."""

    def __init__(self, review: Ints, item: Ints) -> None:
        # Sorting positions along with the items is stable, and several times faster than a stable sort.
        item, position = _sorted_pairs((item, np.arange(len(item), dtype=np.uint32)))
        self.reviews: Ints = review[position]
        self.starts = np.flatnonzero(firsts(item))
        self.items = item[self.starts].astype(np.int64)
        self.counts = np.diff(self.starts, append=len(item))
        # A single number comes out of a memory view several times faster than out of an array.
        self._views = self.items.data, self.starts.data, self.counts.data

    @classmethod
    def rolled_up(cls, review: Ints, item: Ints, ancestors: Ints) -> Self:
        """Count each pair for all that lies above its item, once a review.

        `ancestors[depth, item]` is -1 below the item's own depth. Items are numbered in reading order, so
        a review's items under one ancestor are adjacent.
        """
        reviews, items = [], []
        for level in ancestors:
            above = level[item]
            kept = firsts(review, above) & (above >= 0)
            reviews.append(review[kept])
            items.append(above[kept])
        return cls(np.concatenate(reviews), np.concatenate(items))

    def __getitem__(self, item: int) -> Ints:
        items, starts, counts = self._views
        at = bisect_left(items, item)
        if at == len(items) or items[at] != item:
            return self.reviews[:0]
        return self.reviews[starts[at] : starts[at] + counts[at]]
