"""Word pieces: how any word, however misspelt, finds its rows in a table of vectors."""

from dataclasses import dataclass, field
from zlib import crc32

import numpy as np

from engine.arrays import Floats, Ints, offsets

TRAIT_ROWS = 4096
LONGEST_PIECE = 20
MOST_PIECES = 8


@dataclass(frozen=True)
class Pieces:
    rows: dict[str, int]
    """Row 0 stands for a character that no piece holds."""
    continuation: str
    _known: dict[str, list[int]] = field(default_factory=dict)

    def split(self, word: str) -> list[int]:
        """Take the longest piece that fits, again and again."""
        if word not in self._known:
            found: list[int] = []
            rest, prefix = word.lower(), ""
            while rest and len(found) < MOST_PIECES:
                sizes = range(min(len(rest), LONGEST_PIECE), 0, -1)
                size = next((size for size in sizes if prefix + rest[:size] in self.rows), 1)
                found.append(self.rows.get(prefix + rest[:size], 0))
                prefix = (
                    self.continuation if rest[:size].isalnum() and rest[size : size + 1].isalnum() else ""
                )
                rest = rest[size:]
            self._known[word] = found or [0]
        return self._known[word]

    def bags(self, words: list[str]) -> tuple[Ints, Ints]:
        """All the words' rows in one array, and the bounds of each word's."""
        split = [self.split(word) for word in words]
        rows = np.array([row for found in split for row in found], np.int64)
        return rows, offsets(np.array([len(found) for found in split], np.int64))


def traits(words: list[str]) -> Ints:
    """Hashed rows for each word's case, first letter and endings, which pieces do not show."""
    described = [
        (f"{word[0].isupper()}{word.isupper()}{word[0].isdigit()}", f"{low[0]}>", low[-1], low[-2:], low[-3:])
        for word, low in zip(words, map(str.lower, words), strict=True)
    ]
    rows = [crc32(trait.encode(), i) % TRAIT_ROWS for word in described for i, trait in enumerate(word)]
    return np.array(rows, np.int64).reshape(-1, 5)


def means(vectors: Floats, bounds: Ints) -> Floats:
    """The mean of each run of rows. No run is empty."""
    sums: Floats = np.add.reduceat(vectors, bounds[:-1])
    return sums / np.diff(bounds).astype(np.float32)[:, None]
