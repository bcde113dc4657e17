import polars as pl
import pytest

from engine.corpus import load_corpus
from engine.pipeline import analyse
from engine.summary.points.meanings import meanings_of
from engine.text.languages import LANGUAGES
from tests.helpers import read, write_corpus

TOGETHER = [
    ["It leaks.", "It leaks.", "It started leaking.", "It leaks everywhere."],
    ["The beep is too loud.", "The beep is too loud.", "Very noisy beep.", "The beep is not quiet."],
    ["It stopped working.", "It stopped working.", "It died.", "It quit working."],
    ["The handle is too big."],
    ["The handle is too small."],
    ["The beep is quiet."],
    ["Easy to clean.", "Easy to clean.", "Very easy to clean.", "SO EASY TO CLEAN"],
    ["屏幕很清晰", "屏幕很清晰", "屏幕非常清楚"],
]
VERDICTS = ["Love it!", "Great product.", "Do not buy.", "I highly recommend it.", "非常满意"]


@pytest.fixture(scope="module")
def point_of(tmp_path_factory):
    texts = [text for group in TOGETHER for text in group] + VERDICTS
    analysis = analyse(load_corpus(write_corpus(tmp_path_factory.mktemp("corpus"), texts)))
    points = analysis.points.with_row_index("point").to_dicts()
    return {texts[review]: points[point] for review, point in analysis.segments["review", "point"].rows()}


def test_wordings_of_one_thing_are_one_point_and_others_are_not(point_of):
    numbers = [{point_of[text]["point"] for text in group} for group in TOGETHER]
    assert all(len(group) == 1 for group in numbers)
    assert len(set().union(*numbers)) == len(TOGETHER)


def test_a_point_takes_its_commonest_wording(point_of):
    names = [point_of[text]["text"] for text in ("It started leaking.", "It died.", "SO EASY TO CLEAN")]
    assert names == ["leaks", "stopped working", "easy to clean"]


def test_only_bare_verdicts_are_overall(point_of):
    assert {text for text, point in point_of.items() if point["overall"]} == set(VERDICTS)


def test_a_disputed_point_knows_its_opposite(point_of):
    loud, quiet = point_of["The beep is too loud."], point_of["The beep is quiet."]
    assert (loud["opposite"], quiet["opposite"]) == (quiet["point"], loud["point"])
    assert point_of["It leaks."]["opposite"] is None


@pytest.mark.parametrize("language", LANGUAGES.values())
def test_every_listed_phrase_can_be_met_and_has_one_meaning(language):
    listed = [
        (p.strip(), name) for name, phrases in language.data["meanings"].items() for p in phrases.split(",")
    ]
    reading = read(*({"text": phrase.replace(" ", language.separator)} for phrase, _ in listed))
    spans = reading.sentences.group_by("review").agg(pl.min("first"), pl.max("stop")).sort("review")
    stems = reading.phrases(
        spans["first"].to_numpy(), spans["stop"].to_numpy(), "stem", ~reading.listed("degree")
    )
    meanings = meanings_of(language)
    assert [
        phrase
        for (phrase, name), said in zip(listed, stems, strict=True)
        if meanings.of(said) != {f"<{name}>"}
    ] == []


@pytest.mark.parametrize("word", ["times", "friends", "business", "closed", "cost", "attractions", "blocks"])
def test_a_word_does_not_take_the_meaning_of_another_with_its_stem(word):
    meanings = meanings_of(LANGUAGES["en"])
    assert not meanings.is_quality(meanings.of(LANGUAGES["en"].stem(word)))
