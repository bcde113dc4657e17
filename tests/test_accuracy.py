"""Floors under the figures of docs/accuracy.md. They need the labelled data beside the checkout."""

from pathlib import Path

import pytest

from benchmarks.accuracy import tagging
from benchmarks.yardstick import Labelled, averaged, yardstick

SHARED = Path(__file__).parents[2] / "shared"
FLOORS = {
    "en": {"f1": 0.655, "con_f1": 0.54, "polarity": 0.96},
    "zh": {"f1": 0.83, "con_f1": 0.78, "polarity": 0.945},
}

pytestmark = pytest.mark.skipif(not (SHARED / "tools" / "score.py").exists(), reason="no labelled data")


@pytest.mark.parametrize("code", FLOORS)
def test_yardstick(code):
    figures = averaged([labelled.score() for labelled in yardstick(SHARED, code)])
    assert {name: figures[name] for name, floor in FLOORS[code].items() if figures[name] < floor} == {}


@pytest.mark.parametrize("code", FLOORS)
def test_hard_sentences(code):
    assert Labelled(SHARED, f"cases/{code}.jsonl").score()["lines"] >= 0.9


def test_tags():
    assert tagging(SHARED) >= 0.94
