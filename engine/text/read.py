"""Reading reviews: a pure function of each batch, cached, and mapped over the cores."""

from collections.abc import Iterator
from functools import lru_cache
from hashlib import sha256
from itertools import pairwise
from zlib import crc32

import numpy as np
import polars as pl

from engine import cache
from engine.arrays import Ints
from engine.progress import Progress, silent
from engine.text.language import Language, Tag
from engine.text.languages import LANGUAGES, detect
from engine.text.marks import decode
from engine.text.network import Network, network_of
from engine.text.pieces import WORDS_REMEMBERED
from engine.text.reading import FIELD, FIELDS, Reading, concatenate
from engine.text.tokens import Tokens, tokenize
from engine.threads import on_every_core

BATCH_BYTES = 750_000
"""Batches depend on the text alone, never on the number of threads, so neither does the result."""
SMALL_FILE_BYTES = 25_000
SMALL_FILES_A_BATCH = 16


def read_reviews(reviews: pl.DataFrame, progress: Progress = silent) -> Reading:
    """Read the `FIELDS` of each review. A review in a language that is not analysed has no sentences."""
    bounds = [0, *_batch_ends(reviews)]
    batches = [reviews[first:stop].select(FIELDS) for first, stop in pairwise(bounds)]
    readings = on_every_core(_read_batch, batches, progress)
    return concatenate(reading.renumbered(first) for reading, first in zip(readings, bounds, strict=False))


def text_bytes(reviews: pl.DataFrame) -> pl.Series:
    return reviews.select(pl.sum_horizontal(pl.col(FIELDS).str.len_bytes().cast(pl.Int64))).to_series()


def _batch_ends(reviews: pl.DataFrame) -> Iterator[int]:
    """A batch ends with its file, so that a new file leaves the others' batches as they were.

    Small files share a batch, which their names end: that too is a place that no new file can shift.
    """
    sizes = text_bytes(reviews).to_numpy()
    first = 0
    files = reviews.get_column("file", default=pl.repeat("", len(reviews), eager=True))
    for count, name in files.rle().struct.unnest().iter_rows():
        total = sizes[first : first + count].cumsum()
        yield from (first + 1 + np.flatnonzero(np.diff(total // BATCH_BYTES))).tolist()
        first += count
        if first < len(sizes) and (
            total[-1] > SMALL_FILE_BYTES or crc32(name.encode()) % SMALL_FILES_A_BATCH == 0
        ):
            yield first
    yield len(sizes)


def _read_batch(reviews: pl.DataFrame) -> Reading:
    key = cache.key("reading", sha256(reviews.write_csv(quote_style="always").encode()).hexdigest())
    if tables := cache.load(key):
        return Reading(**tables)
    codes = detect(reviews.select(pl.concat_str(FIELDS, separator=" ")).to_series())
    numbered = reviews.with_row_index("review")
    present = [code for code in LANGUAGES if code in codes] or list(LANGUAGES)[:1]
    reading = concatenate([_read(numbered.filter(codes == code), LANGUAGES[code]) for code in present])
    cache.store(key, vars(reading))
    return reading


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
    tags = _tags(tokens, outputs.tag, language, network)
    forms = tokens.words.str.to_lowercase()
    stems = pl.Series([_stem(language, form) for form in forms.to_list()], dtype=pl.String)
    bounds = tokens.bounds.astype(np.int32)
    return Reading(
        pl.DataFrame(
            {"form": forms, "stem": stems, "language": pl.repeat(language.code, len(forms), eager=True)}
        ),
        pl.DataFrame({"word": tokens.word, "start": tokens.start, "end": tokens.end, "tag": tags}),
        fields.select("review", "field")[tokens.text].with_columns(first=bounds[:-1], stop=bounds[1:]),
        *decode(outputs, tokens, network.weights["distance"]),
    )


def _tags(tokens: Tokens, predicted: Ints, language: Language, network: Network) -> Ints:
    if "tags" not in language.data:
        return np.array([language.dictionary_tag(word) for word in tokens.words], np.uint8)[tokens.word]
    coarse = {name: Tag[tag] for tag, names in language.data["tags"].items() for name in names.split()}
    return np.array([coarse.get(name, Tag.OTHER) for name in network.tag_names], np.uint8)[predicted]


@lru_cache(WORDS_REMEMBERED)
def _stem(language: Language, form: str) -> str:
    return language.stem(form)
