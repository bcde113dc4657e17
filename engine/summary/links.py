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
    wanted = reviews.astype(sorted_reviews.dtype)
    return expand(sorted_reviews.searchsorted(wanted), sorted_reviews.searchsorted(wanted, "right"))[0]


class Links:
    """The distinct pairs of a review and an item, which is any number below 2**32."""

    def __init__(self, review: Ints, item: Ints) -> None:
        keys = np.sort(review.astype(np.int64) << 32 | item)
        keys = keys[firsts(keys)]
        self._review, self._item = (keys >> 32).astype(np.uint32), keys.astype(np.uint32)

    def of(self, reviews: Ints) -> tuple[Ints, Ints]:
        """The pairs of these reviews, in their order, and then by item."""
        rows = rows_of(self._review, reviews)
        return self._review[rows], self._item[rows]


class Groups:
    """Distinct pairs gathered by item. An item's count is the length of the list of its reviews."""

    def __init__(self, review: Ints, item: Ints) -> None:
        # Sorting positions along with the items is stable, and several times faster than a stable sort.
        keys = np.sort(item.astype(np.int64) << 32 | np.arange(len(item)))
        self.reviews: Ints = review[keys & 0xFFFFFFFF]
        self.starts = np.flatnonzero(firsts(keys >> 32))
        self.items = keys[self.starts] >> 32
        self.counts = np.diff(self.starts, append=len(keys))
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
