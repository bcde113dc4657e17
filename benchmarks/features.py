"""The tree's figures: python -m benchmarks.features DATA [merge|growth|mentions|descriptors|speed ...]

The scorers are taken from the folder `tools` beside DATA. `descriptors` prints a sample to be read.
"""

import importlib.util
import json
import random
import sys
import time
import zlib
from dataclasses import replace
from itertools import cycle
from pathlib import Path
from statistics import mean

import polars as pl

from benchmarks.yardstick import load_scorer
from engine.corpus import load_corpus
from engine.corpus.cleaning import clean_text
from engine.corpus.model import SCHEMA, Corpus
from engine.corpus.sheets import Spec, load_sheets
from engine.features.merge import sheet_tree
from engine.features.published import by_frequency, by_sheets
from engine.pipeline import analyse
from engine.spans import quote

MENTION_SETS = {
    "zh-phone": "zh-phone",
    "zh-notebook-zhijiang": "zh-notebook",
    "en-semeval14-lap": "en-specs-laptop",
    "zh-camera": "zh-camera",
    "zh-notebook": "zh-notebook",
    "en-asqp-phone": "en-specs-phone",
}


def sheets_in(data: Path, name: str) -> list:
    return load_sheets(data / name / "specs")[0]


def merge(data: Path) -> None:
    """Over all labels, then over the clusters unseen in tuning. A wrong pair is split between its names."""
    spec = importlib.util.spec_from_file_location("score_merge", data.parent / "tools" / "score_merge.py")
    spec.loader.exec_module(scorer := importlib.util.module_from_spec(spec))
    for name in ("en-specs-phone-wdc", "en-specs-camera-di2kg"):
        found = list(scorer.source_names(sheet_tree(sheets_in(data, name)).outline()))
        labelled, held = scorer.labelled_clusters(data / name), {}
        for label in map(json.loads, (data / name / "gold-merge.jsonl").read_text("utf-8").splitlines()):
            if zlib.crc32(label["cluster"].encode()) % 2:
                held.setdefault(label["cluster"], set()).add(scorer.plain(label["feature"]))
        known, names = set().union(*labelled), set().union(*held.values())
        said, wanted = scorer.pairs(group & known for group in found), scorer.pairs(held.values())
        right = len(said & wanted)
        wrong = sum(len(names.intersection(pair)) for pair in said - scorer.pairs(labelled)) / 2
        print(name, scorer.score(labelled, found), end=" held out: ")
        print(f"precision {right / (right + wrong):.2f}, F1 {2 * right / (right + wrong + len(wanted)):.2f}")


def growth(data: Path) -> None:
    """The paper's Table 1: features from 1, 5 and 10 sheets, as the mean of 20 draws."""
    for name in ("zh-phone", "zh-camera", "zh-notebook", "en-specs-phone-wdc", "en-specs-camera-di2kg"):
        sheets, rng = sheets_in(data, name), random.Random(0)
        sizes = [mean(len(sheet_tree(rng.sample(sheets, n))) - 1 for _ in range(20)) for n in (1, 5, 10)]
        print(name, *map(round, sizes), f"all {len(sheets)}: {len(sheet_tree(sheets)) - 1}")


def mentions(data: Path) -> None:
    """The paper's Table 2, as `score.py --mentions` has it. Tuning saw the even lines of the first three."""
    scorer = load_scorer(data.parent)
    for name, specs in MENTION_SETS.items():
        rows = scorer.load(data / name / "gold.jsonl.gz")
        rows = [row | {"opinions": [o | {"polarity": "positive"} for o in row["opinions"]]} for row in rows]
        blank = dict.fromkeys(("id", "entity", "title", "pros", "cons", "file"), "")
        reviews = pl.DataFrame([blank | {"text": row["text"]} for row in rows], SCHEMA)
        reviews = reviews.with_columns(clean_text(reviews["text"]))
        corpus = Corpus(data / name, reviews, sheets=sheets_in(data, specs))
        default = analyse(corpus).mentions
        for method, found in {
            "default": default,
            "from_specs": default.filter(pl.col("kind") != "mined"),
            "specs": by_sheets(corpus).mentions,
            "hu-liu": by_frequency(corpus).mentions,
        }.items():
            said = [set() for _ in rows]
            for review, text in zip(found["review"], quote(found, reviews), strict=True):
                said[review].add((text.lower(), "positive"))
            whole, odd = scorer.score(rows, said), scorer.score(rows[1::2], said[1::2])
            figures = (f"{measure} {whole[measure]:.3f}" for measure in ("precision", "recall", "f1"))
            print(f"{name:<22}{method:<12}", *figures, f"odd lines {odd['f1']:.3f}", flush=True)


def descriptors(data: Path) -> None:
    """The paper's Table 3: 50 a corpus, from the top three descriptors of its top 40 features."""
    for name in ("en-coffee", "en-phones", "en-restaurants", "zh-phone"):
        found, rng = analyse(load_corpus(data / name)), random.Random(0)
        rows = found.descriptors.filter(pl.col("feature") > 0)
        shown = [
            (feature, text)
            for feature in commonest(rows["feature"], 40)
            for text in commonest(rows.filter(feature=feature)["text"], 3)
        ]
        for feature, text in rng.sample(shown, 50):
            review = rng.choice(rows.filter(feature=feature, text=text)["review"])
            spans = found.segments.filter(review=review)
            spans = spans.with_columns(said=quote(spans, found.corpus.reviews).str.to_lowercase())
            spans = spans.filter(pl.col("said").str.contains(text.split()[-1][-4:], literal=True))
            span = spans.sort(pl.col("feature") != feature, maintain_order=True).head(1)
            span = span.with_columns(start=(pl.col("start") - 15).clip(0), end=pl.col("end") + 15)
            print(f"{found.tree[feature].name}: {text} |", *map(repr, quote(span, found.corpus.reviews)))


def commonest(values: pl.Series, count: int) -> list:
    ranked = values.value_counts().sort("count", values.name, descending=[True, False])
    return ranked[values.name].head(count).to_list()


def speed(data: Path) -> None:
    """Real sheets repeated, with one name in twenty made new so that the names keep growing too."""
    real, rng = sheets_in(data, "en-specs-phone-wdc"), random.Random(0)
    sheet_tree(real)

    def varied(spec: Spec) -> Spec:
        word = "".join(rng.choices("bcdfgklmnprt", k=6))
        return Spec((f"{word} {spec.path[-1]}",), spec.value) if rng.random() < 0.05 else spec

    for count in (100, 1000, 10_000):
        pairs = zip(range(count), cycle(real))
        sheets = [replace(sheet, name=str(n), specs=tuple(map(varied, sheet.specs))) for n, sheet in pairs]
        started = time.process_time()
        size = len(sheet_tree(sheets))
        print(f"{count:>6,} sheets, {size:>6,} features: {time.process_time() - started:.2f} s of CPU")


if __name__ == "__main__":
    for part in (merge, growth, mentions, descriptors, speed):
        if part.__name__ in (sys.argv[2:] or ["merge", "growth", "mentions", "speed"]):
            part(Path(sys.argv[1]))
