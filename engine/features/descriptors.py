"""The word or two with which a review describes a feature: "small", "not hot", "easy to use"."""

import polars as pl

from engine.arrays import expand
from engine.features.lexicon import UNSPACED, lexicon, spellings
from engine.text.language import Tag
from engine.text.reading import Reading

_MOST_WORDS = 2
_REACH = 3
"""In tokens: how far before its opinion a segment's negation may stand."""


def describe(segments: pl.DataFrame, reading: Reading) -> pl.DataFrame:
    """`review`, `feature` and `text`, for each segment whose opinion is a quality in a word or two.

    Words of degree are left out, so that "very small" and "small" add up. Negation and "too" never are.
    """
    said = segments.drop_nulls("opinion_first")
    first = said.select(pl.max_horizontal("first", pl.col("opinion_first") - _REACH).clip(None, "opinion_first"))
    position, span = expand(first.to_series().to_numpy(), said["opinion_stop"].to_numpy())
    word = reading.word[position]
    is_turn = (reading.listed("negation") | reading.listed("excess"))[word]
    is_padding = (reading.listed("stop") | reading.listed("degree") | reading.listed("be"))[word]
    is_opinion = position >= said["opinion_first"].to_numpy()[span]
    is_target = (position >= said["target_first"].fill_null(0).to_numpy()[span]) & (
        position < said["target_stop"].fill_null(0).to_numpy()[span]
    )
    tag = reading.tag[position]
    plain = {form: spellings(entry)[0] for entry in lexicon().written("negations") for form in spellings(entry)}
    words = pl.DataFrame(
        {
            "span": span,
            "form": reading.words["form"].replace(plain).gather(word),
            "is_content": ~is_turn & (tag != Tag.TO),
            "is_quality": ~is_turn & ((tag == Tag.ADJECTIVE) | (tag == Tag.PARTICIPLE)),
        }
    ).filter(is_turn | (is_opinion & ~is_target & (tag != Tag.PUNCTUATION) & (~is_padding | (tag == Tag.TO))))
    texts = (
        words.group_by("span", maintain_order=True)
        .agg(
            text=pl.col("form").str.join(" "),
            size=pl.col("is_content").sum(),
            leads=pl.col("is_quality").filter("is_content").first(),
            ends=pl.col("is_content").last(),
        )
        .filter(pl.col("size") <= _MOST_WORDS, "leads", "ends")
    )
    rows = said[texts["span"]]
    return pl.DataFrame(
        {
            "review": reading.sentences["review"].gather(rows["sentence"]),
            "feature": rows["feature"],
            "text": texts["text"].str.replace_all(f" ([{UNSPACED}])", "$1"),
        }
    )
