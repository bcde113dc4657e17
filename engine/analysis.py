"""The result of the pipeline: tables from which every list and count is worked out on demand."""

from dataclasses import dataclass

import polars as pl

from engine.cache import Tables
from engine.corpus import Corpus
from engine.features.tree import FeatureTree
from engine.settings import Settings
from engine.topics.report import TopicReport

_TABLES = ("segments", "points", "wordings", "mentions", "descriptors")


@dataclass(frozen=True)
class Analysis:
    """`review` is a row of `corpus.reviews`, `feature` a node of `tree`, and `point` a row of `points`."""

    corpus: Corpus
    settings: Settings
    segments: pl.DataFrame
    """A row a pro or con and target: `review`, `field`, `start`, `end`, `target_start`, `target_end`
    (null with no target), `positive`, `confidence`, `point`, `feature`."""
    points: pl.DataFrame
    """Segments that say the same: `text`, `positive`, `feature`, `overall` (a bare verdict, such as
    "love it"), `bare` (a mere verdict on its feature), `opposite` (the point that disputes it, or null),
    `within` (the broader point that it is a case of, or null), `vague` (no wording of it is clear alone, so
    it is listed last)."""
    wordings: pl.DataFrame
    """A product's own name for a point, where that is not the point's `text`: `point`, `text`, and the
    `review` that it is from."""
    tree: FeatureTree
    mentions: pl.DataFrame
    """`review`, `field`, `start`, `end`, `feature`, `kind` (explicit, implicit or mined)."""
    descriptors: pl.DataFrame
    """A row each time that a review describes a feature: `review`, `feature`, `text`."""
    foreign: pl.Series
    """The reviews in a language that is not analysed."""
    topics: TopicReport | None = None
    """None in a preview."""
    preview_of: str | None = None
    """The one product that a preview covers. Its features and points have numbers of their own."""

    def to_tables(self) -> dict[str, pl.DataFrame]:
        own = {name: getattr(self, name) for name in _TABLES} | {"foreign": self.foreign.to_frame()}
        return (
            own
            | _under("tree", self.tree.to_tables())
            | _under("topics", self.topics.to_tables() if self.topics else {})
        )

    @classmethod
    def from_tables(cls, corpus: Corpus, settings: Settings, tables: Tables) -> Analysis:
        return cls(
            corpus,
            settings,
            **{name: tables[name] for name in _TABLES},
            tree=FeatureTree.from_tables(_within("tree", tables)),
            foreign=tables["foreign"].to_series(),
            topics=TopicReport.from_tables(_within("topics", tables)),
            preview_of=None,
        )


def _under(prefix: str, tables: Tables) -> dict[str, pl.DataFrame]:
    return {f"{prefix}/{name}": table for name, table in tables.items()}


def _within(prefix: str, tables: Tables) -> dict[str, pl.DataFrame]:
    return {name.partition("/")[2]: table for name, table in tables.items() if name.startswith(f"{prefix}/")}
