"""A target and its opinion → the stretch of the sentence that says it, negation and degree included."""

import numpy as np
import polars as pl

from engine.arrays import Flags, Ints
from engine.text.language import Tag
from engine.text.reading import Reading

LONGEST = 14
"""In tokens. When target and opinion lie further apart, the opinion is quoted alone."""
REACH = 4
"""How many tokens a span may grow by at each end, to take in a negation or a wish, or to finish a phrase."""


def with_spans(judgements: pl.DataFrame, reading: Reading) -> pl.DataFrame:
    """Complete each opinion, and add `first` and `stop`."""
    judgements = judgements.with_columns(pl.col("opinion_first") - _shared_words(judgements, reading))
    judgements = _widened(judgements, reading, "opinion_first", "opinion_stop")
    first = pl.min_horizontal("target_first", "opinion_first")
    stop = pl.max_horizontal("target_stop", "opinion_stop")
    is_short = (stop - first <= LONGEST) | pl.col("opinion_first").is_null()
    judgements = judgements.with_columns(
        first=pl.when(is_short).then(first).otherwise("opinion_first"),
        stop=pl.when(is_short).then(stop).otherwise("opinion_stop"),
    )
    return _widened(judgements, reading, "first", "stop")


def _shared_words(judgements: pl.DataFrame, reading: Reading) -> pl.Series:
    """In "easy to use and clean" the last word is a verb, and its opinion begins four words earlier."""
    first = judgements["opinion_first"].fill_null(0).to_numpy()
    adjective, to, joiner = (np.maximum(first - back, 0) for back in (4, 3, 1))
    shares = (reading.tag[adjective] == Tag.ADJECTIVE) & (reading.tag[to] == Tag.TO)
    shares &= reading.listed("joiner")[reading.word[joiner]]
    shares &= (reading.tag[first] == Tag.VERB) | reading.listed("also_verb")[reading.word[first]]
    shares &= first - 4 >= reading.sentences["first"].gather(judgements["sentence"]).to_numpy()
    return pl.Series(4 * shares, dtype=pl.Int32)


def _widened(spans: pl.DataFrame, reading: Reading, first: str, stop: str) -> pl.DataFrame:
    opens, closes = (
        reading.sentences[edge].gather(spans["sentence"]).to_numpy() for edge in ("first", "stop")
    )
    firsts = _widened_left(spans[first].fill_null(0).to_numpy(), opens, spans["positive"].to_numpy(), reading)
    stops = _widened_right(spans[stop].fill_null(1).to_numpy(), closes, reading)
    return spans.with_columns(
        pl.when(pl.col(name).is_not_null()).then(pl.Series(values, dtype=pl.Int32)).alias(name)
        for name, values in ((first, firsts), (stop, stops))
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


def _widened_right(stop: Ints, limit: Ints, reading: Reading) -> Ints:
    dangling, completes = reading.listed("dangling"), reading.listed("completes")
    for _ in range(REACH):
        following = np.minimum(stop, len(reading.word) - 1)
        goes_on = dangling[reading.word[stop - 1]] | completes[reading.word[following]]
        stop = stop + (goes_on & (stop < limit) & (reading.tag[following] != Tag.PUNCTUATION))
    return stop
