"""Many sheets → one tree."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np
import polars as pl

from engine.corpus.sheets import Sheet
from engine.corpus.sheets.wording import pattern
from engine.features.clusters import Listing, cluster_features, sheet_names, stated
from engine.features.families import Families, heads, members
from engine.features.lexicon import Terms, lexicon
from engine.features.shape import shape, tidy
from engine.features.tree import ROOT, SPECS, Feature, FeatureTree
from engine.features.units import first_quantity, split_unit

_SAMPLED_ROWS = 200


def sheet_tree(sheets: Sequence[Sheet]) -> FeatureTree:
    """The outline that sheets give with no reviews, the most listed first."""
    tree, families = merge_sheets(tuple(sheets))
    return shape(tree, listed_on(tree), families)[0]


@lru_cache(1)
def merge_sheets(sheets: tuple[Sheet, ...]) -> tuple[FeatureTree, Families]:
    """The last result is kept, as each preview of a product asks for it again."""
    families = Families(sheet_names(sheets))
    return _Arrangement([[], *cluster_features(sheets, families)], families).tree(), families


def listed_on(tree: FeatureTree) -> list[int]:
    """How often sheets list each feature."""
    counts: list[int] = np.bincount(tree.specs["feature"].to_numpy(), minlength=len(tree)).tolist()
    return counts


class _Arrangement:
    """Feature `n` is cluster `n - 1`. Branches that no sheet has come after them."""

    def __init__(self, clusters: list[list[Listing]], families: Families) -> None:
        self.clusters, self.families = clusters, families
        self.nodes = [*FeatureTree().nodes, *map(_feature, clusters[1:])]
        self.parents: dict[int, int] = {}
        self.homes: dict[int, int | None] = {}
        self.branches: dict[str | None, int] = {}

    def tree(self) -> FeatureTree:
        loose = []
        for feature, cluster in enumerate(self.clusters[1:], 1):
            # Only an earlier cluster can be the parent, so that sheets which disagree make no loop.
            above = Counter(item.parent.cluster + 1 for item in cluster for _ in item.rows if item.parent)
            earlier = [heading for heading, _ in above.most_common() if heading < feature]
            if earlier and not self._belongs_elsewhere(feature, earlier[0], above.total()):
                self._put(feature, earlier[0])
            elif cluster[0].is_heading:
                self._open_branch(feature)
            else:
                loose.append(feature)
        self._group(loose)
        self._drop_needless()
        nodes = [replace(node, parent=self.parents.get(feature)) for feature, node in enumerate(self.nodes)]
        rows = [
            (feature, sheet.name, name, sheet.product, stated(name, value))
            for feature, cluster in enumerate(self.clusters)
            for listing in cluster
            for sheet, name, value in listing.rows
        ]
        return FeatureTree(specs=pl.DataFrame(rows, SPECS, orient="row")).rearranged(nodes, self.homes)[0]

    def _terms(self, feature: int) -> Terms:
        return self.families.terms(self.nodes[feature].name)

    def _belongs_elsewhere(self, feature: int, heading: int, headed_rows: int) -> bool:
        """One shop lists the battery under Hardware, but another has a heading for it, or most have none."""
        cluster = self.clusters[feature]
        family, things = cluster[0].family, lexicon().things(self._terms(feature))
        is_its_own = things in members() or {self.families.of((thing,)) for thing in things} == {family}
        if cluster[0].is_heading or not is_its_own or self.clusters[heading][0].family == family:
            return False
        return family in self.branches or sum(len(item.rows) for item in cluster) > 3 * headed_rows

    def _put(self, feature: int, under: int) -> None:
        """One that repeats its parent's name goes by an alias, or else gives the parent its value."""
        self.parents[feature] = under
        node, repeats = self.nodes[feature], (self._terms(under), ())
        if self._terms(feature) not in repeats:
            return
        if other := next(
            (alias for alias in node.aliases if self.families.terms(alias) not in repeats), None
        ):
            self.nodes[feature] = replace(
                node, name=other, aliases=tuple(a for a in node.aliases if a != other)
            )
        else:
            self.homes[feature] = under
            self.nodes[under] = replace(self.nodes[under], unit=self.nodes[under].unit or node.unit)

    def _branch(self, family: str | None) -> int:
        if family not in self.branches:
            name = self.families.name(family) if family else self.families.worded(lexicon().written("other"))
            self.branches[family] = self._add_branch(name)
        return self.branches[family]

    def _add_branch(self, name: str) -> int:
        self.parents[len(self.nodes)] = ROOT
        self.nodes.append(Feature(tidy(name)))
        return len(self.nodes) - 1

    def _open_branch(self, heading: int) -> None:
        """Headings of one family that sheets list side by side, such as two cameras, share a branch."""
        family = self.clusters[heading][0].family
        self.parents[heading] = ROOT
        if family and re.search(r"\d.*\d", self.nodes[heading].name):  # It names one product's own part.
            self.nodes[heading] = Feature(tidy(self.families.name(family)))
        if family is None or self.branches.setdefault(family, heading) == heading:
            return
        first = self.branches[family]
        leads = [heads(self._terms(feature), family) for feature in (first, heading)]
        if leads == [False, True]:
            self.branches[family] = heading
            self._put(first, heading)
        elif leads == [False, False]:
            del self.branches[family]
            self._put(first, self._branch(family))
        if not leads[1]:
            self._put(heading, self.branches[family])

    def _group(self, loose: list[int]) -> None:
        """Place the features of flat sheets: by family, or beside a feature whose name shares a thing."""
        strays = []
        for feature in loose:
            if family := next((item.family for item in self.clusters[feature] if item.family), None):
                self._put(feature, self._branch(family))
            else:
                strays.append(feature)
        votes: dict[Terms, Counter[int]] = defaultdict(Counter)
        for feature, parent in self.parents.items():
            votes[self._subject(feature)][parent or feature] += 1
        sharing = Counter(map(self._subject, strays))
        for feature in strays:
            subject = self._subject(feature)
            if not votes[subject] and sharing[subject] >= 3 and (name := self._word_for(subject, feature)):
                votes[subject][self._add_branch(name)] += 1
            self._put(
                feature,
                votes[subject].most_common(1)[0][0] if subject and votes[subject] else self._branch(None),
            )

    def _subject(self, feature: int) -> Terms:
        things = lexicon().things(self._terms(feature))
        is_word = things and len(things[0]) > 1 and things[:1] not in lexicon().listed("contrasts")
        return things[:1] if is_word else ()

    def _word_for(self, subject: Terms, feature: int) -> str | None:
        return next(
            (word for word in self.nodes[feature].name.split() if lexicon().terms(word) == subject != ()),
            None,
        )

    def _drop_needless(self) -> None:
        """A branch of our own that has one feature gives way to it."""
        sizes = Counter(self.parents.values())
        for feature, parent in self.parents.items():
            is_ours = parent >= len(self.clusters) and parent != self.branches.get(None)
            if is_ours and sizes[parent] == 1 and feature not in self.homes:
                self.homes[parent] = ROOT


def _feature(cluster: list[Listing]) -> Feature:
    written = Counter(name for listing in cluster for _, name, _ in listing.rows)
    names: Counter[str] = Counter()
    for name, count in written.items():
        bare = pattern("asides").sub("", split_unit(name)[0])
        names[tidy(pattern("padding").sub("", bare) if cluster[0].is_heading else bare) or name] += count
    name, *aliases = sorted(names, key=lambda name: (-names[name], len(name), name))
    units = Counter(
        unit.name
        for listing in cluster
        for _, key, value in listing.rows[:_SAMPLED_ROWS]
        if (quantity := first_quantity(stated(key, value)))
        for unit in quantity.units
        if unit.measure in listing.amounts
    )
    return Feature(
        name, unit=min(units, key=lambda unit: (-units[unit], unit), default=None), aliases=tuple(aliases)
    )
