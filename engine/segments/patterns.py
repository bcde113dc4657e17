"""The paper's five syntactic patterns (Table 2).

Each token becomes one letter, for its tag or word list, and a pattern one regular expression over the
letters of the whole corpus. Python sees only the distinct strings that matched.
"""

import re
from collections.abc import Collection
from string import ascii_letters

import numpy as np
import polars as pl

from engine.arrays import Ints, expand, offsets
from engine.segments.procedure import PATTERN_SETS
from engine.text.language import Language, Tag
from engine.text.languages import LANGUAGES
from engine.text.reading import Reading

LONGEST_SEGMENT = 7
_GAP = ord(" ")
_POSITIONS = ("first", "stop", "target_first", "target_stop", "opinion_first", "opinion_stop")
_PARTS = pl.Schema({**dict.fromkeys(_POSITIONS, pl.Int32), "pattern": pl.UInt8, "negated": pl.Boolean})


def match_patterns(reading: Reading, numbers: Collection[int] = PATTERN_SETS["product"]) -> pl.DataFrame:
    """Candidates in reading order: `sentence`, `first`, `stop`, `target_first`, `target_stop` (null with no
    noun), `opinion_first`, `opinion_stop`, `pattern`, `negated`.

    All five patterns take their words, so leaving one out does not hand its matches to a shorter one.
    """
    found = [pl.DataFrame(schema=_PARTS)]
    for code in reading.words["language"].unique():
        found += _Grammar(LANGUAGES[code]).match(reading)
    chosen = pl.concat(found).filter(
        pl.col("pattern").is_in(list(numbers)), pl.col("stop") - pl.col("first") <= LONGEST_SEGMENT
    )
    chosen = chosen.sort("first")
    # A gap stands before each sentence's letters, so sentence `s` is shifted by `s + 1`.
    gaps = reading.sentences["first"].to_numpy() + np.arange(len(reading.sentences))
    shift = pl.Series(np.searchsorted(gaps, chosen["first"].to_numpy()), dtype=pl.Int32)
    return chosen.select((shift - 1).alias("sentence"), pl.col(_POSITIONS) - shift, "pattern", "negated")


class _Grammar:
    def __init__(self, language: Language) -> None:
        self._language = language
        self._data = language.data["patterns"]
        names = [*(tag.name for tag in Tag), *self._data["lists"]]
        self._letter = dict(zip(names, ascii_letters, strict=False))
        self._be = self._letter.get("be", " ")
        self._negations = {letter for name, letter in self._letter.items() if name.startswith("negat")}

    def match(self, reading: Reading) -> list[pl.DataFrame]:
        letters = self._spell(reading)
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

    def _spell(self, reading: Reading) -> Ints:
        by_word = np.zeros(len(reading.words), np.uint8)
        forms = reading.words["form"]
        for name in self._data["lists"]:
            by_word[forms.is_in(self._language.listed(name)).to_numpy()] = ord(self._letter[name])
        by_word[(reading.words["language"] != self._language.code).to_numpy()] = _GAP
        listed = by_word[reading.word]
        letters = np.where(listed, listed, reading.tag.astype(np.uint8) + ord(ascii_letters[0]))
        return np.insert(letters, reading.sentences["first"].to_numpy(), _GAP)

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
