"""The samplers against posteriors that are worked out by listing every assignment."""

from collections import Counter
from itertools import product
from math import lgamma

import numpy as np
import pytest

from engine.arrays import offsets
from engine.topics.chain import ALPHA, BETA, GAMMA, Chain, estimate
from engine.topics.documents import LONGEST_BAG, Documents

DRAWS = 150_000


def documents(bags):
    """From (document, terms, forced side)."""
    document, terms, forced = zip(*bags, strict=True)
    flat = np.array([term for bag in terms for term in sorted(bag)])
    return Documents(flat, offsets(np.array(list(map(len, terms)))), np.array(document), np.array(forced))


def evidence(counts, prior):
    prior = np.broadcast_to(prior, counts.shape)
    cells = sum(lgamma(n + p) - lgamma(p) for n, p in zip(counts, prior, strict=True))
    return cells + lgamma(prior.sum()) - lgamma(prior.sum() + counts.sum())


def log_joint(bags, state, one_sided, smoothers, by_side):
    terms, _, topics = smoothers.shape
    words, mixes = np.zeros((one_sided + terms, 2, topics)), np.zeros((bags[-1][0] + 1, 2, topics))
    for (document, bag, forced), (side, topic) in zip(bags, state, strict=True):
        if forced == (1 if side else -1):
            return -np.inf
        np.add.at(words, (bag, side, topic), 1)
        mixes[document, side, topic] += 1
    total = sum(evidence(words[:one_sided, :, k].sum(axis=1), BETA) for k in range(topics) if one_sided)
    total += sum(evidence(words[one_sided:, j, k], smoothers[:, j, k]) for j in (0, 1) for k in range(topics))
    for mix in mixes:
        total += evidence(mix.sum(axis=1), GAMMA)
        total += sum(evidence(row, ALPHA) for row in (mix if by_side else [mix.sum(axis=0)]))
    return total


JOINT = [(0, [0, 0, 2], 0), (0, [0, 1, 3, 3], 0), (1, [1, 2, 3], 0)]
CASES = {
    "joint": (JOINT, 2, 2, False),
    "joint with seeds": ([(0, [0, 2], 1), (0, [0, 0], 0), (1, [2, 3], -1)], 2, 3, False),
    "joint with two blocks of topics": (JOINT[:2], 2, 9, False),
    "ASUM": ([(0, [0, 0, 1], 0), (0, [1], 0), (1, [0, 1], -1)], 0, 2, True),
    "JST": ([(0, [0], 1), (0, [1], 0), (0, [1], 0), (1, [0], 0)], 0, 2, True),
}


@pytest.mark.parametrize(("bags", "one_sided", "topics", "by_side"), CASES.values(), ids=CASES)
def test_the_sampler_draws_from_the_posterior(bags, one_sided, topics, by_side, monkeypatch):
    smoothers = np.random.default_rng(1).uniform(0.1, 2, (2, 2, topics))
    states = list(product(product((0, 1), range(topics)), repeat=len(bags)))
    exact = np.exp([log_joint(bags, state, one_sided, smoothers, by_side) for state in states])

    monkeypatch.setattr("engine.topics.chain.WORK_PER_CALL", 1)
    chain = Chain(documents(bags), one_sided, smoothers, seed=0, topics_by_side=by_side)
    seen = Counter(
        tuple(zip(chain.side.tolist(), chain.topic.tolist(), strict=True)) for _ in chain.run(DRAWS)
    )
    drawn = np.array([seen[state] for state in states]) / DRAWS

    assert drawn.sum() == pytest.approx(1)
    assert not drawn[exact == 0].any()
    assert np.abs(drawn - exact / exact.sum()).sum() / 2 < 0.03
    state = list(zip(chain.side, chain.topic, strict=True))
    terms = sum(len(bag) for _, bag, _ in bags)
    assert chain.likelihood() * terms == pytest.approx(log_joint(bags, state, one_sided, smoothers, by_side))


def test_pauses_do_not_change_the_chain(monkeypatch):
    def final_state():
        chain = Chain(documents(JOINT * 20), 2, np.full((2, 2, 5), 0.5), seed=3)
        return len(list(chain.run(40))), chain.topic.tolist(), chain.side.tolist()

    pauses, *unbroken = final_state()
    monkeypatch.setattr("engine.topics.chain.WORK_PER_CALL", 1)
    assert (pauses, final_state()) == (1, (40, *unbroken))


def test_the_longest_bags_of_rare_words_neither_overflow_nor_underflow():
    bags = [(bag, list(range(bag * LONGEST_BAG, (bag + 1) * LONGEST_BAG)), 0) for bag in range(6000)]
    chain = Chain(documents(bags), 3000 * LONGEST_BAG, np.full((3000 * LONGEST_BAG, 2, 3), 0.001), seed=0)
    list(chain.run(2))
    assert np.bincount(chain.side * 3 + chain.topic, minlength=6) == pytest.approx(1000, rel=0.15)


def test_estimates_follow_equation_5():
    assert estimate(np.array([[3, 0], [1, 0]]), 0.5).tolist() == [[0.7, 0.5], [0.3, 0.5]]
    chain = Chain(documents([(0, [0], 1), (0, [0], 1), (0, [0], -1)]), 1, np.ones((0, 2, 1)), seed=0)
    assert chain.side_mixes()[0] == pytest.approx([2.1 / 3.2, 1.1 / 3.2])
    assert chain.topic_mixes().tolist() == [[1]]
