"""The word or two with which a review describes a feature: "small", "not hot enough", "easy to use"."""

from functools import reduce

import numpy as np
import polars as pl
from numpy.typing import NDArray

from engine.arrays import Flags, Ints, expand
from engine.features.lexicon import UNSPACED, lexicon, spellings
from engine.text.language import Tag
from engine.text.reading import Reading

_REACH = 3
"""In tokens: how far before its opinion a segment's negation may stand."""
_GAP = 5
"""The most tokens between a target and its descriptor."""
_SHAPE = r"^n?x?q(?:e|tv|p)?$"
"""A negation, an excess, a quality, then "enough", "to" and a verb, or a participle."""


def describe(segments: pl.DataFrame, reading: Reading) -> pl.DataFrame:
    """`review`, `feature` and `text`, for each segment whose opinion is a quality close to its target.

    Words of degree are left out, so that "very small" and "small" add up. Negation and "too" never are.
    """
    said = segments.drop_nulls("opinion_first")
    said = said.filter(_is_close(said, reading))
    opinion = said["opinion_first"].to_numpy()
    position, span = expand(
        np.clip(said["first"].to_numpy(), opinion - _REACH, opinion), said["opinion_stop"].to_numpy()
    )
    role = _roles(reading, position)
    is_target = (position >= _edge(said, "target_first")[span]) & (
        position < _edge(said, "target_stop")[span]
    )
    is_kept = (role != " ") & ~is_target & ((position >= opinion[span]) | np.isin(role, ["n", "x", "!"]))
    usual = {
        form: spellings(entry)[0] for entry in lexicon().written("negations") for form in spellings(entry)
    }
    forms = reading.words["form"].replace(usual).gather(reading.word[position])
    texts = (
        pl.DataFrame({"span": span, "form": forms, "role": pl.Series(role, dtype=pl.String)})
        .filter(is_kept)
        .group_by("span", maintain_order=True)
        .agg(pl.col("form").str.join(" "), pl.col("role").str.join().str.replace("^([nx]*)p", "${1}q"))
        .filter(pl.col("role").str.contains(_SHAPE))
    )
    rows = said[texts["span"]]
    return pl.DataFrame(
        {
            "review": reading.sentences["review"].gather(rows["sentence"]),
            "feature": rows["feature"],
            "text": texts["form"].str.replace_all(f" ([{UNSPACED}])", "$1"),
        }
    )


def _roles(reading: Reading, position: Ints) -> NDArray[np.str_]:
    """For each token a letter of `_SHAPE`, a space if it is passed over, or `!` or `?` if it spoils it."""
    word, tag = reading.word[position], reading.tag[position]

    def listed(*names: str) -> Flags:
        return reduce(np.logical_or, map(reading.listed, names))[word]

    roles = [
        (listed("absence"), "!"),
        (listed("negation"), "n"),
        (listed("excess"), "x"),
        (listed("sufficiency"), "e"),
        (tag == Tag.TO, "t"),
        (listed("stop", "degree", "be") | (tag == Tag.PUNCTUATION), " "),
        (listed("feelings"), "?"),
        (tag == Tag.ADJECTIVE, "q"),
        (tag == Tag.PARTICIPLE, "p"),
        (tag == Tag.VERB, "v"),
    ]
    return np.select([flags for flags, _ in roles], [letter for _, letter in roles], "?")


def _is_close(said: pl.DataFrame, reading: Reading) -> Flags:
    """With no pause between target and opinion, across which the reader's links are less sure."""
    first = np.minimum(_edge(said, "target_stop"), _edge(said, "opinion_stop"))
    stop = np.maximum(_edge(said, "target_first"), _edge(said, "opinion_first"))
    stop = np.where(said["target_first"].is_null().to_numpy(), first, np.maximum(first, stop))
    position, span = expand(first, stop)
    is_pause = reading.words["form"].is_in([",", ";", "，", "；"]).to_numpy()[reading.word[position]]
    is_close: Flags = (stop - first <= _GAP) & (np.bincount(span[is_pause], minlength=len(said)) == 0)
    return is_close


def _edge(said: pl.DataFrame, column: str) -> Ints:
    return said[column].fill_null(0).to_numpy()
