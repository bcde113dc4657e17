"""The reader's network: word pieces, two bidirectional LSTM layers, and a few outputs a word."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np

from engine.arrays import Floats, Ints, offsets
from engine.text.language import Language
from engine.text.pieces import Pieces, means, traits
from engine.text.tokens import Tokens

MEANING_WIDTH = 96
"""The first columns of the piece table hold general meaning, and are not trained on opinions."""
SENTENCES_AT_ONCE = 384
"""Enough for fast matrix products, and few enough for a step to stay in the processor's cache."""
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
        vectors = self._table[rows].astype(np.float32)
        vectors[:, :MEANING_WIDTH] *= self.weights["scales"][rows, :1]
        vectors[:, MEANING_WIDTH:] *= self.weights["scales"][rows, 1:]
        return means(vectors, bounds)

    def __call__(self, tokens: Tokens) -> Outputs:
        gates = self._word_gates(tokens.words.to_list())
        lengths = np.diff(tokens.bounds)
        longest_first = np.argsort(-lengths, kind="stable")
        marks = np.empty((len(tokens.word), 2 * CLASSES + 2 * LINK_WIDTH), np.float32)
        tag = np.empty(len(tokens.word), np.uint8)
        for at in range(0, len(lengths), SENTENCES_AT_ONCE):
            chosen = longest_first[at : at + SENTENCES_AT_ONCE]
            # Step by step: every first word, then every second word, and so on.
            step, sentence = np.nonzero(np.arange(lengths[chosen[0]])[:, None] < lengths[chosen])
            position = tokens.bounds[chosen][sentence] + step
            outputs = self._read(gates, tokens.word[position], offsets(np.bincount(step)))
            marks[position] = outputs[:, : marks.shape[1]]
            tag[position] = outputs[:, marks.shape[1] :].argmax(axis=1)
        target, opinion, query, key = np.split(marks, np.cumsum([CLASSES, CLASSES, LINK_WIDTH]), axis=1)
        return Outputs(_softmax(target), _softmax(opinion), query, key, tag)

    def _word_gates(self, words: list[str]) -> Floats:
        """All that the first layer needs of a word depends on that word alone, so it is done once."""
        w = self.weights
        vectors = self.embed(words)
        vectors[:, MEANING_WIDTH:] += w["traits"][traits(words)].sum(axis=1)
        vectors += np.maximum(vectors @ w["widen"] + w["widen_bias"], 0) @ w["narrow"]
        gates: Floats = vectors @ w["input0"] + w["bias0"][:, None]
        return gates

    def _read(self, gates: Floats, word: Ints, steps: Ints) -> Floats:
        w = self.weights
        lower = _both_ways(lambda way, rows: gates[way][word[rows]], w["recurrent0"], steps)
        upper = _both_ways(
            lambda way, rows: lower[rows] @ w["input1"][way] + w["bias1"][way], w["recurrent1"], steps
        )
        upper += lower
        outputs: Floats = upper @ w["output"] + w["output_bias"]
        return outputs


def _both_ways(inputs: Callable[[int, slice], Floats], recurrent: Floats, steps: Ints) -> Floats:
    """One LSTM layer. The stored weights of the three gates are halved: sigmoid(x) is (tanh(x/2) + 1) / 2."""
    width = recurrent.shape[1]
    states = np.empty((steps[-1], 2, width), np.float32)
    spans = [slice(first, stop) for first, stop in zip(steps[:-1].tolist(), steps[1:].tolist(), strict=True)]
    for way, order in enumerate((spans, spans[::-1])):
        hidden, memory = np.zeros((2, steps[1], width), np.float32)
        for rows in order:
            count = rows.stop - rows.start
            gates = inputs(way, rows)
            gates += hidden[:count] @ recurrent[way]
            # Each gate in a block of its own: NumPy is several times faster on contiguous arrays.
            gates = np.ascontiguousarray(np.tanh(gates, out=gates).reshape(count, 4, width).swapaxes(0, 1))
            gates[:3] += 1
            gates[:3] *= 0.5
            admit, keep, show, candidate = gates
            memory[:count] *= keep
            memory[:count] += admit * candidate
            states[rows, way] = np.multiply(show, np.tanh(memory[:count]), out=hidden[:count])
    return states.reshape(-1, 2 * width)


def _softmax(logits: Floats) -> Floats:
    odds = np.exp(np.clip(logits.T, -40, 40, order="C"))
    shares: Floats = (odds / odds.sum(axis=0)).T
    return shares


@cache
def network_of(language: Language) -> Network:
    return Network(language)
