"""The first paper's experiments: Tables 5 to 8, and the classifiers' accuracy (section 5.2)."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from engine.arrays import Floats, Ints
from engine.corpus import Corpus
from engine.corpus.cleaning import clean_name
from engine.errors import InputError
from engine.evaluation.items import read_texts, reference_items, segment_items
from engine.evaluation.measures import score
from engine.progress import Progress, part, silent
from engine.segments.procedure import PATTERN_SETS, PUBLISHED, parse_procedure
from engine.segments.sentiwordnet import NoLexicon, swn_polarity
from engine.settings import Settings
from engine.stages import find_segments
from engine.text.read import read_reviews
from engine.text.reading import Reading
from engine.topics import TopicModel, check_settings, fit_model

PATTERN_PROCEDURE = "AW+SEN+SW"
_SIDES = {"pros": True, "cons": False}
_Row = dict[str, str | float | None]


@dataclass(frozen=True)
class Evaluation:
    """Each figure is a mean over the seeds, and a share is from 0 to 1. A table with no input is empty."""

    seeds: list[int]
    reference: dict[str, int]
    """How many `entities`, `pros` and `cons` it has."""
    by_pattern: pl.DataFrame
    by_procedure: pl.DataFrame
    """Both have `name`, `side` (pros or cons), `Ps`, `Rs`, `Pe`, `Re`, `P`, `R`, `F` and `segments`."""
    by_classifier: pl.DataFrame
    """`name`, `side`, `accuracy`, `phrases`."""
    notes: list[str]


def evaluate(
    corpus: Corpus,
    reference: pl.DataFrame | None = None,
    labelled: pl.DataFrame | None = None,
    runs: int = 1,
    unigrams: bool = True,
    progress: Progress = silent,
) -> Evaluation:
    """Run every published procedure and the default, with `runs` seeds from the corpus's own upward.

    The reference defaults to the reviews' pros and cons fields. Those are never part of the input.
    Raises `InputError` if there is nothing to summarise or nothing to compare with.
    """
    settings, notes = corpus.settings, list[str]()
    check_settings(settings)
    procedures = {parse_procedure(name): name for name in (*PUBLISHED, "default")}
    procedures.setdefault(parse_procedure(settings.procedure), settings.procedure)
    gold = _gold(corpus, reference, notes)
    if gold.is_empty() and labelled is None:
        raise InputError(
            f"{clean_name(corpus.name)} has nothing to compare with. It needs reviews with pros and cons "
            "fields, a reference.jsonl, or labelled sentences (--labelled)."
        )
    reading = read_reviews(
        corpus.reviews.with_columns(pros=pl.lit(""), cons=pl.lit("")), part(progress, 0, 0.1)
    )
    if reading.tokens.is_empty():
        raise InputError(f"{clean_name(corpus.name)} has no text to summarise, besides its pros and cons.")

    def scores(name: str, model: TopicModel, settings: Settings, progress: Progress) -> Iterator[_Row]:
        found = segment_items(
            find_segments(reading, model, settings, progress, corpus.reviews["rating"]),
            reading,
            corpus.reviews["entity"],
        )
        for side, positive in _SIDES.items():
            if len(references := gold.filter(positive=positive)):
                figures = score(found.filter(positive=positive), references, unigrams).by_symbol()
                yield {"name": name, "side": side, **figures}

    phrases = None if labelled is None else _Phrases(labelled)
    by_pattern, by_procedure, by_classifier = list[_Row](), list[_Row](), list[_Row]()
    trials = [(by_pattern, str(n), PATTERN_PROCEDURE, str(n)) for n in PATTERN_SETS["product"]]
    trials += [(by_procedure, name, name, settings.patterns) for name in procedures.values()]
    seeds = list(range(settings.seed, settings.seed + runs))
    steps = _steps(part(progress, 0.1, 1), runs * (1 + len(trials)))
    for seed in seeds:
        model = fit_model(reading, replace(settings, procedure=PATTERN_PROCEDURE, seed=seed), next(steps))
        for rows, name, procedure, patterns in trials if len(gold) else []:
            chosen = replace(settings, procedure=procedure, patterns=patterns, seed=seed)
            rows += _unless_swn_is_missing(scores(name, model, chosen, next(steps)), notes)
        if phrases:
            by_classifier += phrases.accuracy("SEN", lambda *spans, model=model: model.polarity(*spans)[0])
            by_classifier += _unless_swn_is_missing(phrases.accuracy("SWN", swn_polarity), notes)
    counts = {side: len(gold.filter(positive=positive)) for side, positive in _SIDES.items()}
    tables = _means(by_pattern), _means(by_procedure), _means(by_classifier)
    return Evaluation(
        seeds, {"entities": gold["entity"].n_unique(), **counts}, *tables, list(dict.fromkeys(notes))
    )


class _Phrases:
    def __init__(self, labelled: pl.DataFrame) -> None:
        self._reading = reading = read_texts(labelled["text"])
        sizes = reading.sentences["stop"] - reading.sentences["first"]
        row = np.repeat(reading.sentences["review"].to_numpy().astype(np.int64), sizes)
        every = np.arange(len(labelled)) << 32
        first = np.searchsorted(
            row << 32 | reading.tokens["end"].to_numpy(), every | labelled["start"].to_numpy(), "right"
        )
        stop = np.searchsorted(
            row << 32 | reading.tokens["start"].to_numpy(), every | labelled["end"].to_numpy()
        )
        is_read = first < stop
        self._spans = first[is_read], stop[is_read]
        self._positive = labelled["positive"].to_numpy()[is_read]

    def accuracy(self, name: str, polarity: Callable[[Reading, Ints, Ints], Floats]) -> Iterator[_Row]:
        is_right = (polarity(self._reading, *self._spans) >= 0) == self._positive
        for side, positive in _SIDES.items():
            if len(marks := is_right[self._positive == positive]):
                yield {"name": name, "side": side, "accuracy": float(marks.mean()), "phrases": len(marks)}


def _gold(corpus: Corpus, reference: pl.DataFrame | None, notes: list[str]) -> pl.DataFrame:
    if reference is None:
        fields = corpus.reviews.unpivot(list(_SIDES), index="entity")
        lists = fields.select("entity", text="value", positive=pl.col("variable") == "pros")
        return reference_items(lists.filter(pl.col("text") != ""), cut=True)
    known = reference.filter(pl.col("entity").is_in(corpus.reviews["entity"].unique().implode()))
    if known.is_empty():
        raise InputError(
            "The reference has no pros or cons for any product of the reviews. Its entities must be "
            f'named as they are there, such as "{corpus.reviews["entity"].first()!s}".'
        )
    if strangers := reference["entity"].n_unique() - known["entity"].n_unique():
        notes.append(
            f"Left out of the reference, since they have no reviews here: {strangers:,} of its products."
        )
    return reference_items(known, cut=False)


def _unless_swn_is_missing(rows: Iterator[_Row], notes: list[str]) -> list[_Row]:
    try:
        return list(rows)
    except NoLexicon as error:
        notes.append(f"The SWN rows are left out. {error}")
        return []


def _steps(progress: Progress, count: int) -> Iterator[Progress]:
    return (part(progress, done / count, (done + 1) / count) for done in range(count))


def _means(rows: Sequence[_Row]) -> pl.DataFrame:
    if not rows:
        return pl.DataFrame()
    table = pl.DataFrame(rows).group_by("name", "side", maintain_order=True).mean()
    return table.with_columns(pl.col("^(segments|phrases)$").round().cast(pl.Int64))
