"""Labelled and unlabelled sentences, cut into the tokens that the reader sees."""

import gzip
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from engine.text.language import Language
from engine.text.tokens import tokenize

LABELS = Path(__file__).with_name("labels")
CLASSES = {"+": 1, "positive": 1, "-": 2, "negative": 2, "0": 3, "neutral": 3}
UNKNOWN = -100

Span = tuple[int, int]
Label = tuple[Span | None, Span | None, int]
"""A target, an opinion and their class."""


class Lesson(NamedTuple):
    """What the reader should say of a sentence, as probabilities. A row of zeros asks nothing."""

    words: list[str]
    target: np.ndarray
    opinion: np.ndarray
    link: np.ndarray


@dataclass
class Example:
    words: list[str]
    target: np.ndarray
    opinion: np.ndarray
    link: np.ndarray
    """1 where a target's word (row) belongs with an opinion's word (column), else 0 or UNKNOWN."""

    def as_lesson(self) -> Lesson:
        target, opinion = (
            (labels[:, None] == np.arange(4)).astype(np.half) for labels in (self.target, self.opinion)
        )
        return Lesson(self.words, target, opinion, (self.link == 1).astype(np.half))


def read_lines(path: Path) -> list[dict]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def locate(text: str, target: str | None, opinion: str | None, side: str) -> Label:
    """Sources give words, not offsets: take the occurrences that lie closest together."""

    def occurrences(words: str | None) -> list[Span | None]:
        if not words:
            return [None]
        whole = re.finditer(rf"(?<![a-zA-Z]){re.escape(words)}(?![a-zA-Z])", text)
        return [match.span() for match in list(whole) or re.finditer(re.escape(words), text)] or [None]

    def distance(pair: tuple[Span | None, Span | None]) -> int:
        one, other = pair
        return max(one[0] - other[1], other[0] - one[1]) if one and other else 0

    return *min(product(occurrences(target), occurrences(opinion)), key=distance), CLASSES[side]


def public(data: Path, name: str, language: Language) -> list[Example]:
    rows = read_lines(data / name / "gold.jsonl.gz")
    labels = [
        [locate(r["text"], o["aspect"], o["opinion"], o["polarity"]) for o in r["opinions"]] for r in rows
    ]
    examples = list(_align([row["text"] for row in rows], labels, language))
    if not any(example.opinion.any() for example in examples):
        for example in examples:
            example.opinion[:] = UNKNOWN
    return examples


def model_written(name: str, language: Language) -> list[Example]:
    texts, labels = [], []
    for line in (LABELS / name).read_text(encoding="utf-8").splitlines():
        text, _, marks = line.partition(" =>")
        texts.append(text)
        labels.append([locate(text, *mark.strip().split("|")) for mark in marks.split(" ; ") if mark.strip()])
    return list(_align(texts, labels, language))


def model_labelled(data: Path, language: Language) -> list[Example]:
    """The labels hold offsets alone; their text comes from the data folder."""
    texts, labels = [], []
    table = pl.read_csv(LABELS / f"{language.code}-offsets.tsv", separator="\t")
    for (source,), rows in table.group_by("file", maintain_order=True):
        lines = read_lines(data / str(source))
        for _, line, start, end, marks in rows.iter_rows():
            texts.append(lines[line]["text"][start:end])
            labels.append([_parse_offsets(*mark.split("|")) for mark in (marks or "").split()])
    return list(_align(texts, labels, language))


def _parse_offsets(target: str, opinion: str, side: str) -> Label:
    spans = [tuple(map(int, span.split(":"))) if span else None for span in (target, opinion)]
    return *spans, CLASSES[side]


def _align(texts: list[str], labels: list[list[Label]], language: Language) -> Iterator[Example]:
    tokens = tokenize(pl.Series(texts), language)
    words = tokens.words.to_numpy()[tokens.word]
    for text, first, last in zip(tokens.text, tokens.bounds, tokens.bounds[1:], strict=False):
        start, end = tokens.start[first:last], tokens.end[first:last]
        target, opinion = np.zeros((2, last - first), np.int64)
        link = np.zeros((last - first, last - first), np.int64)
        for *spans, side in sorted(labels[text], key=lambda label: -label[2]):
            of_target, of_opinion = ((start < s[1]) & (end > s[0]) if s else start < 0 for s in spans)
            judged_elsewhere = spans[1] and not of_opinion.any()
            target[of_target] = UNKNOWN if judged_elsewhere else side
            opinion[of_opinion] = side
            link[np.ix_(of_target, of_opinion)] = 1
        link[~np.outer(target > 0, opinion > 0)] = UNKNOWN
        yield Example(list(words[first:last]), target, opinion, link)
