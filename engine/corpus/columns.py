"""Which column holds what, from the table of names and from what the values look like."""

import re
from collections.abc import Callable, Mapping

import polars as pl

from engine.corpus import dates, looks, names
from engine.corpus.entities import is_under_reviews, weigh_entity
from engine.corpus.looks import Sample
from engine.corpus.options import NO_COLUMN
from engine.corpus.source import OURS, NoReviews, Source
from engine.errors import InputError

Columns = dict[str, list[str]]
"""The columns that play each role. Most roles have one or none."""

_BODY = ("text", "pros", "cons")
_OUR_EXPORTS = [
    {"polarity", "feature", "reviews"},
    {"review", "field", "start", "end"},
    {"unit", "sources", "children"},
]
_FITS: dict[str, Callable[[pl.Series], bool]] = {
    **dict.fromkeys((*_BODY, "title", "follow_up"), looks.is_text),
    **dict.fromkeys(
        ("id", "entity", "product_id"), lambda values: not values.str.contains(looks.CONTACT).any()
    ),
    "rating": lambda values: looks.is_rating(values) or looks.was_rating(values),
    "date": lambda values: dates.readable_share(values) > 0,
    "best_rating": lambda values: values.str.contains(r"^[1-9]\d{0,2}(?:\.0)?$").all(),
    "status": lambda values: values.n_unique() <= 10,
}


def find_columns(source: Source, cells: pl.DataFrame, stated: Mapping[str, str]) -> Columns:
    """Raises `NoReviews` if none holds reviews, and `InputError` if several might."""
    sample = looks.sample_of(cells)
    if any(ours <= set(map(names.key, sample)) for ours in _OUR_EXPORTS):
        raise NoReviews(source.name, OURS)
    _refuse_unsplit(source, sample)
    columns = _stated(sample, stated)
    settled = set(columns)
    if settled.isdisjoint(_BODY) and catalogue_columns(sample):
        raise NoReviews(source.name, "lists products, not reviews", _remedy("text"))
    _add_named(source, sample, columns)
    if "text" not in settled:
        _reconsider_text(source, sample, columns)
    body = [name for role in _BODY for name in columns.get(role, [])]
    if not body:
        raise NoReviews(
            source.name, f"has no column of review text among {listing(list(sample))}", _remedy("text")
        )
    if "id" not in settled and "id" in columns and not _identifies(sample, columns["id"][0], body[0]):
        del columns["id"]
    # The keys of a JSON object may be its reviewers.
    if columns.get("entity") == ["enclosing name"] and looks.are_people(sample["enclosing name"]):
        del columns["entity"]
    if "entity" not in columns:
        _add_entity(source, cells, sample, columns, settled)
    for role in ("rating", "date"):
        if role not in settled and not any(len(sample[name]) for name in columns.get(role, [])):
            _add_likely(sample, columns, role)
    return columns


def add_late_columns(
    source: Source, cells: pl.DataFrame, columns: Columns, stated: Mapping[str, str]
) -> None:
    """In JSON a field may first appear far into the file."""
    sample = looks.sample_of(cells)
    columns |= _stated(sample, stated)
    _add_named(source, sample, columns)


def unread_words(
    source: Source, cells: pl.DataFrame, columns: Columns, stated: Mapping[str, str]
) -> list[str]:
    """A warning where, for want of a header, words are left out that may be the product or the text."""
    if {"text", "entity"} & stated.keys() or not all(map(names.is_missing, cells.columns)):
        return []
    free = _free(looks.sample_of(cells), columns)
    found = [name for name, values in free.items() if looks.is_varied(values) and looks.are_labels(values)]
    if not found:
        return []
    problem = f"it has no header, and the words in {listing(found)} are not read."
    advice = "Add a header, put quotes around each text, or name the products with --entity-column."
    return [str(source.fault(f"{problem} {advice}"))]


