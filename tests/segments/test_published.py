from dataclasses import replace

import numpy as np
import pytest

from engine.errors import InputError, UsageError
from engine.segments import published
from engine.segments.procedure import PUBLISHED, parse_patterns, parse_procedure
from engine.segments.published import run_procedure
from engine.segments.sentiwordnet import swn_polarity
from engine.settings import Settings
from engine.topics import fit_model
from tests.helpers import read
from tests.segments.lexicon import install
from tests.topics.planted import TOPICS, planted
from tests.topics.tagged import sentences, tagged, texts

THREE = Settings(topics=3, seed=1)


@pytest.fixture(scope="module")
def model():
    return fit_model(planted(), THREE)


def kept(procedure, model, text):
    reading = tagged(text)
    found = run_procedure(reading, model, replace(THREE, procedure=procedure))
    return dict(zip(texts(reading, found), found["positive"], strict=True))


@pytest.mark.parametrize("name", [*PUBLISHED, "sen + aw + sw", "SEN+ASUM", "JST+RANK", "SWN+SW"])
def test_sensible_procedures(name):
    assert not parse_procedure(name).is_default
    assert parse_procedure(" Default").is_default


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        ("SW+SEN", "must come before"),
        ("AW", "pros from cons"),
        ("SEN+SWN", "already classified"),
        ("ASUM+SEN", "already classified"),
        ("AW+SEN+AW", "twice"),
        ("default+AW", "no step"),
        ("", "no step"),
    ],
)
def test_senseless_procedures_get_the_choices(name, fault):
    with pytest.raises(UsageError, match=f"{fault}.*RANK.*AW.SEN.SW"):
        parse_procedure(name)


def test_pattern_sets():
    assert [parse_patterns(name) for name in ("Product", "service", "4, 2")] == [
        (1, 2, 3, 4, 5),
        (1, 3, 5),
        (2, 4),
    ]
    for name in ("6", "", "goods"):
        with pytest.raises(UsageError, match=r"product.*service"):
            parse_patterns(name)


def test_the_filters_drop_what_the_model_does_not_know(model):
    text = "sturdy/j lid/n | flimsy/j lid/n | sturdy/j zebra/n | second/j lid/n"
    everything = {"sturdy lid": True, "flimsy lid": False, "sturdy zebra": True, "second lid": True}
    assert kept("Baseline+SEN", model, text) == everything
    assert list(kept("AW+SEN", model, text)) == ["sturdy lid", "flimsy lid", "second lid"]
    assert list(kept("SEN+SW", model, text)) == ["sturdy lid", "flimsy lid", "sturdy zebra"]
    assert list(kept("AW+SEN+SW", model, text)) == ["sturdy lid", "flimsy lid"]


def test_top_words_are_those_of_the_segments_own_topic_and_side(model, monkeypatch):
    monkeypatch.setattr(published, "TOP_SENTIMENT_WORDS", 3)
    text = "bitter/j lid/n spout/n handle/n | flimsy/j lid/n spout/n | bitter/j taste/n"
    assert list(kept("SEN+SW", model, text)) == ["flimsy lid spout", "bitter taste"]


def test_rank_keeps_the_likelier_half_of_each_topic_and_side(model):
    text = "sturdy/j lid/n spout/n handle/n | sturdy/j lid/n | flimsy/j lid/n spout/n handle/n carafe/n"
    assert list(kept("SEN+RANK", model, text)) == ["sturdy lid", "flimsy lid spout handle carafe"]


@pytest.mark.parametrize("name", ["ASUM", "JST", "SEN+ASUM"])
def test_a_rival_classifies_and_filters(name, model, monkeypatch):
    reading, praise = planted(), {"good", *(word for _, words, _ in TOPICS for word in words)}
    found = run_procedure(reading, model, replace(THREE, procedure=name))
    assert len(found) == len(reading.sentences)
    is_praise = np.array([word in praise for word in texts(reading, found, "opinion_")])
    assert (is_praise == found["positive"].to_numpy()).mean() > 0.9
    monkeypatch.setattr(published, "TOP_RIVAL_WORDS", 0)
    assert run_procedure(reading, model, replace(THREE, procedure=name)).is_empty()


@pytest.mark.parametrize("name", PUBLISHED)
@pytest.mark.parametrize("review", ["", "☕", "Good."])
def test_no_candidates(name, review, tmp_path, monkeypatch):
    install(tmp_path, monkeypatch)
    reading = read(review)
    assert run_procedure(reading, fit_model(reading, THREE), Settings(name)).is_empty()


@pytest.mark.parametrize("zipped", [False, True])
def test_swn_weighs_senses_by_rank_and_turns_negated_words_round(zipped, tmp_path, monkeypatch):
    install(tmp_path, monkeypatch, zipped=zipped)
    spans = sentences(
        tagged("sturdy/j | not/r good/j | good/j but bad/j flimsy/j | hate/v | hated/v | odd/j")
    )
    assert swn_polarity(*spans).tolist() == [0.25, -0.75, -0.75, -0.5, -0.5, 0]


@pytest.mark.parametrize("entries", [None, "a\t1\tmany\t0\tgood#1\tfit\n"])
def test_swn_says_how_to_get_its_lexicon(entries, model, tmp_path, monkeypatch):
    install(tmp_path, monkeypatch, entries)
    with pytest.raises(InputError, match=r"nltk\.downloader sentiwordnet"):
        kept("SWN", model, "good/j lid/n")


def test_swn_refuses_a_language_that_it_does_not_know(tmp_path, monkeypatch):
    install(tmp_path, monkeypatch)
    with pytest.raises(InputError, match="English"):
        swn_polarity(*sentences(read("屏幕很差")))
