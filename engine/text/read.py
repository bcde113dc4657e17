"""Reading reviews: a pure function of each batch, mapped over the cores."""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import polars as pl
from threadpoolctl import threadpool_limits

from engine.arrays import Ints
from engine.progress import Progress, silent
from engine.text.language import Language, Tag
from engine.text.languages import LANGUAGES, detect
from engine.text.marks import decode
from engine.text.network import Network, network_of
from engine.text.reading import FIELD, FIELDS, Reading, concatenate
from engine.text.tokens import Tokens, tokenize

BATCH_BYTES = 500_000
"""Batches depend on the text alone, never on the number of threads, so neither does the result."""


def read_reviews(reviews: pl.DataFrame, progress: Progress = silent) -> Reading:
    """Read the `FIELDS` of each review. A review in a language that is not analysed has no sentences."""
    size = reviews.select(pl.sum_horizontal(pl.col(FIELDS).str.len_bytes().cast(pl.Int64))).to_series()
    firsts = [0, *(np.flatnonzero(np.diff(size.cum_sum().to_numpy() // BATCH_BYTES)) + 1).tolist()]
    numbered = reviews.select(FIELDS).with_row_index("review")
    batches = [numbered[first:stop] for first, stop in zip(firsts, [*firsts[1:], None], strict=True)]
    parts: list[Reading] = []
    pool = ThreadPoolExecutor(os.cpu_count(), "read")
    try:
        with threadpool_limits(1, "blas"):
            for done, readings in enumerate(pool.map(_read_batch, batches), 1):
                parts += readings
                progress(done / len(batches))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
    return _with_stems(concatenate(parts))


def _read_batch(reviews: pl.DataFrame) -> list[Reading]:
    codes = detect(reviews.select(pl.concat_str(FIELDS, separator=" ")).to_series())
    groups = [(reviews.filter(codes == code), language) for code, language in LANGUAGES.items()]
    return [_read(group, language) for group, language in [g for g in groups if len(g[0])] or groups[:1]]


def _read(reviews: pl.DataFrame, language: Language) -> Reading:
    fields = (
        reviews.unpivot(FIELDS, index="review", variable_name="field")
        .filter(pl.col("value") != "")
        .with_columns(pl.col("field").cast(FIELD))
        .sort("review", "field")
    )
    tokens = tokenize(fields["value"], language)
    network = network_of(language)
    outputs = network(tokens)
    bounds = tokens.bounds.astype(np.int32)
    return Reading(
        pl.DataFrame({"form": tokens.words.str.to_lowercase()}).with_columns(language=pl.lit(language.code)),
        pl.DataFrame(
            {
                "word": tokens.word,
                "start": tokens.start,
                "end": tokens.end,
                "tag": _tags(tokens, outputs.tag, language, network),
            }
        ),
        fields.select("review", "field")[tokens.text].with_columns(first=bounds[:-1], stop=bounds[1:]),
        *decode(outputs, tokens.bounds, network.weights["distance"]),
    )


def _tags(tokens: Tokens, predicted: Ints, language: Language, network: Network) -> Ints:
    if "tags" not in language.data:
        return np.array([language.dictionary_tag(word) for word in tokens.words], np.uint8)[tokens.word]
    coarse = {name: Tag[tag] for tag, names in language.data["tags"].items() for name in names.split()}
    return np.array([coarse.get(name, Tag.OTHER) for name in network.tag_names], np.uint8)[predicted]


def _with_stems(reading: Reading) -> Reading:
    stems = [LANGUAGES[code].stem(form) for form, code in reading.words.select("form", "language").iter_rows()]
    return replace(reading, words=reading.words.with_columns(stem=pl.Series(stems, dtype=pl.String)))
