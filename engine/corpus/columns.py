"""Which column holds what, from the table of names and from what the values look like."""

from collections.abc import Callable, Mapping

import polars as pl

from engine.corpus import dates, names, ratings
from engine.corpus.options import NO_COLUMN
from engine.corpus.source import NoReviews, Source
from engine.errors import InputError

Columns = dict[str, list[str]]
"""The columns that play each role. Most roles have one or none."""

PERSONAL_VALUE = r"\S@\S+\.\w|^\d{1,3}(?:\.\d{1,3}){3}$|^[0-9a-fA-F]{0,4}(?::[0-9a-fA-F]{0,4}){3,7}$"
PERSON = r"^\p{Lu}\p{Ll}+ \p{Lu}(?:\p{Ll}+|\.)?$|\*\*"
WORD = r"\p{Han}|[\w&&\P{Han}]+(?:['’]\w+)?"
_SAMPLE = 2_000
_WEAK_TEXT = 3
"""From this tier on, a name is as likely a product's description as a review."""
_OURS = [
    {"polarity", "feature", "reviews"},
    {"review", "field", "start", "end"},
    {"unit", "sources", "children"},
]


def count_words(texts: pl.Series) -> pl.Series:
    """A Chinese word is about a character and a half."""
    return texts.str.count_matches(WORD) - texts.str.count_matches(r"\p{Han}") / 3


