"""The paper's five syntactic patterns (Table 2).

Each token becomes one letter, for its tag or word list, and a pattern one regular expression over the
letters of many sentences. Python sees only the distinct strings that matched.
"""

import re
from collections.abc import Collection
from string import ascii_letters

import numpy as np
import polars as pl

from engine.arrays import Ints, expand, offsets, slices
from engine.progress import silent
from engine.segments.procedure import PATTERN_SETS
from engine.text.language import Language, Tag
from engine.text.languages import LANGUAGES
from engine.text.reading import Reading
from engine.threads import on_every_core

LONGEST_SEGMENT = 7
_GAP = ord(" ")
_POSITIONS = ("first", "stop", "target_first", "target_stop", "opinion_first", "opinion_stop")
_PARTS = pl.Schema({**dict.fromkeys(_POSITIONS, pl.Int32), "pattern": pl.UInt8, "negated": pl.Boolean})


def match_patterns(reading: Reading, numbers: Collection[int] = PATTERN_SETS["product"]) -> pl.DataFrame:
    """Candidates in reading order: `sentence`, `first`, `stop`, `target_first`, `target_stop` (null with no
    noun), `opinion_first`, `opinion_stop`, `pattern`, `negated`.

    All five patterns take their words, so leaving one out does not hand its matches to a shorter one.
    """
    grammars = [_Grammar(LANGUAGES[code], reading.words) for code in reading.words["language"].unique()]
    found = on_every_core(
        lambda some: _match(reading, some, grammars, numbers), slices(len(reading.sentences)), silent
    )
    return pl.concat(found, rechunk=True)


def _match(reading: Reading, some: slice, grammars: list[_Grammar], numbers: Collection[int]) -> pl.DataFrame:
    firsts, stops = (reading.sentences[edge][some].to_numpy() for edge in ("first", "stop"))
    origin, end = (int(firsts[0]), int(stops[-1])) if len(firsts) else (0, 0)
    found = [pl.DataFrame(schema=_PARTS)]
    for grammar in grammars:
        found += grammar.match(reading.word[origin:end], reading.tag[origin:end], firsts - origin)
    chosen = pl.concat(found).filter(
        pl.col("pattern").is_in(list(numbers)), pl.col("stop") - pl.col("first") <= LONGEST_SEGMENT
    )
    chosen = chosen.sort("first")
    # A gap stands before each sentence's letters, so sentence `s` is shifted by `s + 1`.
    gaps = firsts - origin + np.arange(len(firsts))
    shift = pl.Series(np.searchsorted(gaps, chosen["first"].to_numpy()), dtype=pl.Int32)
    return chosen.select(
        (shift - 1 + some.start).alias("sentence"), pl.col(_POSITIONS) - shift + origin, "pattern", "negated"
    )


class _Grammar:
    def __init__(self, language: Language, words: pl.DataFrame) -> None:
        self._data = language.data["patterns"]
        names = [*(tag.name for tag in Tag), *self._data["lists"]]
        self._letter = dict(zip(names, ascii_letters, strict=False))
        self._be = self._letter.get("be", " ")
        self._negations = {letter for name, letter in self._letter.items() if name.startswith("negat")}
        self._by_word = np.zeros(len(words), np.uint8)
        for name in self._data["lists"]:
            self._by_word[words["form"].is_in(language.listed(name)).to_numpy()] = ord(self._letter[name])
        self._by_word[(words["language"] != language.code).to_numpy()] = _GAP

    def match(self, word: Ints, tag: Ints, firsts: Ints) -> list[pl.DataFrame]:
        """Of a row of tokens, whose sentences begin at `firsts`."""
        listed = self._by_word[word]
        letters = np.insert(
            np.where(listed, listed, tag.astype(np.uint8) + ord(ascii_letters[0])), firsts, _GAP
        )
        found = []
        for number, form in self._data["forms"]:
            expression = re.compile(self._expand(form).replace(" ", ""))
            starts, shapes = _find(expression.pattern, letters)
            letters[expand(starts, starts + shapes.str.len_bytes().to_numpy())[0]] = _GAP
            distinct = shapes.unique()
            parts = [self._parts(shape, expression, number) for shape in distinct]
            rows = shapes.cast(pl.Enum(distinct)).to_physical()
            table = pl.DataFrame(parts, _PARTS, orient="row")[rows]
            found.append(table.with_columns(pl.col(_POSITIONS) + pl.Series(starts, dtype=pl.Int32)))
        return found

    def _expand(self, form: str) -> str:
        def meaning(name: re.Match[str]) -> str:
            return self._letter.get(name[0]) or f"(?:{self._expand(self._data['phrases'][name[0]])})"

        return re.sub(r"(?<!\(\?)\b[A-Za-z_]+\b(?!>)", meaning, form)

    def _parts(self, shape: str, expression: re.Pattern[str], number: int) -> tuple[int | None, ...]:
        """A row of `_PARTS`, with positions that count from the start of a matched string of letters."""
        match = expression.fullmatch(shape)
        assert match
        negations = [at for at, letter in enumerate(shape) if letter in self._negations]
        target = match.span("target") if match.groupdict().get("target") else (None, None)
        opinion = min([match.start("opinion"), *negations]), match.end("opinion")
        return int(shape[0] == self._be), len(shape), *target, *opinion, number, len(negations) % 2 == 1


def _find(expression: str, letters: Ints) -> tuple[Ints, pl.Series]:
    """The start and the text of each match. Polars has the faster engine, but it gives no positions."""
    text = pl.Series([letters.tobytes().decode("ascii")])
    shapes: pl.Series = text.str.extract_all(expression)[0]
    marked = np.frombuffer(text.str.replace_all(expression, "#")[0].encode("ascii"), np.uint8)
    removed = offsets(shapes.str.len_bytes().to_numpy() - 1)[:-1]
    return np.flatnonzero(marked == ord("#")) + removed, shapes
