"""The stage as a whole: the tree, where reviews mention it, and what each segment is about."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, product
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from engine.corpus import Corpus
from engine.features.clusters import sheet_names
from engine.features.cues import implied
from engine.features.distinct import map_distinct
from engine.features.families import Families
from engine.features.grouping import Outline
from engine.features.lexicon import lexicon
from engine.features.mentions import Finder, in_reviews, overlapping, without_repeats
from engine.features.merge import listed_on, merge_sheets
from engine.features.mining import mine
from engine.features.names import Claim, Names
from engine.features.shape import shape
from engine.features.targets import Targets, find_targets, is_pointed_at
from engine.features.tree import FEATURE, ROOT, FeatureTree, Route, renumber
from engine.progress import Progress, silent
from engine.text.language import Tag
from engine.text.reading import Reading, edges

if TYPE_CHECKING:
    from engine.topics.model import TopicModel

_COMMON_TARGETS = 1000


@dataclass(frozen=True)
class Features:
    tree: FeatureTree
    mentions: pl.DataFrame
    """As in `Analysis`."""
    segment_feature: pl.Series
    """The feature of each row of the segments."""
    segment_is_general: pl.Series
    """Whether it has no target but the product. The root also takes targets too rare for a feature."""
    segment_is_exact: pl.Series
    """Whether its target is a name of its feature and no more: "charging", but not "wireless charging"."""


def survey(corpus: Corpus, reading: Reading, aliases: Mapping[Route, Sequence[str]]) -> Targets:
    """The first step, which needs neither the segments nor the model."""
    sheets, families = merge_sheets(tuple(corpus.sheets))
    listed = [name for node in sheets.nodes[1:] for name in (node.name, *node.aliases)]
    return find_targets(corpus, reading, set(map(families.terms, chain(listed, *aliases.values()))))


def build_features(
    corpus: Corpus,
    reading: Reading,
    targets: Targets,
    segments: pl.DataFrame,
    model: TopicModel | None,
    aliases: Mapping[Route, Sequence[str]],
    progress: Progress = silent,
) -> Features:
    sheets, _ = merge_sheets(tuple(corpus.sheets))
    words = list(chain(*aliases.values()))
    aims = _aims(segments, reading, targets)
    progress(0.25)

    families = Families(_common_names(corpus, targets))
    names = Names(sheets, families)
    outline = Outline(sheets, names, families)
    finds = mine(targets, names, families, aims["cue"])
    progress(0.4)
    outline.grow(finds, targets, reading, model)
    tree = FeatureTree(tuple(outline.nodes), sheets.specs)
    for path, given in aliases.items():
        for named, word in product(tree.find(path)[:1], given):
            names.add(families.terms(word), named, Claim.USER)
    progress(0.6)

    finder = Finder(reading, tree, names, targets.subjects.products)
    mentions = finder.combine(finder.from_sheets(sheets, words), finder.from_targets(targets), words)
    progress(0.7)
    mentions = mentions.with_columns(finder.settle(mentions, mentions)).drop_nulls("feature")
    mentions = without_repeats(mentions, tree)
    progress(0.8)
    feature = _segment_features(segments, aims, finder, targets, mentions)
    progress(0.9)

    tree, numbers = _finished(tree, pl.concat([mentions["feature"], feature]), families)
    feature = numbers.gather(feature)
    return Features(
        tree,
        renumber(in_reviews(mentions, reading), numbers),
        feature,
        aims["is_general"],
        map_distinct(aims["target"], lambda text: bool(names.exact(targets.subjects.bare(text))), pl.Boolean),
    )


def _common_names(corpus: Corpus, targets: Targets) -> Counter[str]:
    """Reviews have the greater say, however many sheets there are."""
    common = targets.phrases.head(_COMMON_TARGETS)
    said = {
        text: n
        for (text, n), terms in zip(common["text", "count"].rows(), targets.terms, strict=False)
        if terms
    }
    return Counter(said) + Counter(dict.fromkeys(sheet_names(corpus.sheets), 1))


def _aims(segments: pl.DataFrame, reading: Reading, targets: Targets) -> pl.DataFrame:
    """Each segment's `target`, whether it `is_general`, and its `cue` if the target says little."""
    first, stop = edges(segments, "target")
    target = reading.phrases(first, stop)
    target = target.cast(pl.Enum(target.unique(maintain_order=True)))
    terms = {text: targets.subjects.bare(text) for text in target.unique()}
    is_general = target.is_in([text for text in terms if not terms[text]])
    is_whole = is_pointed_at(reading, first) | pl.Series(reading.tag[first - 1] == Tag.ADJECTIVE)
    is_general |= target.is_in(targets.subjects.pointed_names & terms.keys()) & is_whole
    is_vague = target.is_in([text for text in terms if terms[text] in lexicon().listed("empty")])
    rows = (is_general | is_vague).arg_true()
    cue = pl.repeat(None, len(segments), dtype=pl.String, eager=True).scatter(
        rows, implied(segments[rows], reading)
    )
    return pl.DataFrame(
        {"target": target, "is_general": is_general, "cue": cue.cast(pl.Enum(cue.drop_nulls().unique()))}
    )


def _segment_features(
    segments: pl.DataFrame, aims: pl.DataFrame, finder: Finder, targets: Targets, mentions: pl.DataFrame
) -> pl.Series:
    """By its cue, or else its target, or else, if that is the product, by a mention within it."""
    names = finder.names
    cued = map_distinct(aims["cue"], lambda name: names.feature(lexicon().terms(name)), FEATURE)
    spans = segments.select(
        "sentence",
        first=pl.coalesce("target_first", "first"),
        choice=map_distinct(
            aims["target"], lambda text: finder.number(names.resolve(targets.subjects.bare(text))), pl.Int32
        ),
    )
    named = mentions.filter(pl.col("feature") != ROOT)
    within = overlapping(
        segments.select("sentence", start="first", end="stop"),
        named.select("sentence", start="first", end="stop"),
    )
    return pl.select(
        feature=pl.coalesce(
            cued,
            pl.when(aims["is_general"]).then(named["feature"].gather(pl.Series(within).replace(-1, None))),
            finder.settle(spans, mentions),
            ROOT,
        ).cast(FEATURE)
    ).to_series()


def _finished(tree: FeatureTree, uses: pl.Series, families: Families) -> tuple[FeatureTree, pl.Series]:
    """In order of use, and without the mined features that came to nothing."""
    counts = np.bincount(uses.to_numpy(), minlength=len(tree))
    used = [f for f, node in enumerate(tree.nodes) if counts[f] or not node.mined]
    needed = {above for feature in used for above in tree.ancestry(feature)}
    unused = dict.fromkeys(set(range(len(tree))) - needed)
    weights = counts + np.array(listed_on(tree)) / (len(tree.specs) + 1)
    tree, numbers = tree.rearranged(tree.nodes, unused)
    kept = numbers.is_not_null().to_numpy()
    tree, final = shape(tree, np.bincount(numbers.drop_nulls().to_numpy(), weights[kept]).tolist(), families)
    return tree, final.gather(numbers)
