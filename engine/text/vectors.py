"""Vectors for what words mean, from the reader's table of word pieces."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from engine.arrays import Floats, offsets
from engine.text.languages import LANGUAGES, by_script
from engine.text.network import MEANING_WIDTH, network_of
from engine.text.pieces import means


def phrase_vectors(phrases: Sequence[str] | pl.Series) -> Floats:
    """A unit vector for each word or short phrase. Vectors of different languages are unrelated."""
    texts = pl.Series(phrases, dtype=pl.String)
    vectors = np.zeros((len(texts), MEANING_WIDTH * len(LANGUAGES)), np.float32)
    codes = by_script(texts)
    for block, language in enumerate(LANGUAGES.values()):
        chosen = np.flatnonzero((codes == language.code).to_numpy())
        if len(chosen):
            split = [phrase.split() or [""] for phrase in language.simplify(texts.gather(chosen))]
            words = network_of(language).embed([word for phrase in split for word in phrase])[
                :, :MEANING_WIDTH
            ]
            mean = means(words, offsets(np.array([len(phrase) for phrase in split])))
            vectors[chosen, block * MEANING_WIDTH : (block + 1) * MEANING_WIDTH] = mean
    unit: Floats = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
    return unit
