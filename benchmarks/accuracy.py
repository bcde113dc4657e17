"""Accuracy of the default procedure, and what each part adds: `python -m benchmarks.accuracy SHARED [en|zh]`.

SHARED holds `data/`, `cases/` and `tools/score.py`. Only the even lines of each set were looked at while
choosing thresholds and reading errors, so the odd lines are scored on their own as well.
"""

import sys
from pathlib import Path

import numpy as np
import polars as pl

from benchmarks.yardstick import ALL_PATTERNS, SETS, Finder, Labelled, averaged, default, yardstick
from engine.progress import silent
from engine.segments.default import default_segments
from engine.segments.published import run_procedure
from engine.settings import Settings
from engine.text.languages import LANGUAGES
from engine.text.network import network_of
from engine.text.tokens import Tokens
from training import treebank

PARTS: dict[str, Finder] = {
    "Patterns and model (`Baseline+SEN`)": lambda r, m: run_procedure(r, m, Settings("Baseline+SEN"), silent),
    "Patterns, model and filters (`AW+SEN+SW`)": lambda r, m: run_procedure(
        r, m, Settings("AW+SEN+SW"), silent
    ),
    "Reader alone": lambda reading, _: default_segments(reading, None, ()),
    "Reader and patterns": lambda reading, _: default_segments(reading, None, ALL_PATTERNS),
    "Reader and model": lambda reading, model: default_segments(reading, model, ()),
    "Reader, patterns and model (the default)": default,
}


def row(name: str, figures: dict[str, float]) -> None:
    print("|", " | ".join([name, *(f"{value:.3f}" for value in figures.values())]), "|", flush=True)


def tagging(shared: Path) -> float:
    sentences = treebank.load(shared / "data/en-treebank/dev.tsv.gz", "reviews")
    words, tags = zip(*(pair for sentence in sentences for pair in sentence), strict=True)
    bounds, places = np.cumsum([0, *map(len, sentences)]), np.arange(len(words))
    network = network_of(LANGUAGES["en"])
    found = network(Tokens(pl.Series(words), places, places, places, bounds, bounds[:-1])).tag
    return float(np.mean(np.array(network.tag_names)[found] == np.array(tags)))


def main(shared: Path, codes: list[str]) -> None:
    for code in codes or SETS:
        sets = yardstick(shared, code)
        print(f"\n| {code} | Precision | Recall | F1 | F1 on cons | Polarity |\n|---|--:|--:|--:|--:|--:|")
        for name, labelled in zip(SETS[code], sets, strict=True):
            row(name, labelled.score())
        row(
            "Mean of the unread halves",
            averaged([labelled.score(lines=slice(1, None, 2)) for labelled in sets]),
        )
        for name, find in PARTS.items():
            row(name, averaged([labelled.score(find) for labelled in sets]))
        print("Hard sentences wholly right:", Labelled(shared, f"cases/{code}.jsonl").score()["lines"])
    print(f"Penn tags right on the treebank's reviews: {tagging(shared):.1%}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
