import random

import pytest

from engine.segments.patterns import LONGEST_SEGMENT, match_patterns
from tests.helpers import read
from tests.topics.tagged import tagged, texts


def matches(reading, *numbers):
    found = match_patterns(reading, *numbers)
    parts = [texts(reading, found, prefix) for prefix in ("", "target_", "opinion_")]
    return list(zip(found["pattern"], *parts, found["negated"], strict=True))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "booklet/n includes/v clear/j steps/n",
            (1, "booklet includes clear steps", "steps", "clear", False),
        ),
        ("it is/v a/d great/j little/j pot/n", (1, "a great little pot", "little pot", "great", False)),
        ("doesn't/v make/v good/j tea/n", (1, "doesn't make good tea", "tea", "doesn't make good", True)),
        (
            "basket/n is/v simple/j to/t remove/v",
            (2, "basket is simple to remove", "basket", "simple to remove", False),
        ),
        ("it's very/r easy/j to/t use/v", (2, "very easy to use", "", "very easy to use", False)),
        (
            "lid/n isn't/v easy/j to/t open/v",
            (2, "lid isn't easy to open", "lid", "isn't easy to open", True),
        ),
        ("thermal/j carafe/n is/v nice/j", (3, "thermal carafe is nice", "thermal carafe", "nice", False)),
        ("tasted/v fresh/j", (3, "tasted fresh", "", "fresh", False)),
        ("tea/n is/v not/r hot/j enough/r", (3, "tea is not hot enough", "tea", "not hot enough", True)),
        ("tea/n will not/r stay/v hot/j", (3, "tea will not stay hot", "tea", "not stay hot", True)),
        ("it isn't/v hot/j", (3, "isn't hot", "", "isn't hot", True)),
        (
            "wide/j enough/r to/t fit/v a/d mug/n",
            (4, "wide enough to fit a mug", "mug", "wide enough to fit", False),
        ),
        ("not/r easy/j to/t clean/v", (4, "not easy to clean", "", "not easy to clean", True)),
        (
            "most/r expensive/j pod/n brewer/n",
            (5, "most expensive pod brewer", "pod brewer", "most expensive", False),
        ),
        ("not/r a/d good/j buy/n", (5, "not a good buy", "buy", "not a good", True)),
    ],
)
def test_each_pattern_and_its_negated_form(text, expected):
    assert matches(tagged(text)) == [expected]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("镜头拍出很清晰的照片", (1, "照片", "很 清晰", False)),
        ("电池很容易发热", (2, "电池", "很 容易 发热", False)),
        ("屏幕很清晰", (3, "屏幕", "很 清晰", False)),
        ("屏幕不是很清晰", (3, "屏幕", "不是 很 清晰", True)),
        ("键盘用起来不舒服", (3, "键盘", "不 舒服", True)),
        ("容易发热", (4, "", "容易 发热", False)),
        ("不容易发热", (4, "", "不 容易 发热", True)),
        ("很好的手感", (5, "手感", "很 好", False)),
    ],
)
def test_the_chinese_counterparts(text, expected):
    [(pattern, words, *rest)] = matches(read(text))
    assert (words.replace(" ", ""), (pattern, *rest)) == (text, expected)


def test_the_papers_example_reviews():
    reading = read(
        "The space is small but cozy, and the staff is friendly and knowledgeable.",
        "It is incredibly simple to use and the espresso is great. The crema is perfect too.",
    )
    expected = [
        "space is small",
        "staff is friendly",
        "incredibly simple to use",
        "espresso is great",
        "crema is perfect",
    ]
    assert texts(reading, match_patterns(reading)) == expected


def test_a_longer_pattern_keeps_its_words_even_when_it_is_not_asked_for():
    reading = tagged("makes/v good/j tea/n , nice/j lid/n")
    assert texts(reading, match_patterns(reading, [5])) == ["nice lid"]


def test_each_language_of_a_mixed_corpus_has_its_own_patterns():
    reading = read("屏幕清晰", "The screen is sharp.", "手感很好")
    assert sorted(texts(reading, match_patterns(reading))) == ["screen is sharp", "屏幕 清晰", "手感 很 好"]


@pytest.mark.parametrize("review", ["", "☕", "It leaks."])
def test_nothing_to_match(review):
    assert match_patterns(read(review)).is_empty()


@pytest.mark.parametrize("seed", range(5))
def test_matches_are_short_apart_and_within_their_sentences(seed):
    draw = random.Random(seed)
    words = [
        "lid/n",
        "lid/n",
        "is/v",
        "makes/v",
        "good/j",
        "good/j",
        "very/r",
        "not/r",
        "a/d",
        "to/t",
        "isn't/v",
        "it",
    ]
    reading = tagged(*(" ".join(draw.choices(words, k=draw.randint(1, 30))) for _ in range(300)))
    found, reached = match_patterns(reading), 0
    assert len(found) > 100
    for row in found.iter_rows(named=True):
        sentence = reading.sentences.row(row["sentence"], named=True)
        assert max(reached, sentence["first"]) <= row["first"] <= row["opinion_first"]
        assert row["opinion_first"] < row["opinion_stop"] <= row["stop"] <= sentence["stop"]
        assert (
            row["target_first"] is None
            or row["first"] <= row["target_first"] < row["target_stop"] <= row["stop"]
        )
        assert row["stop"] - row["first"] <= LONGEST_SEGMENT
        reached = row["stop"]
