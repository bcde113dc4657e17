"""Reviews as stems, numbers and single characters, whatever words a segmenter made of them."""

from collections.abc import Collection, Iterator

import numpy as np
import polars as pl

from engine.arrays import Ints, expand, slices
from engine.features.distinct import map_distinct
from engine.features.lexicon import ATOM, Terms, stem
from engine.text.reading import Reading

NUMBER = "#"
"""Stands for any number in a pattern."""


def atom_tables(reading: Reading, wanted: Collection[str]) -> Iterator[pl.DataFrame]:
    """The atoms that are `wanted`, and numbers: `atom`, `sentence`, `token`, `start`, `end`, and a `place`
    that goes up by one only from an atom to the very next in its sentence. Some sentences at a time."""
    words, sentences = reading.words.with_row_index("word"), reading.sentences
    if not wanted:
        words, sentences = words.clear(), sentences.clear()
    is_plain = words["form"].str.contains("^[a-z]{4,}$")
    pieces = [
        (word, stem(match[0]), rank, *match.span())
        for word, form in words.filter(~is_plain)["word", "form"].rows()
        for rank, match in enumerate(ATOM.finditer(form))
    ]
    whole = words.filter(is_plain).select(
        "word", atom="stem", rank=0, head=0, tail=pl.col("form").str.len_chars()
    )
    parts = pl.concat([whole, pl.DataFrame(pieces, whole.schema, orient="row")])
    sizes = np.bincount(parts["word"].to_numpy(), minlength=len(words)).astype(np.int32)
    parts = parts.filter(pl.col("atom").is_in(list(wanted)) | pl.col("atom").str.contains("^[0-9]"))
    parts = parts.with_columns(pl.col("word").cast(reading.tokens["word"].dtype))
    is_wanted = np.isin(np.arange(len(words)), parts["word"].to_numpy())
    for some in slices(len(sentences)):
        position, sentence = expand(*(sentences[edge][some].to_numpy() for edge in ("first", "stop")))
        word = reading.word[position]
        place = np.cumsum(sizes[word]) - sizes[word] + sentence
        found = pl.DataFrame({"token": position, "sentence": sentence + some.start, "place": place})
        yield _atoms(found.filter(is_wanted[word]), reading, parts)


def _atoms(found: pl.DataFrame, reading: Reading, parts: pl.DataFrame) -> pl.DataFrame:
    return (
        found.hstack(reading.tokens[found["token"]])
        .join(parts, on="word")
        .select(
            "atom",
            pl.col("sentence", "token").cast(pl.Int32),
            start=pl.min_horizontal(pl.col("start") + pl.col("head"), pl.col("end") - 1).cast(pl.Int32),
            end=pl.min_horizontal(pl.col("start") + pl.col("tail"), "end").cast(pl.Int32),
            place=pl.col("place") + pl.col("rank"),
        )
        .sort("place")
    )


def match_lengths(atoms: pl.Series, place: Ints, patterns: Collection[Terms]) -> Ints:
    """For each atom, the length of the longest pattern that starts there, or 0."""
    codes = {atom: code for code, atom in enumerate(sorted({a for pattern in patterns for a in pattern}), 1)}
    code = map_distinct(atoms, lambda atom: codes.get(atom, 0), pl.Int64).to_numpy()
    lengths, first = np.zeros(len(code), np.int64), np.arange(len(code))
    state = np.zeros(len(code), np.int64)
    prefixes: dict[Terms, int] = {(): 0}
    # A walk down the patterns' trie from every atom at once.
    for size in range(1, max(map(len, patterns), default=0) + 1):
        reached = sorted({pattern[:size] for pattern in patterns if len(pattern) >= size})
        edges = np.array([prefixes[prefix[:-1]] * (len(codes) + 1) + codes[prefix[-1]] for prefix in reached])
        prefixes = {prefix: number for number, prefix in enumerate(reached)}
        last = np.minimum(first + size - 1, len(code) - 1)
        step = state * (len(codes) + 1) + code[last]
        state = np.minimum(np.searchsorted(edges, step), len(edges) - 1)
        goes_on = (edges[state] == step) & (place[last] - place[first] == size - 1)
        first, state = first[goes_on], state[goes_on]
        lengths[first[np.array([prefix in patterns for prefix in reached])[state]]] = size
    return lengths


def spans_of(table: pl.DataFrame, first: Ints, stop: Ints) -> pl.DataFrame:
    """Stretches of the table's rows, each as one span with its `atoms` joined by spaces."""
    row, span = expand(first, stop)
    parts = pl.DataFrame({"span": span, "atoms": table["atom"].gather(row)})
    joined = parts.group_by("span", maintain_order=True).agg(pl.col("atoms").str.join(" "))
    return (
        table[first]
        .select("sentence", "start", first="token")
        .with_columns(
            stop=table["token"].gather(stop - 1) + 1, end=table["end"].gather(stop - 1), atoms=joined["atoms"]
        )
    )
