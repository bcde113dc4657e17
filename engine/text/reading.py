"""What the text stage hands on: every token of every review, and the reader's marks, as columns."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import polars as pl

from engine.arrays import Flags, Ints, expand, slices, tally
from engine.text.languages import LANGUAGES

FIELDS = ("title", "text", "pros", "cons")
FIELD = pl.Enum(FIELDS)
IS_LISTED = pl.col("field").is_in(["pros", "cons"])
"""In the reviewer's own lists, whose side is known."""
_TOKEN_COLUMNS = {"word": np.int32, "start": np.int32, "end": np.int32, "tag": np.uint8}


@dataclass(frozen=True)
class Reading:
    """Positions called `first` and `stop` count tokens; `start` and `end` count a field's characters."""

    words: pl.DataFrame
    """A row a distinct word: `form` (lower case, simplified), `stem`, `language`."""
    tokens: pl.DataFrame
    """A row a token, punctuation included: `word` (a row of `words`), `start`, `end`, `tag` (a `Tag`)."""
    sentences: pl.DataFrame
    """`review` (a row of the corpus), `field`, `first`, `stop`. They tile `tokens`, by review."""
    targets: pl.DataFrame
    """All that the reader takes for a feature, judged or not: `sentence`, `first`, `stop`, `confidence`."""
    opinions: pl.DataFrame
    """A row a judgement: `sentence`, `target_first`, `target_stop`, `opinion_first`, `opinion_stop` (either
    pair may be null), `confidence` that it is one, and the probability that it is `positive`."""

    @cached_property
    def word(self) -> Ints:
        return self.tokens["word"].to_numpy()

    @cached_property
    def tag(self) -> Ints:
        return self.tokens["tag"].to_numpy()

    @cached_property
    def uses(self) -> Ints:
        """How many tokens each row of `words` has."""
        return tally(self.word, len(self.words))

    def once(self, work: Callable[[Reading], Ints]) -> Ints:
        """What takes a pass over all the tokens is kept for the next caller, who must not change it."""
        if work not in self._kept:
            self._kept[work] = work(self)
        return self._kept[work]

    @cached_property
    def _kept(self) -> dict[object, Ints]:
        return {}

    def renumbered(self, first_review: int) -> Reading:
        return replace(self, sentences=self.sentences.with_columns(pl.col("review") + first_review))

    def listed(self, name: str) -> Flags:
        """For each row of `words`, whether its language has it on the list of that name."""
        flags = pl.lit(False)
        for code in self.words["language"].unique():
            flags |= (pl.col("language") == code) & pl.col("form").is_in(LANGUAGES[code].listed(name))
        return self.words.with_columns(flag=flags)["flag"].to_numpy()

    def holds(self, first: Ints, stop: Ints, words: Flags) -> Flags:
        """Whether each span has one of the words flagged."""
        found = np.zeros(len(first), bool)
        for some in slices(len(first)):
            position, span = expand(first[some], stop[some])
            found[some][span[words[self.word[position]]]] = True
        return found

    def only_denies(self, first: Ints, stop: Ints) -> Flags:
        """Whether each span has a negation and nothing else but stop words, as "there is no" has."""
        negation = self.listed("negation")
        rows = np.flatnonzero(denies := self.holds(first, stop, negation))
        denies[rows] = ~self.holds(first[rows], stop[rows], ~(negation | self.listed("stop")))
        return denies

    def characters(self, first: pl.Series, stop: pl.Series) -> tuple[pl.Series, pl.Series]:
        """The `start` and `end` of spans of tokens. Nulls stay null."""
        return self.tokens["start"].gather(first), self.tokens["end"].gather(stop - 1)

    def phrases(self, first: Ints, stop: Ints, column: str = "form", keep: Flags | None = None) -> pl.Series:
        """Each span's forms or stems joined by spaces, without the words that `keep` leaves out."""
        found = [self._phrases(first[some], stop[some], column, keep) for some in slices(len(first))]
        return pl.concat(found, rechunk=True)

    def _phrases(self, first: Ints, stop: Ints, column: str, keep: Flags | None) -> pl.Series:
        position, span = expand(first, stop)
        word = self.word[position]
        if keep is not None:
            word, span = word[keep[word]], span[keep[word]]
        # Joining all the words and cutting the result is faster than joining each span's.
        is_last = np.diff(span, append=len(first)) > 0
        ends = pl.Series([" ", "\n"]).gather(is_last.view(np.uint8))
        joined = (self.words[column].gather(word) + ends).str.join("").str.split("\n")[0][:-1]
        return pl.repeat("", len(first), eager=True).scatter(span[is_last], joined)


def edges(spans: pl.DataFrame, name: str) -> tuple[Ints, Ints]:
    """The `first` and `stop` of each row's "target" or "opinion". A missing span is an empty one."""
    return spans[f"{name}_first"].fill_null(0).to_numpy(), spans[f"{name}_stop"].fill_null(0).to_numpy()


def concatenate(parts: Iterable[Reading]) -> Reading:
    """One reading from those of different reviews, with a single vocabulary."""
    # The tokens are most of a reading. Their arrays grow as the parts come, so that no part has to be kept.
    tokens = {name: np.empty(0, kind) for name, kind in _TOKEN_COLUMNS.items()}
    tables: dict[str, list[pl.DataFrame]] = {"words": [], "sentences": [], "targets": [], "opinions": []}
    word_count = token_count = sentence_count = 0
    for part in parts:
        positions, sentence = pl.col("^.*(first|stop)$") + token_count, pl.col("sentence") + sentence_count
        for column in part.tokens.with_columns(pl.col("word") + word_count):
            tokens[column.name].resize(token_count + len(column), refcheck=False)
            tokens[column.name][token_count:] = column.to_numpy()
        tables["words"].append(part.words)
        tables["sentences"].append(part.sentences.with_columns(positions))
        tables["targets"].append(part.targets.with_columns(positions, sentence))
        tables["opinions"].append(part.opinions.with_columns(positions, sentence))
        word_count += len(part.words)
        token_count += len(part.tokens)
        sentence_count += len(part.sentences)

    every, identity = pl.concat(tables.pop("words")), ["form", "language"]
    words = every.unique(identity, keep="first", maintain_order=True)
    numbered = words.select(*identity, row=pl.int_range(pl.len(), dtype=pl.Int32))
    rows = (
        every.select(identity)
        .join(numbered, on=identity, how="left", maintain_order="left")["row"]
        .to_numpy()
    )
    for some in slices(token_count):
        tokens["word"][some] = rows[tokens["word"][some]]
    joined = {name: pl.concat(tables.pop(name), rechunk=True) for name in list(tables)}
    return Reading(words, pl.DataFrame(tokens), **joined)
