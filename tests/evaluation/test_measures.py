import random
from collections import Counter
from dataclasses import astuple
from itertools import combinations
from statistics import mean

import polars as pl
import pytest

from engine.evaluation import measures
from engine.evaluation.measures import score


def items(**by_entity):
    rows = [(entity, text.split()) for entity, texts in by_entity.items() for text in texts]
    return pl.DataFrame(rows, {"entity": pl.String, "words": pl.List(pl.String)}, orient="row")


@pytest.mark.parametrize(
    ("candidate", "reference", "unigrams", "precision", "recall"),
    [
        ("very easy to use", "easy to clean", False, 1 / 6, 1 / 3),
        ("very easy to use", "easy to clean", True, 3 / 10, 3 / 6),
        ("coffee hot", "hot coffee", False, 0, 0),
        ("coffee hot", "hot coffee", True, 2 / 3, 2 / 3),
        ("great pay", "pay", False, 0, 0),
        ("great pay", "pay", True, 1 / 3, 1),
        ("very very good", "very good", False, 1 / 3, 1),
        ("", "pay", True, 0, 0),
    ],
)
def test_the_overlap_of_two_items(candidate, reference, unigrams, precision, recall):
    scores = score(items(a=[candidate]), items(a=[reference]), unigrams)
    assert (scores.segment_precision, scores.segment_recall) == pytest.approx((precision, recall))


def test_all_six_statistics_by_hand():
    # a: "hot tea" has P 1, R 1. "very easy to use" has P 1/6, R 1/3. "big lid" matches nothing.
    # b: "big lid" has P 1 and R 1/6, which is below the threshold. c has no candidates, and d no reference.
    candidates = items(a=["hot tea", "very easy to use", "big lid"], b=["big lid"], d=["hot tea"])
    references = items(
        a=["hot tea", "hot tea", "easy to clean", "cheap", "quiet pump"], b=["a big red lid"], c=["x y"]
    )
    precision = ((7 / 18 + 2 / 3) / 2 + (1 + 0) / 2 + 0) / 3
    recall = ((4 / 9 + 2 / 4) / 2 + (1 / 6 + 0) / 2 + 0) / 3
    harmonic_mean = 2 / (1 / precision + 1 / recall)
    expected = {"Ps": 13 / 24, "Rs": 9 / 24, "Pe": 2 / 9, "Re": 1 / 6, "P": precision, "R": recall}
    assert score(candidates, references, False).by_symbol() == pytest.approx(
        expected | {"F": harmonic_mean, "segments": 4}
    )


def test_a_recall_of_exactly_the_threshold_is_useful():
    reference = items(a=["a b c d e f g h i"])
    assert score(items(a=["a b d c e"]), reference, False).entity_precision == 1  # 9 pairs of 36
    assert score(items(a=["b a d c e"]), reference, False).entity_precision == 0  # 8


def test_nothing_to_score():
    assert not any(score(items(), items(a=["x"])).by_symbol().values())
    assert not any(score(items(a=["x"]), items()).by_symbol().values())


def by_definition(candidates, references, unigrams):
    def units(text):
        return Counter([*combinations(text.split(), 2), *text.split() * unigrams])

    segments, entities = [], []
    for entity, texts in references.items():
        gold, own, recovered = [units(text) for text in set(texts)], [], set()
        for y in map(units, candidates[entity]):
            pairs = [((x & y).total() / max(x.total(), 1), (x & y).total() / max(y.total(), 1)) for x in gold]
            own.append(max(pairs))
            recovered |= {at for at, (recall, _) in enumerate(pairs) if recall == own[-1][0] >= 0.25}
        segments += own
        useful, found = mean(r >= 0.25 for r, _ in own), len(recovered) / len(gold)
        entities.append(
            (useful, found, (mean(p for _, p in own) + useful) / 2, (mean(r for r, _ in own) + found) / 2)
        )
    return (
        mean(p for _, p in segments),
        mean(r for r, _ in segments),
        *map(mean, zip(*entities, strict=True)),
        len(segments),
    )


@pytest.mark.parametrize("seed", range(6))
def test_the_vectorised_measures_agree_with_their_definitions(seed, monkeypatch):
    monkeypatch.setattr(measures, "_PAIRS_AT_ONCE", 40)
    draw = random.Random(seed)
    candidates, references = (
        {
            entity: [" ".join(draw.choices("abcdefghijkl", k=draw.randint(1, 7))) for _ in range(count)]
            for entity in "xyz"
        }
        for count in (40, 15)
    )
    expected = by_definition(candidates, references, bool(seed % 2))
    assert astuple(score(items(**candidates), items(**references), bool(seed % 2))) == pytest.approx(expected)
