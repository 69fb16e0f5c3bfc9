"""The iterations that the lessons draw follow their formulas and reach the optimum."""

import numpy as np
import pytest
from scipy.special import expit

import lecture_lib as ll
from tests.solvers.designs import gap

pytestmark = pytest.mark.filterwarnings("error")
RNG = np.random.default_rng(0)
X = RNG.normal(size=(30, 3)) + RNG.normal(size=(30, 1)) + 2
Y = X @ [2, -1, 0] + RNG.normal(size=30)


def test_soft_threshold():
    assert ll.soft_threshold([-3, -1, 0, 0.5, 3], 1).tolist() == [-2, 0, 0, 0, 2]
    assert ll.soft_threshold(3, 5) == 0 and not np.signbit(ll.soft_threshold(-3, 5))
    with pytest.raises(ValueError, match="negative"):
        ll.soft_threshold(1, -1)


@pytest.mark.parametrize("method", [ll.coordinate_descent, ll.proximal_gradient])
@pytest.mark.parametrize("l2", [0, 4])
def test_the_objective_falls_to_the_optimum(method, l2):
    route, best = method(X, Y, 15, 300, l2=l2, start=[-1, 2, 3]), ll.elastic_net(X, Y, 15, l2)
    assert route.coefs.shape == (301, 3) and route.coefs[0].tolist() == [-1, 2, 3]
    assert gap(route.coefs[-1], best.coef) < 1e-9 and route.intercepts[-1] == pytest.approx(best.intercept)
    least = np.sum((Y - best.predict(X)) ** 2) + 15 * np.abs(best.coef).sum() + l2 * best.coef @ best.coef
    assert np.diff(route.objective).max() < 1e-10 and route.objective[-1] == pytest.approx(least)


def test_single_coordinate_steps_make_up_a_sweep():
    single = ll.coordinate_descent(X, Y, 5, 6, per_coordinate=True, intercept=False).coefs
    assert single[1] == pytest.approx([(X[:, 0] @ Y - 5 / 2) / (X[:, 0] @ X[:, 0]), 0, 0])
    assert (np.count_nonzero(np.diff(single, axis=0), axis=1) <= 1).all()
    assert single[::3] == pytest.approx(ll.coordinate_descent(X, Y, 5, 2, intercept=False).coefs)


def test_a_proximal_step_thresholds_a_gradient_step():
    route = ll.proximal_gradient(X, Y, 5, 1, step_size=1e-3, intercept=False)
    assert route.coefs[1] == pytest.approx(2e-3 * Y @ X - 5e-3)


@pytest.mark.parametrize("l2", [0, 2])
def test_irls_takes_newton_steps_to_the_optimum(l2):
    y = 1.0 * (Y + 2 * np.cos(range(30)) > 2)
    route, design = ll.irls(X, y, 15, l2=l2), np.column_stack([np.ones(30), X])
    beta, ridge = np.zeros(4), np.diag([0, 2 * l2, 2 * l2, 2 * l2])
    for step in (1, 2, 3):
        p = expit(design @ beta)
        beta = beta + np.linalg.solve(
            design.T * p * (1 - p) @ design + ridge, (y - p) @ design - ridge @ beta
        )
        assert [route.intercepts[step], *route.coefs[step]] == pytest.approx(beta)
    assert gap(route.coefs[-1], ll.logistic(X, y, l2=l2).coef) < 1e-7


@pytest.mark.parametrize("intercept", [True, False])
def test_irls_runs_off_on_separated_classes_and_stays_finite(intercept):
    for seed in range(10):
        X = np.random.default_rng(seed).normal(size=(20, 1 + seed % 3))
        route = ll.irls(X, X.sum(axis=1) > 0, 60, intercept=intercept)
        assert (np.diff(np.linalg.norm(route.coefs, axis=1)) > 0).all() and np.isfinite(route.coefs).all()
        assert (np.diff(route.objective) < 0).all() and route.objective[-1] < 1e-20


def test_irls_stays_finite_past_underflow_and_under_quasi_separation():
    assert np.isfinite(ll.irls([0, 1, 2, 3], [0, 0, 1, 1], 900).coefs).all()
    assert np.isfinite(ll.irls([0, 0, 0, 1, 1, 1], [0, 1, 0, 1, 1, 1], 60).coefs).all()
