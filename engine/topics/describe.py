"""A chain's state in words."""

import numpy as np
import polars as pl

from engine.arrays import Floats, Ints
from engine.topics.chain import Chain
from engine.topics.report import Topic, TopicReport
from engine.topics.terms import Vocabulary

WORDS_SHOWN = 12
LABEL_WORDS = 3
LIFT = 0.6
"""Relevance is a word's log count in a topic, less this much of its log count everywhere. With no lift,
words such as the product's name head every topic."""
RARE = 5
"""Added to the count everywhere, so that a rare word does not win on lift alone."""
POLARITIES_FROM = 600
"""Polarities are listed for so many of the commonest sentiment words: a rare word's is mostly noise."""


def describe(
    chain: Chain, order: Ints, vocabulary: Vocabulary, polarities: Floats, likelihood: dict[int, float]
) -> TopicReport:
    """Topics come in the given order. Those that no sentence is in are left out."""
    aspects, sentiments = vocabulary.terms[: vocabulary.aspects], vocabulary.terms[vocabulary.aspects :]
    counts, mixes = chain.counts, chain.topic_mixes()
    positive = chain.side_mixes()[:, :1]
    topics = []
    for topic in order[counts.documents.sum(axis=(0, 1))[order] > 0]:
        about = _most_relevant(aspects, counts.one_sided[:, topic])
        praise = _most_relevant(sentiments, counts.two_sided[:, 0, topic] * (polarities >= 0))
        blame = _most_relevant(sentiments, counts.two_sided[:, 1, topic] * (polarities <= 0))
        mix = mixes[:, [topic]]
        label = ", ".join((about or praise or blame)[:LABEL_WORDS])
        topics.append(
            Topic(label, float(mix.mean()), float((mix * positive).sum() / mix.sum()), about, praise, blame)
        )
    learned = (
        sentiments.with_columns(polarity=polarities)
        .filter(pl.col("seed") == 0)
        .sort("uses", descending=True, maintain_order=True)
        .head(POLARITIES_FROM)
        .sort("polarity", descending=True, maintain_order=True)
    )
    return TopicReport(topics, dict(learned.select("spelling", "polarity").iter_rows()), dict(likelihood))


def _most_relevant(terms: pl.DataFrame, counts: Ints) -> list[str]:
    seen = np.flatnonzero(counts > (counts.max(initial=0) > 2))  # One use is chance, if there is better.
    relevance = np.log(counts[seen]) - LIFT * np.log(terms["uses"].to_numpy()[seen] + RARE)
    return (
        terms["spelling"]
        .gather(seen[np.argsort(-relevance, kind="stable")])
        .unique(maintain_order=True)[:WORDS_SHOWN]
        .to_list()
    )
