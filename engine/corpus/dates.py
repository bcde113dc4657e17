"""Dates, however they are written. Day and month are never told apart by guessing."""

from functools import cache

import polars as pl

_MONTH_STARTS = (
    "jan ene gen|feb fev fév|mar mär mrz maa mrt|apr avr abr|may mai mag mei|jun juin giu|jul juil lug"
    "|aug aoû aou ago|sep set|oct okt ott out|nov|dec déc dez dic"
)
"""In English, German, French, Spanish, Portuguese, Italian and Dutch."""
_MONTHS = {
    start: str(number)
    for number, starts in enumerate(_MONTH_STARTS.split("|"), 1)
    for start in starts.split()
}
_MONTH = rf"(?<month>{'|'.join(_MONTHS)})[a-zçé]*\.?"
_DAY = r"(?<day>[0-9]{1,2})(?:st|nd|rd|th|er)?"
_YEAR = r"(?<year>[0-9]{4}|[0-9]{2})"
_CLEAR = [
    r"(?:^|\D)(?<year>[0-9]{4}) ?[-/.年] ?(?<month>[0-9]{1,2})(?: ?[-/.月] ?(?<day>[0-9]{1,2})|月|$)",
    r"^(?<year>(?:19|20)[0-9]{2})(?<month>[01][0-9])(?<day>[0-3][0-9])(?:$|t|[0-9]{6}$)",
    rf"\b{_DAY}[-./ ]*(?:of |de )?{_MONTH}[-,/ ]*(?:de )?{_YEAR}(?:$|[^\d:])",
    rf"\b{_MONTH}[-/ ]*{_DAY}(?: [\d:]+(?: \S+)?)??[-,/ ]+{_YEAR}(?:$|[^\d:])",
    rf"\b{_MONTH}[-, ]+(?<year>[0-9]{{4}})(?<day>)\b",
    # Amazon's "09 13, 2009" is the American spelling with the month as a number.
    r"^(?<month>[0-9]{1,2}) (?<day>[0-9]{1,2}), (?<year>[0-9]{4})$",
]
_EITHER = rf"(?:^|[^\d/.-])(?<a>[0-9]{{1,2}})[-/.] ?(?<b>[0-9]{{1,2}})[-/.] ?{_YEAR}(?:$|[^\d])"
DAY_OF_MONTH = (
    rf"(?i)^[0-9]{{1,2}}[-. ]+{_MONTH}$|^{_MONTH.replace('<month>', ':')}[- ][0-9]{{1,2}}$|^[0-9]+月[0-9]+日$"
)
"""What a spreadsheet makes of the ratings 4/5 and 4.5."""
_SPREADSHEET_DAY_OF_1970 = 25569


class UnclearOrder(Exception):
    """Holds the position of a date that shows the problem, and the problem in words."""


def read_dates(cells: pl.Series, order: str | None, usual: str | None = None) -> tuple[pl.Series, str | None]:
    """The dates as written, whatever their time zone, and the order of day and month if it mattered.

    A stated `order` is obeyed; the `usual` one only settles what the dates themselves leave open.
    """
    parsed = _parse(cells.unique().drop_nulls())
    rows = cells.to_frame("cell").join(parsed, on="cell", how="left", maintain_order="left")
    dmy, mdy = rows["dmy"], rows["mdy"]
    if not dmy.ne_missing(mdy).any():
        return rows["date"].fill_null(dmy), None
    if order is None:
        only = {"dmy": dmy.is_not_null() & mdy.is_null(), "mdy": mdy.is_not_null() & dmy.is_null()}
        orders = [name for name, proof in only.items() if proof.any()]
        if not orders and usual is None:
            raise UnclearOrder((dmy != mdy).arg_true()[0], "could begin with the day or the month")
        if len(orders) > 1:
            row = max(proof.arg_true()[0] for proof in only.values())
            raise UnclearOrder(row, "has its day and month in the other order from the dates above it")
        order = orders[0] if orders else str(usual)
    return rows["date"].fill_null(rows[order]), order


def readable_share(cells: pl.Series) -> float:
    parsed = _parse(cells.drop_nulls())
    return parsed.select(pl.coalesce("date", "dmy", "mdy").count()).item() / max(1, len(parsed))  # type: ignore[no-any-return]


def _parse(cells: pl.Series) -> pl.DataFrame:
    """For each cell, its `date` if that is clear, or else what it is as `dmy` and as `mdy`."""
    texts = cells.str.head(100).str.normalize("NFKC").str.to_lowercase().str.strip_chars(" '")
    dates = texts.to_frame().select(_from_number()).to_series()
    for pattern in _CLEAR:
        if len(rows := dates.is_null().arg_true()):
            parts = texts.gather(rows).str.extract_groups(pattern).struct.unnest()
            dates = dates.scatter(rows, _date(parts["year"], parts["month"], parts["day"]))
    if not dates.has_nulls():
        unneeded = dates.clear(len(dates))
        return pl.DataFrame({"cell": cells, "date": dates, "dmy": unneeded, "mdy": unneeded})
    parts = texts.zip_with(dates.is_null(), pl.Series([""])).str.extract_groups(_EITHER).struct.unnest()
    dmy, mdy = _date(parts["year"], parts["b"], parts["a"]), _date(parts["year"], parts["a"], parts["b"])
    return pl.DataFrame({"cell": cells, "date": dates, "dmy": dmy, "mdy": mdy})


@cache
def _from_number() -> pl.Expr:
    """The time since 1970 in any unit from seconds to nanoseconds, or a spreadsheet's count of days."""
    number = pl.first().str.replace(",", ".").cast(pl.Float64, strict=False)
    spreadsheet = pl.when(number.is_between(30_000, 60_000)).then(number - _SPREADSHEET_DAY_OF_1970)
    epochs = (
        pl.when((number / unit).is_between(3e8, 4e9)).then(number / unit / 86400)
        for unit in (1, 1e3, 1e6, 1e9)
    )
    days = pl.coalesce(spreadsheet, *epochs).floor().cast(pl.Int32, strict=False)
    return days.cast(pl.Date)


def _date(year: pl.Series, month: pl.Series, day: pl.Series) -> pl.Series:
    parts = pl.DataFrame({"year": year, "month": month, "day": day})
    return parts.select(_from_parts()).to_series()


@cache
def _from_parts() -> pl.Expr:
    number = pl.col("year").cast(pl.Int32)
    full = pl.when(number < 70).then(number + 2000).when(number < 100).then(number + 1900).otherwise(number)
    text = pl.format(
        "{}-{}-{}",
        # Year 1 is how some programs write "never".
        pl.when(full.is_between(1970, 2100) & ~pl.col("year").str.contains("^00..")).then(full),
        pl.col("month").replace(_MONTHS),
        pl.col("day").replace("", "1").fill_null("1"),
    )
    return text.str.to_date("%Y-%m-%d", strict=False)
