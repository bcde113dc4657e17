"""An analysis arranged for counting. It is built once, and serves every product and filter."""

from collections import defaultdict
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from engine.analysis import Analysis
from engine.arrays import Ints
from engine.corpus import Corpus
from engine.features.tree import FeatureTree
from engine.summary.links import Links
from engine.summary.search import term_pattern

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
    confidence: float = 0.0


class Index:
    """After the analysis's own points come two more, which gather the bare verdicts of each side."""

    def __init__(self, analysis: Analysis) -> None:
        self.analysis, self.tree = analysis, analysis.tree
        points, segments = analysis.points, analysis.segments
        self.overall = {False: len(points), True: len(points) + 1}
        self._texts = points["text"]
        self.positive = np.append(points["positive"].to_numpy(), [False, True])
        self.feature = np.append(points["feature"].to_numpy(), [0, 0])
        self.is_verdict = np.append(points["overall"].to_numpy(), [True, True])
        opposite = points["opposite"].cast(pl.Int64).fill_null(NO_POINT).to_numpy()
        self.opposite = np.append(opposite, [self.overall[True], self.overall[False]])

        review, point = segments["review"].to_numpy(), segments["point"].to_numpy()
        self.popularity = np.bincount(point, minlength=len(self.positive))
        verdict = self.is_verdict[point]
        self.points = Links(
            np.append(review, review[verdict]), np.append(point, len(points) + self.positive[point[verdict]])
        )
        # A segment counts for its point's feature, so that a feature never has fewer reviews than its points.
        feature, side = self.feature[point], np.where(self.positive[point], PRAISED, FAULTED)
        self.features = Links(
            np.concatenate([analysis.mentions["review"].to_numpy(), review, review]),
            np.concatenate(
                [analysis.mentions["feature"].to_numpy(), feature, side * len(self.tree) + feature]
            ),
        )
        self.paths = [self.tree.path(feature) for feature in range(len(self.tree))]
        self.ancestors = _ancestors(self.tree)

        described = analysis.descriptors.select("feature", "text")
        kinds = described.unique().sort("feature", "text").with_row_index("kind")
        self.descriptor_texts, self.descriptor_feature = kinds["text"], kinds["feature"].to_numpy()
        kind = described.join(kinds, on=["feature", "text"], maintain_order="left")["kind"]
        self.descriptors = Links(analysis.descriptors["review"].to_numpy(), kind.to_numpy())

        self.foreign = np.sort(analysis.foreign.to_numpy())
        self.values: dict[str | None, dict[int, str]] = defaultdict(dict)
        """As `FeatureTree.values`, for all products in one pass."""
        for product, feature_stated, value in self.tree.specs["product", "feature", "value"].iter_rows():
            if product is not None and value:
                self.values[product].setdefault(feature_stated, value)
        self._segments = _ByReview(segments, "start", "end", "point", "confidence")
        self._mentions = _ByReview(analysis.mentions, "start", "end", "feature")

    def is_foreign(self, review: int) -> bool:
        at = self.foreign.searchsorted(self.foreign.dtype.type(review))
        return bool(at < len(self.foreign) and self.foreign[at] == review)

    def is_overall(self, point: int) -> bool:
        return point >= self.overall[False]

    def text(self, point: int) -> str:
        text: str = self._texts.item(point)
        return text

    def worded(self, points: Ints, typed: str) -> Ints:
        """Those of the specific points whose wording has every word typed."""
        for word in typed.split():
            points = points[self._texts.gather(points).str.contains(term_pattern(word)).to_numpy()]
        return points

    def segments(self, review: int) -> list[Span]:
        """A review's pros and cons. A bare verdict has its side's overall point."""
        spans = []
        for field, start, end, point, confidence in self._segments.rows(review):
            positive = bool(self.positive[point])
            shown = self.overall[positive] if self.is_verdict[point] else point
            spans.append(Span(field, start, end, int(self.feature[point]), shown, positive, confidence))
        return spans

    def feature_spans(self, review: int, feature: int) -> list[Span]:
        """What a review says about a feature and those under it: pros and cons first, then mentions."""
        branch = self.tree.branch(feature)
        spans = self.segments(review) + [Span(*row) for row in self._mentions.rows(review)]
        return [span for span in spans if span.feature in branch]


def unanalysed(corpus: Corpus) -> Analysis:
    """Stands in for an analysis that is not ready, so that the reviews can be browsed all the same."""
    nothing = pl.DataFrame(
        schema=dict.fromkeys(
            ("review", "start", "end", "point", "feature", "confidence", "opposite"), pl.Int32
        )
        | {"field": pl.String, "text": pl.String, "positive": pl.Boolean, "overall": pl.Boolean}
    )
    return Analysis(
        corpus, corpus.settings, nothing, nothing, FeatureTree(), nothing, nothing, nothing["review"]
    )


class _ByReview:
    def __init__(self, spans: pl.DataFrame, *columns: str) -> None:
        if not spans["review"].is_sorted():
            spans = spans.sort("review", maintain_order=True)
        self._review = spans["review"].cast(pl.Int64).to_numpy()
        self._field = spans["field"]
        self._columns = [spans[name].to_numpy() for name in columns]

    def rows(self, review: int) -> list[tuple[Any, ...]]:
        first, stop = self._review.searchsorted((review, review + 1)).tolist()
        fields = self._field.slice(first, stop - first).to_list()
        return list(zip(fields, *(column[first:stop].tolist() for column in self._columns), strict=True))


def _ancestors(tree: FeatureTree) -> Ints:
    """The table that `Groups.rolled_up` takes, for the items of all sides."""
    lines = [list(tree.ancestry(feature))[::-1] for feature in range(len(tree))]
    table = np.full((max(map(len, lines)), len(tree)), -1, np.int32)
    for feature, line in enumerate(lines):
        table[: len(line), feature] = line
    return np.hstack([np.where(table < 0, table, table + side * len(tree)) for side in SIDES])
