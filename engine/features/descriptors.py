"""The word or two with which a review describes a feature: "small", "not hot enough", "easy to use"."""

from functools import reduce

import numpy as np
import polars as pl

from engine.arrays import Flags, Ints, expand, slices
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
    roles = _roles(reading)
    usual = {
        form: spellings(entry)[0] for entry in lexicon().written("negations") for form in spellings(entry)
    }
    forms = reading.words["form"].replace(usual)
    found = [_described(segments[some], reading, roles, forms) for some in slices(len(segments))]
    return pl.concat(found, rechunk=True)


def _described(segments: pl.DataFrame, reading: Reading, roles: Ints, forms: pl.Series) -> pl.DataFrame:
    said = segments.drop_nulls("opinion_first")
    said = said.filter(_is_close(said, reading))
    opinion = said["opinion_first"].to_numpy()
    position, span = expand(
        np.clip(said["first"].to_numpy(), opinion - _REACH, opinion), said["opinion_stop"].to_numpy()
    )
    word = reading.word[position]
    role = roles[word, reading.tag[position]]
    is_target = (position >= _edge(said, "target_first")[span]) & (
        position < _edge(said, "target_stop")[span]
    )
    is_kept = (role != ord(" ")) & ~is_target & ((position >= opinion[span]) | np.isin(role, list(b"nx!")))
    letters = pl.Series([chr(code) for code in range(128)]).gather(role[is_kept])
    texts = (
        pl.DataFrame({"span": span[is_kept], "form": forms.gather(word[is_kept]), "role": letters})
        .set_sorted("span")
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


def _roles(reading: Reading) -> Ints:
    """By word and tag, a letter of `_SHAPE`, a space if it is passed over, or `!` or `?` if it spoils it."""
    tag = np.arange(len(Tag))

    def listed(*names: str) -> Flags:
        return reduce(np.logical_or, map(reading.listed, names))[:, None]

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
    return np.select([flags for flags, _ in roles], [np.uint8(ord(letter)) for _, letter in roles], ord("?"))


def _is_close(said: pl.DataFrame, reading: Reading) -> Flags:
    """With no pause between target and opinion, across which the reader's links are less sure."""
    first = np.minimum(_edge(said, "target_stop"), _edge(said, "opinion_stop"))
    stop = np.maximum(_edge(said, "target_first"), _edge(said, "opinion_first"))
    stop = np.where(said["target_first"].is_null().to_numpy(), first, np.maximum(first, stop))
    is_pause = reading.words["form"].is_in([",", ";", "，", "；"]).to_numpy()
    is_close: Flags = (stop - first <= _GAP) & ~reading.holds(first, stop, is_pause)
    return is_close


def _edge(said: pl.DataFrame, column: str) -> Ints:
    return said[column].fill_null(0).to_numpy()
