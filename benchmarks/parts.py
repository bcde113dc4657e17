"""Where the patterns and the fitted model help the reader: `python -m benchmarks.parts SHARED`."""

import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import polars as pl

from benchmarks.yardstick import ALL_PATTERNS, Labelled, load_scorer
from engine.corpus import Corpus, load_corpus
from engine.features.build import build_features, survey
from engine.features.families import members
from engine.features.grouping import likeness_to_branches, profile
from engine.features.lexicon import lexicon
from engine.features.tree import ROOT
from engine.segments.default import default_segments
from engine.settings import Settings
from engine.text.read import read_reviews
from engine.text.reading import IS_LISTED, Reading
from engine.topics import fit_model
from engine.topics.model import TopicModel

WITH_OPINIONS = ["en-aste-14lap", "en-aste-14res", "en-oats-hotels", "en-memd", "en-asqp-phone"]
CORPORA = [
    "en-coffee",
    "en-phones",
    "en-hotels",
    "en-restaurants",
    "en-restaurants-zomato",
    "en-employers-proscons",
    "zh-phone",
    "zh-notebook",
]
LEAST_USES = 10
SAID = "adds {} ({} agree), removes {} ({} agree); of {} features {} placed without topics, {} with"


def wording(labelled: Labelled, patterns: Sequence[int]) -> tuple[int, int, int]:
    """Of the segments with a right target and side: how many there are, how many quote no opinion, and how
    many quote a word of the labelled one."""
    scorer, (reading, model) = load_scorer(labelled.shared), labelled.fitted
    segments = default_segments(reading, model, patterns).drop_nulls("target_first")
    lines = reading.sentences["review"].gather(segments["sentence"])
    edges = (
        *reading.characters(segments["first"], segments["stop"]),
        *reading.characters(segments["target_first"], segments["target_stop"]),
    )
    right = bare = quoting = 0
    for line, positive, start, end, *aim in zip(lines, segments["positive"], *edges, strict=True):
        text = labelled.texts[line].lower()
        opinions = [
            scorer.units(label["opinion"].lower())
            for label in labelled.rows[line]["opinions"]
            if label["aspect"]
            and label["opinion"]
            and label["polarity"] == ("positive" if positive else "negative")
            and scorer.same_target(text[slice(*aim)], label["aspect"].lower())
        ]
        right += bool(opinions)
        bare += bool(opinions) and [start, end] == aim
        quoting += any(words & scorer.units(text[start:end]) for words in opinions)
    return right, bare, quoting


def sides(corpus: Corpus, reading: Reading, model: TopicModel) -> list[int]:
    """In reviews of one, two or five stars, which neither run is told: how many segments the model adds and
    how many of those agree with the stars; then the same for those that it removes."""

    def found(used: TopicModel | None) -> pl.DataFrame:
        segments = default_segments(reading, used, ALL_PATTERNS)
        place = reading.sentences[segments["sentence"]]
        rated = segments.with_columns(place["field"], stars=corpus.reviews["rating"].gather(place["review"]))
        clear = rated.filter(~IS_LISTED, ~pl.col("stars").is_between(2.5, 4.5))
        return clear.select("first", "stop", agrees=pl.col("positive") == (pl.col("stars") > 3)).unique()

    without, with_it = found(None), found(model)
    changes = (a.join(b, on=a.columns, how="anti") for a, b in ((with_it, without), (without, with_it)))
    return [count for changed in changes for count in (len(changed), changed["agrees"].sum())]


def placing(corpus: Corpus, reading: Reading, model: TopicModel) -> tuple[int, int, int]:
    """Each listed feature is placed as if it were unlisted. How many there are, and how many find their own
    branch without the model's topics, and with them."""
    segments = default_segments(reading, model, ALL_PATTERNS)
    features = build_features(corpus, reading, survey(corpus, reading, {}), segments, model, {})
    tree = features.tree
    uses = segments.select(
        "sentence", first="target_first", stop="target_stop", feature=features.segment_feature
    ).filter(~features.segment_is_general, pl.col("feature") != ROOT)
    is_used = np.bincount(uses["feature"].to_numpy(), minlength=len(tree)) >= LEAST_USES
    is_listed = np.array([lexicon().terms(node.name) in members() for node in tree.nodes])
    tops = (
        np.array([[ROOT, *list(tree.ancestry(f))[:-1]][-1] for f in range(len(tree))]) * is_used * is_listed
    )
    tried = [f for f in np.flatnonzero(tops).tolist() if tops[f] != f and (tops == tops[f]).sum() > 1]

    def placed(profiles: np.ndarray, feature: int) -> bool:
        scores = likeness_to_branches(
            profiles, feature, np.where(np.arange(len(tree)) == feature, ROOT, tops)
        )
        return max(scores, key=scores.get) == tops[feature]

    profiles = (profile(tree.nodes, uses, reading, used) for used in (None, model))
    return len(tried), *(sum(placed(some, feature) for feature in tried) for some in profiles)


def main(shared: Path) -> None:
    sets = [Labelled(shared, f"data/{name}/gold.jsonl.gz") for name in WITH_OPINIONS]
    for name, patterns in ("Without", ()), ("With", ALL_PATTERNS):
        right, bare, quoting = np.sum([wording(labelled, patterns) for labelled in sets], axis=0)
        print(
            f"{name} patterns: {right:,} right segments, {bare:,} bare, {quoting:,} with the labelled opinion"
        )
    counts = []
    for name in CORPORA:
        corpus = load_corpus(shared / "data" / name)
        reading = read_reviews(corpus.reviews)
        fitted = corpus, reading, fit_model(reading, Settings())
        counts.append([*sides(*fitted), *placing(*fitted)])
        print(name, SAID.format(*counts[-1]), flush=True)
    print("All", SAID.format(*np.sum(counts, axis=0)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
