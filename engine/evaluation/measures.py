"""The evaluation framework of section 4.3: skip-bigram overlap between segments and a reference."""

from collections.abc import Iterator
from dataclasses import astuple, dataclass

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from engine.arrays import Flags, Floats, Ints, expand, offsets

THRESHOLD = 0.25
"""The recall from which a segment counts as useful (α in Eq. 8)."""
_PAIRS_AT_ONCE = 2_000_000


@dataclass(frozen=True)
class Scores:
    """The paper's statistics, from 0 to 1, for one side."""

    segment_precision: float
    segment_recall: float
    entity_precision: float
    entity_recall: float
    precision: float
    recall: float
    segments: int

    def by_symbol(self) -> dict[str, float]:
        """Under the paper's names, with F for the harmonic mean of P and R."""
        harmonic_mean = 2 * self.precision * self.recall / (self.precision + self.recall or 1)
        figures = (*astuple(self)[:-1], harmonic_mean, self.segments)
        return dict(zip(("Ps", "Rs", "Pe", "Re", "P", "R", "F", "segments"), figures, strict=True))


def score(candidates: pl.DataFrame, references: pl.DataFrame, unigrams: bool = True) -> Scores:
    """Both tables have `entity` and `words`, a list of strings.

    Only entities with a reference count, and one with no candidates scores 0. With `unigrams` (ROUGE-SU)
    an item of n words has C(n + 1, 2) units. Without, it has C(n, 2), and a single word matches nothing.
    """
    references = references.select("entity", "words").unique(maintain_order=True)
    if references.is_empty():
        return Scores(0, 0, 0, 0, 0, 0, 0)
    entities = pl.Enum(references["entity"].unique().sort())
    candidates = (
        candidates.filter(pl.col("entity").is_in(entities.categories.implode()))
        .group_by("entity", "words", maintain_order=True)
        .len()
    )
    items = pl.concat([candidates.drop("len"), references])
    entity = items["entity"].cast(entities).to_physical().to_numpy()
    units = _units(items["words"], entity, unigrams)
    precision, recall, is_recovered = _best_matches(units[: len(candidates)], units[len(candidates) :])

    times, (of_candidate, of_reference) = candidates["len"].to_numpy(), np.split(entity, [len(candidates)])
    sizes = np.bincount(of_candidate, times, len(entities.categories))

    def by_entity(values: Floats | Flags) -> Floats:
        return np.bincount(of_candidate, values * times, len(sizes)) / np.maximum(sizes, 1)

    useful = by_entity(recall >= THRESHOLD)
    recovered = np.bincount(of_reference, is_recovered) / np.bincount(of_reference)
    total = int(times.sum())
    return Scores(
        float((precision * times).sum() / max(total, 1)),
        float((recall * times).sum() / max(total, 1)),
        float(useful.mean()),
        float(recovered.mean()),
        float((by_entity(precision) + useful).mean() / 2),
        float((by_entity(recall) + recovered).mean() / 2),
        total,
    )


def _units(items: pl.Series, entity: Ints, unigrams: bool) -> csr_array:
    """A row an item, with a 1 for each of its units, so that the product of two rows is their overlap.

    Items of different entities share no column. An item's second use of a unit has a column of its own,
    which makes the overlap count the smaller number of uses, as ROUGE does.
    """
    lengths = items.list.len().to_numpy()
    word = items.filter(lengths > 0).explode().rank("dense").to_numpy()
    item = np.repeat(np.arange(len(items)), lengths)
    # A unigram is a word paired with itself.
    right, left = expand(np.arange(len(word)) + (not unigrams), offsets(lengths)[1:][item])
    units = pl.DataFrame(
        {
            "item": item[left],
            "entity": entity[item[left]],
            "left": word[left],
            "right": word[right] * (left != right),
        }
    )
    use = pl.int_range(pl.len()).over("item", "left", "right")
    column = (
        units.with_columns(use=use).select(pl.struct(pl.exclude("item")).rank("dense")).to_series().to_numpy()
    )
    shape = len(items), column.max(initial=0) + 1
    return csr_array((np.ones(len(column), np.int32), (item[left], column)), shape)


def _best_matches(candidates: csr_array, references: csr_array) -> tuple[Floats, Floats, Flags]:
    """P(Y) and R(Y) of each candidate, and whether each reference is in B.

    Of the references that tie for the best recall, the one with the largest overlap gives P(Y).
    """
    sizes, reference_sizes = np.diff(candidates.indptr), np.diff(references.indptr)
    precision, recall = np.zeros((2, len(sizes)))
    is_recovered = np.zeros(len(reference_sizes), bool)
    by_unit = references.T.tocsr()
    for rows in _batches(candidates @ np.diff(by_unit.indptr).astype(np.int64)):
        overlaps = candidates[rows] @ by_unit
        counts = np.diff(overlaps.indptr)
        matched, starts = rows[counts > 0], overlaps.indptr[:-1][counts > 0]
        recalls = overlaps.data / reference_sizes[overlaps.indices]
        recall[matched] = np.maximum.reduceat(recalls, starts)
        is_best = recalls == np.repeat(recall[rows], counts)
        precision[matched] = np.maximum.reduceat(overlaps.data * is_best, starts) / sizes[matched]
        is_recovered[overlaps.indices[is_best & (recalls >= THRESHOLD)]] = True
    return precision, recall, is_recovered


def _batches(pairs: Ints) -> Iterator[Ints]:
    """Runs of rows whose overlaps with the references fit in a little memory."""
    yield from np.split(
        np.arange(len(pairs)), np.flatnonzero(np.diff(np.cumsum(pairs) // _PAIRS_AT_ONCE)) + 1
    )
