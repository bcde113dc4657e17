import numpy as np
import polars as pl
import pytest

from engine.text import read as reading_module
from engine.text.language import Tag
from engine.text.languages import LANGUAGES
from engine.text.network import network_of
from engine.text.products import UNIT, add_product, packed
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


@pytest.mark.parametrize(("rows", "depth", "columns"), [(1, 64, 256), (7, 128, 89), (48, 2, 64)])
def test_packed_products_agree_with_numpy(rows, depth, columns):
    draw = np.random.default_rng(rows)
    inputs, weights = (
        draw.integers(-2 * UNIT, 2 * UNIT, shape, np.int16) for shape in ((48, depth), (depth, columns))
    )
    panels = packed(weights / UNIT)
    out = np.ones((48, len(panels) * panels.shape[-1]), np.float32)
    add_product(out, inputs, panels, rows)
    np.testing.assert_allclose(out[:rows, :columns], 1 + (inputs[:rows] / UNIT) @ (weights / UNIT), atol=1e-4)


@pytest.mark.parametrize("language", LANGUAGES.values())
def test_no_input_can_overflow_a_product(language):
    weights = network_of(language).weights
    for name, largest_input in ("recurrent0", 1), ("recurrent1", 1), ("input1", 1), ("output", 2):
        assert np.abs(weights[name]).max() * UNIT < 2**15
        assert np.abs(weights[name]).sum(axis=-2).max() * largest_input * UNIT**2 < 2**31


def test_the_kernel_agrees_with_a_plain_lstm():
    network, tokens = (
        network_of(LANGUAGES["en"]),
        tokenize(pl.Series(["Not bad, but the lid leaks"]), LANGUAGES["en"]),
    )
    w = network.weights

    def layer(inputs, recurrent):
        states = np.zeros((len(inputs[0]), 2, 64))
        for way, order in enumerate((range(len(states)), range(len(states))[::-1])):
            hidden, memory = np.zeros((2, 64))
            for at in order:
                *gates, candidate = np.split(np.tanh(inputs[way][at] + hidden @ recurrent[way]), 4)
                admit, keep, show = (np.array(gates) + 1) / 2
                memory = keep * memory + admit * candidate
                states[at, way] = hidden = show * np.tanh(memory)
        return states.reshape(len(states), -1)

    lower = layer(network._word_gates(tokens.words.to_list())[:, tokens.word], w["recurrent0"])
    upper = layer(lower @ w["input1"] + w["bias1"][:, None], w["recurrent1"])
    expected = (lower + upper) @ w["output"] + w["output_bias"]
    np.testing.assert_allclose(network(tokens).query, expected[:, 8:24], atol=2e-2)