def catalogue_columns(sample: Sample) -> tuple[str, str] | None:
    """The id and name columns of a table that has a row a product, such as Amazon's and Yelp's metadata."""
    keys = {names.key(name): name for name in sample}
    product_id = next(iter(_ranked(sample, "product_id")), keys.get("id"))
    title = keys.get("title") or keys.get("name") or next(iter(_ranked(sample, "entity")), None)
    matches = [match for name in sample for role in _BODY if (match := names.match(name, role))]
    tiers = [match.tier for match in matches if not match.indirect]
    if (
        not product_id
        or not title
        or not looks.is_varied(sample[product_id])
        or any(t < names.WEAK_TEXT for t in tiers)
    ):
        return None
    if names.listed("catalogue").isdisjoint(keys):
        others = (values for name, values in sample.items() if name not in (product_id, title))
        has_reviews = bool(matches) or any(looks.mean_words(values) >= 3 for values in others)
    else:
        has_reviews = bool(tiers and _ranked(sample, "rating"))
    return None if has_reviews else (product_id, title)


def listing(found: list[str]) -> str:
    return ", ".join(f'"{name}"' for name in found[:25]) + (" and more" if len(found) > 25 else "")


def _refuse_unsplit(source: Source, sample: Sample) -> None:
    """A spreadsheet that expects another separator puts each line of a CSV file into one cell."""
    for name, values in sample.items() if len(sample) == 1 else ():
        parts = re.split(
            "[,;|]", name if name != "text" and not names.is_missing(name) else "".join(values[:1])
        )
        if sum(map(names.is_known, parts)) >= max(2, len(parts) / 3) and max(map(len, parts)) < 40:
            raise source.fault(
                "each row is in a single cell, as when a spreadsheet expects another separator."
                " Use the file as it was downloaded, or split the cells with Text to Columns."
            )


def _stated(sample: Sample, stated: Mapping[str, str]) -> Columns:
    """A name that this file lacks may be meant for another in the folder."""
    columns: Columns = {}
    for role, name in stated.items():
        alike = [other for other in sample if names.key(other) in (names.key(name), f"column{name}")]
        if name in sample or alike or name.casefold() == NO_COLUMN:
            columns[role] = [name] if name in sample else alike[:1]
    return columns


def _free(sample: Sample, columns: Columns) -> Sample:
    taken = {name for chosen in columns.values() for name in chosen}
    return {name: values for name, values in sample.items() if name not in taken}


def _ranked(sample: Sample, role: str) -> list[str]:
    """The columns named for a role, best first and empty ones last."""
    matches = {name: found for name in sample if (found := names.match(name, role))}
    return sorted(matches, key=lambda name: (sample[name].is_empty(), matches[name]))


def _add_named(source: Source, sample: Sample, columns: Columns) -> None:
    for role in names.table()["roles"]:
        if role in columns or (role == "product_id" and columns.get("entity") == []):
            continue
        ranked = _ranked(_free(sample, columns), role)
        if role == "rating":
            # In a search engine's envelope, the score that stands outside the review is not the reviewer's.
            inside = tuple(name[: name.rfind(".") + 1] for name in columns.get("text", []))
            ranked.sort(key=lambda name: (sample[name].is_empty(), not name.startswith(inside)))
        found = [name for name in ranked if sample[name].is_empty() or _FITS[role](sample[name])]
        if role == "text" and len(found) > 1:
            found = _best_text(source, sample, found)
        if found:
            columns[role] = found if role in ("follow_up", "status") else found[:1]


def _best_text(source: Source, sample: Sample, found: list[str]) -> list[str]:
    """Between equally good names, only the values can decide."""
    first, *others = found
    ranks = {name: match[:2] for name in found if (match := names.match(name, "text"))}
    rivals = [
        name for name in others if ranks[name] == ranks[first] and not sample[name].equals(sample[first])
    ]
    prose = [name for name in [first, *rivals] if looks.mean_words(sample[name]) >= 2]
    if len(prose) > 1:
        raise _ambiguous(source, "text", prose)
    return prose or found


def _reconsider_text(source: Source, sample: Sample, columns: Columns) -> None:
    """With no good name to go by, the text is the column of varied sentences."""
    named = columns.get("text", [])
    if any(_is_surely_text(name, sample[name]) for name in named):
        return
    free = _free(sample, columns) | {name: sample[name] for name in named}
    lengths = {
        name: looks.mean_words(v) for name, v in free.items() if _may_be_text(name) and looks.is_prose(v)
    }
    # A "response" is the shop's, unless nothing else here could be what it responds to.
    others = {name: words for name, words in lengths.items() if not names.has_word(name, "answer")}
    if any(role in columns for role in (*_BODY, "title")) or max(others.values(), default=0) >= 3:
        lengths = others
    varied = {name: words for name, words in lengths.items() if looks.is_varied(free[name])}
    has_lists = any(len(sample[name]) for role in ("pros", "cons") for name in columns.get(role, []))
    lengths = varied if varied or has_lists or named else lengths
    least = 8 if has_lists else 3 if len(sample) > 1 else 0
    prose = [name for name, words in lengths.items() if words >= max(least, 0.4 * max(lengths.values()))]
    if len(prose) > 1:
        raise _ambiguous(source, "text", prose)
    if prose:
        columns["text"] = prose


