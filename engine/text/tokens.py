"""Texts → sentences and tokens with offsets."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from engine.arrays import Flags, Ints, offsets
from engine.text.language import Language

LONGEST_SENTENCE = 64
"""In tokens. Text with no full stops is cut, so that no later step is more than linear in its length."""


@dataclass(frozen=True)
class Tokens:
    words: pl.Series
    """The distinct spellings, in order of first use."""
    word: Ints
    start: Ints
    end: Ints
    bounds: Ints
    """Sentence `s` is the tokens `bounds[s]:bounds[s + 1]`."""
    text: Ints
    """The text that each sentence is in."""


def tokenize(texts: pl.Series, language: Language) -> Tokens:
    cut = language.split(texts).to_frame("string").with_row_index("text").explode("string").drop_nulls()
    strings, string = _encode(cut["string"])
    spelled = language.spell(strings)
    words, word_of_string = _encode(spelled)

    text = cut["text"].to_numpy()
    position = offsets(strings.str.len_chars().to_numpy()[string])[:-1]
    start = position - offsets(texts.str.len_chars().to_numpy())[text]
    kept = (spelled != "").to_numpy()[string]
    string, text, start = string[kept], text[kept], start[kept].astype(np.int32)
    end = start + strings.str.strip_chars_end().str.len_chars().to_numpy().astype(np.int32)[string]

    def matches(column: pl.Series, pattern: str) -> Flags:
        found: Flags = column.str.contains(pattern).to_numpy()[string]
        return found

    trails_off = matches(spelled, r"^\.{2,}$")[:-1] & ~matches(spelled, r"^[\p{Lu}\p{Han}]")[1:]
    stops = matches(spelled, r"^[.!?。…~]+$")[:-1] & ~trails_off
    opens = np.ones(len(string), bool)
    opens[1:] = stops | matches(strings, r"\n")[:-1] | (text[1:] != text[:-1])
    _cut_long_sentences(opens, pauses=matches(spelled, "^[,;:]$"))
    first = np.flatnonzero(opens)
    return Tokens(words, word_of_string[string], start, end, np.append(first, len(string)), text[first])


def _encode(values: pl.Series) -> tuple[pl.Series, Ints]:
    distinct = values.unique(maintain_order=True)
    return distinct, values.cast(pl.Enum(distinct)).to_physical().to_numpy().astype(np.int32)


def _cut_long_sentences(opens: Flags, pauses: Flags) -> None:
    bounds = np.append(np.flatnonzero(opens), len(opens))
    for sentence in np.flatnonzero(np.diff(bounds) > LONGEST_SENTENCE):
        first, end = bounds[sentence : sentence + 2]
        while end - first > LONGEST_SENTENCE:
            earliest = first + LONGEST_SENTENCE // 3
            commas = np.flatnonzero(pauses[earliest : first + LONGEST_SENTENCE])
            first = earliest + commas[-1] + 1 if len(commas) else first + LONGEST_SENTENCE
            opens[first] = True
