"""The default procedure: the reader's judgements, checked against the patterns and the fitted model."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from engine.arrays import SLICE_ROWS, Flags, Floats, Ints
from engine.progress import Progress, silent
from engine.segments.own_lists import listed_segments
from engine.segments.patterns import match_patterns
from engine.segments.wording import with_spans
from engine.text.reading import IS_LISTED, Reading, edges

if TYPE_CHECKING:
    from engine.topics.model import TopicModel

SURE, SURE_WITHOUT_TARGET = 0.64, 0.74
"""The confidence that a judgement needs."""
PATTERN_SUPPORT = 0.06
"""What it gains when a pattern finds the same target."""
HABIT_SUPPORT, USUAL_HABIT = 0.5, 0.4
"""What it gains or loses by how much more often than usual its target is judged in this corpus."""
MODEL_SAY = 0.25
"""The most that the learned polarities can move the probability that a judgement is positive."""
AGAINST_THE_STARS = 0.16
"""What a con loses in a five-star review, and a pro in a one-star one."""
WELCOMED, WELCOME_SHARE = 5, 0.25
"""How often a thing's absence has to be read as a pro, for it to be a selling point."""

_SPANS = ("first", "stop", "target_first", "target_stop", "opinion_first", "opinion_stop")
_HAS_TARGET = pl.col("target_first").is_not_null()


def default_segments(
    reading: Reading,
    model: TopicModel | None,
    patterns: Sequence[int],
    ratings: pl.Series | None = None,
    progress: Progress = silent,
) -> pl.DataFrame:
    judgements = _without_fragments(_without_verbs(reading.opinions), reading)
    judgements = _with_habits(judgements, reading)
    progress(0.15)
    if patterns:
        judgements = _with_patterns(judgements, match_patterns(reading, patterns))
    progress(0.5)
    if model:
        judgements = _with_model(judgements, reading, model)
    side = pl.max_horizontal("positive", 1 - pl.col("positive")).clip(0, 1)
    judgements = judgements.with_columns(
        pl.col("positive") > 0.5,
        confidence=(pl.col("confidence") * side).clip(0, 1).cast(pl.Float32),
        field=reading.sentences["field"].gather(judgements["sentence"]),
    )
    judgements = _with_welcome_absences(judgements, reading)
    if ratings is not None:
        judgements = _with_ratings(judgements, reading, ratings)
    progress(0.7)
    is_sure = pl.col("confidence") > pl.when(_HAS_TARGET).then(SURE).otherwise(SURE_WITHOUT_TARGET)
    listed = listed_segments(judgements.filter(IS_LISTED), reading)
    judgements = pl.concat([judgements.filter(~IS_LISTED, is_sure), listed], how="diagonal_relaxed")
    judgements = _without_empty_targets(with_spans(judgements, reading), reading)
    progress(0.9)
    return _in_order(judgements.select("sentence", *_SPANS, "positive", "confidence"))


