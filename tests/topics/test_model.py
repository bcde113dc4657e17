import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import engine
from engine import cache
from engine.errors import Cancelled, UsageError
from engine.progress import silent
from engine.settings import Settings
from engine.topics import TopicReport, fit_model
from engine.topics.rivals import fit_rival
from tests.helpers import read
from tests.topics.planted import TOPICS, planted
from tests.topics.tagged import sentences, tagged

THREE = Settings(topics=3, seed=1)


@pytest.fixture(scope="module")
def model():
    return fit_model(planted(), THREE)


def test_planted_topics_and_polarities_are_recovered():
    def unordered(topics):
        return sorted(list(map(sorted, topic)) for topic in topics)

    recovered = 0
    for seed in range(6):
        report = fit_model(planted(seed=seed), Settings(topics=3, seed=seed)).report()
        found = [(t.aspect_words[:4], t.positive_words[:2], t.negative_words[:2]) for t in report.topics]
        recovered += unordered(found) == unordered(TOPICS)
        assert set(report.positive_words(99)) == {word for _, praise, _ in TOPICS for word in praise}
        assert set(report.negative_words(99)) == {word for _, _, blame in TOPICS for word in blame}
        shares = [topic.share for topic in report.topics]
        assert shares == sorted(shares, reverse=True)
        assert sum(shares) == pytest.approx(1)
    # Now and then a chain settles with two topics merged and the third split.
    assert recovered >= 5


def test_spans_of_another_reading_are_classified(model):
    spans = sentences(tagged("lids/n sturdy/j | dim/j | aroma/n | zebra/n odd/j | rich/j bitter/j weak/j"))
    about = [model.report().topics[topic].aspect_words for topic in model.topics(*spans)]
    assert ["lid" in about[0], "clock" in about[1], "taste" in about[2], "taste" in about[4]] == [True] * 4
    polarity, known = model.polarity(*spans)
    assert np.sign(polarity).tolist() == [1, -1, 0, 0, -1]
    assert known.tolist() == [True, True, False, False, True]


def test_a_span_is_likeliest_with_its_own_topic_and_side(model):
    spans = sentences(
        tagged(
            "lid/n sturdy/j | the/d lid/n is/v sturdy/j | lid/n flimsy/j | clock/n snug/j | zebra/n snug/j"
        )
    )
    plain, padded, *others = model.log_probability(*spans, model.topics(*spans)[[0] * 5], np.ones(5, bool))
    assert padded == plain > max(others) + 2


def test_every_word_has_a_distribution_over_topics(model):
    lid, clock, zebra = model.word_topics(tagged("lid/n clock/n zebra/n"))
    assert min(lid.max(), clock.max()) > 0.95
    assert lid.argmax() != clock.argmax()
    assert zebra == pytest.approx(1 / 3, abs=0.05)


def test_the_same_seed_gives_the_same_model_whether_watched_or_not(model):
    reports, shares = [], []
    assert fit_model(planted(), THREE, shares.append, reports.append).report() == model.report()
    assert [max(report.likelihood) for report in reports[:2]] == [50, 100]
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == (0, 1)


def test_the_schedules(model):
    assert max(model.report().likelihood) < 1500
    assert max(fit_model(planted(20), Settings(schedule="paper")).report().likelihood) == 2000


def test_a_fit_can_be_cancelled():
    def progress(share):
        if share > 0.2:
            raise Cancelled

    with pytest.raises(Cancelled):
        fit_model(planted(20), THREE, progress)


@pytest.mark.parametrize(
    "settings", [Settings(topics=0), Settings(topics=501), Settings(schedule="x"), Settings(seed=-1)]
)
def test_bad_settings_are_refused(settings):
    with pytest.raises(UsageError):
        fit_model(planted(2), settings)


@pytest.mark.parametrize("topics", [1, 7, 20])
@pytest.mark.parametrize(
    "reviews",
    [
        ["The lid is great.", "Terrible clock."],
        ["👍"],
        ["☕ ☕"],
        ["lid"],
        [""],
        ["Nice screen.", "屏幕很差", "Muy bueno y muy barato"],
    ],
    ids=["two", "verdict", "emoji", "noun", "empty", "mixed"],
)
def test_odd_corpora_fit_and_survive_the_cache(reviews, topics):
    reading = read(*reviews)
    model, spans = fit_model(reading, Settings(topics=topics)), sentences(reading)
    cache.store("report", model.report().to_tables())
    assert TopicReport.from_tables(cache.load("report")) == model.report()
    assert all(topic.label for topic in model.report().topics)
    polarity, _ = model.polarity(*spans)
    assert np.isfinite(model.log_probability(*spans, model.topics(*spans), polarity >= 0)).all()
    assert model.word_topics(reading).sum(axis=1) == pytest.approx(np.ones(len(reading.words)))
    if len(reviews) > 1:
        assert np.sign(polarity).tolist() == [1, -1]


@pytest.mark.parametrize("name", ["ASUM", "JST"])
def test_the_rivals_learn_the_planted_sides(name):
    rival = fit_rival(name, planted(), THREE, silent)
    positive, negative = rival.words.sum(axis=2).T
    leans = dict(zip(rival.vocabulary.terms["spelling"], positive > negative, strict=True))
    assert all(
        leans[good] and not leans[bad]
        for _, praise, blame in TOPICS
        for good, bad in zip(praise, blame, strict=True)
    )


def test_a_plain_processor_and_a_package_that_cannot_be_written_to_give_the_same_model(model, tmp_path):
    root = Path(engine.__file__).parent
    shutil.copytree(root, tmp_path / "engine", ignore=shutil.ignore_patterns("__pycache__", "*.npz"))
    (
        tmp_path / "engine/topics/__pycache__"
    ).touch()  # Unlike permissions, a file in its place stops root too.
    code = (
        "import sys; from engine.topics import *; assert not {'numba', 'scipy'} & set(sys.modules);"
        "from engine.settings import Settings; from tests.topics.planted import planted;"
        "print(fit_model(planted(), Settings(topics=3, seed=1)).report())"
    )
    environment = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"} | {
        "NUMBA_CPU_NAME": "generic",
        "PYTHONPATH": str(root.parent),
        "HOME": str(tmp_path / "home"),
        "XDG_CACHE_HOME": str(tmp_path / "home"),
    }
    result = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert result.stdout == f"{model.report()}\n", result.stderr
    assert sys.platform == "win32" or list((tmp_path / "home").rglob("kernel.sweep*.nbc"))
