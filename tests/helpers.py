"""Small corpora and their results, for tests of any stage."""

import json
from pathlib import Path

import polars as pl

from engine.corpus import load_corpus
from engine.pipeline import analyse
from engine.spans import segment_lines
from engine.text.read import read_reviews
from engine.text.reading import FIELDS


def as_rows(reviews):
    return [{"text": review} if isinstance(review, str) else review for review in reviews]


def read(*reviews):
    return read_reviews(pl.DataFrame([dict.fromkeys(FIELDS, "") | row for row in as_rows(reviews)]))


def write_corpus(folder: Path, reviews, name="reviews.jsonl"):
    rows = [{"id": f"{name}{i}", "entity": "Kettle"} | row for i, row in enumerate(as_rows(reviews))]
    (folder / name).write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return folder


def segments_of(folder: Path, *reviews):
    return segment_lines(analyse(load_corpus(write_corpus(folder, reviews)))).to_dicts()
