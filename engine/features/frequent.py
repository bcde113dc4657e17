"""Hu and Liu's miner (KDD 2004): frequent sets of nouns, then the nouns beside their opinion words."""

import numpy as np
import polars as pl

from engine.features.mentions import KIND
from engine.features.mining import joined
from engine.features.shape import tidy
from engine.features.tree import FEATURE, ROOT, Feature, FeatureTree
from engine.text.language import Tag
from engine.text.reading import Reading

SUPPORT = 0.01
"""The share of sentences that a frequent feature is in."""
COMPACT = 3
"""The most words from one noun of a phrase to the next."""
LONGEST = 3
PURE_SUPPORT = 3
"""The sentences that a noun needs without any longer feature that holds it."""


def frequent_features(reading: Reading) -> tuple[FeatureTree, pl.DataFrame]:
    """A flat tree, and mentions with `sentence`, `start`, `end`, `feature` and `kind`."""
    nouns, adjectives = _tagged(reading, Tag.NOUN, Tag.NAME), _tagged(reading, Tag.ADJECTIVE)
    frequent = _frequent(nouns, max(2, SUPPORT * len(reading.sentences)))
    opinion_words = _nearest(frequent, adjectives)["key"].implode()
    opinions = adjectives.filter(pl.col("key").is_in(opinion_words)).join(frequent, on="sentence", how="anti")
    spans = pl.concat([frequent, _nearest(opinions, nouns).unique("first")]).sort("first")

    written = spans.with_columns(name=reading.phrases(spans["first"].to_numpy(), spans["stop"].to_numpy()))
    names = (
        written.group_by("key")
        .agg(pl.col("name").mode().min(), pl.len())
        .sort("len", "key", descending=[True, False])
    )
    nodes = [Feature(tidy(joined(name)) or name, ROOT, mined=True) for name in names["name"]]
    start, end = reading.characters(spans["first"], spans["stop"])
    feature = spans["key"].cast(pl.Enum(names["key"])).to_physical().cast(FEATURE) + 1
    return (
        FeatureTree((*FeatureTree().nodes, *nodes)),
        spans.select("sentence", start=start, end=end, feature=feature, kind=pl.lit("mined", KIND)),
    )


def _tagged(reading: Reading, *tags: Tag) -> pl.DataFrame:
    first = np.flatnonzero(np.isin(reading.tag, tags) & ~reading.listed("stop")[reading.word])
    sentence = np.searchsorted(reading.sentences["stop"].to_numpy(), first, side="right")
    key = reading.words["stem"].gather(reading.word[first])
    return pl.DataFrame({"sentence": sentence, "first": first, "stop": first + 1, "key": key})


def _frequent(nouns: pl.DataFrame, support: float) -> pl.DataFrame:
    """Apriori over compact sets, each use going to the longest set that holds it."""

    def supported(sets: pl.DataFrame, least: float) -> pl.DataFrame:
        return sets.filter(pl.col("sentence").n_unique().over("key") >= least)

    singles = supported(nouns, support)
    levels = [singles]
    while len(levels) < LONGEST:
        reach = levels[-1].with_columns(next=pl.int_ranges("stop", pl.col("stop") + COMPACT)).explode("next")
        longer = reach.join(singles, left_on=["sentence", "next"], right_on=["sentence", "first"])
        levels.append(
            supported(
                longer.select(
                    "sentence", "first", stop="stop_right", key=pl.format("{} {}", "key", "key_right")
                ),
                support,
            )
        )
    uses = pl.concat(levels).sort("first", "stop", "key", descending=[False, True, False])
    outermost = uses.filter(pl.col("stop") > pl.col("stop").cum_max().shift(fill_value=0))
    return supported(outermost, min(PURE_SUPPORT, support))


def _nearest(spans: pl.DataFrame, others: pl.DataFrame) -> pl.DataFrame:
    """The closest of `others` in the sentence of each span that has any."""
    rows = spans.select("sentence", "first").join_asof(
        others.with_row_index(), on="first", by="sentence", strategy="nearest", check_sortedness=False
    )
    return others[rows["index"].drop_nulls()]
