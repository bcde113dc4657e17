"""Products' names: the filter on them, and the metadata files that supply them."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

import polars as pl

from engine import cache
from engine.corpus import names
from engine.corpus.cleaning import clean_names, usual_spelling
from engine.corpus.columns import catalogue_columns
from engine.corpus.formats import read_batches
from engine.corpus.formats.batch import compact
from engine.corpus.looks import sample_of
from engine.corpus.sheets import Sheet, sheet_from_mapping
from engine.corpus.source import NoReviews, Source
from engine.corpus.texts import join_lists

CATALOGUE = pl.Schema(dict.fromkeys(("product_id", "name", "details"), pl.String))
MOST_SHEETS = 300
"""Made from metadata, for the products with the most reviews."""


def matching(labels: pl.Series, filters: Sequence[str]) -> pl.Series:
    """Whether each holds all the words of one of the filters."""
    label = pl.first().str.to_lowercase()
    tests = (
        pl.all_horizontal(
            label.is_not_null(), *(label.str.contains(word, literal=True) for word in words.lower().split())
        )
        for words in filters
    )
    return labels.to_frame().select(pl.any_horizontal(tests).fill_null(False)).to_series()


def product_names(cells: pl.Series) -> pl.Series:
    """Null for none. Some exports repeat a name after a row of commas."""
    values = cells.drop_nulls().unique()
    if values.is_empty():
        return cells
    cleaned = clean_names(join_lists(values.str.head(1000))).str.replace(
        f",,,.*|{names.pattern('no_name')}", ""
    )
    return cells.replace(values, cleaned.replace(names.table()["products"] | {"": None}))


def clean_ids(cells: pl.Series) -> pl.Series:
    """Null for none. A data frame with a gap writes 7 as 7.0, and `="007"` keeps zeros in a spreadsheet."""
    if not cells.count():
        return cells
    return clean_names(cells).str.replace(r'^([0-9]+)\.0$|^="(.*)"$', "${1}${2}").replace("", None)


def is_catalogue(source: Source) -> bool:
    entry = cache.key("is catalogue", source.digest, source.suffix)
    if stored := cache.load(entry):
        return bool(stored["answer"].item())
    answer = False
    with suppress(NoReviews):
        batch = next(read_batches(source), None)
        answer = batch is not None and catalogue_columns(sample_of(batch.cells)) is not None
    source.check_unchanged()
    cache.store(entry, {"answer": pl.DataFrame([answer])})
    return answer


def read_catalogue(source: Source, filters: Sequence[str], ids: Sequence[str]) -> pl.DataFrame:
    """The products that match a filter or have one of the ids. The file may be larger than memory."""
    entry = cache.key("catalogue", source.digest, source.suffix, filters, ids)
    if stored := cache.load(entry):
        return stored["products"]
    wanted, parts, columns = pl.Series(ids, dtype=pl.String).implode(), [CATALOGUE.to_frame()], None
    for batch in read_batches(source):
        columns = columns or catalogue_columns(sample_of(batch.cells))
        if columns is None or not set(columns) <= set(batch.cells.columns):
            continue
        details = next((column for column in batch.cells if names.key(column.name) == "details"), None)
        part = pl.DataFrame({"product_id": batch.cells[columns[0]], "name": batch.cells[columns[1]]})
        part = part.with_columns(details=pl.lit(details, pl.String))
        keep = part["product_id"].is_in(wanted)
        if filters:
            keep |= matching(part["name"], filters) | matching(part["product_id"], filters)
        # Some of Amazon's titles are a page's script.
        part = part.filter(keep, ~pl.col("name").str.contains("getTime", literal=True))
        parts.append(compact(part.with_columns(product_names(part["name"]), clean_ids(part["product_id"]))))
    products = pl.concat(parts).drop_nulls(["product_id", "name"])
    source.check_unchanged()
    cache.store(entry, {"products": products})
    return products


def name_products(reviews: pl.DataFrame, catalogue: pl.DataFrame) -> pl.DataFrame:
    """Give `entity` its final form: from the metadata where a file has only ids, and in one spelling."""
    reviewed = catalogue.join(reviews.select("product_id").unique(), on="product_id", how="semi")
    # Two branches of one chain have the same name, and are still two places.
    distinct = (
        pl.when(pl.col("name").is_duplicated())
        .then(pl.format("{} ({})", "name", "product_id"))
        .otherwise("name")
    )
    listed = pl.col("product_id").replace(reviewed["product_id"], reviewed.select(distinct).to_series())
    return reviews.with_columns(entity=pl.coalesce(usual_spelling(reviews["entity"]), listed))


def catalogue_sheets(catalogue: pl.DataFrame, reviews: pl.DataFrame) -> Iterator[Sheet]:
    counts = reviews.group_by("product_id", maintain_order=True).agg(pl.col("entity").first(), pl.len())
    described = counts.join(catalogue.filter(pl.col("details").str.len_bytes() > 2), on="product_id")
    chosen = described.sort("len", "product_id", descending=[True, False]).head(MOST_SHEETS)
    for product_id, entity, details in chosen.select("product_id", "entity", "details").iter_rows():
        with suppress(ValueError, RecursionError):
            if isinstance(mapping := json.loads(details, strict=False), dict):
                sheet = sheet_from_mapping(f"details of {product_id}", mapping, entity)
                if sheet.specs:
                    yield sheet


def merge_catalogues(parts: Iterable[pl.DataFrame]) -> pl.DataFrame:
    return pl.concat([CATALOGUE.to_frame(), *parts]).unique("product_id", keep="first", maintain_order=True)
