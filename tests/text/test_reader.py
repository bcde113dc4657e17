import numpy as np
import polars as pl
import pytest

from engine.text import read as reading_module
from engine.text.language import Tag
from engine.text.languages import LANGUAGES
from engine.text.network import network_of
from engine.text.tokens import tokenize
from engine.text.vectors import phrase_vectors
from tests.helpers import read

REVIEWS = ["The lid is flimsy.", "屏幕很清晰", "Great coffee, but it takes a very long time to brew. Pity!"]


def test_tags():
    expected = [
        Tag.DETERMINER,
        Tag.NOUN,
        Tag.VERB,
        Tag.ADVERB,
        Tag.ADJECTIVE,
        Tag.TO,
        Tag.VERB,
        Tag.PUNCTUATION,
    ]
    assert read("The basket is very easy to remove.").tag.tolist() == expected


def test_a_sentence_reads_the_same_alone_as_among_others():
    english = LANGUAGES["en"]
    alone = network_of(english)(tokenize(pl.Series(REVIEWS[:1]), english))
    among = network_of(english)(tokenize(pl.Series([REVIEWS[0], "No", REVIEWS[2]]), english))
    np.testing.assert_allclose(among.target[: len(alone.target)], alone.target, atol=1e-4)


def test_batches_join_up(monkeypatch):
    def described(reading):
        opinions = reading.opinions.drop_nulls("target_first")
        targets = reading.phrases(opinions["target_first"].to_numpy(), opinions["target_stop"].to_numpy())
        return sorted(zip(reading.sentences["review"].gather(opinions["sentence"]), targets, strict=True))

    whole = described(read(*REVIEWS))
    monkeypatch.setattr(reading_module, "BATCH_BYTES", 10)
    assert described(read(*REVIEWS)) == whole
    assert {(0, "lid"), (1, "屏幕"), (2, "coffee")} <= set(whole)


@pytest.mark.parametrize(
    ("word", "near", "far"), [("screen", "display", "battery"), ("屏幕", "显示屏", "电池")]
)
def test_vectors_put_synonyms_together(word, near, far):
    vectors = phrase_vectors([word, near, far])
    assert vectors[0] @ vectors[1] > vectors[0] @ vectors[2] + 0.2


@pytest.mark.parametrize("language", LANGUAGES.values())
def test_weights_stay_under_eight_megabytes(language):
    assert (language.folder / "reader.npz").stat().st_size < 8e6
