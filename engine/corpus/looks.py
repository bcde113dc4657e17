"""What a column's values look like."""

import polars as pl

from engine.corpus import dates, names, ratings

Sample = dict[str, pl.Series]
"""Some of the filled cells of each column."""

CONTACT = r"\S@\S+\.\w|^\d{1,3}(?:\.\d{1,3}){3}$|^[0-9a-fA-F]{0,4}(?::[0-9a-fA-F]{0,4}){3,7}$"
"""An e-mail or IP address."""
HOLDS_CONTACT = CONTACT + r"|\b\d{1,3}(?:\.\d{1,3}){3}\b"
_SIGNATURE = r"^\p{Lu}\p{Ll}+ \p{Lu}\.$|\*\*"
"""A surname cut to its initial, or a masked user name."""
_WORD = r"\p{Han}|[\w&&\P{Han}]+(?:['’]\w+)?"
_SAMPLE = 1_000


def sample_of(cells: pl.DataFrame) -> Sample:
    filled = (column.drop_nulls() for column in cells.select(pl.all().str.head(400)))
    return {column.name: column.gather_every(len(column) // _SAMPLE + 1) for column in filled}


def count_words(texts: pl.Series) -> pl.Series:
    """A Chinese word is about a character and a half."""
    return texts.str.count_matches(_WORD) - texts.str.count_matches(r"\p{Han}") / 3


def mean_words(values: pl.Series) -> float:
    return _mean(count_words(values))


def is_text(values: pl.Series) -> bool:
    """Not numbers, flags, links or objects."""
    other = r'(?i)^(?:[\d\s.,:/+-]+|true|false|yes|no|https?:\S+)$|^\[?\{"'
    return _mean(values.str.contains(other)) < 0.8


def is_prose(values: pl.Series) -> bool:
    return is_text(values) and not values.str.starts_with("[").all() and not is_date(values)


def is_varied(values: pl.Series) -> bool:
    return 2 * values.n_unique() > len(values)


def recurs(values: pl.Series) -> bool:
    """As products' names do, and reviewers' names do not, even where most of them are "Anonymous"."""
    counts = values.unique_counts()
    others = counts.sort()[:-1]
    return 0 < 3 * len(counts) <= len(values) and 3 * (others == 1).sum() <= others.sum()


def repeats(values: pl.Series) -> bool:
    """Less than `recurs` asks. The commonest value, which may be "Anonymous", counts only in a few rows."""
    counts = values.unique_counts().sort()
    counts = counts[:-1] if len(values) >= 20 and len(counts) > 1 else counts
    return 4 * len(counts) <= 3 * counts.sum()


def are_labels(values: pl.Series) -> bool:
    """Words that could name something: no numbers, flags, codes, variants, ratings, dates or addresses."""
    is_other = values.str.contains(r"^[A-Za-z]{1,2}$|^\w+[:：]").all() or values.str.contains(CONTACT).any()
    return not is_other and is_prose(values) and not are_flags(values) and not ratings.are_stated(values)


def are_flags(values: pl.Series) -> bool:
    flags = "|".join([*names.phrases("yes"), *names.phrases("no")])
    return values.str.contains(rf"(?i)^(?:{flags}|\d{{1,2}}(?:[.,]\d)?)$").all()


def are_people(values: pl.Series) -> bool:
    """Only where that shows: "Larch Cafe" has the shape of a person's name too."""
    values = values.unique()
    is_given = values.str.to_lowercase().str.extract(r"^(\pL+)").is_in(list(names.listed("given")))
    is_named = is_given & ~values.str.contains(names.pattern("thing") + "|['’]s ")
    return _mean(is_named | values.str.contains(_SIGNATURE)) > (0.5 if len(values) < 20 else 0.15)


def is_date(values: pl.Series) -> bool:
    return mean_words(values) < 9 and dates.readable_share(values) > 0.8


def is_rating(values: pl.Series) -> bool:
    return ratings.readable_share(values) >= 0.3


def was_rating(values: pl.Series) -> bool:
    """Before a spreadsheet took 4/5 or 4.5 for a day in one of the first months, and saved it so."""
    return (
        _mean(values.str.contains(f"{dates.DAY_OF_MONTH}|^20\\d\\d-(?:0[1-5]-(?:05|10)|(?:05|10)-0[1-5])"))
        > 0.5
    )


def says_stars(values: pl.Series) -> bool:
    return values.str.contains(r"(?i)^[★☆⭐]+$|^\S+ (?:stars?|out of \d+(?: stars)?)$").all()


def is_one_to_five(values: pl.Series) -> bool:
    counts_up = len(values) > 1 and values.cast(pl.Float64, strict=False).diff().eq(1).all()
    return values.str.contains(r"^[1-5](?:\.[05])?$").all() and not counts_up


def _mean(numbers: pl.Series) -> float:
    return float(numbers.sum()) / max(1, len(numbers))
