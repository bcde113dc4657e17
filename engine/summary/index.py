"""An analysis arranged for counting. It is built once, and serves every product and filter."""

from bisect import bisect_left
from collections import defaultdict
from typing import NamedTuple

import numpy as np
import polars as pl

from engine.analysis import Analysis
from engine.arrays import Ints
from engine.corpus.model import TEXTS, Corpus
from engine.features.edits import Edits, apply_edits
from engine.features.tree import ROOT, FeatureTree
from engine.summary.links import Links

MENTIONED, PRAISED, FAULTED = SIDES = range(3)
"""A review's link to a feature is the item `side * len(tree) + feature`."""
NO_POINT = -1


class Span(NamedTuple):
    field: str
    start: int
    end: int
    feature: int
    point: int = NO_POINT
    positive: bool | None = None
    """None for a mere mention."""


class Spans:
    """Segments or mentions as arrays, in the order of their reviews."""

    def __init__(self, table: pl.DataFrame) -> None:
        if not table["review"].is_sorted():
            table = table.sort("review", maintain_order=True)
        table = table.with_columns(pl.col("field").cast(pl.Enum(TEXTS)).to_physical())
        self.columns = {
            name: table[name].to_numpy() for name in ("review", *Span._fields, "confidence") if name in table
        }

    def of(self, review: int) -> list[Span]:
        first, stop = (bisect_left(self.columns["review"].data, at) for at in (review, review + 1))
        fields, *rest = (
            self.columns[name][first:stop].tolist() for name in Span._fields if name in self.columns
        )
        return list(map(Span, (TEXTS[field] for field in fields), *rest, strict=True))


