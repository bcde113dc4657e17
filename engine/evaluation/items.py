"""Segments and reference items in the form that is compared: lists of stems, with no punctuation."""

import numpy as np
import polars as pl

from engine.arrays import Flags, Ints, offsets, runs
from engine.text.read import read_reviews
from engine.text.reading import FIELDS, Reading

LONGEST_ITEM = 100
"""In tokens. Only the start of a longer reference item is compared, since its pairs grow as the square."""
_SEPARATORS = [",", ";", "、"]
_EMPTY_WORDS = ("stop", "negation", "degree")


def read_texts(texts: pl.Series) -> Reading:
    """A reading in which each text is a review."""
    blank = dict.fromkeys(FIELDS, pl.lit(""))
    return read_reviews(texts.to_frame("text").with_columns(**blank | {"text": pl.col("text")}))


def segment_items(segments: pl.DataFrame, reading: Reading, entities: pl.Series) -> pl.DataFrame:
    """`entity`, `positive` and `words`. A segment with several targets counts once."""
    spans = segments.unique(["first", "stop", "positive"], maintain_order=True)
    entity = entities.gather(reading.sentences["review"].gather(spans["sentence"]))
    words = _stems(reading, spans["first"].to_numpy(), spans["stop"].to_numpy())
    return spans.select("positive", entity=entity, words=words)


def reference_items(lists: pl.DataFrame, cut: bool) -> pl.DataFrame:
    """The same, from `entity`, `positive` and `text`. With `cut`, lines, sentences and commas part items."""
    reading = read_texts(lists["text"])
    sentences = reading.sentences
    starts = sentences if cut else sentences.unique("review", keep="first")
    opens = np.zeros(len(reading.tokens), bool)
    opens[starts["first"].to_numpy()] = True
    separates = reading.words["form"].is_in(_SEPARATORS if cut else []).to_numpy()
    first, stop = runs(~separates[reading.word], opens)
    if cut:
        # "None" and "nothing really" are no items.
        says_something = _is_word(reading) & ~np.any([reading.listed(name) for name in _EMPTY_WORDS], axis=0)
        before = offsets(says_something[reading.word])
        first, stop = np.stack([first, stop])[:, before[stop] > before[first]]
    row = sentences["review"].gather(np.searchsorted(sentences["stop"].to_numpy(), first, side="right"))
    words = _stems(reading, first, np.minimum(stop, first + LONGEST_ITEM))
    items = lists[row].select("entity", "positive", words=words)
    return items.filter(pl.col("words").list.len() > 0).unique(maintain_order=True)


def _stems(reading: Reading, first: Ints, stop: Ints) -> pl.Series:
    return reading.phrases(first, stop, "stem", _is_word(reading)).str.extract_all(r"\S+")


def _is_word(reading: Reading) -> Flags:
    return reading.words["form"].str.contains(r"[\p{L}\p{N}]").to_numpy()
