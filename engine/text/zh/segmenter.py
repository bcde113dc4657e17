"""jieba's words and tags, with its dictionary adjusted for reviews."""

import warnings
from functools import lru_cache
from typing import Any

import polars as pl

from engine.text.language import Tag

with warnings.catch_warnings():
    warnings.simplefilter("ignore")  # It has stray escapes in its patterns and asks for pkg_resources.
    import jieba

_TAGS_BY_PREFIX = {
    "nr": Tag.NAME,
    "ns": Tag.NAME,
    "vn": Tag.NOUN,
    "uj": Tag.DETERMINER,
    "zg": Tag.ADVERB,
    "n": Tag.NOUN,
    "a": Tag.ADJECTIVE,
    "z": Tag.ADJECTIVE,
    "i": Tag.ADJECTIVE,
    "d": Tag.ADVERB,
    "v": Tag.VERB,
    "m": Tag.NUMBER,
}
_ADDED_FREQUENCY = 5000
RUNS_REMEMBERED = 2**16


class Segmenter:
    def __init__(self, changes: dict[str, Any]) -> None:
        self._jieba = jieba.Tokenizer()
        with self._jieba.get_dict_file() as file:
            stock = pl.read_csv(file, separator=" ", has_header=False, new_columns=["word", "count", "tag"])
        added = [(word, tag) for tag, words in changes["tags"].items() for word in words.split()]
        entries = (
            _without_phrases(stock, changes)
            .join(pl.DataFrame(added, ["word", "new"], orient="row"), on="word", how="full", coalesce=True)
            .select(
                "word",
                count=pl.max_horizontal("count", pl.col("new").is_not_null() * _ADDED_FREQUENCY),
                tag=pl.coalesce("new", "tag"),
            )
        )
        self._tags = dict(zip(entries["word"].to_list(), entries["tag"].to_list(), strict=True))
        # jieba's own loader is four times slower, logs, and leaves a cache in the shared temporary folder.
        prefixes = entries.select("word", size=pl.int_ranges(1, pl.col("word").str.len_chars()))
        prefixes = prefixes.explode("size").drop_nulls().select(pl.col("word").str.head("size").unique())
        self._jieba.FREQ = dict.fromkeys(prefixes["word"].to_list(), 0)
        self._jieba.FREQ.update(zip(entries["word"].to_list(), entries["count"].to_list(), strict=True))
        self._jieba.total = entries["count"].sum()
        self._jieba.initialized = True
        self.cut = lru_cache(RUNS_REMEMBERED)(self._cut)

    def _cut(self, run: str) -> list[str]:
        """As `jieba.cut(run, HMM=False)`, less its search for Latin letters, which a run has been through."""
        if len(run) < 2 or not "\u3400" <= run[0] <= "\u9fff":
            return [run]
        route: dict[int, tuple[float, int]] = {}
        self._jieba.calc(run, self._jieba.get_DAG(run), route)
        words, at = [], 0
        while at < len(run):
            words.append(run[at : (at := route[at][1] + 1)])
        return words

    def tag(self, word: str) -> Tag:
        if not word[0].isalnum():
            return Tag.PUNCTUATION
        if word.isascii():
            return Tag.NUMBER if word[0].isdigit() else Tag.NOUN
        tag = self._tags.get(word, "x")
        return _TAGS_BY_PREFIX.get(tag[:2], _TAGS_BY_PREFIX.get(tag[0], Tag.OTHER))


def _without_phrases(entries: pl.DataFrame, changes: dict[str, Any]) -> pl.DataFrame:
    """Drop entries that glue a target to its opinion (速度快, 价格便宜) or a degree to a word (太大)."""
    word = pl.col("word")
    nouns = entries.filter(pl.col("tag").is_in(["n", "vn", "v"]) & (word.str.len_chars() > 1))[
        "word"
    ].implode()
    qualities = changes["qualities"].split()
    glued = [word.str.tail(n).is_in(qualities) & word.str.head(-n).is_in(nouns) for n in (1, 2)]
    degree = [
        word.str.head(n).is_in(changes["degrees"].split()) & word.str.slice(n).is_in(qualities)
        for n in (1, 2)
    ]
    return entries.filter(~pl.any_horizontal(*glued, *degree, word.is_in(changes["split"].split())))
