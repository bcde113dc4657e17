import os

import pytest

from engine import cache, stages
from engine.corpus import load_corpus
from engine.errors import Cancelled
from engine.observer import Observer
from engine.pipeline import analyse
from engine.settings import Settings
from engine.spans import segment_lines
from engine.text import read
from tests.helpers import segments_of, write_corpus

REVIEWS = [
    {"entity": "Kettle", "text": "The lid is flimsy."},
    {"entity": "Toaster", "text": "Great crumb tray."},
    {"entity": "Kettle", "text": "Das ist leider nicht sehr gut."},
]


@pytest.fixture(autouse=True)
def _empty_cache(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("REVIEWTUI_CACHE", str(tmp_path_factory.mktemp("cache")))


@pytest.fixture
def corpus(tmp_path):
    return load_corpus(write_corpus(tmp_path, REVIEWS))


class Recorder(Observer):
    def __init__(self):
        self.shares, self.previews = [], []

    def status(self, status):
        self.shares.append(status.share)

    def focus(self):
        return "Toaster"

    def preview(self, analysis):
        self.previews.append(analysis)


def test_progress_only_rises(corpus):
    analyse(corpus, observer=(seen := Recorder()))
    assert seen.shares == sorted(seen.shares)
    assert seen.shares[-1] == pytest.approx(1)


def test_the_product_in_focus_is_previewed(corpus):
    analyse(corpus, observer=(seen := Recorder()))
    [preview] = seen.previews
    assert segment_lines(preview)["entity", "text"].rows() == [("Toaster", "Great crumb tray")]


def test_a_cancelled_run_leaves_no_result(corpus):
    class Impatient(Observer):
        def status(self, status):
            if status.stage == stages.FITTING:
                raise Cancelled

    with pytest.raises(Cancelled):
        analyse(corpus, observer=Impatient())
    analyse(corpus, observer=(seen := Recorder()))
    assert seen.shares


def test_other_languages_are_counted(corpus):
    assert analyse(corpus).foreign.to_list() == [2]


def test_the_second_run_comes_from_the_cache_but_not_with_other_settings(corpus):
    first, second = analyse(corpus), analyse(corpus, observer=(seen := Recorder()))
    assert not seen.shares
    assert segment_lines(second).equals(segment_lines(first))
    analyse(corpus, Settings(seed=1), seen)
    assert seen.shares


def test_a_new_file_is_read_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(read, "SMALL_FILE_BYTES", 0)
    analyse(load_corpus(write_corpus(tmp_path, REVIEWS, "b.jsonl")))
    texts, tokenize = [], read.tokenize
    monkeypatch.setattr(
        read, "tokenize", lambda some, language: texts.extend(some) or tokenize(some, language)
    )
    analysis = analyse(load_corpus(write_corpus(tmp_path, ["Awful switch."], "a.jsonl")))
    assert texts == ["Awful switch."]
    assert segment_lines(analysis)["target"].to_list() == ["switch", "lid", "crumb tray"]


@pytest.mark.parametrize(
    "damage", [lambda b: b[: len(b) // 2], lambda b: b"", lambda b: b[:200] + b"\xff" * 99 + b[299:]]
)
def test_a_damaged_cache_is_rebuilt(corpus, damage):
    expected = segment_lines(analyse(corpus))
    for path in cache.folder().iterdir():
        path.write_bytes(damage(path.read_bytes()))
    assert segment_lines(analyse(load_corpus(corpus.path))).equals(expected)


def test_a_cache_that_cannot_be_written_only_costs_time(corpus, monkeypatch):
    monkeypatch.setenv("REVIEWTUI_CACHE", str(corpus.path / "reviews.jsonl"))
    assert len(analyse(corpus).segments) == 2


def test_the_cache_drops_its_oldest_entries(corpus, monkeypatch):
    cache.clear()
    for age, name in enumerate(["new", "old"]):
        cache.store(name, {"reviews": corpus.reviews})
        os.utime(cache.folder() / f"{name}.zip", (100 - age, 100 - age))
    monkeypatch.setattr(cache, "SIZE_CAP", cache.size() - 1)
    cache.trim()
    assert cache.load("old") is None
    assert cache.load("new")["reviews"].equals(corpus.reviews)


@pytest.mark.parametrize(
    ("reviews", "targets"),
    [
        (["The lid is flimsy."], ["lid"]),
        (["I have had it for a week now and the lid is flimsy."] * 50, ["lid"]),
        (["🐘🐘", "🎺"], []),
        (["Очень хороший чайник"], []),
        (["I bought it in May."], []),
    ],
)
def test_thin_corpora(tmp_path, reviews, targets):
    assert [row["target"] for row in segments_of(tmp_path, *reviews)] == targets


def test_a_long_review_with_no_punctuation(tmp_path):
    assert len(segments_of(tmp_path, "the lid is flimsy and the handle is great " * 1200)) > 2000
