import random
from dataclasses import replace

import polars as pl
import pytest

from engine.corpus import load_corpus
from engine.pipeline import analyse
from engine.segments.default import SURE, default_segments
from engine.spans import segment_lines
from tests.helpers import read, segments_of, write_corpus

SAID = {
    "The spout is too narrow.": {("spout is too narrow", "spout", "negative")},
    "The water does not get hot enough.": {("water does not get hot enough", "water", "negative")},
    "The handle cracked.": {("handle cracked", "handle", "negative")},
    "It leaks.": {("leaks", None, "negative")},
    "I wish the base were heavier.": {("wish the base were heavier", "base", "negative")},
    "Beautiful design, terrible lid.": {
        ("Beautiful design", "design", "positive"),
        ("terrible lid", "lid", "negative"),
    },
    "THE SWITCH IS AWFUL": {("SWITCH IS AWFUL", "SWITCH", "negative")},
    "It has a steel body and a glass lid.": set(),
    "Does the handle get hot?": set(),
    "電池很耐用，信號太差": {("電池很耐用", "電池", "positive"), ("信號太差", "信號", "negative")},
    "La tapa es muy mala y el cable es terrible": set(),
}


@pytest.fixture(scope="module")
def found(tmp_path_factory):
    return segments_of(tmp_path_factory.mktemp("corpus"), *SAID)


@pytest.mark.parametrize("number", range(len(SAID)), ids=list(SAID))
def test_sentences(found, number):
    own = [row for row in found if row["review"] == f"reviews.jsonl{number}"]
    assert {(row["text"], row["target"], row["polarity"]) for row in own} == list(SAID.values())[number]


def test_titles_are_read(tmp_path):
    [row] = segments_of(tmp_path, {"title": "Great handle", "text": "I bought it in May."})
    assert (row["field"], row["text"]) == ("title", "Great handle")


def test_own_lists_give_the_side(tmp_path):
    found = segments_of(tmp_path, {"text": "", "pros": ["timer, big tank"], "cons": ["light", "no clock"]})
    assert [(row["text"], row["polarity"]) for row in found] == [
        ("timer", "positive"),
        ("big tank", "positive"),
        ("light", "negative"),
        ("no clock", "negative"),
    ]


def test_nothing_is_not_a_con(tmp_path):
    answers = [
        "none",
        "N/A",
        "None so far!",
        "No Negative",
        "Nothing, everything was great",
        "-",
        "暂时没有发现",
    ]
    assert segments_of(tmp_path, *({"text": "", "cons": [answer]} for answer in answers)) == []


@pytest.mark.parametrize("seed", range(3))
def test_a_segment_is_its_field_from_start_to_end(tmp_path, seed):
    draw = random.Random(seed)
    parts = [*SAID, " ", "\n", "  ", "<br>", "&amp;", "😡", "👍🏽", "İ", "𠀀", "...", "\r\n", "not "]
    reviews = [
        {
            field: "".join(draw.choices(parts, k=draw.randint(0, 9)))
            for field in ("title", "text", "pros", "cons")
        }
        for _ in range(40)
    ]
    corpus = load_corpus(write_corpus(tmp_path, reviews))
    fields = {row["id"]: row for row in corpus.reviews.to_dicts()}
    found = segment_lines(analyse(corpus)).to_dicts()
    assert len(found) > 40
    for row in found:
        assert row["text"] == fields[row["review"]][row["field"]][row["start"] : row["end"]] != ""


def test_a_verb_of_the_opinion_is_no_part_of_the_target(tmp_path):
    assert [row["target"] for row in segments_of(tmp_path, "Phone works great.")] == ["Phone"]


def test_an_absence_that_reviewers_welcome_takes_the_side_of_its_review():
    mixed = ["Great coffee. No carafe.", "Awful coffee. No carafe.", "Great coffee. No timer."]
    reading = read(*["No carafe."] * 8, *mixed)
    glad = pl.when(pl.col("sentence") < 8).then(1.0).otherwise("positive").alias("positive")
    segments = default_segments(replace(reading, opinions=reading.opinions.with_columns(glad)), None, ())
    assert segments.filter(pl.col("sentence").is_in([9, 11, 13]))["positive"].to_list() == [
        True,
        False,
        False,
    ]


def test_a_doubtful_judgement_needs_its_rating_not_to_deny_it():
    reading = read(*[{"text": "The lid is flimsy."}] * 3)
    reading = replace(reading, opinions=reading.opinions.with_columns(confidence=SURE + 0.06))
    segments = default_segments(reading, None, (), pl.Series([5.0, 2.0, None]))
    assert segments["sentence"].to_list() == [1, 2]
