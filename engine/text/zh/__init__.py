"""Chinese."""

from functools import cached_property
from typing import TYPE_CHECKING

import polars as pl

from engine.text import emoji
from engine.text.language import Language, Tag

if TYPE_CHECKING:
    from engine.text.zh.segmenter import Segmenter

HAN = r"\x{3400}-\x{9fff}"
_RUN = rf"[{HAN}]+|[a-zA-Z0-9]+(?:[-.+][a-zA-Z0-9]+)*|[。.!?！？…~～]+\s*|{emoji.RUN}|\s+|\S\s*"


class Chinese(Language):
    code = "zh"
    separator = ""
    continuation = ""

    def amount(self, texts: pl.Expr) -> pl.Expr:
        # Generous, since Chinese reviews hold many Latin terms and English ones hardly any characters.
        return 2 * texts.str.count_matches(f"[{HAN}]")

    def is_foreign(self, texts: pl.Series) -> pl.Series:
        """Japanese and Korean borrow the characters, but have letters of their own between them."""
        letters = texts.str.count_matches(r"[\p{Hiragana}\p{Katakana}\p{Hangul}]")
        return letters * 4 > texts.str.count_matches(f"[{HAN}]")

    def simplify(self, texts: pl.Series) -> pl.Series:
        traditional, simplified = self._characters
        return texts.str.replace_many(traditional, simplified)

    def split(self, texts: pl.Series) -> pl.Series:
        runs = self.simplify(texts).str.extract_all(_RUN).to_frame("run").with_row_index()
        runs = runs.explode("run", empty_as_null=True).with_columns(pl.col("run").fill_null(""))
        distinct = runs.select(pl.col("run").unique())
        words = [self._segmenter.cut(run) for run in distinct["run"]]
        cut = distinct.with_columns(word=pl.Series(words, dtype=pl.List(pl.String)))
        joined = runs.join(cut, on="run", how="left", maintain_order="left").explode("word")
        return joined.group_by("index", maintain_order=True).agg("word")["word"]

    def spell(self, strings: pl.Series) -> pl.Series:
        # A space does the work of a comma.
        words = pl.first().str.replace(r"^\s+$", ",").str.strip_chars().str.normalize("NFKC")
        words = words.replace(self.data["spellings"])
        return strings.to_frame().select(emoji.as_verdicts(words, "很棒", "很差")).to_series()

    def stem(self, word: str) -> str:
        stem: str = self.data["same"].get(word, word)
        return stem

    def dictionary_tag(self, word: str) -> Tag:
        return self._segmenter.tag(word)

    @cached_property
    def _segmenter(self) -> Segmenter:
        from engine.text.zh.segmenter import Segmenter

        return Segmenter(self.data["dictionary"])

    @cached_property
    def _characters(self) -> tuple[list[str], list[str]]:
        from opencc import OpenCC

        every = [chr(code) for code in range(0x3400, 0xA000)]
        converted = OpenCC("t2s").convert("\n".join(every)).split("\n")
        changed = [(old, new) for old, new in zip(every, converted, strict=True) if old != new]
        return [old for old, _ in changed], [new for _, new in changed]
