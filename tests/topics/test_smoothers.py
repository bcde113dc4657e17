from math import exp, lgamma

import numpy as np
import pytest

from engine.topics.smoothers import VARIANCE, Objective, optimise, polarities, prior_mode


def case(seed):
    random = np.random.default_rng(seed)
    return random.normal(-1, 1, (5, 2 + 3)), random.poisson(random.uniform(0, 2, (5, 2, 3)) ** 4)


def test_the_objective_is_equations_3_and_4_as_printed():
    y, n = case(0)
    expected = 2 * y[:, 2:].sum() + 3 * y[:, :2].sum()
    for j, k in np.ndindex(2, 3):
        beta = [exp(row[j] + row[2 + k]) for row in y]
        expected += sum((row[j] + row[2 + k]) ** 2 for row in y) / (2 * VARIANCE)
        expected += lgamma(n[:, j, k].sum() + sum(beta)) - lgamma(sum(beta))
        expected += sum(lgamma(b) - lgamma(count + b) for b, count in zip(beta, n[:, j, k], strict=True))
    assert Objective(n)(y)[0] == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(3))
def test_the_gradient_matches_finite_differences(seed):
    y, counts = case(seed)
    objective = Objective(counts)
    steps = np.eye(y.size).reshape(-1, *y.shape) * 1e-5
    differences = [(objective(y + step)[0] - objective(y - step)[0]) / 2e-5 for step in steps]
    assert objective(y)[1].ravel() == pytest.approx(differences, abs=1e-5)


def test_the_optimiser_reaches_a_minimum_that_tells_the_sides_apart():
    counts = np.array([[[9, 8], [0, 1]], [[1, 0], [7, 9]], [[4, 4], [4, 4]]])
    y = optimise(prior_mode(3, 2), counts, 100, lambda: None)
    assert np.abs(Objective(counts)(y)[1]).max() < 0.01
    praise, blame, neutral = polarities(y)
    assert blame < -0.5 < neutral < 0.5 < praise
