"""The labelled sets that accuracy is measured on, and the scorer that comes with them."""

import importlib.util
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import polars as pl

from engine.corpus import load_corpus
from engine.segments.default import default_segments
from engine.segments.procedure import PATTERN_SETS
from engine.settings import Settings
from engine.text.read import read_reviews
from engine.text.reading import FIELDS, Reading
from engine.topics import fit_model
from engine.topics.model import TopicModel

SETS = {
    "en": ["en-semeval14-lap", "en-semeval14-res", "en-oats-hotels", "en-memd", "en-asqp-phone"],
    "zh": ["zh-phone", "zh-notebook", "zh-camera", "zh-notebook-zhijiang"],
}
ALL_PATTERNS = PATTERN_SETS["product"]
Finder = Callable[[Reading, TopicModel], pl.DataFrame]


def default(reading: Reading, model: TopicModel) -> pl.DataFrame:
    return default_segments(reading, model, ALL_PATTERNS)


def load_scorer(shared: Path):
    spec = importlib.util.spec_from_file_location("score", shared / "tools" / "score.py")
    scorer = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(scorer)
    return scorer


@dataclass
class Labelled:
    """One set, read once, so that many procedures can be scored on it."""

    shared: Path
    file: str

    @cached_property
    def rows(self) -> list[dict]:
        return load_scorer(self.shared).load(self.shared / self.file)

    @cached_property
    def texts(self) -> pl.Series:
        """As the command line has them: cleaned, and empty where a line is skipped as a duplicate."""
        lines = pl.DataFrame({"text": [row["text"] for row in self.rows]}).with_row_index("id")
        with TemporaryDirectory() as folder:
            lines.write_ndjson(Path(folder, "reviews.jsonl"))
            kept = load_corpus(Path(folder)).reviews
        return pl.repeat("", len(lines), eager=True).scatter(kept["id"].cast(pl.UInt32), kept["text"])

    @cached_property
    def fitted(self) -> tuple[Reading, TopicModel]:
        reading = read_reviews(pl.DataFrame(dict.fromkeys(FIELDS, "") | {"text": self.texts}))
        return reading, fit_model(reading, Settings())

    def score(self, find: Finder = default, lines: slice = slice(None)) -> dict[str, float]:
        reading, _ = self.fitted
        segments = find(*self.fitted)
        predictions: list[set[tuple[str, str]]] = [set() for _ in self.rows]
        places = reading.characters(segments["target_first"], segments["target_stop"])
        reviews = reading.sentences["review"].gather(segments["sentence"])
        for line, start, end, positive in zip(reviews, *places, segments["positive"], strict=True):
            row, target = self.rows[line], "" if start is None else self.texts[line][start:end].lower()
            if target or ("kind" in row and not row["opinions"]):
                predictions[line].add((target, "positive" if positive else "negative"))
        return load_scorer(self.shared).score(self.rows[lines], predictions[lines])


def yardstick(shared: Path, code: str) -> list[Labelled]:
    return [Labelled(shared, f"data/{name}/gold.jsonl.gz") for name in SETS[code]]


def averaged(scores: list[dict[str, float]]) -> dict[str, float]:
    return {name: round(mean(score[name] for score in scores), 3) for name in scores[0]}
