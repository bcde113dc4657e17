"""What one product's reviews say: its points and features, counted and ranked, and the reviews of each."""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cached_property
from typing import Literal

import numpy as np
import polars as pl

from engine.arrays import Floats, Ints
from engine.features.tree import ROOT
from engine.summary.catalogue import Catalogue
from engine.summary.index import NO_POINT, SIDES, Index
from engine.summary.links import Groups, places
from engine.summary.model import Impact, Point, Quote, Said, Standing, Trend
from engine.summary.search import term_pattern
from engine.summary.trend import FEW, FEW_FOR_A_TREND, Timeline

PointOrder = Literal["most said", "most stars", "fastest growing"]
VERDICTS_NAMED = 3
DESCRIPTORS_NAMED = 6
MOST_OF_IT = 2 / 3
"""Of a broad point's reviews. A case that says no more than "good" or "bad" needs them all."""
FOLLOWED = 30
"""How many of its reviews are enough to find a point again."""


class Tally:
    """Making one takes time in proportion to the product's own reviews. Asking it is then quick."""

    def __init__(self, index: Index, catalogue: Catalogue, product: str | None) -> None:
        self.index, self.catalogue, self.product = index, catalogue, product
        self.reviews = catalogue.reviews(product)
        self.is_preview = index.analysis.preview_of is not None
        """A preview may cover only some of the reviews, so it gives no shares, impacts or trends."""
        read = self.reviews[~np.isin(self.reviews, index.foreign)] if len(index.foreign) else self.reviews
        self.analysed = len(read)
        self._timeline = Timeline(catalogue.day[read[:0] if self.is_preview else read])
        lifts = np.abs(catalogue.lift[self.reviews])
        self._rated = int((lifts >= 0).sum()) if (lifts > 1e-6).any() and not self.is_preview else 0
        self.has_impacts = self._rated >= 2 * FEW
        self.periods = len(self._timeline.periods)
        """How many a trend has: none if the reviews are undated or too few."""

        self._points = points = Groups(*index.points.of(self.reviews))
        # Among equals, what the whole corpus says often is the likelier to be real and well worded,
        # and after that what is said briefly.
        items = points.items
        keys = index.lengths[items], -index.popularity[items], -points.counts, index.is_vague[items]
        self._ranked: Ints = points.items[np.lexsort(keys)]
        self._features = Groups.rolled_up(*index.features.of(self.reviews), index.ancestors)
        counts = np.zeros(len(SIDES) * len(index.tree), np.int64)
        counts[self._features.items] = self._features.counts
        counts[ROOT] = len(self.reviews)
        self._mentioned, self._praised, self._faulted = counts.reshape(len(SIDES), -1).tolist()
        self._wordings = index.own_wordings(product)
        self._values = index.values.get(product, {})
        kinds = Groups(*index.descriptors.of(self.reviews))
        order = np.argsort(-kinds.counts, kind="stable")
        self._descriptors = _first_of_each(
            index.descriptor_feature,
            index.descriptor_texts.__getitem__,
            kinds.items[order],
            kinds.counts[order],
            DESCRIPTORS_NAMED,
        )

        shown = set(np.flatnonzero(counts[: len(index.tree)]).tolist())
        shown.update(above for feature in self._values for above in index.tree.ancestry(feature))
        self._children: dict[int | None, list[int]] = defaultdict(list)
        for feature in sorted(shown, key=lambda feature: (-self._mentioned[feature], feature)):
            self._children[index.tree[feature].parent].append(feature)

    def children(self, feature: int) -> list[int]:
        """Those that are mentioned or have a spec value, the most mentioned first."""
        return self._children.get(feature, [])

    def standing(self, feature: int) -> Standing:
        return Standing(
            self._mentioned[feature],
            self._praised[feature],
            self._faulted[feature],
            self._values.get(feature),
        )

    def descriptors(self, feature: int) -> list[Said]:
        return self._descriptors.get(feature, [])

    def feature_reviews(self, feature: int) -> Ints:
        """The newest first. The root has every review."""
        return self.reviews if feature == ROOT else self._features[feature]

    def point_reviews(self, point: int) -> Ints:
        return self._points[point]

    def points(self, positive: bool, feature: int = ROOT, order: PointOrder = "most said") -> Ints:
        """The specific points about a feature and all under it. Vague ones come last in every order."""
        index, ranked, branch = self.index, self._specific(positive), self.index.tree.branch(feature)
        about = index.feature[ranked]
        kept = self._without_overlaps(ranked[(about >= branch.start) & (about < branch.stop)])
        if order == "most said" or not len(kept):
            return kept
        scores = self._growths if order == "fastest growing" else self._effects * (1 if positive else -1)
        return kept[np.lexsort((-scores[self._points.items.searchsorted(kept)], index.is_vague[kept]))]

    def _specific(self, positive: bool) -> Ints:
        index, ranked = self.index, self._ranked
        specific: Ints = ranked[(index.positive[ranked] == positive) & ~index.is_verdict[ranked]]
        return specific

    def _without_overlaps(self, points: Ints) -> Ints:
        """A broad point speaks for its cases, unless it is vague or one of them is most of it."""
        broader = self.index.within[points]
        is_case = np.isin(broader, points)
        cases, broader = points[is_case], broader[is_case]
        needed = np.where(self.index.is_bare[cases], 1, MOST_OF_IT) * self.counts(broader)
        replaced = broader[(self.counts(cases) >= needed) | self.index.is_vague[broader]]
        return points[~np.isin(points, np.append(replaced, cases[~np.isin(broader, replaced)]))]

    def worded(self, points: Ints, typed: str) -> Ints:
        """Those of the specific points whose wording has every word typed."""
        if words := typed.split():
            texts = pl.Series(map(self.wording, points.tolist()), dtype=pl.String)
            points = points[np.all([texts.str.contains(term_pattern(word)) for word in words], axis=0)]
        return points

    def own_points(self, positive: bool, most: int) -> dict[int, list[Said]]:
        """For each feature, the first few points about it and not about one under it."""
        ranked = self._specific(positive)
        return _first_of_each(self.index.feature, self.wording, ranked, self.counts(ranked), most)

    def overall(self, positive: bool) -> int | None:
        """The point that gathers a side's bare verdicts, if there are any."""
        point = self.index.overall[positive]
        return point if len(self._points[point]) else None

    def point(self, point: int, quote: Quote | None = None) -> Point:
        index, reviews = self.index, self._points[point]
        other = int(index.opposite[point])
        is_disputed = (
            other != NO_POINT and len(self._points[other]) and index.positive[other] != index.positive[point]
        )
        return Point(
            self.wording(point),
            bool(index.positive[point]),
            index.paths[index.feature[point]],
            len(reviews),
            self.share(len(reviews)),
            self.said(other) if is_disputed else None,
            self.impact(reviews),
            self.trend(reviews),
            bool(index.is_vague[point]),
            quote,
        )

    def share(self, count: int) -> float | None:
        return count / self.analysed if count > 1 and not self.is_preview else None

    def counts(self, points: Ints) -> Ints:
        return self._points.counts[self._points.items.searchsorted(points)]

    def said(self, point: int) -> Said:
        return Said(self.wording(point), len(self._points[point]))

    def wording(self, point: int) -> str:
        index, ranked = self.index, self._ranked
        if not index.is_overall(point):
            return self._wordings.get(point) or index.texts[point]
        alike = index.is_verdict[ranked] & (index.positive[ranked] == index.positive[point])
        verdicts = ranked[alike & (ranked < index.overall[False])][:VERDICTS_NAMED]
        return ", ".join(dict.fromkeys(map(self.wording, verdicts.tolist())))

    def wording_lengths(self, points: Ints) -> Ints:
        lengths = np.fromiter((len(self.wording(point)) for point in self._points.items.tolist()), np.int64)
        return lengths[self._points.items.searchsorted(points)]

    def counterpart(self, other: Tally, point: int) -> int | None:
        """The point that now has most of the segments of one in another analysis of the same reviews."""
        if other.index is self.index:
            return point
        votes = Counter(
            new.point
            for review in other.point_reviews(point)[:FOLLOWED].tolist()
            for old in other.index.point_spans(review, point)
            for new in self.index.segments(review)
            if old.field == new.field and old.start < new.end and new.start < old.end
        )
        return votes.most_common(1)[0][0] if votes else None

    def impact(self, reviews: Ints) -> Impact | None:
        """None if too few of these reviews are rated, or too few others, or all ratings are the same."""
        if len(reviews) < FEW:
            return None
        rated = reviews[~np.isnan(self.catalogue.rating[reviews])]
        if not FEW <= len(rated) <= self._rated - FEW:
            return None
        stars, lift = float(self.catalogue.rating[rated].sum()), float(self.catalogue.lift[rated].sum())
        return Impact(stars / len(rated), lift / len(rated), lift / (self._rated - len(rated)))

    def trend(self, reviews: Ints) -> Trend | None:
        return self._timeline.trend(self.catalogue.day[reviews]) if len(reviews) >= FEW_FOR_A_TREND else None

    @cached_property
    def _effects(self) -> Floats:
        """`Impact.effect` for every point at once."""
        lifts = self.catalogue.lift[self._points.reviews]
        rated = np.add.reduceat(~np.isnan(lifts), self._points.starts)
        others = np.where((rated >= FEW) & (rated <= self._rated - FEW), self._rated - rated, np.nan)
        effects: Floats = np.add.reduceat(np.nan_to_num(lifts), self._points.starts) / others
        return effects

    @cached_property
    def _growths(self) -> Floats:
        return self._timeline.growths(self.catalogue.day[self._points.reviews], self._points.starts)


def _first_of_each(
    feature: Ints, text: Callable[[int], str], ranked: Ints, counts: Ints, most: int
) -> dict[int, list[Said]]:
    """The first few of the ranked items for each feature. `feature` and `text` are by item."""
    order = np.argsort(feature[ranked], kind="stable")
    order = order[places(feature[ranked[order]]) < most]
    first = defaultdict(list)
    columns = feature[ranked[order]].tolist(), ranked[order].tolist(), counts[order].tolist()
    for about, item, count in zip(*columns, strict=True):
        first[about].append(Said(text(item), count))
    return first
