"""One file, turned into rows of reviews. A pure function of its content and the options, so it is cached."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from itertools import groupby

import polars as pl

from engine import cache
from engine.corpus import names
from engine.corpus.cleaning import clean_name
from engine.corpus.formats import read_batches
from engine.corpus.formats.sections import with_sections
from engine.corpus.model import FileReport
from engine.corpus.options import CorpusOptions
from engine.corpus.source import NoReviews, Source
from engine.corpus.table import Table


def read_reviews(
    source: Source, options: CorpusOptions, ids: Sequence[str]
) -> tuple[pl.DataFrame, FileReport]:
    """The columns of `SCHEMA`, `product_id` and the facets; `entity` is null where there is only an id.

    `ids` are the products that pass the filter by their name in a metadata file. Raises `NoReviews`.
    """
    entry = cache.key("reviews", source.digest, source.name, options, ids)
    if stored := cache.load(entry):
        return stored["reviews"], FileReport(**json.loads(stored["report"].item()))
    tables, notes = _read_tables(source, options, pl.Series(ids, dtype=pl.String))
    reviews = pl.concat([table.finish(is_one_of_several=len(tables) > 1) for table in tables], how="diagonal")
    columns: dict[str, list[str]] = {}
    for table in tables:
        for role, found in table.described().items():
            columns[role] = list(dict.fromkeys([*columns.get(role, []), *found]))
    report = FileReport(
        source.name,
        entry,
        len(reviews),
        skipped=dict(sum((table.skipped for table in tables), Counter())),
        layout=tables[0].layout,
        columns=columns,
        scale=tables[0].scale,
        notes=[*dict.fromkeys(note for table in tables for note in table.notes), *notes],
        warnings=[warning for table in tables for warning in table.warnings],
    )
    source.check_unchanged()
    cache.store(entry, {"reviews": reviews, "report": pl.DataFrame([json.dumps(asdict(report))])})
    return reviews, report


def _read_tables(source: Source, options: CorpusOptions, ids: pl.Series) -> tuple[list[Table], list[str]]:
    """One table, or one for each sheet of reviews in a workbook, with a note on each other sheet."""
    tables: list[Table] = []
    refusals: dict[str, NoReviews] = {}
    batches = read_batches(source, frozenset(map(names.key, options.columns.values())))
    for sheet, group in groupby((batch for batch in batches if len(batch.cells)), lambda batch: batch.sheet):
        table = Table(source, options, ids, clean_name(sheet), rows_before=sum(t.count for t in tables))
        try:
            table.read(with_sections(group))
            tables.append(table)
        except NoReviews as refusal:
            refusals[table.sheet] = refusal
    if not tables:
        raise next(iter(refusals.values()), NoReviews(source.name, "has no rows"))
    # Beside a sheet with a column named for reviews, or with ratings, one that merely has sentences is notes.
    named = [table for table in tables if not table.is_guessed]
    kept = named or [table for table in tables if table.columns.get("rating")] or tables
    others = [*refusals, *(table.sheet for table in tables if table not in kept)]
    return kept, [f'the sheet "{name}" has no column of reviews' for name in others]
