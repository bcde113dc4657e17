"""A target and its opinion → the stretch of the sentence that says it, negation and degree included."""

import numpy as np
import polars as pl

from engine.arrays import Flags, Ints
from engine.text.language import Tag
from engine.text.reading import Reading

LONGEST = 14
"""In tokens. When target and opinion lie further apart, the opinion is quoted alone."""
REACH = 4
"""How many tokens before a span are searched for a negation or a wish that governs it."""


def with_spans(judgements: pl.DataFrame, reading: Reading) -> pl.DataFrame:
    """Add `first` and `stop`."""
    first, stop = (
        pl.min_horizontal("target_first", "opinion_first"),
        pl.max_horizontal("target_stop", "opinion_stop"),
    )
    is_short = (stop - first <= LONGEST) | pl.col("opinion_first").is_null()
    spans = judgements.select(
        first=pl.when(is_short).then(first).otherwise("opinion_first"),
        stop=pl.when(is_short).then(stop).otherwise("opinion_stop"),
    )
    sentence = reading.sentences.select("first", "stop")[judgements["sentence"]]
    firsts = _widened_left(
        spans["first"].to_numpy(), sentence["first"].to_numpy(), judgements["positive"].to_numpy(), reading
    )
    stops = spans["stop"].to_numpy()
    follows = reading.word[np.minimum(stops, len(reading.word) - 1)]
    stops = stops + ((stops < sentence["stop"].to_numpy()) & reading.listed("completes")[follows])
    return judgements.with_columns(
        first=pl.Series(firsts, dtype=pl.Int32), stop=pl.Series(stops, dtype=pl.Int32)
    )


def _widened_left(first: Ints, limit: Ints, positive: Flags, reading: Reading) -> Ints:
    negation, degree, wish, bridge = map(reading.listed, ("negation", "degree", "wish", "bridge"))
    widened = first.copy()
    is_open = np.ones(len(first), bool)
    for back in range(1, REACH + 1):
        at = np.maximum(first - back, 0)
        word = reading.word[at]
        is_open &= (first - back >= limit) & (reading.tag[at] != Tag.PUNCTUATION)
        governs = negation[word] | (wish[word] & ~positive) | (degree[word] & (widened == at + 1))
        widened = np.where(is_open & governs, at, widened)
        is_open &= degree[word] | bridge[word]
    return widened
