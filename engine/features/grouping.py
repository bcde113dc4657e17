"""Where each mined feature goes in the tree."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from engine.arrays import Floats, Ints, expand
from engine.features.families import Families, heads, members
from engine.features.lexicon import Terms, lexicon, stretches
from engine.features.mining import Find
from engine.features.names import Claim, Names
from engine.features.shape import tidy
from engine.features.targets import Targets
from engine.features.tree import FEATURE, ROOT, Feature, FeatureTree
from engine.text.language import Tag
from engine.text.reading import Reading
from engine.text.vectors import phrase_vectors

if TYPE_CHECKING:
    from engine.topics.model import TopicModel

MEANING, TOPICS, COMPANY = 0.4, 0.25, 0.35
"""The say of word vectors, of the model's topics, and of the words around a feature's mentions."""
ALIKE = 0.22
"""The least likeness to a branch for a feature to join it, rather than start its own."""
_OWN_BRANCH = 0.01
"""With a smaller share of all mentions, less likeness will do."""
_VOTERS = 3
_CONTEXT_WORDS = 1500


class Outline:
    """A tree that grows. `names` learns each new feature."""

    def __init__(self, tree: FeatureTree, names: Names, families: Families) -> None:
        self.nodes, self.names, self.families = list(tree.nodes), names, families
        self.branches: dict[str | None, int] = {}
        for feature in sorted(range(1, len(tree)), key=lambda feature: len(tree.path(feature))):
            terms = families.terms(tree[feature].name)
            family = families.of(terms)
            if (tree[feature].parent == ROOT) + bool(tree.children(feature)) + heads(terms, family) >= 2:
                self.branches.setdefault(family, feature)
        self.branches.pop(None, None)

    def grow(
        self, finds: Sequence[Find], targets: Targets, reading: Reading, model: TopicModel | None
    ) -> None:
        known = [find for find in finds if self.families.knows(find.terms)]
        sizes = Counter(self.families.of(find.terms) for find in known)
        kept = {
            *self.branches,
            *lexicon().written("universal"),
            *(family for family in sizes if sizes[family] > 1),
        }
        known = [find for find in known if self.families.of(find.terms) in kept]
        self._add_known(known, sizes)
        strays = self._add_unknown([find for find in finds if not self.names.is_taken(find.terms)])
        for terms in members():
            if (sense := self.families.sense(terms)) != terms and (feature := self.names.feature(sense)):
                self.names.add(terms, feature, Claim.PART)
        if strays:
            features = pl.Series(
                [self.names.resolve(terms).usual or None for terms in targets.terms], dtype=FEATURE
            )
            uses = targets.spans.with_columns(feature=features.gather(targets.spans["phrase"])).drop_nulls(
                "feature"
            )
            counts = np.bincount(uses["feature"].to_numpy(), minlength=len(self.nodes))
            self._adopt(strays, profile(self.nodes, uses, reading, model), counts)

    def _add(self, terms: Terms, wordings: Sequence[str], parent: int | None) -> int:
        """A thing whose sides the sheets list, as the cord's length, takes them under it."""
        feature, sides = len(self.nodes), self.names.sides(terms)
        sides = [
            side
            for side in sides
            if side not in self.branches.values() and side not in self._ancestry(parent)
        ]
        if sides and parent is None:
            parent = self.nodes[sides[0]].parent
        self.nodes.append(Feature(wordings[0], parent, aliases=tuple(wordings[1:]), mined=not sides))
        for side in sides:
            self.nodes[side] = replace(self.nodes[side], parent=feature)
        self.names.add(terms, feature)
        return feature

    def _add_known(self, finds: Sequence[Find], sizes: Counter[str | None]) -> None:
        """Under its family's branch, unless it is all that there is of the family."""
        found = {find.terms: find for find in finds}
        for find in finds:
            family = self.families.of(find.terms)
            if family and family not in self.branches and sizes[family] > 1:
                name = self.families.name(family)
                head = found.get(terms := lexicon().terms(name))
                wordings = head.names(self.families) if head else [tidy(name)]
                taken = self.names.feature(terms) if self.names.is_taken(terms) else None
                self.branches[family] = taken or self._add(terms, wordings, ROOT)
            if not self.names.is_taken(find.terms):
                self._add(find.terms, find.names(self.families), self.branches.get(family, ROOT))

    def _add_unknown(self, finds: Sequence[Find]) -> list[int]:
        """Under a feature that its name holds, as "Room size" does. Returns those that hold none."""
        strays = []
        for find in sorted(finds, key=lambda find: len(find.terms)):
            wordings = find.names(self.families)
            parts = (part for part in stretches(find.terms) if lexicon().things(part) and part != find.terms)
            owner = next(filter(None, map(self.names.feature, parts)), None)
            feature = self._add(
                find.terms, wordings, owner or self.branches.get(self.families.of(find.terms))
            )
            if self.nodes[feature].parent is None:
                strays.append(feature)
        return sorted(strays)

    def _ancestry(self, feature: int | None) -> list[int]:
        """Up to the root, or to a stray."""
        return [] if feature is None else [feature, *self._ancestry(self.nodes[feature].parent)]

    def _top(self, feature: int) -> int:
        line = self._ancestry(feature)
        return line[-2] if line[-1] == ROOT != feature else ROOT

    def _adopt(self, strays: list[int], profiles: Floats, counts: Ints) -> None:
        """Each stray, the commonest first, joins the branch whose features it is most like, or starts one."""
        tops = np.array(
            [self._top(feature) if counts[feature] else ROOT for feature in range(len(self.nodes))]
        )
        for stray in sorted(strays, key=lambda stray: -counts[stray]):
            scores = likeness_to_branches(profiles, stray, tops)
            least = ALIKE if counts[stray] > _OWN_BRANCH * counts.sum() else 0.7 * ALIKE
            parent = max((top for top in scores if scores[top] > least), key=scores.__getitem__, default=ROOT)
            self.nodes[stray] = replace(self.nodes[stray], parent=parent)
            tops[stray] = parent or stray


