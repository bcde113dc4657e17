"""Word pieces: how any word, however misspelt, finds its rows in a table of vectors."""

from functools import lru_cache
from itertools import chain
from zlib import crc32

import numpy as np

from engine.arrays import Floats, Ints, offsets

TRAIT_ROWS = 4096
LONGEST_PIECE = 20
MOST_PIECES = 8
WORDS_REMEMBERED = 2**17


class Pieces:
    def __init__(self, pieces: list[str], continuation: str) -> None:
        """Piece 0 stands for a character that no other holds."""
        self._rows = {piece: row for row, piece in enumerate(pieces)}
        self._continuation = continuation
        self.split = lru_cache(WORDS_REMEMBERED)(self._split)

    def _split(self, word: str) -> list[int]:
        """Take the longest piece that fits, again and again."""
        found: list[int] = []
        rest, prefix = word.lower(), ""
        while rest and len(found) < MOST_PIECES:
            sizes = range(min(len(rest), LONGEST_PIECE), 0, -1)
            size = next((size for size in sizes if prefix + rest[:size] in self._rows), 1)
            found.append(self._rows.get(prefix + rest[:size], 0))
            prefix = self._continuation if rest[:size].isalnum() and rest[size : size + 1].isalnum() else ""
            rest = rest[size:]
        return found or [0]

    def bags(self, words: list[str]) -> tuple[Ints, Ints]:
        """All the words' rows in one array, and the bounds of each word's."""
        split = list(map(self.split, words))
        return np.fromiter(chain.from_iterable(split), np.int64), offsets(
            np.fromiter(map(len, split), np.int64)
        )


def traits(words: list[str]) -> Ints:
    """Hashed rows for each word's case, first letter and endings, which pieces do not show."""
    return np.fromiter(chain.from_iterable(map(_traits, words)), np.int64).reshape(-1, 5)


@lru_cache(WORDS_REMEMBERED)
def _traits(word: str) -> list[int]:
    low, case = word.lower(), f"{word[0].isupper()}{word.isupper()}{word[0].isdigit()}"
    described = case, f"{low[0]}>", low[-1], low[-2:], low[-3:]
    return [crc32(trait.encode(), i) % TRAIT_ROWS for i, trait in enumerate(described)]


def means(vectors: Floats, bounds: Ints) -> Floats:
    """The mean of each run of rows. No run is empty."""
    # Runs are short, and `reduceat` is slow across rows.
    first, sizes = bounds[:-1], np.diff(bounds)
    sums: Floats = vectors[first]
    several = longer = np.flatnonzero(sizes > 1)
    for place in range(1, sizes.max(initial=0)):
        longer = longer[sizes[longer] > place]
        sums[longer] += vectors[first[longer] + place]
    sums[several] /= sizes[several, None].astype(np.float32)
    return sums