def sample_of(cells: pl.DataFrame) -> dict[str, pl.Series]:
    """Some filled cells of each column, from all over the batch."""
    filled = (column.drop_nulls() for column in cells)
    return {column.name: column.gather_every(len(column) // _SAMPLE + 1).str.head(1000) for column in filled}


def find_columns(source: Source, cells: pl.DataFrame, stated: Mapping[str, str]) -> Columns:
    """Raises `NoReviews` if none holds reviews, and `InputError` if several might."""
    sample = sample_of(cells)
    keys = {names.key(name) for name in sample}
    if any(ours <= keys for ours in _OURS):
        raise NoReviews(source.name, "is an export of reviewtui's own")
    columns = _stated(sample, stated)
    if not columns.keys() & {"text", "pros", "cons"} and catalogue_columns(sample):
        raise NoReviews(source.name, "lists products, not reviews", _remedy("text"))
    _add_named(source, sample, columns)
    free = {name: values for name, values in _free(sample, columns).items() if _is_open(name)}
    if "text" not in columns and not (columns.get("pros") or columns.get("cons")):
        _add_prose(source, free, columns, sample)
    if not any(columns.get(role) for role in ("text", "pros", "cons")):
        raise NoReviews(
            source.name, f"has no column of review text among {listing(list(sample))}", _remedy("text")
        )
    text = next(name for role in ("text", "pros", "cons") for name in columns.get(role, []))
    if "id" not in stated and "id" in columns and not _identifies(sample, columns["id"][0], text):
        del columns["id"]
    _add_likely(source, sample, columns, text)
    return columns


def add_late_columns(
    source: Source, cells: pl.DataFrame, columns: Columns, stated: Mapping[str, str]
) -> None:
    """In JSON a field may first appear far into the file."""
    sample = sample_of(cells)
    columns |= _stated(sample, stated)
    _add_named(source, sample, columns)


def catalogue_columns(sample: Mapping[str, pl.Series]) -> tuple[str, str] | None:
    """The id and name columns of a table that has a row a product, such as Amazon's and Yelp's metadata."""
    keys = {names.key(name): name for name in sample}
    ids = _ranked(sample, "product_id") or [keys[key] for key in ("id",) if key in keys]
    titles = [keys[key] for key in ("title", "name") if key in keys] or _ranked(sample, "entity")
    tiers = [
        m.tier
        for name in sample
        for role in ("text", "pros", "cons")
        if (m := names.match(name, role)) and not m.indirect
    ]
    if not ids or not titles or min(tiers, default=_WEAK_TEXT) < _WEAK_TEXT:
        return None
    is_described = len(names.listed("catalogue") & keys.keys()) >= 1 and not (
        tiers and _ranked(sample, "rating")
    )
    others = [name for name in sample if name not in (ids[0], titles[0])]
    is_bare = not tiers and not any(_mean_words(sample[name]) >= 3 for name in others)
    return (
        (ids[0], titles[0])
        if (is_described or is_bare) and 2 * sample[ids[0]].n_unique() > len(sample[ids[0]])
        else None
    )


def _stated(sample: Mapping[str, pl.Series], stated: Mapping[str, str]) -> Columns:
    """A name that this file lacks may be meant for another in the folder."""
    columns: Columns = {}
    for role, name in stated.items():
        alike = [other for other in sample if names.key(other) in (names.key(name), f"column{name}")]
        if name in sample or alike or name.casefold() == NO_COLUMN:
            columns[role] = [name] if name in sample else alike[:1]
    return columns


def _free(sample: Mapping[str, pl.Series], columns: Columns) -> dict[str, pl.Series]:
    taken = {name for chosen in columns.values() for name in chosen}
    return {name: values for name, values in sample.items() if name not in taken}


def _ranked(sample: Mapping[str, pl.Series], role: str) -> list[str]:
    """The columns named for a role, best first and empty ones last."""
    matches = {name: found for name in sample if (found := names.match(name, role))}
    return sorted(matches, key=lambda name: (sample[name].is_empty(), matches[name]))


def _add_named(source: Source, sample: Mapping[str, pl.Series], columns: Columns) -> None:
    for role in names.table()["roles"]:
        if role in columns or (role == "product_id" and columns.get("entity") == []):
            continue
        fits = _FITS.get(role, lambda values: True)
        found = [
            name
            for name in _ranked(_free(sample, columns), role)
            if sample[name].is_empty() or fits(sample[name])
        ]
        if role == "text" and len(found) > 1:
            found = _best_text(source, sample, found)
        if found:
            columns[role] = found if role in ("follow_up", "status") else found[:1]


def _best_text(source: Source, sample: Mapping[str, pl.Series], found: list[str]) -> list[str]:
    ranks = {name: match[:2] for name in found if (match := names.match(name, "text"))}
    equals = [
        name for name in found if ranks[name] == ranks[found[0]] and not sample[name].equals(sample[found[0]])
    ]
    prose = [name for name in [found[0], *equals] if _mean_words(sample[name]) >= 2]
    if len(prose) > 1:
        raise _ambiguous(source, "text", prose)
    return prose or found


def _is_open(name: str) -> bool:
    return not any(names.has_word(name, kind) for kind in ("reply", "personal"))


def _add_prose(
    source: Source, free: Mapping[str, pl.Series], columns: Columns, sample: Mapping[str, pl.Series]
) -> None:
    lengths = {
        name: _mean_words(values)
        for name, values in free.items()
        if _is_text(values) and not values.str.contains(r"^[\[{]|^https?:").all()
    }
    varied = {
        name: words for name, words in lengths.items() if 2 * free[name].n_unique() > len(free[name])
    } or lengths
    least = max(3 if len(sample) > 1 else 0.1, 0.4 * max(varied.values(), default=0))
    prose = [name for name, words in varied.items() if words >= least]
    if len(prose) > 1:
        raise _ambiguous(source, "text", prose)
    if prose:
        columns["text"] = prose


def _identifies(sample: Mapping[str, pl.Series], name: str, text: str) -> bool:
    """An `id` that many texts share, or that stands outside `reviews.`, is a product's."""
    if names.key(name) != "id":
        return True
    return not _is_under_reviews(text) and 2 * sample[name].n_unique() > sample[text].n_unique()


def _is_under_reviews(name: str) -> bool:
    return name.casefold().startswith("reviews.")


def _add_likely(source: Source, sample: Mapping[str, pl.Series], columns: Columns, text: str) -> None:
    """Roles still open go to columns with a telling word in their name, or with telling values."""
    for role in ("rating", "date", "entity"):
        if role in columns or (
            role == "entity" and "product_id" in columns and "name" not in map(names.key, sample)
        ):
            continue
        free = {name: values for name, values in _free(sample, columns).items() if len(values)}
        found = [name for name, values in free.items() if _is_likely(role, name, values, text)]
        if len(found) > 1 and role == "entity":
            raise _ambiguous(source, role, found)
        # Several ratings with none overall are of aspects, and several dates are of different events.
        if len(found) == 1:
            columns[role] = found


def _is_likely(role: str, name: str, values: pl.Series, text: str) -> bool:
    if role == "entity" and names.key(name) == "name":
        # A bare "name" is as often the reviewer's. It is the product's beside "reviews.text", or if it recurs.
        recurs = 3 * values.n_unique() <= len(values) and _share(values.unique().str.contains(PERSON)) < 0.8
        return _is_under_reviews(text) or (recurs and _share(values.is_duplicated()) > 0.9)
    is_named = names.has_word(name, role) and not names.has_word(name, "aggregate")
    if role == "entity":
        return (
            is_named
            and names.words(name)[-1] in ("name", "title", "reviewed")
            and not names.has_word(name, "reply")
        )
    if not _is_open(name):
        return False
    if role == "date":
        return (
            (is_named or not values.cast(pl.Float64, strict=False).count())
            and _mean_words(values) < 9
            and dates.readable_share(values) > 0.8
        )
    is_stars = values.str.contains(r"(?i)^[★☆⭐]+$|^\S+ (?:stars?|out of \d+(?: stars)?)$").all()
    is_unnamed = name.startswith("column ") and values.str.contains(r"^[1-5](?:\.[05])?$").all()
    counts_up = values.cast(pl.Float64, strict=False).diff().eq(1).all()
    return (
        is_stars
        or (is_unnamed and not counts_up)
        or (is_named and not names.has_word(name, "entity") and _is_rating(values))
    )


def _share(flags: pl.Series) -> float:
    return flags.sum() / max(1, len(flags))


def _mean_words(values: pl.Series) -> float:
    return count_words(values).sum() / max(1, len(values))


def _is_text(values: pl.Series) -> bool:
    return _share(values.str.contains(r"(?i)^(?:[\d\s.,:/+-]+|true|false|yes|no)$|^\[\{|^\{\"")) < 0.8


def _is_rating(values: pl.Series) -> bool:
    return ratings.readable_share(values) >= 0.3


_FITS: dict[str, Callable[[pl.Series], bool]] = {
    **dict.fromkeys(("text", "title", "pros", "cons", "follow_up"), _is_text),
    "rating": _is_rating,
    "date": lambda values: dates.readable_share(values) > 0,
    "id": lambda values: not values.str.contains(PERSONAL_VALUE).any(),
    "status": lambda values: values.n_unique() <= 10,
}


def listing(found: list[str]) -> str:
    return ", ".join(f'"{name}"' for name in found[:25]) + (" and more" if len(found) > 25 else "")


def _remedy(role: str) -> str:
    return f"Name the column with --{role}-column, or as {role} under [columns] in corpus.toml."


def _ambiguous(source: Source, role: str, found: list[str]) -> InputError:
    return source.fault(f"the {role} could be in any of {listing(found)}. {_remedy(role)}")
