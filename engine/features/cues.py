"""The feature that an opinion implies when it has no target but the product: "leaks" is about reliability."""

from collections.abc import Callable
from functools import cache, partial

import numpy as np
import polars as pl

from engine.arrays import expand, slices
from engine.corpus.sheets.wording import entries
from engine.features.distinct import map_distinct
from engine.features.lexicon import Phrases, Terms, atoms
from engine.text.language import Tag
from engine.text.languages import LANGUAGES
from engine.text.reading import Reading


def implied(segments: pl.DataFrame, reading: Reading) -> pl.Series:
    """For each segment, the name of the feature that its longest cue stands for, or null."""
    name = cache(partial(_name, Phrases(_cues())))
    return pl.concat(_implied(segments[some], reading, name) for some in slices(len(segments)))


def _implied(segments: pl.DataFrame, reading: Reading, name: Callable[[str], str | None]) -> pl.Series:
    first, stop = segments["first"].to_numpy(), segments["stop"].to_numpy()
    stems = reading.phrases(first, stop, "stem")
    may_have_cue = stems.str.replace_all(" ", "").str.contains_any(["".join(cue) for cue in _cues()])
    names = map_distinct(stems.set(~may_have_cue, None), name, pl.String)
    # A "big mistake" says nothing of size.
    position, span = expand(first, stop - 1)
    qualifies = (reading.tag[position] == Tag.ADJECTIVE) & (reading.tag[position + 1] == Tag.NOUN)
    qualifies &= position + 1 != segments["target_first"].fill_null(-1).to_numpy()[span]
    return names.scatter(np.unique(span[qualifies]), None)


def _name(cues: Phrases, stems: str) -> str | None:
    parts = tuple(atom for word in stems.split() for atom in ((word,) if word.isascii() else atoms(word)))
    found = [part for part in cues.cut(parts) if part in cues]
    return _cues()[max(found, key=len)] if found else None


@cache
def _cues() -> dict[Terms, str]:
    tables = (language.data["cues"] for language in LANGUAGES.values())
    return {atoms(cue): name for table in tables for name, text in table.items() for cue in entries(text)}
