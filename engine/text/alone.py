"""How a few words read when they are taken out of their sentence."""

import numpy as np
import polars as pl

from engine.arrays import Flags, Floats, Ints, expand, offsets
from engine.text.languages import LANGUAGES
from engine.text.marks import NEGATIVE, POSITIVE
from engine.text.network import network_of
from engine.text.reading import Reading
from engine.text.tokens import Tokens

SPANS_AT_ONCE = 100_000


def clarity(reading: Reading, first: Ints, stop: Ints, positive: Flags) -> Floats:
    """From 1 where the reader, shown a span alone, is sure of the side given, to -1 where of the other."""
    leaning = np.zeros(len(first))
    codes = reading.words["language"].gather(reading.word[first])
    for code in codes.unique():
        rows = np.flatnonzero((codes == code).to_numpy())
        for some in np.split(rows, range(SPANS_AT_ONCE, len(rows), SPANS_AT_ONCE)):
            position, _ = expand(first[some], stop[some])
            words, word = np.unique(reading.word[position], return_inverse=True)
            bounds = offsets(stop[some] - first[some])
            tokens = Tokens(
                pl.Series(reading.words["form"].gather(words)), word, position, position, bounds, some
            )
            sides = np.maximum.reduceat(network_of(LANGUAGES[code])(tokens).opinion, bounds[:-1])
            leaning[some] = sides[:, POSITIVE] - sides[:, NEGATIVE]
    return np.where(positive, leaning, -leaning)