class Index:
    """After the analysis's own points come two more, which gather the bare verdicts of each side."""

    def __init__(self, analysis: Analysis) -> None:
        self.analysis, self.tree = analysis, analysis.tree
        points, segments = analysis.points, analysis.segments
        self.overall = {False: len(points), True: len(points) + 1}
        self.texts: list[str] = points["text"].to_list()
        self.lengths = np.append(points["text"].str.len_chars().to_numpy(), [0, 0])
        self.within = np.append(
            points["within"].cast(pl.Int64).fill_null(NO_POINT).to_numpy(), [NO_POINT] * 2
        )
        # Only a broadest point has cases, even after edits.
        self.within[self.within[self.within] != NO_POINT] = NO_POINT
        self.positive = np.append(points["positive"].to_numpy(), [False, True])
        self.feature = np.append(points["feature"].to_numpy(), [ROOT, ROOT]).astype(np.int32)
        self.is_verdict = np.append(points["overall"].to_numpy(), [True, True])
        self.is_bare = np.append(points["bare"].to_numpy(), [True, True])
        self.is_vague = np.append(points["vague"].to_numpy(), [False, False])
        opposite = points["opposite"].cast(pl.Int64).fill_null(NO_POINT).to_numpy()
        self.opposite = np.append(opposite, [self.overall[True], self.overall[False]])

        review, point = segments["review"].to_numpy(), segments["point"].to_numpy()
        self.popularity = np.bincount(point, minlength=len(self.positive))
        numbers = np.arange(len(self.positive), dtype=np.uint32)
        listed = np.where(self.is_verdict, len(points) + self.positive, numbers).astype(np.uint32)[point]
        verdict = self.is_verdict[point]
        is_case = (self.within != NO_POINT)[point]
        of_cases, broader = review[is_case], self.within[point[is_case]]
        self.points = Links((review, point), (review[verdict], listed[verdict]), (of_cases, broader))
        # A segment counts for its point's feature, so that a feature never has fewer reviews than its points.
        feature = self.feature[point]
        judged = np.where(self.positive, PRAISED, FAULTED).astype(np.int32) * len(self.tree) + self.feature
        mentions = analysis.mentions["review"].to_numpy(), analysis.mentions["feature"].to_numpy()
        self.features = Links(
            mentions,
            (review, feature),
            (review, judged[point]),
            (of_cases, self.feature[broader]),
            (of_cases, judged[broader]),
        )
        self.paths = [self.tree.path(feature) for feature in range(len(self.tree))]
        self.ancestors = _ancestors(self.tree)

        described = analysis.descriptors.select("feature", "text")
        kinds = described.unique().sort("feature", "text").with_row_index("kind")
        self.descriptor_texts: list[str] = kinds["text"].to_list()
        self.descriptor_feature = kinds["feature"].to_numpy()
        kind = described.join(kinds, on=["feature", "text"], maintain_order="left")["kind"]
        self.descriptors = Links((analysis.descriptors["review"].to_numpy(), kind.to_numpy()))

        product = analysis.corpus.reviews["entity"].gather(analysis.wordings["review"])
        self._wordings = analysis.wordings.select("point", "text")[product.arg_sort()]
        runs = product.sort().rle().struct.unnest().with_columns(stop=pl.col("len").cum_sum())
        self._wordings_of = {name: slice(stop - count, stop) for count, name, stop in runs.iter_rows()}

        self.foreign = np.sort(analysis.foreign.to_numpy())
        self.values: dict[str | None, dict[int, str]] = defaultdict(dict)
        """As `FeatureTree.values`, for all products in one pass."""
        for product, feature_stated, value in self.tree.specs["product", "feature", "value"].iter_rows():
            if product is not None and value:
                self.values[product].setdefault(feature_stated, value)
        self.segment_rows = Spans(
            segments.with_columns(
                point=pl.Series(listed), feature=pl.Series(feature), positive=pl.Series(self.positive[point])
            )
        )
        """A bare verdict has its side's overall point here."""
        self._mentions = Spans(analysis.mentions)

    def is_foreign(self, review: int) -> bool:
        at = self.foreign.searchsorted(self.foreign.dtype.type(review))
        return bool(at < len(self.foreign) and self.foreign[at] == review)

    def is_overall(self, point: int) -> bool:
        return point >= self.overall[False]

    def own_wordings(self, product: str | None) -> dict[int, str]:
        """By point, where the product's reviewers put it otherwise than `texts` does."""
        return dict(self._wordings[self._wordings_of.get(product, slice(0))].iter_rows())

    def point_spans(self, review: int, point: int) -> list[Span]:
        """Where a review makes a point, or one within it."""
        return [span for span in self.segments(review) if point in (span.point, self.within[span.point])]

    def segments(self, review: int) -> list[Span]:
        return self.segment_rows.of(review)

    def feature_spans(self, review: int, feature: int) -> list[Span]:
        """What a review says about a feature and those under it: pros and cons first, then mentions."""
        branch = self.tree.branch(feature)
        spans = self.segments(review) + self._mentions.of(review)
        return [
            span
            for span in spans
            if span.feature in branch or self.feature[self.within[span.point]] in branch
        ]


def unanalysed(corpus: Corpus, edits: Edits = ()) -> Analysis:
    """Stands in for an analysis that is not ready, so that the reviews can be browsed all the same."""
    nothing = pl.DataFrame(
        schema=dict.fromkeys(
            ("review", "start", "end", "point", "feature", "confidence", "opposite", "within"), pl.Int32
        )
        | dict.fromkeys(("field", "text"), pl.String)
        | dict.fromkeys(("positive", "overall", "bare", "vague"), pl.Boolean)
    )
    blank = Analysis(
        corpus, corpus.settings, nothing, nothing, nothing, FeatureTree(), nothing, nothing, nothing["review"]
    )
    return apply_edits(blank, tuple(edit for edit in edits if edit.action == "merge_product"))


def _ancestors(tree: FeatureTree) -> Ints:
    """The table that `Groups.rolled_up` takes, for the items of all sides."""
    lines = [list(tree.ancestry(feature))[::-1] for feature in range(len(tree))]
    table = np.full((max(map(len, lines)), len(tree)), -1, np.int32)
    for feature, line in enumerate(lines):
        table[: len(line), feature] = line
    return np.hstack([np.where(table < 0, table, table + side * len(tree)) for side in SIDES])
