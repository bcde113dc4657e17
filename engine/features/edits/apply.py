"""Edits applied to a finished analysis: a recount, with no refit."""

from collections.abc import Callable
from dataclasses import replace
from difflib import get_close_matches
from typing import TYPE_CHECKING

import polars as pl

from engine.corpus.cleaning import clean_name
from engine.corpus.duplicates import find_duplicates
from engine.errors import UsageError
from engine.features.edits.file import FILE
from engine.features.edits.model import SIDES, Edit, Edits, check_move, route
from engine.features.tree import ROOT, FeatureTree, renumber
from engine.spans import quote

if TYPE_CHECKING:
    from engine.analysis import Analysis

Warn = Callable[[str], object]
_ON_FEATURES = ("rename", "merge", "move", "hide", "alias")


def apply_edits(analysis: Analysis, edits: Edits, warn: Warn = lambda _: None) -> Analysis:
    """An edit that names nothing in this analysis is passed over, and `warn` is told so with its line."""
    for edit in edits:
        try:
            if edit.action in _ON_FEATURES:
                analysis = _with_tree(analysis, *_edit_tree(analysis.tree, edit))
            elif edit.action == "merge_product":
                analysis = _merge_products(analysis, edit.subject, edit.into)
            else:
                analysis = _edit_points(analysis, edit)
        except UsageError as error:
            warn(_passed_over(edit, error))
    return analysis


def edit_tree(tree: FeatureTree, edits: Edits, warn: Warn = lambda _: None) -> FeatureTree:
    """As `apply_edits`, for a tree with no reviews."""
    for edit in edits:
        try:
            tree = _edit_tree(tree, edit)[0] if edit.action in _ON_FEATURES else tree
        except UsageError as error:
            warn(_passed_over(edit, error))
    return tree


def _passed_over(edit: Edit, error: UsageError) -> str:
    return clean_name(f"{FILE}, line {edit.line}, was passed over. {error}")


def _edit_tree(tree: FeatureTree, edit: Edit) -> tuple[FeatureTree, pl.Series]:
    nodes, homes = list(tree.nodes), dict[int, int | None]()
    feature = _feature(tree, edit.subject)
    node = nodes[feature]
    if edit.action == "alias":
        nodes[feature] = replace(node, aliases=tuple(dict.fromkeys(node.aliases + edit.words)))
    elif feature == ROOT:
        raise UsageError("It names no feature.")
    elif edit.action == "hide":
        homes[feature] = None
    elif edit.action == "rename":
        nodes[feature] = replace(node, name=edit.to, aliases=tuple(dict.fromkeys((node.name, *node.aliases))))
    elif edit.action == "move":
        check_move(tree, feature, under := _feature(tree, edit.under))
        nodes[feature] = replace(node, parent=under)
    elif (into := _feature(tree, edit.into)) != feature:
        nodes[into] = nodes[into].absorbing(node)
        if into in tree.branch(feature):
            nodes[into] = replace(nodes[into], parent=node.parent)
        homes[feature] = into
    tree, numbers = tree.rearranged(nodes, homes)
    tree, united = tree.united()
    return tree, united.gather(numbers)


def _feature(tree: FeatureTree, written: str) -> int:
    found = tree.find(route(written))
    if not found:
        near = get_close_matches(route(written)[-1], [node.name for node in tree.nodes], 1)
        raise UsageError(
            f"No feature is called “{written}”." + "".join(f" Did you mean “{n}”?" for n in near)
        )
    if len(found) > 1:
        paths = " or ".join(f"“{' > '.join(tree.path(feature))}”" for feature in found[:3])
        raise UsageError(f"“{written}” could be {paths}: give the whole path.")
    return found[0]


def _with_tree(analysis: Analysis, tree: FeatureTree, numbers: pl.Series) -> Analysis:
    points = renumber(analysis.points.with_row_index("point"), numbers)
    # Once two features are one, so are their points that read the same.
    homes = points.select("point", home=pl.col("point").first().over("text", "positive", "feature"))
    analysis = replace(
        analysis,
        tree=tree,
        segments=renumber(analysis.segments, numbers),
        mentions=renumber(analysis.mentions, numbers),
        descriptors=renumber(analysis.descriptors, numbers),
    )
    return _with_points(analysis, points, homes)