def likeness_to_branches(profiles: Floats, feature: int, tops: Ints) -> dict[int, float]:
    """By the likest few features of each. `tops` is each feature's branch, or the root if it has no say."""
    # A matrix product would vary with the threads.
    likeness = (profiles * profiles[feature]).sum(axis=1)
    votes = {top: np.sort(likeness[tops == top])[-_VOTERS:] for top in np.unique(tops[tops != ROOT]).tolist()}
    return {top: likest.sum() / (len(likest) + 0.5) for top, likest in votes.items()}


def profile(
    nodes: Sequence[Feature], uses: pl.DataFrame, reading: Reading, model: TopicModel | None
) -> Floats:
    """A vector for each feature, from its name and its `uses` (`feature`, `sentence`, `first`, `stop`)."""
    feature, last = uses["feature"].to_numpy(), uses["stop"].to_numpy() - 1
    blocks = [
        (MEANING, phrase_vectors([node.name.lower() for node in nodes])),
        (COMPANY, _company(len(nodes), uses, reading)),
    ]
    if model:
        shares = model.word_topics(reading)[reading.word[last]]
        topics = np.stack([np.bincount(feature, column, len(nodes)) for column in shares.T], axis=1)
        roots = np.sqrt(topics / np.maximum(topics.sum(axis=1, keepdims=True), 1e-9))
        blocks.append((TOPICS, roots - roots[np.unique(feature)].mean(axis=0)))
    total = sum(say for say, _ in blocks)
    return np.hstack([(say / total) ** 0.5 * _unit_rows(block) for say, block in blocks])


def _unit_rows(block: Floats) -> Floats:
    unit: Floats = block / np.maximum(np.linalg.norm(block, axis=1, keepdims=True), 1e-9)
    return unit


def _company(features: int, uses: pl.DataFrame, reading: Reading) -> Floats:
    """How much more often than by chance each common word shares a sentence with each feature."""
    some = uses.filter(pl.int_range(pl.len()).over("feature") < 500)
    sentences = reading.sentences[some["sentence"]]
    position, use = expand(sentences["first"].to_numpy(), sentences["stop"].to_numpy())
    is_own = (position >= some["first"].to_numpy()[use]) & (position < some["stop"].to_numpy()[use])
    word = reading.word[position]
    kept = ~is_own & ~reading.listed("stop")[word] & (reading.tag[position] != Tag.PUNCTUATION)
    common = np.argsort(-np.bincount(word[kept], minlength=len(reading.words)), kind="stable")[
        :_CONTEXT_WORDS
    ]
    column = np.full(len(reading.words), len(common))
    column[common] = np.arange(len(common))
    table = np.zeros((features, len(common) + 1))
    np.add.at(table, (some["feature"].to_numpy()[use[kept]], column[word[kept]]), 1)
    expected = np.outer(table.sum(axis=1), table.sum(axis=0)) / max(table.sum(), 1)
    lift: Floats = np.maximum(np.log((table + 0.5) / (expected + 0.5)), 0)[:, :-1]
    lift -= lift[table.any(axis=1)].sum(axis=0) / max(int(table.any(axis=1).sum()), 1)
    return lift
