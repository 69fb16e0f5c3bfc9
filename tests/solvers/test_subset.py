from itertools import combinations

import numpy as np
import pytest

import lecture_lib as ll
from lecture_lib.solvers.subset import best_subset


def loss(fit, X, y):
    return ((y - fit.predict(X)) ** 2).sum()


def brute_force(X, y, k, intercept):
    losses = []
    for subset in combinations(range(X.shape[1]), k):
        columns = np.column_stack([X[:, subset], np.full(len(X), float(intercept))])
        losses.append(((y - columns @ np.linalg.lstsq(columns, y, rcond=1e-10)[0]) ** 2).sum())
    return min(losses)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("dependent", [True, False])
@pytest.mark.parametrize("n", [3, 7, 8, 40])
def test_every_size_matches_brute_force(n, dependent, intercept):
    rng = np.random.default_rng(n)
    X = rng.normal(size=(n, 7)) + 2 * rng.normal(size=(n, 1))
    if dependent:
        X[:, 1], X[:, 3], X[:, 6] = -X[:, 0], 5, X[:, 2] + X[:, 4]
    y = X @ rng.normal(size=7) + rng.normal(size=n)
    for k in range(8):
        fit = best_subset(X, y, k, intercept=intercept)
        assert np.count_nonzero(fit.coef) <= k
        assert loss(fit, X, y) == pytest.approx(brute_force(X, y, k, intercept), abs=1e-8)


def test_a_pair_that_greedy_search_misses():
    a, b, c = np.random.default_rng(0).normal(size=(3, 50))
    X = np.column_stack([b + c, 10 * a + b, 10 * a])
    assert np.flatnonzero(best_subset(X, b, 1).coef).tolist() == [0]
    assert best_subset(X, b, 2).coef == pytest.approx([0, 1, -1])


def test_units_change_nothing_and_the_first_copy_wins():
    data = ll.load("diabetes")
    units = 10.0 ** np.linspace(-12, 12, 10)
    expected = best_subset(data.X, data.y, 5).coef
    assert best_subset(data.X * units, data.y, 5).coef * units == pytest.approx(expected)
    assert best_subset(np.tile(data.X, 2), data.y, 5).coef == pytest.approx(np.r_[expected, np.zeros(10)])


def test_the_last_subset_of_many_batches_is_reached_and_progress_is_told():
    X, calls = np.random.default_rng(0).normal(size=(40, 30)), []
    fit = best_subset(X, X[:, -3:].sum(axis=1), 3, progress=lambda *call: calls.append(call))
    assert np.flatnonzero(fit.coef).tolist() == [27, 28, 29]
    assert calls == [(1, 2), (2, 2)]


@pytest.mark.parametrize(
    ("p", "k", "cause"),
    [(23, 11, "limit of 1,000,000"), (2000, 1000, "limit"), (100, 97, "limit"), (3, 4, "only 3"),
     (3, -1, "whole number"), (3, 1.5, "whole number")],
)  # fmt: skip
def test_refusals_name_their_cause(p, k, cause):
    with pytest.raises(ValueError, match=cause):
        best_subset(np.ones((100, p)), np.ones(100), k)
