"""The SWN classifier: polarity from SentiWordNet 3.0, found among the user's own NLTK data."""

from functools import cache
from zipfile import BadZipFile

import numpy as np
import polars as pl

from engine.arrays import Floats, Ints, expand
from engine.errors import InputError
from engine.text.language import Tag
from engine.text.reading import Reading
from engine.topics.terms import Role, roles

_FILE = "corpora/sentiwordnet.zip/sentiwordnet/SentiWordNet_3.0.0.txt"
_PARTS_OF_SPEECH = {Tag.ADJECTIVE: "a", Tag.ADVERB: "r", Tag.VERB: "v", Tag.PARTICIPLE: "v", Tag.NOUN: "n"}
_REMEDY = (
    "Install it with `python -m nltk.downloader sentiwordnet`, "
    "or set NLTK_DATA to a folder that has corpora/sentiwordnet."
)
_LEAST_KNOWN = 0.2


class NoLexicon(InputError):
    """SentiWordNet is absent, damaged, or of no use for these reviews."""


def swn_polarity(reading: Reading, first: Ints, stop: Ints) -> Floats:
    """The sum of the scores of each span's sentiment words, with those that are negated turned round.

    Raises `NoLexicon` if SentiWordNet is not installed, or knows too few of the words to judge.
    """
    position, span = expand(first, stop)
    role = roles(reading)[position]
    judges = role >= Role.SENTIMENT
    position, span, role = position[judges], span[judges], role[judges]
    score = _scores(reading)[reading.word[position], reading.tag[position]]
    if np.isfinite(score).sum() < _LEAST_KNOWN * len(score):
        raise NoLexicon(
            "SentiWordNet is an English lexicon, and knows few of these reviews' words. Use SEN instead."
        )
    score = np.nan_to_num(score) * np.where(role == Role.NEGATED, -1, 1)
    return np.bincount(span, score, len(first)).astype(np.float64)


def load_lexicon() -> pl.DataFrame:
    """`form`, `part` of speech and `score`. Raises `NoLexicon`, saying how to get it, if it is absent."""
    import nltk.data

    for name in (_FILE.replace(".zip/sentiwordnet", ""), _FILE):
        try:
            with nltk.data.find(name).open() as file:
                return _parse(file.read())
        except LookupError:
            continue
        except (OSError, BadZipFile, pl.exceptions.PolarsError) as error:
            raise NoLexicon(f"Your copy of SentiWordNet cannot be read. {_REMEDY}") from error
    raise NoLexicon(f"SWN needs SentiWordNet 3.0, which is not among your NLTK data. {_REMEDY}")


@cache
def _parse(content: bytes) -> pl.DataFrame:
    """A word's score is positivity less negativity, averaged over its senses with weights of 1 / rank."""
    columns = {
        "part": pl.String,
        "id": pl.String,
        "plus": pl.Float64,
        "minus": pl.Float64,
        "sense": pl.String,
    }
    synsets = pl.read_csv(
        content,
        has_header=False,
        separator="\t",
        comment_prefix="#",
        quote_char=None,
        schema=columns | {"gloss": pl.String},
    )
    senses = (
        synsets.with_columns(pl.col("sense").str.extract_all(r"\S+#\d+")).explode("sense").drop_nulls("sense")
    )
    pieces = pl.col("sense").str.split("#")
    weight = 1 / pieces.list.last().cast(pl.Int32)
    score = (weight * (pl.col("plus") - pl.col("minus"))).sum() / weight.sum()
    return senses.group_by("part", form=pieces.list.first()).agg(score=score.round(9))


def _scores(reading: Reading) -> Floats:
    """By word and tag; NaN for none. An unlisted form takes after the shortest listed one with its stem."""
    words = reading.words.with_row_index("word")
    listed = words.join(load_lexicon(), on="form").sort(pl.col("form").str.len_chars(), "form")
    by_stem = words.join(listed.unique(["stem", "part"], keep="first"), on="stem")
    table = np.full((len(words), len(Tag)), np.nan)
    for tag, part in _PARTS_OF_SPEECH.items():
        for source in (by_stem, listed):
            rows = source.filter(part=part)
            table[rows["word"].to_numpy(), tag] = rows["score"].to_numpy()
    return table
