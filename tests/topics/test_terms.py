import numpy as np
import pytest

from engine.settings import Settings
from engine.topics import documents
from engine.topics.documents import LONGEST_BAG, gather
from engine.topics.terms import Role
from tests.helpers import read
from tests.topics.planted import planted
from tests.topics.tagged import tagged


def spellings(reading, *wanted):
    terms = gather(reading, Settings())[0].terms
    return sorted(terms.filter(terms["role"].is_in(wanted))["spelling"])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("it is/v not/r very/r easy/j", ["not easy"]),
        ("doesn't/v keep/v the/d coffee/n hot/j", ["not hot"]),
        ("not/r too/r bad/j", ["not bad"]),
        ("too/r small/j", ["small", "too"]),
        ("no/d problems/n", ["no problems"]),
        ("not/r cheap/j , sturdy/j", ["not cheap", "sturdy"]),
        ("no/d timer/n but sturdy/j", ["sturdy"]),
        ("not/r only/r sturdy/j", ["sturdy"]),
        ("it does/v not/r | sturdy/j", ["sturdy"]),
        ("sturdy/j or not/r", ["sturdy"]),
        ("i like/v it", ["like"]),
        ("tastes/v like plastic/n", []),
    ],
)
def test_sentiment_words_and_their_negation(text, words):
    assert spellings(tagged(text), Role.SENTIMENT, Role.NEGATED) == words


def test_chinese_negation_is_folded_too():
    assert spellings(read("屏幕不是很清晰，没有问题"), Role.NEGATED) == ["不清晰", "没问题"]


def test_a_stem_is_shown_in_its_commonest_spelling():
    assert spellings(tagged("batteries/n battery/n batteries/n the/d 12"), Role.ASPECT) == ["batteries"]


@pytest.mark.parametrize(
    ("text", "field", "forced"),
    [
        ("good/j lid/n", "text", 1),
        ("not/r good/j", "text", -1),
        ("not/r bad/j", "text", 1),
        ("good/j but bad/j", "text", 0),
        ("lid/n", "text", 0),
        ("lid/n", "pros", 1),
        ("could be/v good/j", "cons", -1),
    ],
)
def test_seeds_and_lists_bar_the_opposite_side(text, field, forced):
    assert gather(tagged(text, field=field), Settings())[1].forced.tolist() == [forced]


def test_a_long_sentence_is_cut_and_loses_nothing():
    assert sorted(np.diff(gather(tagged("lid/n " * (LONGEST_BAG + 5)), Settings())[1].bounds)) == [
        5,
        LONGEST_BAG,
    ]


def test_a_large_corpus_is_sampled_by_whole_reviews(monkeypatch):
    monkeypatch.setattr(documents, "SAMPLE_TOKENS", 1000)
    one, again, other = (gather(planted(), Settings(seed=seed))[1] for seed in (0, 0, 1))
    assert np.bincount(one.document).tolist() == [4] * 50
    assert one.term.tolist() == again.term.tolist() != other.term.tolist()
    assert len(gather(planted(), Settings("AW+SEN"))[1].document) == 1600
