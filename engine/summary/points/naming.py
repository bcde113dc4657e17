"""The wording that stands for a point."""

from operator import ne
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from engine.arrays import expand
from engine.progress import Progress
from engine.spans import quote
from engine.text.alone import clarity
from engine.text.reading import Reading
from engine.threads import on_every_core

if TYPE_CHECKING:
    from engine.topics.model import TopicModel

SEGMENTS_AT_ONCE = 100_000
PLAIN_LENGTH = 4
"""In tokens. A longer wording has to be commoner to be chosen."""
CANDIDATES = 4
"""How many of a point's commonest wordings are read again, out of context."""
CLEAR = 0.8
"""Among wordings as clear as this, the commonest wins."""
CLARITY_WEIGHT, FIGURE_WEIGHT, MODEL_WEIGHT = 4.0, 5.0, 0.25
LENGTH_WEIGHT, SPELLING_WEIGHT, DEGREE_WEIGHT, EXTREME_WEIGHT = 0.5, 1.0, 0.5, 1.5
"""Against the logarithm of how often a wording is used."""


def best_wordings(
    segments: pl.DataFrame,
    reading: Reading,
    reviews: pl.DataFrame,
    model: "TopicModel | None",
    progress: Progress,
) -> pl.DataFrame:
    """For each point in order, one segment's words as `text`, and their `clarity` if it has several."""
    parts = 1 + len(segments) // SEGMENTS_AT_ONCE

    def named(part: int) -> pl.DataFrame:
        return _named(segments.filter(pl.col("point") % parts == part), reading, reviews, model)

    return pl.concat(on_every_core(named, range(parts), progress)).sort("point")


def _named(
    segments: pl.DataFrame, reading: Reading, reviews: pl.DataFrame, model: "TopicModel | None"
) -> pl.DataFrame:
    written = quote(segments, reviews)
    excess = (pl.col("stop") - pl.col("first") - PLAIN_LENGTH).clip(0)
    wordings = (
        segments.select(
            "point", "first", "stop", "positive", written=written, plain=written.str.to_lowercase()
        )
        .group_by("point", "plain", maintain_order=True)
        # Lower case sorts last.
        .agg(pl.len(), pl.col("first", "stop", "positive").first(), pl.col("written").max())
        .with_columns(
            score=pl.col("len").log() - LENGTH_WEIGHT * excess,
            is_alone=pl.col("len").sum().over("point") == 1,
        )
    )
    rivals = _best(wordings.filter(~pl.col("is_alone")), CANDIDATES)
    first, stop, positive = (rivals[column].to_numpy() for column in ("first", "stop", "positive"))
    clear = clarity(reading, first, stop, positive)
    score = rivals["score"].to_numpy() + CLARITY_WEIGHT * np.minimum(clear, CLEAR)
    # Emoji and second spellings make poorer names than the words that they stand for.
    letters = (
        words.str.replace_all(r"[\s\p{P}]", "") for words in (rivals["plain"], reading.phrases(first, stop))
    )
    score -= SPELLING_WEIGHT * ne(*letters).to_numpy()
    score -= DEGREE_WEIGHT * reading.holds(first, stop, reading.listed("degree"))
    # A name speaks for the mildest of its reviews too, and for those that give another figure.
    score -= EXTREME_WEIGHT * reading.holds(first, stop, reading.listed("extreme"))
    score -= FIGURE_WEIGHT * reading.holds(first, stop, reading.words["form"].str.contains(r"^\d").to_numpy())
    if model:
        # The usual words of this kind of product are likelier than typos and passing details.
        likelihood = model.log_probability(reading, first, stop, model.topics(reading, first, stop), positive)
        position, span = expand(first, stop)
        is_content = ~(reading.listed("stop") | reading.listed("negation"))[reading.word[position]]
        words = np.bincount(span, is_content, len(first))
        score += MODEL_WEIGHT * np.where(words, likelihood / np.maximum(words, 1), likelihood.min(initial=0))
    chosen = [_best(rivals.with_columns(clarity=clear, score=score), 1), wordings.filter("is_alone")]
    text = _calm(pl.col("written").str.replace_all(r"\s+", " "))
    return pl.concat(chosen, how="diagonal").select("point", "clarity", text=text)


def _best(wordings: pl.DataFrame, count: int) -> pl.DataFrame:
    ranked = wordings.sort("point", "score", "plain", descending=[False, True, False])
    return ranked.filter(pl.col("point").ne_missing(pl.col("point").shift(count)))


def _calm(text: pl.Expr) -> pl.Expr:
    """Without the capitals of a sentence's start, a title or a shout. Those of "USB" and "iPhone" stay."""
    has_own_capitals = text.str.contains(r"\w\p{Lu}") & text.str.contains(r"\p{Ll}|\p{Han}")
    opens_sentence = text.str.contains(r"^\p{Lu}\p{Ll}+\b")
    initial = pl.when(opens_sentence).then(text.str.head(1).str.to_lowercase() + text.str.slice(1))
    return pl.when(has_own_capitals).then(initial.otherwise(text)).otherwise(text.str.to_lowercase())
