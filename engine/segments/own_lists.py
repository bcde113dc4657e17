"""Reviewers' own pros and cons fields, where the side is known."""

import numpy as np
import polars as pl

from engine.arrays import expand, runs
from engine.text.reading import Reading

LONGEST_ITEM = 7
"""In tokens. A longer clause is prose, and counts only for what the reader finds in it."""


def listed_segments(judgements: pl.DataFrame, reading: Reading) -> pl.DataFrame:
    """What the reader found on the field's side, and each short item in which it found nothing."""
    items = _items(reading)
    if items.is_empty():
        return judgements.clear()
    anchor = judgements.select(pl.coalesce("opinion_first", "target_first")).to_series()
    found = judgements.with_columns(item=_item_at(anchor, items))
    # One item's opinion is not about another's target.
    found = found.filter(
        (pl.col("item") == _item_at(found["target_first"], items)) | pl.col("target_first").is_null()
    )
    says_nothing = items["says_nothing"].gather(found["item"])
    kept = found.filter(pl.col("positive") == (pl.col("field") == "pros"), ~says_nothing)
    # "Nothing, it was all lovely" under cons is not a con, but a bare "light" there is.
    contradicted = items.join(found.join(kept, on="item", how="anti"), on="item", how="semi").filter(
        "is_hedged"
    )["item"]
    bare = items.filter(
        ~pl.col("item").is_in(pl.concat([kept["item"], contradicted]).implode()),
        ~pl.col("says_nothing"),
        pl.col("opinion_stop") - pl.col("opinion_first") <= LONGEST_ITEM,
    )
    targets = reading.targets.join(bare, on="sentence", how="semi", maintain_order="left")
    targets = targets.select(target_first="first", target_stop="stop", item=_item_at(targets["first"], items))
    bare = bare.join(targets.unique("item", keep="first"), on="item", how="left", maintain_order="left")
    return pl.concat([kept, bare], how="diagonal_relaxed").with_columns(confidence=pl.lit(1.0, pl.Float32))


def _items(reading: Reading) -> pl.DataFrame:
    """The clauses of the two fields."""
    sentences = reading.sentences.with_row_index("sentence").filter(pl.col("field").is_in(["pros", "cons"]))
    position, owner = expand(sentences["first"].to_numpy(), sentences["stop"].to_numpy())
    word = reading.word[position]
    is_pause = reading.words["form"].str.contains(r"^[-,;.!?。、…~()*•+]+$").to_numpy()[word]
    first, stop = runs(~is_pause, owner != np.roll(owner, 1))

    first, stop, sentence = position[first], position[stop - 1] + 1, owner[first]
    is_empty = np.any([reading.listed(name) for name in ("nothing", "stop", "negation", "degree")], axis=0)
    is_empty |= ~reading.words["form"].str.contains(r"\w").to_numpy()
    items = sentences[sentence].select(
        pl.col("sentence").cast(pl.Int32),
        positive=pl.col("field") == "pros",
        opinion_first=pl.Series(first, dtype=pl.Int32),
        opinion_stop=pl.Series(stop, dtype=pl.Int32),
        says_nothing=~reading.holds(first, stop, ~is_empty),
        is_hedged=reading.holds(first, stop, reading.listed("negation") | reading.listed("sweeping")),
    )
    return items.with_columns(pl.col("is_hedged").any().over("sentence")).with_row_index("item")


def _item_at(positions: pl.Series, items: pl.DataFrame) -> pl.Series:
    return items["opinion_first"].search_sorted(positions, side="right").clip(1) - 1
