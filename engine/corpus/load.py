"""From a path to a corpus."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import polars as pl

from engine.corpus import names
from engine.corpus.cleaning import clean_name, usual_spelling
from engine.corpus.columns import listing
from engine.corpus.config import Config, load_config
from engine.corpus.duplicates import find_duplicates
from engine.corpus.facets import label_facets
from engine.corpus.files import find_files, folder_of, may_be_catalogue
from engine.corpus.model import SCHEMA, Corpus, FileReport
from engine.corpus.options import NO_COLUMN, CorpusOptions
from engine.corpus.products import (
    catalogue_sheets,
    is_catalogue,
    merge_catalogues,
    name_products,
    read_catalogue,
)
from engine.corpus.reviews import read_reviews
from engine.corpus.sheets import Sheet, assign_products, load_sheets
from engine.corpus.source import NoReviews, Source
from engine.corpus.table import OTHER_PRODUCTS
from engine.errors import InputError
from engine.progress import Progress, part, silent

_AS_FOUND = CorpusOptions()
_ENOUGH_RATINGS = 20
"""So many ratings, none above 5, are not on a scale of 10."""


def load_corpus(path: Path, options: CorpusOptions = _AS_FOUND, progress: Progress = silent) -> Corpus:
    """Raises `InputError` if a file is faulty or ambiguous, or if there are neither reviews nor sheets."""
    folder = folder_of(path)
    config = load_config(folder)
    sources, passed_over = find_files(path, config)
    filters = options.over(config.options).products
    catalogues = _find_catalogues(sources if path.is_dir() else sources[1:], progress)
    sources = [source for source in sources if source not in catalogues]
    _share_progress([*catalogues, *sources] if filters else [*sources, *catalogues], progress)

    # Of a metadata file, only what the filter or else the reviews ask for is held.
    catalogue = merge_catalogues(read_catalogue(source, filters, []) for source in catalogues if filters)
    reviews, files, refusals = _read_files(sources, config, options, catalogue["product_id"].to_list())
    if catalogues and not filters:
        ids = reviews["product_id"].drop_nulls().unique().sort().to_list()
        catalogue = merge_catalogues(read_catalogue(source, (), ids) for source in catalogues)
    reviews, files = _without_duplicates(name_products(reviews, catalogue), files)
    sheets, warnings = _sheets(folder, config, reviews, catalogue)

    fixable = [refusal for refusal in refusals.values() if refusal.advice]
    if warnings and not (sheets or files or fixable) and path.is_dir():
        raise InputError(f"There are no reviews, and no sheet could be read: {warnings[0]}")
    if reviews.is_empty() and (files or fixable or not sheets or not path.is_dir()):
        raise _nothing_to_read(path, files, fixable or list(refusals.values()), filters)
    passed_over |= {name: refusal.reason for name, refusal in refusals.items()}
    passed_over |= {source.name: "lists products, and gave their names" for source in catalogues}
    warnings += [*(warning for file in files for warning in file.warnings), *map(str, fixable)]
    spelled = map(usual_spelling, reviews.drop(*SCHEMA, "product_id"))
    reviews = reviews.select(*SCHEMA, *(facet for facet in spelled if facet.n_unique() > 1))
    facets = tuple(reviews.columns[len(SCHEMA) :])
    digest = _digest([file.digest for file in files], sheets)
    progress(1)
    return Corpus(path, reviews, facets, sheets, files, digest, config.settings, passed_over, warnings)


def _read_files(
    sources: Sequence[Source], config: Config, options: CorpusOptions, ids: Sequence[str]
) -> tuple[pl.DataFrame, list[FileReport], dict[str, NoReviews]]:
    tables, files, refusals = [pl.DataFrame(schema={**SCHEMA, "product_id": pl.String})], [], {}
    labels: dict[str, str] = {}
    for source in sources:
        try:
            table, report = read_reviews(source, config.options_for(source.name, options), ids)
            tables.append(label_facets(table, labels))
            files.append(report)
        except NoReviews as refusal:
            refusals[source.name] = refusal
    _check_stated_columns(files, options.over(config.options))
    _check_scales([file for file in files if config.options_for(file.name, options).rating_scale is None])
    return pl.concat(tables, how="diagonal"), files, refusals


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def _find_catalogues(sources: Sequence[Source], progress: Progress) -> list[Source]:
    for source in sources:
        source.progress = part(progress, 0, 0)
    return [source for source in sources if may_be_catalogue(source) and is_catalogue(source)]


def _share_progress(sources: Sequence[Source], progress: Progress) -> None:
    total, done = sum(source.stamp[0] for source in sources) + 1, 0
    for source in sources:
        source.progress = part(progress, done / total, (done := done + source.stamp[0]) / total)


def _check_stated_columns(files: Sequence[FileReport], options: CorpusOptions) -> None:
    for role, name in options.columns.items():
        used = {names.key(found) for file in files for found in file.columns.get(role, [])}
        if files and name.casefold() != NO_COLUMN and not used & {names.key(name), f"column{name}"}:
            header = [found for columns in files[0].columns.values() for found in columns]
            problem = f'There is no column "{clean_name(name)}" for the {role}.'
            raise InputError(f"{problem} {files[0].name} has {listing(header)}.")


def _check_scales(files: Sequence[FileReport]) -> None:
    """A few low marks out of 10 look like marks out of 5, which a file of the same kind may belie."""
    wider = {repr(file.columns.get("rating")): file for file in files if (file.scale or 0) > 5}
    for file in files:
        other = wider.get(repr(file.columns.get("rating")))
        if other and file.scale == 5 and file.rows < _ENOUGH_RATINGS:
            raise InputError(
                f"{file.name}: its few ratings could be out of 5, or out of {other.scale} as in {other.name}."
                f' Give --rating-scale, or rating_scale under [files."{file.name}"] in corpus.toml.'
            )


def _without_duplicates(
    reviews: pl.DataFrame, files: Sequence[FileReport]
) -> tuple[pl.DataFrame, list[FileReport]]:
    repeats, first, reports = find_duplicates(reviews), 0, []
    for file in files:
        dropped = repeats.slice(first, file.rows).arg_true().to_list()
        products = reviews["entity"].slice(first, file.rows).unique(maintain_order=True).to_list()
        skipped = file.skipped | ({"duplicates": len(dropped)} if dropped else {})
        digest = _digest(file.digest, dropped, products)
        reports.append(replace(file, digest=digest, rows=file.rows - len(dropped), skipped=skipped))
        first += file.rows
    return reviews.filter(~repeats), reports


def _sheets(
    folder: Path, config: Config, reviews: pl.DataFrame, catalogue: pl.DataFrame
) -> tuple[list[Sheet], list[str]]:
    sheets, problems = load_sheets(folder / "specs")
    if sheets or config.sheets:
        products = dict(
            reviews.select("product_id", "entity").drop_nulls().unique(maintain_order=True).iter_rows()
        )
        products |= {name: name for name in reviews["entity"].unique(maintain_order=True)}
        for name, product in config.sheets.items():
            if all(sheet.name != name for sheet in sheets):
                problems.append(
                    clean_name(f'corpus.toml names the sheet "{name}", which is not under specs/.')
                )
            elif products and product not in products:
                problems.append(
                    clean_name(f'corpus.toml gives "{name}" to "{product}", which has no reviews here.')
                )
        sheets = assign_products(
            sheets, products, {name: clean_name(product) for name, product in config.sheets.items()}
        )
    return sheets + (list(catalogue_sheets(catalogue, reviews)) if len(catalogue) else []), problems


def _nothing_to_read(
    path: Path, files: Sequence[FileReport], refusals: Sequence[NoReviews], filters: Sequence[str]
) -> InputError:
    shown = clean_name(str(path))
    if any(file.skipped.keys() == {OTHER_PRODUCTS} for file in files):
        only_ids = all("product_id" in file.columns and "entity" not in file.columns for file in files)
        advice = (
            " The reviews carry only ids: names come from a metadata file beside them." if only_ids else ""
        )
        return InputError(f"No product in {shown} matches {listing(list(map(clean_name, filters)))}.{advice}")
    if files:
        reasons = ", ".join(f"{count:,} {reason}" for reason, count in files[0].skipped.items())
        return InputError(f"{files[0].name} has no reviews: every row was skipped ({reasons}).")
    if refusals:
        return refusals[0]
    return InputError(
        f"{shown} has no reviews in CSV, JSON, xlsx, Parquet or text files, and no sheets under specs/."
    )
