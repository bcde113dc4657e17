import random
import tomllib
from collections import Counter

import numpy as np
import polars as pl
import pytest

from engine.text.languages import LANGUAGES, detect
from engine.text.tokens import LONGEST_SENTENCE, tokenize


def sentences(text, code="en"):
    tokens = tokenize(pl.Series([text]), LANGUAGES[code])
    words = [text[start:end] for start, end in zip(tokens.start, tokens.end, strict=True)]
    return [words[first:stop] for first, stop in zip(tokens.bounds, tokens.bounds[1:], strict=False)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Nice lid.Bad spout", [["Nice", "lid", "."], ["Bad", "spout"]]),
        ("Mr. Bean isn’t well-made", [["Mr.", "Bean", "isn’t", "well-made"]]),
        ("holds 1.5L... or so", [["holds", "1.5L", "...", "or", "so"]]),
        ("one\ntwo", [["one"], ["two"]]),
        ("Lid👍👍", [["Lid", "👍👍"]]),
        ("", []),
    ],
)
def test_english(text, expected):
    assert sentences(text) == expected


def test_chinese_words_are_quoted_as_written_and_matched_as_simplified():
    assert sentences("電池很耐用。USB-C接口", "zh") == [["電池", "很", "耐用", "。"], ["USB-C", "接口"]]
    assert tokenize(pl.Series(["電池"]), LANGUAGES["zh"]).words.to_list() == ["电池"]


def test_a_chinese_target_is_not_glued_to_its_opinion():
    assert sentences("速度快价格便宜", "zh") == [["速度", "快", "价格", "便宜"]]


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize("seed", range(5))
def test_tokens_cover_all_but_the_spaces_in_order(code, seed):
    draw = random.Random(seed)
    alphabet = [*"ab Z9 .,!?'’-\n\t\u00a0\u3000好電池，。…İß𠀀", "❤️", "👍🏽", "e\u0301", " mr."]
    texts = ["".join(draw.choices(alphabet, k=draw.choice([0, 1, 9, 400]))) for _ in range(40)]
    tokens = tokenize(pl.Series(texts), LANGUAGES[code])
    lengths = np.diff(tokens.bounds)
    assert lengths.min() > 0
    assert lengths.max() <= LONGEST_SENTENCE
    found = [""] * len(texts)
    for text, start, end in zip(np.repeat(tokens.text, lengths), tokens.start, tokens.end, strict=True):
        found[text] += texts[text][start:end]
    assert found == ["".join(text.split()) for text in texts]


def test_text_with_no_full_stop_is_cut_at_a_comma():
    assert [len(words) for words in sentences("so " * 40 + ", " + "on " * 40)] == [41, 40]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("The café does a fine crème brûlée", "en"),
        ("meh", "en"),
        ("👍", "en"),
        ("iPhone 13 Pro Max 很好用", "zh"),
        ("螢幕很清楚", "zh"),
        ("Muy buen producto, pero la batería no dura", None),
        ("Das Gerät ist leider nicht sehr gut", None),
        ("Очень хороший телефон", None),
        ("電池の持ちがとても良いです", None),
        ("배터리가 오래 갑니다", None),
    ],
)
def test_language_is_found_review_by_review(text, code):
    assert detect(pl.Series(["It works.", text])).to_list() == ["en", code]


@pytest.mark.parametrize("language", LANGUAGES.values())
def test_no_data_file_overrides_another(language):
    files = [tomllib.loads(path.read_text(encoding="utf-8")) for path in language.folder.glob("*.toml")]
    keys = Counter((name, key) for file in files for name, table in file.items() for key in table)
    assert keys.most_common(1)[0][1] == 1, keys.most_common(1)
