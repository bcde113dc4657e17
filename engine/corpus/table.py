"""The rows of one table, gathered a batch at a time. Every row that is left out is counted."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

import polars as pl

from engine.corpus import limits, names
from engine.corpus.cleaning import clean_name
from engine.corpus.columns import Columns, add_late_columns, find_columns, unread_words
from engine.corpus.dates import UnclearOrder, read_dates
from engine.corpus.facets import MOST_VALUES, PREFIX, could_be_facet, keep_facets
from engine.corpus.formats.batch import Batch, compact
from engine.corpus.model import SCHEMA, TEXTS
from engine.corpus.options import CorpusOptions
from engine.corpus.products import clean_ids, matching, product_names
from engine.corpus.ratings import UnclearScale, read_ratings
from engine.corpus.replies import find_replies, reply_columns
from engine.corpus.source import Source
from engine.corpus.texts import blank, review_text

OTHER_PRODUCTS = "of other products"
_FIELDS = (*TEXTS, "follow_up")
_ROUNDED_ID = r"^\d[.,]\d+E\+\d+$"
"""A spreadsheet saves a long number so, and it then tells no review from another."""


@dataclass(eq=False)
class Table:
    source: Source
    options: CorpusOptions
    ids: pl.Series
    """Products that pass the filter whatever they are called here."""
    sheet: str
    rows_before: int
    count: int = 0
    layout: str = ""
    unit: str = "line"
    scale: int | None = None
    columns: Columns = field(default_factory=dict)
    header: dict[str, None] = field(default_factory=dict)
    facets: dict[str, set[str | None]] = field(default_factory=dict)
    """The columns that may yet be facets, with the values seen so far."""
    reply_marks: dict[str, None] = field(default_factory=dict)
    """The columns that have been seen to mark a shop's rows."""
    parts: list[pl.DataFrame] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @property
    def is_guessed(self) -> bool:
        """Whether the text was found by its looks alone."""
        found = self.columns.get("text", [])
        return "text" not in self.options.columns and any(not names.match(name, "text") for name in found)

    def read(self, batches: Iterable[Batch]) -> None:
        for batch in batches:
            footers, echoes = _find_footers(batch.cells), _find_echoes(batch.cells)
            self._learn_columns(replace(batch, cells=batch.cells.remove(footers | echoes)))
            rows = self._drop(self._by_role(batch), footers, "with a total or a note on the file")
            rows = self._drop(rows, echoes.filter(~footers), "repeating the header")
            rows = self._with_texts(self._wanted(rows))
            self.parts.append(compact(self._with_few_values(rows)))
            self.skipped["naming a product"] += batch.headings
            self.count += len(batch.cells)
            if self.count - self.skipped.total() > limits.REVIEWS:
                problem = f"it has more than the limit of {limits.REVIEWS:,} reviews."
                raise self.source.fault(f"{problem} Open a part of it with --only.")

    def finish(self, is_one_of_several: bool) -> pl.DataFrame:
        rows = pl.concat(self.parts, how="diagonal")
        self.parts.clear()
        if rows["product_id"].filter(rows["entity"].is_null()).str.contains(_ROUNDED_ID).any():
            problem = "a spreadsheet has rounded the products' ids, so several may be taken for one."
            self.warnings.append(str(self.source.fault(f"{problem} Use the file as it was downloaded.")))
        facets = keep_facets((rows[PREFIX + name].alias(name) for name in self.facets), self._stated_facets)
        self.facets = {facet.name: set() for facet in facets}
        is_named = is_one_of_several and not re.fullmatch(r"(sheet|tabelle|工作表)\d*", names.key(self.sheet))
        # A name is often left out on some of a product's rows.
        by_id = pl.col("entity").first(ignore_nulls=True).over("product_id")
        unnamed = pl.lit(self.sheet if is_named else self._stem)
        rows = rows.with_columns(
            pl.col("id").fill_null(pl.format("{}:{}", pl.lit(self.source.name), "row")),
            pl.col("entity").fill_null(
                pl.when(pl.col("product_id").is_null()).then(unnamed).otherwise(by_id)
            ),
            rating=self._ratings(rows),
            date=self._dates(rows),
            file=pl.lit(self.source.name),
        )
        return rows.select(*SCHEMA, "product_id").hstack(
            [facet.alias(PREFIX + facet.name) for facet in facets]
        )

    def described(self) -> Columns:
        columns = self.columns | {"answers": list(self.reply_marks), "facet": list(self.facets)}
        used = {name for found in columns.values() for name in found}
        return columns | {"unused": [name for name in self.header if name not in used]}

    @property
    def _stated_facets(self) -> set[str]:
        return set(map(names.key, self.options.facets))

    @property
    def _stem(self) -> str:
        """In `aria/reviews.csv`, the folder is the product."""
        path = PurePosixPath(self.source.stem)
        return path.parent.name if path.parent.name and path.name.lower() == "reviews" else self.source.stem

    def _learn_columns(self, batch: Batch) -> None:
        new = [name for name in batch.cells.columns if name not in self.header]
        if not self.header:
            self.layout, self.unit = batch.layout, batch.unit
            self.skipped["taken as a title"] += batch.titles
            self.columns = find_columns(self.source, batch.cells, self.options.columns)
            self.warnings += unread_words(self.source, batch.cells, self.columns, self.options.columns)
        elif new:
            add_late_columns(self.source, batch.cells.select(new), self.columns, self.options.columns)
        self.header |= dict.fromkeys(new)
        used = {name for role, found in self.columns.items() if role != "status" for name in found}
        offered = (name for name in new if could_be_facet(name) or names.key(name) in self._stated_facets)
        self.facets |= {name: set() for name in offered if name not in used}
        self.reply_marks |= dict.fromkeys(reply_columns(batch.cells, self.columns.get("rating", [])))

    def _by_role(self, batch: Batch) -> pl.DataFrame:
        first = self.rows_before + self.count + 1
        roles = {}
        for role in names.table()["roles"]:
            cells = [pl.col(name) for name in self.columns.get(role, []) if name in batch.cells]
            joined = pl.concat_str(cells, separator="\n", ignore_nulls=True) if len(cells) > 1 else None
            roles[role] = joined if joined is not None else cells[0] if cells else pl.lit(None, pl.String)
        facets = (pl.col(name).alias(PREFIX + name) for name in self.facets if name in batch.cells)
        is_reply = find_replies(batch.cells, self.reply_marks)
        rows = batch.cells.select(*facets, **roles, is_reply=is_reply, line=batch.lines)
        return rows.with_row_index("row", first)

    def _wanted(self, rows: pl.DataFrame) -> pl.DataFrame:
        rows = self._with_merged_names(rows)
        rows = rows.with_columns(product_names(rows["entity"]), product_names(clean_ids(rows["product_id"])))
        if filters := self.options.products:
            keep = matching(rows["entity"], filters) | matching(rows["product_id"], filters)
            keep |= rows["product_id"].is_in(self.ids.implode()).fill_null(False)
            if matching(pl.Series([self._stem, self.sheet]), filters).any():
                keep |= rows["entity"].is_null() & rows["product_id"].is_null()
            rows = self._drop(rows, ~keep, OTHER_PRODUCTS)
        is_rejected = pl.col("status").str.contains(f"(?im)^(?:{'|'.join(names.phrases('rejected'))})$")
        rows = self._drop(rows, is_rejected, "marked as spam or rejected")
        return self._drop(rows, pl.col("is_reply"), "marked as a reply").drop("status", "is_reply")

    def _with_merged_names(self, rows: pl.DataFrame) -> pl.DataFrame:
        """A cell that is merged over a product's reviews holds its name on the first row only."""
        written = rows["entity"].drop_nulls()
        is_sparse = 1 < len(written) <= len(rows) / 2 and not rows["product_id"].count()
        if not is_sparse or rows["entity"][0] is None or not written.is_unique().all():
            return rows
        self.notes.append("a product's name is written once, and holds for the rows below it")
        return rows.with_columns(pl.col("entity").forward_fill())

    def _with_texts(self, rows: pl.DataFrame) -> pl.DataFrame:
        size = pl.sum_horizontal(pl.col(_FIELDS).str.len_chars())
        if len(long := rows.filter(size > limits.REVIEW_CHARACTERS)):
            problem = f"a review is longer than the limit of {limits.REVIEW_CHARACTERS:,} characters."
            raise self.source.fault(problem, long["line"][0], self.unit)
        fields = [name for name in _FIELDS if rows[name].count()]
        rows = rows.with_columns(review_text(rows[name]) for name in fields)
        rows = rows.with_columns(pl.col(_FIELDS).fill_null(""))
        rows = rows.with_columns(blank(rows[name], "nothing_more") for name in fields if name != "text")
        is_empty = pl.all_horizontal(pl.col(_FIELDS) == "")
        rows = self._drop(rows, is_empty, "with no text")
        rows = rows.with_columns(blank(rows[name], "default_comments") for name in fields)
        rows = self._drop(rows, is_empty, "with only the shop's default comment")
        if "follow_up" in self.columns:
            rows = rows.with_columns(
                text=pl.concat_str("text", "follow_up", separator="\n").str.strip_chars()
            )
        return rows.with_columns(clean_ids(rows["id"]).str.replace(_ROUNDED_ID, "").replace("", None)).drop(
            "follow_up"
        )

    def _with_few_values(self, rows: pl.DataFrame) -> pl.DataFrame:
        """Let go of a column as soon as it has too many values to be a facet."""
        for name in [name for name in self.facets if PREFIX + name in rows]:
            self.facets[name].update(rows[PREFIX + name].drop_nulls().unique().head(MOST_VALUES + 1))
            if len(self.facets[name]) > MOST_VALUES:
                del self.facets[name]
                rows = rows.drop(PREFIX + name)
        return rows

    def _drop(self, rows: pl.DataFrame, condition: pl.Expr | pl.Series, reason: str) -> pl.DataFrame:
        kept = rows.remove(condition)
        self.skipped[reason] += len(rows) - len(kept)
        return kept

    def _ratings(self, rows: pl.DataFrame) -> pl.Series:
        if not self.columns.get("rating"):
            return rows["rating"].cast(SCHEMA["rating"])
        name = self.columns["rating"][0]
        is_thumbs = (match := names.match(name, "rating")) is not None and match.tier > 0
        try:
            ratings, self.scale = read_ratings(rows["rating"], self._stated_scale(rows), is_thumbs)
        except UnclearScale as spread:
            raise self.source.fault(
                f'the ratings in "{name}" run {spread}, so their scale is unclear. Give the best rating with'
                " --rating-scale or as rating_scale in corpus.toml, or leave them out: --rating-column none."
            ) from None
        self._warn_of_unread(rows.filter(ratings.is_null()), "rating")
        return ratings

    def _stated_scale(self, rows: pl.DataFrame) -> int | None:
        """By the user, by a column of its own, by the rating's name, or by the habit of such tables."""
        bests = rows["best_rating"].cast(pl.Float64, strict=False).drop_nulls().unique()
        in_name = re.search(names.pattern("scale"), self.columns["rating"][0])
        found = (
            bests[0]
            if len(bests) == 1
            else in_name[1]
            if in_name
            else names.habit(self.header, "rating_scale")
        )
        return self.options.rating_scale or (int(found) if found else None)

    def _dates(self, rows: pl.DataFrame) -> pl.Series:
        if not self.columns.get("date"):
            return pl.repeat(None, len(rows), dtype=pl.Date, eager=True)
        try:
            dates, order = read_dates(
                rows["date"], self.options.date_order, names.habit(self.header, "date_order")
            )
        except UnclearOrder as unclear:
            row, problem = unclear.args
            raise self.source.fault(
                f'the date "{clean_name(rows["date"][row][:40])}" in "{self.columns["date"][0]}" {problem}.'
                " Settle it with --date-order dmy or mdy, or with date_order in corpus.toml.",
                rows["line"][row],
                self.unit,
            ) from None
        if order:
            self.notes.append(f"dates begin with the {'day' if order == 'dmy' else 'month'}")
        self._warn_of_unread(rows.filter(dates.is_null()), "date")
        return dates

    def _warn_of_unread(self, rows: pl.DataFrame, role: str) -> None:
        """The value is not quoted, because a warning is cached and a stray cell may be personal."""
        if len(lines := rows.filter(~pl.col(role).str.contains(names.pattern("no_value")))["line"]):
            others = f", nor can {len(lines) - 1:,} more" if len(lines) > 1 else ""
            problem = f'"{self.columns[role][0]}" cannot be read as a {role}{others}.'
            self.warnings.append(
                str(self.source.fault(f"{problem} Such reviews are kept without one.", lines[0], self.unit))
            )


def _find_echoes(cells: pl.DataFrame) -> pl.Series:
    """Pages of an export that were pasted together each bring their header."""
    matches = pl.sum_horizontal(pl.col(name) == name for name in cells.columns[:30])
    return cells.select(matches >= 2).to_series()


def _find_footers(cells: pl.DataFrame) -> pl.Series:
    """Whether each row is a total or a caption: it begins as one, and has no other words."""
    label = cells.select(pl.coalesce(pl.all())).to_series()
    found = label.str.contains(f"{names.pattern('total')}|{names.pattern('caption')}").fill_null(False)
    if not found.any():
        return found
    worded = cells.select(pl.sum_horizontal(pl.all().str.contains(r"\pL"))).to_series()
    return found & (worded <= 1) & (label.str.len_chars() < 80)
