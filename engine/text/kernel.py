# mypy: allow-untyped-defs, allow-untyped-calls, allow-untyped-decorators
"""The reader's two LSTM layers and its outputs, compiled. Importing this compiles it or loads it."""

from typing import Any

import numpy as np
from numba import float32, int32, njit

from engine.text.products import ROWS, UNIT, add_product

WIDTH = 64
SENTENCES_AT_ONCE = 8 * ROWS
"""Enough to reuse each panel of weights, and few enough to stay in the processor's cache."""
_FAST: dict[str, Any] = {
    "nogil": True,
    "error_model": "numpy",
    "fastmath": {"contract", "nnan", "ninf", "nsz"},
}


@njit(**_FAST)
def _tanh(x):
    """Lambert's continued fraction, which vectorises. It is within 0.0001 of the real one."""
    x = min(max(x, float32(-4.97)), float32(4.97))
    square = x * x
    above = float32(135135) + square * (float32(17325) + square * (float32(378) + square))
    return (
        x
        * above
        / (float32(135135) + square * (float32(62370) + square * (float32(3150) + square * float32(28))))
    )


@njit(**_FAST)
def _step(gates, memory, hidden, count):
    """The stored weights of the three gates are halved: sigmoid(x) is (tanh(x / 2) + 1) / 2."""
    half = float32(0.5)
    for row in range(count):
        for i in range(4 * WIDTH):
            gates[row, i] = _tanh(gates[row, i])
        for i in range(WIDTH):
            admit, keep = half * gates[row, i] + half, half * gates[row, WIDTH + i] + half
            memory[row, i] = keep * memory[row, i] + admit * gates[row, 3 * WIDTH + i]
        for i in range(WIDTH):
            shown = (half * gates[row, 2 * WIDTH + i] + half) * _tanh(memory[row, i])
            hidden[row, i] = int32(np.rint(shown * float32(UNIT)))


@njit(**_FAST)
def _read_some(
    firsts, lengths, word, word_gates, upper, recurrent, upper_bias, output, output_bias, marks, tags
):
    """Step by step: every first word, then every second word, and so on."""
    states = np.zeros((2, lengths[0], SENTENCES_AT_ONCE, 2, WIDTH), np.int16)
    both_ways = states.reshape(2, lengths[0], SENTENCES_AT_ONCE, 2 * WIDTH)
    gates = np.zeros((SENTENCES_AT_ONCE, 4 * WIDTH), np.float32)
    counts = np.zeros(lengths[0], np.int64)
    for length in lengths:
        for at in range(length):
            counts[at] += 1
    for turn in range(4):
        layer, way = turn // 2, turn % 2
        hidden = np.zeros((SENTENCES_AT_ONCE, WIDTH), np.int16)
        memory = np.zeros((SENTENCES_AT_ONCE, WIDTH), np.float32)
        for step in range(len(counts)):
            at = len(counts) - 1 - step if way else step
            for row in range(counts[at]):
                this = word[firsts[row] + at]
                for i in range(4 * WIDTH):
                    gates[row, i] = upper_bias[way, i] if layer else word_gates[way, this, i]
            if layer:
                add_product(gates, both_ways[0, at], upper[way], counts[at])
            add_product(gates, hidden, recurrent[layer, way], counts[at])
            _step(gates, memory, hidden, counts[at])
            for row in range(counts[at]):
                for i in range(WIDTH):
                    states[layer, at, row, way, i] = hidden[row, i]
    for at in range(len(counts)):
        for row in range(counts[at]):
            for i in range(2 * WIDTH):
                both_ways[1, at, row, i] += both_ways[0, at, row, i]
            for i in range(len(output_bias)):
                gates[row, i] = output_bias[i]
        add_product(gates, both_ways[1, at], output, counts[at])
        for row in range(counts[at]):
            best = marked = marks.shape[1]
            for i in range(marked):
                marks[firsts[row] + at, i] = gates[row, i]
            highest = gates[row, best]
            for i in range(marked, len(output_bias)):
                if gates[row, i] > highest:
                    best, highest = i, gates[row, i]
            tags[firsts[row] + at] = best - marked


@njit(
    "void(i8[::1], i8[::1], i4[::1], f4[:, :, ::1], i4[:, :, :, ::1], i4[:, :, :, :, ::1], f4[:, ::1],"
    " i4[:, :, ::1], f4[::1], f4[:, ::1], u1[::1])",
    cache=True,
    **_FAST,
)
def read(firsts, lengths, word, word_gates, upper, recurrent, upper_bias, output, output_bias, marks, tags):
    """Fill `marks` and `tags` for sentences that are given longest first."""
    for at in range(0, len(firsts), SENTENCES_AT_ONCE):
        some = slice(at, at + SENTENCES_AT_ONCE)
        _read_some(
            firsts[some],
            lengths[some],
            word,
            word_gates,
            upper,
            recurrent,
            upper_bias,
            output,
            output_bias,
            marks,
            tags,
        )
