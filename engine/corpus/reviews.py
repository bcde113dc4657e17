"""One file, turned into rows of reviews. A pure function of its content and the options, so it is cached."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field
from itertools import groupby
from pathlib import PurePosixPath

import polars as pl

from engine import cache
from engine.corpus import limits, names
from engine.corpus.cleaning import clean_name, clean_names
from engine.corpus.columns import Columns, add_late_columns, find_columns
from engine.corpus.dates import UnclearOrder, read_dates
from engine.corpus.facets import MOST_VALUES, could_be_facet, keep_facets
from engine.corpus.formats import read_batches
from engine.corpus.formats.batch import Batch, compact
from engine.corpus.model import SCHEMA, TEXTS, FileReport
from engine.corpus.options import CorpusOptions
from engine.corpus.products import matching, product_names
from engine.corpus.ratings import UnclearScale, read_ratings
from engine.corpus.source import NoReviews, Source
from engine.corpus.texts import blank, review_text

OTHER_PRODUCTS = "of other products"
_FACET = "facet:"


def read_reviews(
    source: Source, options: CorpusOptions, ids: Sequence[str]
) -> tuple[pl.DataFrame, FileReport]:
    """The columns of `SCHEMA`, `product_id` and the facets; `entity` is null where there is only an id.

    `ids` are products that pass the filter by their name in a metadata file. Raises `NoReviews`.
    """
    entry = cache.key("reviews", source.digest, source.name, options, ids)
    if stored := cache.load(entry):
        return stored["reviews"], FileReport(**json.loads(stored["report"].item()))
    reviews, report = _read(source, options, ids, entry)
    source.check_unchanged()
    cache.store(entry, {"reviews": reviews, "report": pl.DataFrame([json.dumps(asdict(report))])})
    return reviews, report


def _read(
    source: Source, options: CorpusOptions, ids: Sequence[str], digest: str
) -> tuple[pl.DataFrame, FileReport]:
    tables: list[_Table] = []
    refusals: dict[str, NoReviews] = {}
    batches = read_batches(source, frozenset(map(names.key, options.columns.values())))
    for sheet, group in groupby((batch for batch in batches if len(batch.cells)), lambda batch: batch.sheet):
        table = _Table(
            source, options, pl.Series(ids, dtype=pl.String), clean_name(sheet), sum(t.count for t in tables)
        )
        try:
            table.read(group)
            tables.append(table)
        except NoReviews as refusal:
            refusals[table.sheet] = refusal
    if not tables:
        raise next(iter(refusals.values()), NoReviews(source.name, "has no rows"))
    # Beside a sheet with a column named for reviews, a sheet that merely has sentences is notes.
    if named := [table for table in tables if not table.is_guessed]:
        refusals |= {
            table.sheet: NoReviews("", "has no column named for reviews")
            for table in tables
            if table.is_guessed
        }
        tables = named
    reviews = pl.concat([table.finish(len(tables) > 1) for table in tables], how="diagonal")
    columns: Columns = {}
    for table in tables:
        for role, found in table.described().items():
            columns[role] = list(dict.fromkeys([*columns.get(role, []), *found]))
    return reviews, FileReport(
        source.name,
        digest,
        len(reviews),
        dict(sum((table.skipped for table in tables), Counter())),
        tables[0].layout,
        columns,
        tables[0].scale,
        [
            *dict.fromkeys(note for table in tables for note in table.notes),
            *(f'sheet "{name}" {refusal.reason}' for name, refusal in refusals.items()),
        ],
        [warning for table in tables for warning in table.warnings],
    )


@dataclass
class _Table:
    """A file's rows, or those of one sheet of a workbook, gathered a batch at a time."""

    source: Source
    options: CorpusOptions
    ids: pl.Series
    sheet: str
    rows_before: int
    count: int = 0
    layout: str = ""
    scale: int | None = None
    columns: Columns = field(default_factory=dict)
    header: dict[str, None] = field(default_factory=dict)
    facets: dict[str, set[str]] = field(default_factory=dict)
    """The columns that may yet be facets, with the values seen so far."""
    parts: list[pl.DataFrame] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @property
    def is_guessed(self) -> bool:
        found = self.columns.get("text", [])
        return "text" not in self.options.columns and any(not names.match(name, "text") for name in found)

    def read(self, batches: Iterable[Batch]) -> None:
        for batch in batches:
            self._learn_columns(batch)
            rows = self._wanted(self._by_role(batch))
            self.parts.append(compact(self._with_texts(rows)))
            self.count += len(batch.cells)

    def finish(self, is_one_of_several: bool) -> pl.DataFrame:
        rows = pl.concat(self.parts, how="diagonal")
        self.parts.clear()
        facets = keep_facets(rows[_FACET + name].alias(name) for name in self.facets if _FACET + name in rows)
        self.facets = {facet.name: set() for facet in facets}
        is_named = is_one_of_several and not names.key(self.sheet).rstrip("0123456789") in ("sheet", "工作表")
        # A name is often left out on all but one of a product's rows.
        known = pl.when(pl.col("product_id").is_not_null()).then(
            pl.col("entity").first(ignore_nulls=True).over("product_id")
        )
        unnamed = pl.when(pl.col("product_id").is_null()).then(pl.lit(self.sheet if is_named else self._stem))
        rows = rows.with_columns(
            pl.col("id").fill_null(pl.format("{}:{}", pl.lit(self.source.name), "row")),
            entity=pl.coalesce("entity", known, unnamed),
            rating=self._ratings(rows),
            date=self._dates(rows),
            file=pl.lit(self.source.name),
        )
        return rows.select(*SCHEMA, "product_id", *facets)

    def described(self) -> Columns:
        used = {name for found in self.columns.values() for name in found} | self.facets.keys()
        return self.columns | {
            "facet": list(self.facets),
            "unused": [n for n in self.header if n not in used],
        }

    @property
    def _stem(self) -> str:
        """In `aria/reviews.csv`, the folder is the product."""
        path = PurePosixPath(self.source.stem)
        return path.parent.name if path.parent.name and path.name.lower() == "reviews" else self.source.stem

    def _learn_columns(self, batch: Batch) -> None:
        new = [name for name in batch.cells.columns if name not in self.header]
        if not self.header:
            self.layout, self.columns = (
                batch.layout,
                find_columns(self.source, batch.cells, self.options.columns),
            )
        elif new:
            add_late_columns(self.source, batch.cells.select(new), self.columns, self.options.columns)
        self.header |= dict.fromkeys(new)
        if len(self.header) > limits.COLUMNS:
            raise self.source.fault(f"it has more than the limit of {limits.COLUMNS:,} columns.")
        used = {name for role, found in self.columns.items() if role != "status" for name in found}
        self.facets |= {name: set() for name in new if name not in used and could_be_facet(name)}

    def _by_role(self, batch: Batch) -> pl.DataFrame:
        first = self.rows_before + self.count + 1
        rows = pl.DataFrame(
            {"line": batch.lines, "row": pl.int_range(first, first + len(batch.lines), eager=True)}
        )
        for role in names.table()["roles"]:
            cells = [pl.lit(batch.cells[name]) for name in self.columns.get(role, []) if name in batch.cells]
            joined = (
                pl.concat_str(cells, separator="\n", ignore_nulls=True)
                if len(cells) > 1
                else next(iter(cells), pl.lit(None, pl.String))
            )
            rows = rows.with_columns(joined.alias(role))
        return rows.with_columns(
            batch.cells[name].alias(_FACET + name) for name in self.facets if name in batch.cells
        )

    def _wanted(self, rows: pl.DataFrame) -> pl.DataFrame:
        # Pages of an export that were pasted together each bring their header.
        echoes = [pl.col(role) == found[0] for role, found in self.columns.items() if found]
        if len(echoes) > 1:
            rows = self._drop(rows, pl.all_horizontal(echoes), "repeating the header")
        rows = rows.with_columns(product_names(rows["entity"]), product_names(rows["product_id"]))
        if filters := self.options.products:
            keep = matching(rows["entity"], filters) | matching(rows["product_id"], filters)
            keep |= rows["product_id"].is_in(self.ids.implode()).fill_null(False)
            if matching(pl.Series([self._stem, self.sheet]), filters).any():
                keep |= rows["entity"].is_null() & rows["product_id"].is_null()
            rows = self._drop(rows, ~keep, OTHER_PRODUCTS)
        for kind, reason in ("rejected", "marked as spam or rejected"), ("replies", "replies, not reviews"):
            rows = self._drop(
                rows, pl.col("status").str.contains(f"(?im)^(?:{'|'.join(names.phrases(kind))})$"), reason
            )
        for name in [name for name in self.facets if _FACET + name in rows]:
            self.facets[name].update(rows[_FACET + name].unique().head(MOST_VALUES + 2))
            if len(self.facets[name]) > MOST_VALUES + 1:
                del self.facets[name]
                rows = rows.drop(_FACET + name)
        return rows.drop("status")

    def _with_texts(self, rows: pl.DataFrame) -> pl.DataFrame:
        fields = (*TEXTS, "follow_up")
        size = pl.sum_horizontal(pl.col(fields).str.len_chars())
        if len(long := rows.filter(size > limits.REVIEW_CHARACTERS)):
            problem = f"a review is longer than the limit of {limits.REVIEW_CHARACTERS:,} characters."
            raise self.source.fault(problem, long["line"][0])
        rows = rows.with_columns(
            *(review_text(rows[name]) for name in fields), clean_names(rows["id"]).replace("", None)
        )
        is_empty = pl.all_horizontal(pl.col(fields) == "")
        rows = self._drop(rows, is_empty, "with no text")
        rows = rows.with_columns(blank(rows[name], "default_comments") for name in fields)
        rows = self._drop(rows, is_empty, "with only the shop's default comment")
        if "follow_up" in self.columns:
            rows = rows.with_columns(
                text=pl.concat_str("text", "follow_up", separator="\n").str.strip_chars()
            )
        return rows.drop("follow_up")

    def _drop(self, rows: pl.DataFrame, condition: pl.Expr | pl.Series, reason: str) -> pl.DataFrame:
        kept = rows.remove(condition)
        self.skipped[reason] += len(rows) - len(kept)
        return kept

    def _ratings(self, rows: pl.DataFrame) -> pl.Series:
        name = next(iter(self.columns.get("rating", [])), "")
        is_thumbs = (match := names.match(name, "rating")) is not None and match.tier > 0
        try:
            ratings, self.scale = read_ratings(rows["rating"], self.options.rating_scale, is_thumbs)
        except UnclearScale as spread:
            raise self.source.fault(
                f'the ratings in "{name}" run {spread}, so their scale is unclear. Give the best rating with'
                " --rating-scale or as rating_scale in corpus.toml, or leave them out with --rating-column none."
            ) from None
        self._count_unread(
            rows.filter(
                ~pl.col("rating").str.contains("^0+([.,]0+)?$|UNSPECIFIED").fill_null(False)
                | ratings.is_not_null()
            ),
            "rating",
            ratings.count(),
        )
        return ratings

    def _dates(self, rows: pl.DataFrame) -> pl.Series:
        try:
            dates, order = read_dates(rows["date"], self.options.date_order)
        except UnclearOrder as unclear:
            row, problem = unclear.args
            raise self.source.fault(
                f'the date "{clean_name(rows["date"][row][:40])}" in "{self.columns["date"][0]}" {problem}.'
                " Settle it with --date-order dmy or mdy, or with date_order in corpus.toml.",
                rows["line"][row],
            ) from None
        if order:
            self.notes.append(f"dates begin with the {'day' if order == 'dmy' else 'month'}")
        self._count_unread(rows, "date", dates.count())
        return dates

    def _count_unread(self, rows: pl.DataFrame, role: str, read: int) -> None:
        if unread := rows[role].count() - read:
            self.warnings.append(
                f'{self.source.name}: {unread:,} of the values in "{self.columns[role][0]}" could not be read as a {role}.'
                f" Those reviews are kept without one."
            )
