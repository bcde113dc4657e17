"""English."""

from collections.abc import Callable
from functools import cached_property

import polars as pl
from Stemmer import Stemmer

from engine.text import emoji
from engine.text.language import Language

_ABBREVIATION = r"(?i:mrs?|ms|dr|st|vs|approx|e\.g|i\.e|u\.s|[ap]\.m)\."
_NUMBER = r"[0-9]+(?:[.,:][0-9]+)+[a-zA-Z]*"
_WORD = r"[\p{L}\p{N}][\p{L}\p{N}\p{M}]*(?:['’´`&-][\p{L}\p{N}]+)*"
_TOKEN = rf"(?:{_ABBREVIATION}|{_NUMBER}|{_WORD}|[.!?]+|-+|{emoji.RUN}|\S)\s*|\s+"

# NLTK has the same algorithm, but takes half a second to import and is far slower a word.
_snowball: Callable[[str], str] = Stemmer("english", 0).stemWord


class English(Language):
    code = "en"
    separator = " "
    continuation = "##"

    def amount(self, texts: pl.Expr) -> pl.Expr:
        return texts.str.count_matches("[a-zA-Z]+")

    def is_foreign(self, texts: pl.Series) -> pl.Series:
        def count(*lists: str) -> pl.Series:
            words = sorted(frozenset().union(*map(self.listed, lists)))
            return texts.str.count_matches(rf"(?-u:\b)(?:{'|'.join(words)})(?:[ ,.!]|$)")

        texts = texts.str.to_lowercase()
        foreign = count("foreign") + texts.str.count_matches(r"[\p{L}--a-z]") / 3
        return foreign > count("stop", "negation", "common") + 0.5

    def split(self, texts: pl.Series) -> pl.Series:
        return texts.str.extract_all(_TOKEN)

    def spell(self, strings: pl.Series) -> pl.Series:
        words = pl.first().str.strip_chars().str.replace_all("[’‘´`]", "'").str.replace_all("[“”]", '"')
        return strings.to_frame().select(emoji.as_verdicts(words, "excellent", "terrible")).to_series()

    def stem(self, word: str) -> str:
        word = word.removesuffix("'s")
        word = self.data["same"].get(word, word)
        return word if word in self._unstemmed else _snowball(word)

    @cached_property
    def _unstemmed(self) -> frozenset[str]:
        return self.listed("unstemmed")
