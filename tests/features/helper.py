"""Sheets from mappings, and readings marked by hand, so that tests need not depend on the reader."""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl

from engine.corpus.model import SCHEMA, Corpus
from engine.corpus.sheets import sheet_from_mapping
from engine.features.build import build_features, survey
from engine.features.descriptors import describe
from engine.features.merge import sheet_tree
from engine.spans import quote
from tests.helpers import read

PHONE = {
    "Body": {"Dimensions": "150 x 70 x 8 mm", "Weight": "180 g"},
    "Display": {"Size": "6.1 inches", "Resolution": "1080 x 2400 pixels"},
    "Camera": {"Rear camera": "48 MP", "Front camera": "8 MP"},
    "Battery": {"Capacity": "4000 mAh", "Talk time": "20 hours"},
}
CHINESE_PHONE = {
    "屏幕": {"屏幕尺寸": "6.1英寸", "屏幕分辨率": "2400x1080"},
    "摄像头": {"后置摄像头": "800万像素", "闪光灯": "LED"},
    "电池": {"电池容量（mAh）": "4000"},
}
_MARK = re.compile(r"\[(.*?)]|\{(.*?)}")
_SEGMENT = ("sentence", "first", "stop", "target_first", "target_stop", "opinion_first", "opinion_stop")


def sheets_of(*mappings):
    return [sheet_from_mapping(f"{number}.json", mapping) for number, mapping in enumerate(mappings)]


def tree_of(*mappings):
    return sheet_tree(sheets_of(*mappings))


def paths(tree):
    return {" > ".join(tree.path(feature)) for feature in range(1, len(tree))}


def corpus_of(texts, sheets=(), entity="Kettle"):
    rows = [dict.fromkeys(("title", "pros", "cons"), "") | {"entity": entity, "text": text} for text in texts]
    return Corpus(Path("corpus"), pl.DataFrame(rows, SCHEMA), sheets=sheets_of(*sheets))


class Built:
    """In each text, [a target] and {its opinion} are marked. A text with an opinion is one segment."""

    def __init__(self, *marked, sheets=(), aliases=None, entity="Kettle"):
        self.corpus = corpus_of([_MARK.sub(r"\1\2", text) for text in marked], sheets, entity)
        reading = read(*self.corpus.reviews["text"])
        targets, segments = [], []
        for review, text in enumerate(marked):
            spans = {"[": [], "{": []}
            for count, mark in enumerate(_MARK.finditer(text)):
                start = mark.start() - 2 * count
                spans[mark[0][0]].append(_tokens(reading, review, start, start + len(mark[0]) - 2))
            targets += [(*span, 0.9) for span in spans["["]]
            for sentence, *opinion in spans["{"]:
                target = spans["["][0][1:] if spans["["] else (None, None)
                edges = [edge for edge in (*target, *opinion) if edge is not None]
                segments.append((sentence, min(edges), max(edges), *target, *opinion))
        reading = replace(reading, targets=pl.DataFrame(targets, reading.targets.schema, orient="row"))
        table = pl.DataFrame(segments, dict.fromkeys(_SEGMENT, pl.Int32), orient="row")
        targets = survey(self.corpus, reading, aliases or {})
        self.features = build_features(self.corpus, reading, targets, table, None, aliases or {})
        self.descriptors = describe(table.with_columns(self.features.segment_feature), reading)
        self.tree = self.features.tree

    def path(self, feature):
        return " > ".join(self.tree.path(feature))

    def mentions(self, review=0):
        rows = self.features.mentions.filter(pl.col("review") == review)
        return list(
            zip(quote(rows, self.corpus.reviews), map(self.path, rows["feature"]), rows["kind"], strict=True)
        )

    @property
    def segments(self):
        return [self.path(feature) for feature in self.features.segment_feature]


def _tokens(reading, review, start, end):
    sentences = reading.sentences.filter(pl.col("review") == review)
    tokens = reading.tokens.with_row_index()[sentences["first"][0] : sentences["stop"][-1]]
    inside = tokens.filter(pl.col("end") > start, pl.col("start") < end)["index"]
    return int(np.searchsorted(reading.sentences["stop"], inside[0], side="right")), inside[0], inside[-1] + 1
