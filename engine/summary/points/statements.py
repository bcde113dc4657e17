"""Each segment as the stems of a subject and of what is said of it."""

import numpy as np
import polars as pl

from engine.features.tree import ROOT
from engine.text.language import Tag
from engine.text.reading import IS_LISTED, Reading, edges

_DENIALS = 4, 1
"""How many tokens before a target may deny it: "not to have a", or "no" after any word."""
_IS_INSIDE = pl.col("target_first").is_between("opinion_first", "opinion_stop", "left").fill_null(False)
"""In "easy to clean" the opinion has it all."""


def what_is_said(segments: pl.DataFrame, reading: Reading) -> pl.DataFrame:
    """A `variant` is a target that says more than the name of its feature, which is then the `subject`."""
    # By form, since the stems of "quite" and "highly" are "quit" and "high".
    kept = ~reading.listed("degree")

    segments = _with_absences(_without_subjects(segments, reading), reading)
    has_subject = ~pl.col("is_general") & ~_IS_INSIDE
    said = segments.select(
        "feature",
        "positive",
        "is_exact",
        is_listed=IS_LISTED,
        is_unstated=pl.col("target_first").is_null() | _IS_INSIDE,
        is_feature=has_subject & (pl.col("feature") != ROOT),
        language=reading.words["language"].gather(reading.word[segments["first"].to_numpy()]),
        target=pl.when(has_subject).then(reading.phrases(*edges(segments, "target"), "stem", kept)),
        opinion=reading.phrases(*edges(segments, "opinion"), "stem", kept),
    )
    # A feature's commonest name speaks for its synonyms.
    usual = said.filter("is_feature").group_by("feature", "language").agg(usual=pl.col("target").mode().min())
    is_synonym = pl.col("is_feature") & (pl.col("target") != pl.col("usual"))
    return said.join(usual, on=["feature", "language"], how="left", maintain_order="left").select(
        "language",
        "positive",
        "is_listed",
        "is_unstated",
        subject=pl.when("is_feature").then("usual").otherwise("target").fill_null(""),
        variant=pl.when(is_synonym, ~pl.col("is_exact")).then("target"),
        opinion="opinion",
        is_synonym=is_synonym,
    )


def _without_subjects(segments: pl.DataFrame, reading: Reading) -> pl.DataFrame:
    """The opinion "has no front camera" ends with its subject."""
    first, stop = edges(segments, "target")
    is_noun = pl.Series((reading.tag[stop - 1] == Tag.NOUN) & (reading.tag[first - 1] != Tag.TO))
    is_last = _IS_INSIDE & (pl.col("target_stop") == pl.col("opinion_stop")) & pl.col("is_exact") & is_noun
    return segments.with_columns(opinion_stop=pl.when(is_last).then("target_first").otherwise("opinion_stop"))


def _with_absences(segments: pl.DataFrame, reading: Reading) -> pl.DataFrame:
    """What "love not having a carafe" says of the carafe is in the words just before it."""
    stop = edges(segments, "target")[0]
    opens = edges(segments, "opinion")[0]
    far, near = (np.clip(opens + 1, stop - reach, stop) for reach in _DENIALS)
    first = np.where(is_far := reading.only_denies(far, stop), far, near)
    is_absence = pl.Series(is_far | reading.only_denies(near, stop)) & pl.col("opinion_first").is_not_null()
    return segments.with_columns(
        opinion_first=pl.when(is_absence).then(pl.Series(first)).otherwise("opinion_first"),
        opinion_stop=pl.when(is_absence).then("target_first").otherwise("opinion_stop"),
    )
