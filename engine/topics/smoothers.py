"""The sentiment words' smoothers β′ = exp(y_k + y_j) (Eq. 1), fitted by L-BFGS (Eq. 3 and 4).

`y` has a row a sentiment word: a column for each side, then one for each topic.
"""

from collections.abc import Callable

import numpy as np
from scipy.optimize import minimize
from scipy.special import digamma, gammaln

from engine.arrays import Floats, Ints
from engine.topics.chain import SIDES

VARIANCE = 1.0
"""σ², which the paper does not give."""
_WIDEST_EXPONENT = 30.0


def prior_mode(words: int, topics: int) -> Floats:
    return np.full((words, SIDES + topics), -VARIANCE / 2)


def smoothers(y: Floats) -> Floats:
    """β′, by word, side and topic."""
    return np.exp(y[:, :SIDES, None] + y[:, None, SIDES:])


def polarities(y: Floats) -> Floats:
    """Each word's term of Eq. 7."""
    return y[:, 0] - y[:, 1]


class Objective:
    """Eq. 3 plus Eq. 4, and its gradient, for counts by word, side and topic."""

    def __init__(self, counts: Ints) -> None:
        # Words run along the last axis, where NumPy is quick. Empty cells add nothing to Eq. 4's last sum.
        by_cell = np.ascontiguousarray(counts.transpose(1, 2, 0))
        self._totals = by_cell.sum(axis=2)
        self._seen = np.flatnonzero(by_cell)
        self._counts = by_cell.ravel()[self._seen]

    def __call__(self, y: Floats) -> tuple[float, Floats]:
        columns = np.ascontiguousarray(y.T)
        exponent = columns[:SIDES, None] + columns[None, SIDES:]
        beta = np.exp(exponent.clip(-_WIDEST_EXPONENT, _WIDEST_EXPONENT))
        total, seen = beta.sum(axis=2), beta.ravel()[self._seen]
        value = (
            (exponent + exponent**2 / (2 * VARIANCE)).sum()
            + (gammaln(self._totals + total) - gammaln(total)).sum()
            + (gammaln(seen) - gammaln(self._counts + seen)).sum()
        )
        slope = 1 + exponent / VARIANCE + beta * (digamma(self._totals + total) - digamma(total))[..., None]
        slope.ravel()[self._seen] += seen * (digamma(seen) - digamma(self._counts + seen))
        return float(value), np.concatenate([slope.sum(axis=1), slope.sum(axis=0)]).T


def optimise(y: Floats, counts: Ints, steps: int, pause: Callable[[], None]) -> Floats:
    """Improve `y` by at most so many steps, calling `pause` between them."""
    if not y.size:
        return y
    objective = Objective(counts)
    # Steps are taken in units of about one standard error, which is far smaller for a common word.
    cells = 1 / VARIANCE + np.log1p(counts)
    unit = np.hstack([cells.sum(axis=2), cells.sum(axis=1)]) ** -0.5

    def scaled(move: Floats) -> tuple[float, Floats]:
        pause()
        value, gradient = objective(y + move.reshape(y.shape) * unit)
        return value, (gradient * unit).ravel()

    options = {"maxiter": steps, "maxcor": 5, "ftol": 1e-8}
    move = minimize(scaled, np.zeros(y.size), jac=True, method="L-BFGS-B", options=options).x
    best: Floats = y + move.reshape(y.shape) * unit
    return best