def _with_points(analysis: Analysis, points: pl.DataFrame, homes: pl.DataFrame) -> Analysis:
    """Keep the `points` that are their own `home`. Segments follow theirs home, or go if it has none."""
    kept = points.filter(pl.col("point").is_in(homes["home"].implode()))
    numbers = pl.repeat(None, len(analysis.points), dtype=pl.Int64, eager=True).alias("point")
    numbers.scatter(homes["point"], kept["point"].search_sorted(homes["home"]))
    opposite, within = (numbers.gather(kept[name]).cast(pl.UInt32) for name in ("opposite", "within"))
    disputes = kept["positive"].gather(opposite) != kept["positive"]
    agrees = kept["positive"].gather(within) == kept["positive"]
    named = analysis.wordings.filter(pl.col("point").is_in(kept["point"].implode()))
    return replace(
        analysis,
        segments=renumber(analysis.segments, numbers),
        points=kept.drop("point").with_columns(
            opposite=pl.when(disputes).then(opposite), within=pl.when(agrees).then(within)
        ),
        wordings=renumber(named, numbers),
    )


def _edit_points(analysis: Analysis, edit: Edit) -> Analysis:
    point = _point(analysis, edit.subject, edit.side, edit.feature)
    points, segments = analysis.points.with_row_index("point"), analysis.segments
    homes = points.select("point", home="point")
    is_it = pl.col("point") == point
    # Its count took in its cases, so they go or turn with it.
    is_counted = is_it | pl.col("point").is_in(points.filter(within=point)["point"].implode())
    if edit.action == "dismiss":
        homes = homes.filter(~is_counted)
    elif edit.action == "flip":
        points, segments = (
            table.with_columns(pl.col("positive") ^ is_counted) for table in (points, segments)
        )
    else:
        into = _point(analysis, edit.into, edit.into_side, edit.into_feature)
        homes[point, "home"] = into
        segments = segments.with_columns(
            pl.when(is_it).then(points[into, name]).otherwise(name).cast(segments[name].dtype).alias(name)
            for name in ("positive", "feature")
        )
    return _with_points(replace(analysis, segments=segments), points, homes)


def _point(analysis: Analysis, text: str, side: str, feature: str) -> int:
    """The point with that wording, or else, as a refit may have renamed it, with segments worded so."""
    sides = [positive for positive, name in SIDES.items() if side in (name, "")]
    segments = analysis.segments.filter(pl.col("positive").is_in(sides))
    named = (analysis.points["text"].str.to_lowercase() == text.lower()).arg_true()
    found = segments.filter(pl.col("point").is_in(named.cast(segments["point"].dtype).implode()))
    if found.is_empty():
        found = segments.filter(pl.col("end") - pl.col("start") == len(text))
        found = found.filter(quote(found, analysis.corpus.reviews).str.to_lowercase() == text.lower())
    features = analysis.tree.find(route(feature))
    if feature and features:
        branch = analysis.tree.branch(features[0])
        found = found.filter(pl.col("feature").is_between(branch[0], branch[-1]))
    if found.is_empty():
        raise UsageError(f"No {side or 'point'} reads “{text}”{f' under “{feature}”' if feature else ''}.")
    exact = found.filter(pl.col("feature").is_in(features))
    return int((exact if side and len(exact) else found)["point"].mode().sort()[0])


def _merge_products(analysis: Analysis, product: str, into: str) -> Analysis:
    corpus, tree = analysis.corpus, analysis.tree
    if product not in corpus.reviews["entity"]:
        raise UsageError(f"No product is called “{product}”.")
    reviews = corpus.reviews.with_columns(pl.col("entity").replace(product, into))
    # Variants often carry the same reviews. A repeat keeps its row, but belongs to no product.
    rows = (reviews["entity"] == into).arg_true()
    repeats = rows.filter(find_duplicates(reviews[rows]))
    is_kept = ~pl.col("review").is_in(repeats.implode())
    return replace(
        analysis,
        corpus=replace(
            corpus, reviews=reviews.with_columns(reviews["entity"].clone().scatter(repeats, None))
        ),
        tree=replace(tree, specs=tree.specs.with_columns(pl.col("product").replace(product, into))),
        segments=analysis.segments.filter(is_kept),
        mentions=analysis.mentions.filter(is_kept),
        descriptors=analysis.descriptors.filter(is_kept),
    )
