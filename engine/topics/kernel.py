# mypy: allow-untyped-defs, allow-untyped-calls, allow-untyped-decorators
# mypy: disable-error-code="call-arg, var-annotated"
"""The collapsed Gibbs sampler's inner loop (Eq. 2). Importing this module compiles it, or loads it.

Tables are flat, with rows of `width` topics: a multiple of eight, whose spare lanes have no prior weight.
They hold counts with the smoothers added in. A bag's own counts are taken out in registers, so the tables
are written only when its assignment changes. Indices are unsigned, which spares Numba's test for negatives.
"""

from contextlib import suppress

import numpy as np
from numba import njit, uint64

from engine.topics.lanes import WIDTH, count_below, last, load, one_hot, running_sum, spread, store

_SIGNATURE = (
    "void(i8, i8, b1, f8, u4[::1], f8[::1], u4[::1], u4[::1], u4[::1], i1[::1], i4[::1], i1[::1],"
    " f8[::1], f8[::1], f8[::1], f8[::1], u8[::1])"
)
_MULTIPLIER, _INCREMENT = np.uint64(6364136223846793005), np.uint64(1442695040888963407)


@njit(nogil=True, error_model="numpy")
def sweep(
    sweeps,
    topics,
    topics_by_side,
    mix_excess,
    row,
    repeats,
    bounds,
    splits,
    document,
    forced,
    topic,
    side,
    words,
    totals,
    document_topics,
    document_sides,
    random,
):
    """Draw each bag's `topic` and `side` anew, `sweeps` times over.

    Bag `b` has one-sided terms from `bounds[b]` to `splits[b]`, and two-sided ones from there on. `row`
    is where a term's row starts in `words`; a two-sided term has its negative row next. `repeats` counts a
    term's earlier uses in its bag. `totals` has three rows: one-sided, positive and negative. A document
    has one row of `document_topics`, or with `topics_by_side` (as in ASUM and JST) one for each side, whose
    sum is `mix_excess` more than that side's entry in `document_sides`.
    """
    width = len(totals) // 3
    side_step = width if topics_by_side else 0
    cumulative = np.empty(2 * width)
    state = random[0]
    for _ in range(sweeps):
        for bag in range(uint64(len(topic))):
            first, split, stop = bounds[bag], splits[bag], bounds[bag + uint64(1)]
            old_topic, old_side = topic[bag], side[bag]
            mix, sides = document[bag] * (width + side_step), document[bag] * 2
            positive_prior = document_sides[uint64(sides)] - (1 - old_side)
            negative_prior = document_sides[uint64(sides + 1)] - old_side
            if topics_by_side:
                positive_prior /= positive_prior + mix_excess
                negative_prior /= negative_prior + mix_excess
            positive_prior *= forced[bag] >= 0
            negative_prior *= forced[bag] <= 0

            reached = spread(0.0)
            for block in range(0, width, WIDTH):
                # Where the bag is counted, factors run down from one less than the count; elsewhere, up.
                own = one_hot(old_topic - block)
                step = 1.0 - own - own
                above, below = spread(1.0), spread(1.0)
                total = load(totals, block) - own
                for at in range(first, split):
                    above *= load(words, row[at] + block) + (step * repeats[at] - own)
                    below *= total
                    total += step
                aspect = above / below

                own_negative = own * old_side
                own_positive = own - own_negative
                positive_step = 1.0 - own_positive - own_positive
                negative_step = 1.0 - own_negative - own_negative
                positive = load(document_topics, mix + block) - (own_positive if topics_by_side else own)
                negative = load(document_topics, mix + side_step + block) - (
                    own_negative if topics_by_side else own
                )
                positive_total = load(totals, width + block) - own_positive
                negative_total = load(totals, 2 * width + block) - own_negative
                positive_below, negative_below = spread(1.0), spread(1.0)
                for at in range(split, stop):
                    start, earlier = row[at] + block, spread(repeats[at])
                    positive *= load(words, start) + (positive_step * earlier - own_positive)
                    negative *= load(words, start + width) + (negative_step * earlier - own_negative)
                # As one loop, these two need more registers than AVX2 has.
                for _term in range(split, stop):
                    positive_below *= positive_total
                    negative_below *= negative_total
                    positive_total += positive_step
                    negative_total += negative_step

                positive = running_sum(aspect * positive_prior * (positive / positive_below)) + reached
                negative = running_sum(aspect * negative_prior * (negative / negative_below)) + last(positive)
                store(cumulative, 2 * block, positive)
                store(cumulative, 2 * block + WIDTH, negative)
                reached = last(negative)

            state = state * _MULTIPLIER + _INCREMENT
            mark = reached * (((state >> uint64(32)) + 0.5) * 2.0**-32)
            drawn = 0
            for block in range(0, 2 * width, WIDTH):
                drawn += count_below(load(cumulative, block), mark)
            new_topic = min(drawn // (2 * WIDTH) * WIDTH + drawn % WIDTH, topics - 1)
            new_side = drawn // WIDTH % 2
            if new_topic == old_topic and new_side == old_side:
                continue

            topic[bag], side[bag] = new_topic, new_side
            old_cell, new_cell = old_side * width + old_topic, new_side * width + new_topic
            for at in range(first, split):
                words[uint64(row[at] + old_topic)] -= 1
                words[uint64(row[at] + new_topic)] += 1
            for at in range(split, stop):
                words[uint64(row[at] + old_cell)] -= 1
                words[uint64(row[at] + new_cell)] += 1
            document_sides[uint64(sides + old_side)] -= 1
            document_sides[uint64(sides + new_side)] += 1
            # The next bag loads these rows whole, and would stall on a narrower store.
            for chosen_topic, chosen_side, sign in (
                (old_topic + 0, old_side + 0, -1),
                (new_topic, new_side, 1),
            ):
                block = chosen_topic // WIDTH * WIDTH
                change = one_hot(chosen_topic - block) * sign
                cell = (1 + chosen_side) * width + block
                store(totals, cell, load(totals, cell) + change * (stop - split))
                store(totals, block, load(totals, block) + change * (split - first))
                cell = mix + chosen_side * side_step + block
                store(document_topics, cell, load(document_topics, cell) + change)
    random[0] = state


# Numba caches beside this file or else in the user's cache folder, and raises if both are read-only.
with suppress(RuntimeError):
    sweep.enable_caching()
sweep.compile(_SIGNATURE)
