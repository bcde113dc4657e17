"""The default procedure: the reader's judgements, with the patterns and the fitted model as second opinions."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from engine.segments.own_lists import listed_segments
from engine.segments.patterns import match_patterns
from engine.segments.wording import with_spans
from engine.text.reading import Reading

if TYPE_CHECKING:
    from engine.topics.model import TopicModel

SURE_PRO, SURE_CON = 0.6, 0.6
SURE_WITHOUT_TARGET = 0.75
PATTERN_SUPPORT = 0.1
"""What a judgement's confidence gains when a pattern finds the same target."""
MODEL_SAY = 0.25
"""The most that the learned polarities can move the probability that a judgement is positive."""

COLUMNS = (
    "sentence",
    "first",
    "stop",
    "target_first",
    "target_stop",
    "opinion_first",
    "opinion_stop",
    "positive",
    "confidence",
)


def default_segments(reading: Reading, model: "TopicModel | None", patterns: Sequence[int]) -> pl.DataFrame:
    judgements = reading.opinions
    if patterns:
        judgements = _with_patterns(judgements, match_patterns(reading, patterns))
    if model:
        judgements = _with_learned_polarity(judgements, reading, model)
    judgements = judgements.with_columns(
        pl.col("positive") > 0.5, field=reading.sentences["field"].gather(judgements["sentence"])
    )
    needed = (
        pl.when(pl.col("target_first").is_null())
        .then(SURE_WITHOUT_TARGET)
        .when("positive")
        .then(SURE_PRO)
        .otherwise(SURE_CON)
    )
    is_listed = pl.col("field").is_in(["pros", "cons"])
    in_prose = judgements.filter(~is_listed, pl.col("confidence") > needed)
    found = pl.concat(
        [in_prose, listed_segments(judgements.filter(is_listed), reading)], how="diagonal_relaxed"
    )
    return (
        with_spans(found, reading)
        .select(COLUMNS)
        .sort("sentence", "first", "stop", "target_first", maintain_order=True)
    )


def _with_patterns(judgements: pl.DataFrame, matches: pl.DataFrame) -> pl.DataFrame:
    """A pattern around a target backs the reader up, and supplies the opinion where the reader found none."""
    if matches.is_empty():
        return judgements
    spans = matches.sort("first").select(
        pl.col("first", "stop", "opinion_first", "opinion_stop").cast(pl.Int32)
    )
    last_word = judgements["target_stop"].fill_null(0).to_numpy() - 1
    around = spans[np.maximum(np.searchsorted(spans["first"].to_numpy(), last_word, side="right") - 1, 0)]
    is_backed = (around["first"] <= pl.Series(last_word)) & (around["stop"] > pl.Series(last_word))
    return judgements.with_columns(
        *(
            pl.coalesce(name, pl.when(is_backed).then(around[name]))
            for name in ("opinion_first", "opinion_stop")
        ),
        confidence=(pl.col("confidence") + is_backed.cast(pl.Float32) * PATTERN_SUPPORT).clip(0, 1),
    )


def _with_learned_polarity(judgements: pl.DataFrame, reading: Reading, model: "TopicModel") -> pl.DataFrame:
    """What a word means in this corpus settles the side where the reader wavers."""
    first, stop = (judgements[name].fill_null(0).to_numpy() for name in ("opinion_first", "opinion_stop"))
    polarity, _ = model.polarity(reading, first, stop)
    return judgements.with_columns(pl.col("positive") + pl.Series(MODEL_SAY * np.tanh(polarity / 2)))
