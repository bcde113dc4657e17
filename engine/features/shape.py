"""The last touches that make a tree read as an outline."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from engine.features.families import Families
from engine.features.lexicon import lexicon
from engine.features.tree import ROOT, Feature, FeatureTree

MOST_BRANCHES = 14
_TITLE_CASE = re.compile(r"[A-Z][a-z']+(?:[-/][A-Z][a-z]+)*")


def tidy(name: str) -> str:
    """In sentence case, keeping the capitals of `USB` and `microSD`, and fit to be part of a path."""
    words = name.replace(">", " ").split()
    shouts = name.isascii() and name.isupper() and any(len(word) > 4 for word in words)
    words = [word.lower() if shouts or _TITLE_CASE.fullmatch(word) else word for word in words]
    words = [lexicon().capitals.get(word.lower(), word) for word in words]
    return " ".join(
        [word[0].upper() + word[1:] if word.islower() else word for word in words[:1]] + words[1:]
    )


def shape(tree: FeatureTree, weights: Sequence[float], families: Families) -> tuple[FeatureTree, pl.Series]:
    """Put the weightiest first at every level, and the branches beyond `MOST_BRANCHES` under Other.

    Returns the new number of each feature too.
    """
    nodes, totals = list(tree.nodes), [*weights, 0.0]
    for feature in range(len(tree) - 1, ROOT, -1):
        totals[tree[feature].parent or ROOT] += totals[feature]
    name = families.worded(lexicon().written("other"))
    other = next((top for top in tree.children(ROOT) if tree[top].name == name), len(nodes))
    tops = sorted((top for top in tree.children(ROOT) if top != other), key=lambda top: -totals[top])
    if surplus := tops[MOST_BRANCHES:]:
        if other == len(nodes):
            nodes.append(Feature(name, ROOT, mined=all(tree[top].mined for top in surplus)))
        for top in surplus:
            nodes[top] = replace(nodes[top], parent=other)
    totals[other] = -math.inf
    shaped, numbers = tree.rearranged(nodes, {})
    shaped, united = shaped.united()
    numbers = united.gather(numbers)
    merged = np.bincount(numbers.to_numpy(), totals[: len(nodes)])
    shaped, ordered = shaped.rearranged(shaped.nodes, {}, lambda feature: -merged[feature])
    return shaped, ordered.gather(numbers[: len(tree)])
