"""The wording that stands for a point, in the whole corpus and for each product."""

from operator import ne
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from engine.arrays import Flags, Floats, Ints, expand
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
UNTRIED = 0.6
"""The clarity that the other wordings are credited with."""
CLARITY_WEIGHT, ODD_WEIGHT, FIGURE_WEIGHT, MODEL_WEIGHT = 4.0, 4.0, 5.0, 0.25
LENGTH_WEIGHT, SPELLING_WEIGHT, DEGREE_WEIGHT, EXTREME_WEIGHT, CLAUSE_WEIGHT = 0.7, 1.0, 0.5, 1.5, 2.0
"""Against the logarithm of how often a wording is used."""
USUAL_LIKELIHOOD = -7.0
"""The logarithm of an ordinary word's probability in its topic."""
ESTABLISHED = 3
"""A wording with fewer uses never speaks for a product whose reviewers did not write it."""
OWN_START, OWN_WEIGHT = 1.0, 1.0
"""What a wording gains for a product whose own reviewers use it, and by the logarithm of how often."""


def best_wordings(
    segments: pl.DataFrame,
    reading: Reading,
    reviews: pl.DataFrame,
    model: TopicModel | None,
    progress: Progress,
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """For each point in order, one segment's words as `text`, and their `clarity` if it has several; and
    the `wordings` of an `Analysis`."""
    parts = 1 + len(segments) // SEGMENTS_AT_ONCE
    product = reviews["entity"].rank("dense")

    def named(part: int) -> tuple[pl.DataFrame, pl.DataFrame]:
        some = segments.filter(pl.col("point") % parts == part)
        uses = some.select(
            "point",
            "review",
            "first",
            "stop",
            "positive",
            "typicality",
            product=product.gather(some["review"]),
            written=quote(some, reviews),
        )
        return _named(uses.with_columns(plain=pl.col("written").str.to_lowercase()), reading, model)

    names, wordings = map(pl.concat, zip(*on_every_core(named, range(parts), progress), strict=True))
    return names.sort("point"), wordings.sort("review", "point")


def _named(
    uses: pl.DataFrame, reading: Reading, model: TopicModel | None
) -> tuple[pl.DataFrame, pl.DataFrame]:
    wordings = uses.group_by("point", "plain", maintain_order=True).agg(
        pl.len(),
        pl.col("first", "stop", "positive").first(),
        pl.col("typicality").mean(),
        pl.col("written").max(),  # Lower case sorts last.
    )
    ranked = _ranked(_judged(_ranked(_scored(wordings, reading)), reading, model)).with_row_index("wording")
    names = ranked.filter(pl.col("point").is_first_distinct())
    least = names.select(
        "point",
        least=pl.when(pl.col("len") >= ESTABLISHED).then(pl.col("score") - OWN_START).otherwise(-np.inf),
    )
    own = (
        uses.join(ranked["point", "plain", "wording", "score"], on=["point", "plain"])
        .group_by("product", "wording")
        .agg(pl.col("point", "review").min(), score=pl.first("score") + OWN_WEIGHT * pl.len().log())
        .join(least, on="point")
        .filter(pl.col("score") > pl.col("least"))
        .sort("score", "wording", descending=[True, False])
        .unique(["product", "point"], keep="first")
        .join(names, on="wording", how="anti")
    )
    return (
        names.select("point", "clarity", text=_calm(pl.col("written"))),
        own.select("review", "point", written=ranked["written"].gather(own["wording"])).select(
            "review", "point", text=_calm(pl.col("written"))
        ),
    )


def _scored(wordings: pl.DataFrame, reading: Reading) -> pl.DataFrame:
    first, stop = wordings["first"].to_numpy(), wordings["stop"].to_numpy()
    flaws = LENGTH_WEIGHT * (stop - first - PLAIN_LENGTH).clip(0)
    flaws += ODD_WEIGHT * (1 - wordings["typicality"].to_numpy())
    flaws += DEGREE_WEIGHT * reading.holds(first, stop, reading.listed("degree"))
    # A name speaks for the mildest of its reviews too, and for those that give another figure.
    flaws += EXTREME_WEIGHT * reading.holds(first, stop, reading.listed("extreme"))
    flaws += CLAUSE_WEIGHT * reading.holds(first, stop, reading.listed("opens_clause"))
    flaws += FIGURE_WEIGHT * reading.holds(first, stop, reading.words["form"].str.contains(r"^\d").to_numpy())
    return wordings.with_columns(score=pl.col("len").log() - flaws)


def _judged(ranked: pl.DataFrame, reading: Reading, model: TopicModel | None) -> pl.DataFrame:
    """The scores again, after reading the leading wordings of each point that has several segments."""
    point = pl.col("point")
    is_rival = point.ne_missing(point.shift(CANDIDATES)) & ((pl.col("len") > 1) | point.is_duplicated())
    rivals, others = ranked.filter(is_rival), ranked.filter(~is_rival)
    first, stop, positive = (rivals[column].to_numpy() for column in ("first", "stop", "positive"))
    clear = clarity(reading, first, stop, positive)
    gain = CLARITY_WEIGHT * (np.minimum(clear, CLEAR) - UNTRIED)
    # Emoji and second spellings make poorer names than the words that they stand for.
    letters = (
        words.str.replace_all(r"[\s\p{P}]", "") for words in (rivals["plain"], reading.phrases(first, stop))
    )
    gain -= SPELLING_WEIGHT * ne(*letters).to_numpy()
    if model and len(rivals):
        gain += MODEL_WEIGHT * _usualness(reading, model, first, stop, positive)
    rivals = rivals.with_columns(pl.col("score") + gain, clarity=clear)
    return pl.concat([rivals, others], how="diagonal")


def _usualness(reading: Reading, model: TopicModel, first: Ints, stop: Ints, positive: Flags) -> Floats:
    """The usual words of this kind of product are likelier than typos and passing details."""
    likelihood = model.log_probability(reading, first, stop, model.topics(reading, first, stop), positive)
    position, span = expand(first, stop)
    is_content = ~(reading.listed("stop") | reading.listed("negation"))[reading.word[position]]
    words = np.bincount(span, is_content, len(first))
    a_word = np.where(words, likelihood / np.maximum(words, 1), likelihood.min())
    usualness: Floats = a_word - USUAL_LIKELIHOOD
    return usualness


def _ranked(wordings: pl.DataFrame) -> pl.DataFrame:
    return wordings.sort("point", "score", "first", descending=[False, True, False])


def _calm(text: pl.Expr) -> pl.Expr:
    """Without the capitals of a sentence's start, a title or a shout. Those of "USB" and "iPhone" stay."""
    text = text.str.replace_all(r"\s+", " ")
    # A span may begin or end inside brackets.
    is_lopsided = text.str.count_matches("[(（“]") != text.str.count_matches("[)）”]")
    is_lopsided |= text.str.count_matches('"') % 2 == 1
    text = pl.when(is_lopsided).then(text.str.replace_all('[()（）“”"]', "")).otherwise(text)
    has_own_capitals = text.str.contains(r"\w\p{Lu}") & text.str.contains(r"\p{Ll}|\p{Han}")
    opens_sentence = text.str.contains(r"^\p{Lu}\p{Ll}+\b")
    initial = pl.when(opens_sentence).then(text.str.head(1).str.to_lowercase() + text.str.slice(1))
    return pl.when(has_own_capitals).then(initial.otherwise(text)).otherwise(text.str.to_lowercase())