def _in_order(segments: pl.DataFrame) -> pl.DataFrame:
    """Without repeats. Some sentences at a time, since finding repeats takes much memory."""
    stretches = segments.group_by(stretch=pl.col("sentence") // SLICE_ROWS)
    ordered = {
        stretch: some.unique(
            ["first", "stop", "target_first", "positive"], keep="first", maintain_order=True
        ).sort("first", "stop", "target_first", maintain_order=True)
        for stretch, some in stretches
    }
    return pl.concat([segments.clear(), *(ordered[stretch] for stretch in sorted(ordered))], rechunk=True)


def _without_verbs(judgements: pl.DataFrame) -> pl.DataFrame:
    """In "phone works great" both "phone" and "works" are marked, but the second belongs to the opinion."""
    runs_in = pl.col("opinion_first").is_between("target_first", "target_stop", "none")
    runs_in &= pl.col("opinion_stop") > pl.col("target_stop")
    return judgements.with_columns(
        target_stop=pl.when(runs_in).then("opinion_first").otherwise("target_stop")
    )


def _without_fragments(judgements: pl.DataFrame, reading: Reading) -> pl.DataFrame:
    """A stray "highly" or "wish" is no opinion, unless it is all that a target has."""
    is_idle = reading.listed("stop") | reading.listed("degree") | reading.listed("wish")
    says = reading.holds(*edges(judgements, "opinion"), ~is_idle)
    target, has_target = edges(judgements, "target")[0], judgements["target_first"].is_not_null().to_numpy()
    is_served = np.zeros(len(reading.tokens), bool)
    is_served[target[says & has_target]] = True
    return judgements.filter(says | (has_target & ~is_served[target]))


def _without_empty_targets(segments: pl.DataFrame, reading: Reading) -> pl.DataFrame:
    """In "a great experience" the noun names neither the product nor a part, so it is no more than "it"."""
    names = pl.Series(reading.holds(*edges(segments, "target"), ~reading.listed("placeholder")))
    return segments.with_columns(pl.when(names).then(pl.col("target_first", "target_stop")))


def _with_habits(judgements: pl.DataFrame, reading: Reading) -> pl.DataFrame:
    """A word that these reviewers often judge is likelier to be judged here too."""
    head = reading.word[edges(judgements, "target")[1] - 1]
    best = judgements.select(pl.when(_HAS_TARGET).then(pl.col("confidence").max().over("target_first")))
    confidence = best.to_series().fill_null(0).to_numpy()
    once = judgements["target_first"].is_first_distinct().to_numpy()
    elsewhere = np.bincount(head[once], confidence[once], len(reading.words))[head] - confidence
    habit = (elsewhere + 2 * USUAL_HABIT) / (reading.uses[head] + 1)
    return _supported(judgements, HABIT_SUPPORT * (habit - USUAL_HABIT))


def _with_patterns(judgements: pl.DataFrame, matches: pl.DataFrame) -> pl.DataFrame:
    """A pattern around a target backs the reader up, and supplies the opinion where the reader found none."""
    if matches.is_empty():
        return judgements
    head = pl.Series(edges(judgements, "target")[1] - 1)
    around = matches.select("first", "stop", *_SPANS[-2:])[
        matches["first"].search_sorted(head, side="right").clip(1) - 1
    ]
    is_backed = (around["first"] <= head) & (around["stop"] > head)
    opinion = (pl.coalesce(edge, pl.when(is_backed).then(around[edge])) for edge in _SPANS[-2:])
    return _supported(judgements.with_columns(opinion), PATTERN_SUPPORT * is_backed.to_numpy())


def _with_model(judgements: pl.DataFrame, reading: Reading, model: TopicModel) -> pl.DataFrame:
    """What a word means in this corpus settles the side where the reader wavers."""
    polarity, _ = model.polarity(reading, *edges(judgements, "opinion"))
    wavering = 1 - (2 * pl.col("positive") - 1) ** 2
    return judgements.with_columns(
        pl.col("positive") + wavering * pl.Series(MODEL_SAY * np.tanh(polarity / 2))
    )


def _with_welcome_absences(judgements: pl.DataFrame, reading: Reading) -> pl.DataFrame:
    """Where many reviewers are glad of "no carafe", a bare one takes the side of the rest of its review."""
    is_absence = reading.only_denies(*edges(judgements, "opinion")) & (edges(judgements, "target")[1] > 0)
    positive = judgements["positive"].to_numpy()

    def pros_and_all(group: Ints, counted: Flags) -> tuple[Floats, Floats]:
        return np.bincount(group, counted & positive)[group], np.bincount(group, counted)[group]

    glad, absences = pros_and_all(reading.word[edges(judgements, "target")[1] - 1], is_absence)
    pros, others = pros_and_all(
        reading.sentences["review"].gather(judgements["sentence"]).to_numpy(), ~is_absence
    )
    is_welcome = (glad >= WELCOMED) & (glad >= WELCOME_SHARE * absences) & (2 * pros > others)
    return judgements.with_columns(positive=positive | (is_absence & is_welcome))


def _with_ratings(judgements: pl.DataFrame, reading: Reading, ratings: pl.Series) -> pl.DataFrame:
    """About half of the doubtful cons in five-star reviews are misread."""
    rating = pl.lit(ratings.gather(reading.sentences["review"].gather(judgements["sentence"])))
    is_at_odds = pl.when("positive").then(rating < 1.5).otherwise(rating > 4.5).fill_null(False)
    return judgements.with_columns(pl.col("confidence") - AGAINST_THE_STARS * is_at_odds.cast(pl.Float32))


def _supported(judgements: pl.DataFrame, gain: Floats) -> pl.DataFrame:
    return judgements.with_columns(
        pl.col("confidence") + pl.when(_HAS_TARGET).then(pl.Series(gain)).otherwise(0)
    )