def _is_surely_text(name: str, values: pl.Series) -> bool:
    is_label = looks.recurs(values) and looks.mean_words(values) < 1.5
    return (match := names.match(name, "text")) is not None and match.tier < names.WEAK_TEXT and not is_label


def _may_be_text(name: str) -> bool:
    is_personal = names.has_word(name, "personal") and not names.has_word(name, "text")
    return not is_personal and not names.has_word(name, "reply")


def _identifies(sample: Sample, name: str, text: str) -> bool:
    """A bare `id` that many texts share, or that stands outside `reviews.`, is a product's."""
    is_shared = 2 * sample[name].n_unique() <= sample[text].n_unique()
    return names.key(name) != "id" or not (is_shared or is_under_reviews(text))


def _add_entity(
    source: Source, cells: pl.DataFrame, sample: Sample, columns: Columns, settled: set[str]
) -> None:
    free = _free(sample, columns)
    found = [name for name in free if names.has_word(name, "entity") and names.has_word(name, "naming")]
    if len(found) > 1:
        raise _ambiguous(source, "entity", found)
    titles = [] if "title" in settled else columns.get("title", [])
    text = next(name for role in _BODY for name in columns.get(role, []))
    ids = columns.get("product_id", [])
    verdicts = {name: weigh_entity(name, cells, sample, text, ids) for name in [*free, *titles]}
    found = found or [name for name, verdict in verdicts.items() if verdict]
    if len(found) > 1 and names.is_missing(found[0]):
        raise _ambiguous(source, "entity", found)
    if not found and (unclear := [name for name, verdict in verdicts.items() if verdict is None]):
        raise source.fault(
            f"{listing(unclear)} could hold the names of products, or of reviewers. {_remedy('entity')}"
            " If the file is about one product, give --entity-column none."
        )
    if found:
        columns["entity"] = found[:1]
        if found[0] in titles:
            del columns["title"]
            _add_named(source, sample, columns)


def _add_likely(sample: Sample, columns: Columns, role: str) -> None:
    """A rating or a date under an unlisted name, such as "Score given" or "When"."""
    free = {name: values for name, values in _free(sample, columns).items() if len(values)}
    found = [name for name, values in free.items() if _is_likely(role, name, values)]
    # A "response date" is the shop's if its response is here too.
    if any(names.is_reply(name) and looks.is_prose(sample[name]) for name in _free(sample, columns)):
        found = [name for name in found if not names.is_reply(name)]
    # Several ratings with none overall are of aspects, and several dates are of different events.
    found = found if len(found) == 1 else [name for name in found if names.has_word(name, "foremost")]
    if len(found) == 1:
        columns[role] = found


def _is_likely(role: str, name: str, values: pl.Series) -> bool:
    if role == "rating" and names.has_word(name, "asks_rating"):
        return looks.is_rating(values)
    is_personal = names.has_word(name, "personal") and not names.has_word(name, "foremost")
    if is_personal or names.has_word(name, "reply"):
        return False
    is_named = names.has_word(name, role) and not names.has_word(name, "aggregate")
    if role == "date":
        return (is_named or not values.cast(pl.Float64, strict=False).count()) and looks.is_date(values)
    if is_named:
        # A "product rating" with decimals is the mean of them all.
        return looks.is_one_to_five(values) if names.has_word(name, "entity") else looks.is_rating(values)
    return looks.says_stars(values) or (names.is_missing(name) and looks.is_one_to_five(values))


def _remedy(role: str) -> str:
    return f"Name the column with --{role}-column, or as {role} under [columns] in corpus.toml."


def _ambiguous(source: Source, role: str, found: list[str]) -> InputError:
    noun = "product" if role == "entity" else role
    hint = (
        " If they are one text, put quotes around it."
        if role == "text" and names.is_missing(found[0])
        else ""
    )
    return source.fault(f"the {noun} could be in any of {listing(found)}. {_remedy(role)}{hint}")
