"""The products' column where no name gives it away. It must never turn out to be the reviewers'."""

import polars as pl

from engine.corpus import looks, names
from engine.corpus.looks import Sample

_BARE = ("name", "title", "handle")


def weigh_entity(name: str, cells: pl.DataFrame, sample: Sample, text: str, ids: list[str]) -> bool | None:
    """Whether a bare "name" or "title", or a column with no header, holds products. None if it is unclear."""
    key, values = names.key(name), sample[name]
    if not (key in _BARE or names.is_missing(name)) or not looks.are_labels(values):
        return False
    if key == "name" and is_under_reviews(text):
        return True
    if ids:
        return _goes_with(cells.select(ids[0], name).drop_nulls())
    if key == "title":
        is_filled = len(values) >= len(sample[text]) >= 20
        return is_filled and looks.recurs(values) and looks.is_varied(sample[text])
    if key == "handle" or looks.are_people(values):
        return False
    if looks.repeats(values) and _are_things(cells.select(label=name, text=text).drop_nulls().head(2_000)):
        return True
    if values.n_unique() == 1 or not looks.repeats(values):
        return False
    for other in sample:
        if other != name and not names.is_reply(other) and names.has_word(other, "writer"):
            # One writer has one name, and one name is seldom that of many writers.
            if _goes_with(cells.select(other, name).drop_nulls()):
                return False
            if sample[other].n_unique() > values.n_unique() and "mail" not in names.key(other):
                return True
    return None


def is_under_reviews(name: str) -> bool:
    return name.casefold().startswith("reviews.")


def _goes_with(pairs: pl.DataFrame) -> bool:
    """Whether two columns are one to one, and recur."""
    count = pairs.n_unique()
    is_paired = all(column.n_unique() == count for column in pairs)
    return is_paired and 2 * count <= len(pairs) and (count > 1 or len(pairs) > 2)


def _are_things(rows: pl.DataFrame) -> bool:
    """Whether most labels have a model number, or a word that their reviews use as in "this kettle"."""
    words = pl.col("label").first().str.to_lowercase().str.extract_all(r"\pL{3,}")
    pointed_at = pl.col("text").str.to_lowercase().str.extract_all(r"\b(?:the|this|these) \pL+")
    labels = rows.group_by("label").agg(
        words=words, nouns=pointed_at.explode().drop_nulls().str.replace(r"^\w+ ", "").unique()
    )
    is_noun = pl.col("words").list.set_intersection("nouns").list.len() > 0
    is_thing = is_noun | pl.col("label").str.contains(names.pattern("thing"))
    return bool(len(labels) and labels.select(is_thing.mean() >= 0.5).item())
