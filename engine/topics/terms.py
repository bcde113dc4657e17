"""Tokens → the model's terms: stems, each as an aspect word, a sentiment word or a negated one."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np
import polars as pl

from engine.arrays import Ints, expand, slices
from engine.text.language import Tag
from engine.text.languages import LANGUAGES
from engine.text.reading import Reading

IGNORED, UNKNOWN = -1, -2
"""In place of a term: a stop word, number or mark, and a word too rare to be in the vocabulary."""
NEGATION_REACH = 6
"""In tokens, of which at most `NEGATION_SKIPS` are aspect words: "doesn't keep the coffee very hot"."""
NEGATION_SKIPS = 2
TOKENS_PER_USE = 100_000
"""A term needs one more use for each so many tokens, up to `ENOUGH_USES`."""
ENOUGH_USES = 3


class Role(IntEnum):
    ASPECT = 0
    SENTIMENT = 1
    NEGATED = 2


@dataclass(frozen=True)
class Vocabulary:
    terms: pl.DataFrame
    """`stem`, `role`, `spelling` (to show), `uses`, `seed` (1, -1 or 0). Aspect words come first."""

    @property
    def aspects(self) -> int:
        return int((self.terms["role"] == Role.ASPECT).sum())

    def by_word(self, reading: Reading) -> Ints:
        """The term of each row of `reading.words` in each `Role`, and then `IGNORED` for no role."""
        table = np.full((len(reading.words), len(Role) + 1), UNKNOWN, np.int32)
        table[:, IGNORED] = IGNORED
        words = reading.words.select("stem").with_row_index("word")
        known = words.join(self.terms.with_row_index("term"), on="stem")
        table[known["word"].to_numpy(), known["role"].to_numpy()] = known["term"].to_numpy()
        return table

    def at(self, reading: Reading, position: Ints) -> Ints:
        """The term of the token at each position, or `IGNORED` or `UNKNOWN`."""
        return self.by_word(reading)[reading.word[position], roles(reading)[position]]

    def within(self, reading: Reading, first: Ints, stop: Ints) -> tuple[Ints, Ints]:
        """The known terms in the spans `first[i]:stop[i]`, and beside each the `i` that it came from."""
        by_word, role = self.by_word(reading), roles(reading)
        terms, spans = [], []
        for some in slices(len(first)):
            position, span = expand(first[some], stop[some])
            term = by_word[reading.word[position], role[position]]
            terms.append(term[term >= 0])
            spans.append(span[term >= 0] + some.start)
        return np.concatenate(terms), np.concatenate(spans)


def build_vocabulary(reading: Reading, position: Ints) -> Vocabulary:
    """The terms of the tokens at these positions."""
    tokens = pl.DataFrame(
        {
            "word": reading.word[position],
            "role": roles(reading)[position],
            "noun": reading.tag[position] == Tag.NOUN,
        }
    )
    uses = (
        tokens.filter(pl.col("role") >= 0).group_by("word", "role").agg(pl.col("noun").mean(), uses=pl.len())
    )
    side = reading.listed("positive_seeds").astype(np.int8) - reading.listed("negative_seeds")
    words = reading.words.select("form", "stem", "language", seed=side)
    terms = (
        uses.hstack(words[uses["word"]])
        .with_columns(
            pl.col("seed") * pl.col("role").replace_strict(list(Role), [0, 1, -1]), spelling=_spelling()
        )
        .sort("uses", "form", "language", descending=[True, False, False])
        .group_by("stem", "role")
        .agg(pl.col("spelling").first(), pl.col("uses").sum(), pl.col("seed").sum().sign().cast(pl.Int8))
    )
    needed = min(1 + len(position) // TOKENS_PER_USE, ENOUGH_USES)
    kept = terms.filter((pl.col("uses") >= needed) | (pl.col("seed") != 0))
    return Vocabulary(kept.sort("role", "uses", "stem", descending=[False, True, False]))


def roles(reading: Reading) -> Ints:
    """The `Role` of each token, or `IGNORED`."""
    return reading.once(_roles)


def _roles(reading: Reading) -> Ints:
    by_word_and_tag = _plain_roles(reading)
    role = by_word_and_tag[reading.word, reading.tag]
    negated, passed = _negation_scopes(reading, by_word_and_tag)
    role[passed[role[passed] == Role.SENTIMENT]] = IGNORED
    role[negated] = Role.NEGATED
    return role


def _plain_roles(reading: Reading) -> Ints:
    table = np.full((len(reading.words), len(Tag)), Role.ASPECT, np.int8)
    table[:, [Tag.ADJECTIVE, Tag.ADVERB]] = Role.SENTIMENT
    table[reading.listed("stop") | reading.listed("degree") | reading.listed("negation")] = IGNORED
    table[reading.listed("sentiment")] = Role.SENTIMENT
    # "Like" is a sentiment word as a verb, and not as a preposition.
    table[:, [Tag.OTHER, Tag.DETERMINER, Tag.TO, Tag.NUMBER, Tag.PUNCTUATION]] = IGNORED
    table[~reading.words["form"].str.contains(r"^\p{L}").to_numpy()] = IGNORED
    table[reading.listed("positive_seeds") | reading.listed("negative_seeds")] = Role.SENTIMENT
    return table


def _negation_scopes(reading: Reading, by_word_and_tag: Ints) -> tuple[Ints, Ints]:
    """The tokens that a negation lands on, and those that one passes over ("not too bad")."""
    negated, passed = [], []
    opens = np.zeros(len(reading.tokens) + 1, bool)
    opens[reading.sentences["stop"].to_numpy()] = True
    is_negation, is_degree = reading.listed("negation"), reading.listed("degree")
    ends = reading.listed("scope_ends") | is_negation
    at = np.flatnonzero(is_negation[reading.word])
    skipped = np.zeros(len(at), np.int8)
    for _ in range(NEGATION_REACH):
        within = ~opens[at + 1]
        at, skipped = at[within] + 1, skipped[within]
        word, tag = reading.word[at], reading.tag[at]
        role = by_word_and_tag[word, tag]
        lands = (role == Role.SENTIMENT) & ~is_degree[word] & ~ends[word]
        negated.append(at[lands])
        skipped += role == Role.ASPECT
        goes_on = ~lands & ~ends[word] & (tag != Tag.PUNCTUATION) & (skipped <= NEGATION_SKIPS)
        at, skipped = at[goes_on], skipped[goes_on]
        passed.append(at)
    return np.concatenate(negated), np.concatenate(passed)


def _spelling() -> pl.Expr:
    def prefix(kind: str) -> pl.Expr:
        prefixes = {code: language.data["negated"][kind] for code, language in LANGUAGES.items()}
        return pl.col("language").replace_strict(prefixes, return_dtype=pl.String)

    negation = pl.when(pl.col("noun") > 0.5).then(prefix("noun")).otherwise(prefix("other"))
    return pl.when(pl.col("role") == Role.NEGATED).then(negation + pl.col("form")).otherwise("form")
