"""The reader's network: word pieces, two bidirectional LSTM layers, and a few outputs a word."""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from engine.arrays import Floats, Ints
from engine.text.language import Language
from engine.text.pieces import Pieces, means, traits
from engine.text.tokens import Tokens

MEANING_WIDTH = 96
"""The first columns of the piece table hold general meaning, and are not trained on opinions."""
CLASSES = 4
"""None, positive, negative, neutral."""
LINK_WIDTH = 16


@dataclass(frozen=True)
class Outputs:
    """A row a token."""

    target: Floats
    opinion: Floats
    query: Floats
    key: Floats
    tag: Ints


class Network:
    def __init__(self, language: Language) -> None:
        with np.load(language.folder / "reader.npz") as file:
            stored = dict(file)
        pieces = stored.pop("pieces").tobytes().decode().split("\n")
        self.pieces = Pieces(pieces, language.continuation)
        self.tag_names: list[str] = stored.pop("tags").tolist()
        self._table = stored.pop("table")
        self.weights = {name: values.astype(np.float32) for name, values in stored.items()}

    def embed(self, words: list[str]) -> Floats:
        rows, bounds = self.pieces.bags(words)
        return means(self._vectors[rows], bounds)

    @cached_property
    def _vectors(self) -> Floats:
        widths = [MEANING_WIDTH, self._table.shape[1] - MEANING_WIDTH]
        vectors: Floats = self._table * np.repeat(self.weights["scales"], widths, axis=1)
        return vectors

    def __call__(self, tokens: Tokens) -> Outputs:
        from engine.text import kernel  # Word vectors alone need no Numba.

        gates, word = self._word_gates(tokens.words.to_list()), tokens.word.astype(np.int32)
        bounds = tokens.bounds.astype(np.int64)
        longest_first = np.argsort(-np.diff(bounds), kind="stable")
        firsts, lengths = bounds[longest_first], np.diff(bounds)[longest_first]
        marks = np.empty((len(word), 2 * CLASSES + 2 * LINK_WIDTH), np.float32)
        tag = np.empty(len(word), np.uint8)
        kernel.read(firsts, lengths, word, gates, *self._layers, marks, tag)
        target, opinion, query, key = np.split(marks, np.cumsum([CLASSES, CLASSES, LINK_WIDTH]), axis=1)
        return Outputs(_softmax(target), _softmax(opinion), query, key, tag)

    def _word_gates(self, words: list[str]) -> Floats:
        """All that the first layer needs of a word depends on that word alone, so it is done once."""
        w = self.weights
        vectors = self.embed(words)
        vectors[:, MEANING_WIDTH:] += sum(w["traits"][rows] for rows in traits(words).T)
        vectors += np.maximum(vectors @ w["widen"] + w["widen_bias"], 0) @ w["narrow"]
        gates: Floats = vectors @ w["input0"]
        gates += w["bias0"][:, None]
        return gates

    @cached_property
    def _layers(self) -> tuple[Ints, Ints, Floats, Ints, Floats]:
        from engine.text.products import packed

        w = self.weights
        recurrent = packed(np.stack([w["recurrent0"], w["recurrent1"]]))
        return packed(w["input1"]), recurrent, w["bias1"], packed(w["output"]), w["output_bias"]


def _softmax(logits: Floats) -> Floats:
    odds = np.exp(np.clip(logits.T, -40, 40, order="C"))
    shares: Floats = (odds / odds.sum(axis=0)).T
    return shares


@cache
def network_of(language: Language) -> Network:
    return Network(language)
