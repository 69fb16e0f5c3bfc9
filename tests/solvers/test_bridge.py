import warnings

import numpy as np
import pytest
from scipy.optimize import brentq, minimize

import lecture_lib as ll
from lecture_lib.solvers.bridge import LocalOptimumWarning, bridge, bridge_threshold


def cost(X, y, lam, q, coefs):
    return ((y - coefs @ X.T) ** 2).sum(axis=-1) + lam * (np.abs(coefs) ** q).sum(axis=-1)


def sample(seed, n, p, rho=0.6):
    rng = np.random.default_rng(seed)
    X = np.sqrt(1 - rho) * rng.normal(size=(n, p)) + np.sqrt(rho) * rng.normal(size=(n, 1))
    return X, X @ (rng.normal(size=p) * (np.arange(p) < 3)) + rng.normal(size=n)


def slopes(X, y, lam, q, fit):
    """The gradient of J, away from 0."""
    on = np.abs(fit.coef) > 1e-9
    pull = lam * q * np.sign(fit.coef[on]) * np.abs(fit.coef[on]) ** (q - 1)
    return pull - 2 * (y - fit.predict(X)) @ X[:, on]


def test_the_square_root_penalty_jumps_from_zero():
    assert bridge_threshold(0.9449, 1, 0.5) == 0
    assert bridge_threshold([0.94495, 2, -2], 1, 0.5) == pytest.approx([0.63, 1.8144, -1.8144], abs=1e-4)


def test_whole_powers_are_hard_thresholding_the_lasso_and_ridge():
    z = np.arange(-8, 9) / 2
    assert (bridge_threshold(z, 4, 0) == np.where(np.abs(z) > 2, z, 0)).all()
    assert (bridge_threshold(z, 3, 1) == ll.soft_threshold(z, 1.5)).all()
    assert bridge_threshold(z, 3, 2) == pytest.approx(z / 4)


@pytest.mark.parametrize("q", [0.01, 0.3, 0.5, 0.9, 0.999999, 1.000001, 1.05, 1.5, 1.99])
@pytest.mark.parametrize("lam", [0, 0.01, 1, 7])
def test_no_point_of_a_fine_grid_beats_the_threshold(lam, q):
    z, grid = np.arange(-20, 21) / 4, np.arange(-5000, 5001)[:, None] / 1000
    beta = bridge_threshold(z, lam, q)
    brute = ((z - grid) ** 2 + lam * np.abs(grid) ** q).min(axis=0)
    assert ((z - beta) ** 2 + lam * np.abs(beta) ** q <= brute + 1e-12).all()


@pytest.mark.parametrize("seed", range(40))
def test_two_features_reach_the_brute_force_optimum(seed):
    rng = np.random.default_rng(seed)
    X, y = sample(seed, 8, 2, rho=rng.choice([0, 0.7, 0.98, 1]))
    X *= rng.choice([-1, 1, 3], size=2)
    q, lam = rng.uniform(0.02, 0.99), 10 ** rng.uniform(-1.5, 1.2)
    fit = bridge(X, y, lam, q, intercept=False)
    axis = np.arange(-150, 151) / 150 * 2 * np.abs(ll.ols(X, y, intercept=False).coef).sum()
    grid = np.stack(np.meshgrid(axis, axis), axis=-1).reshape(-1, 2)
    start = grid[cost(X, y, lam, q, grid).argmin()]
    brute = minimize(lambda beta: cost(X, y, lam, q, beta * (start != 0)), start, method="Nelder-Mead")
    assert cost(X, y, lam, q, fit.coef) <= brute.fun + 1e-10
    assert fit.converged and not fit.local


def test_two_features_that_help_only_together_are_found():
    X, y = np.array([[1, 1], [0.1, -0.1]]), np.array([0, 2.0])
    size = brentq(lambda t: 10 - t - 2.5 / np.sqrt(t), 5, 10)  # At (t, −t), J is 0.04(10 − t)² + 0.4√t.
    assert bridge(X, y, 0.2, 0.5, intercept=False).coef == pytest.approx([size, -size])


@pytest.mark.parametrize("seed", range(5))
def test_huge_coefficients_that_cancel_still_converge(seed):
    X, y = sample(seed, 10, 2, rho=1 - 1e-12)
    fit = bridge(X, y, 1e-5, 0.05)
    assert fit.converged
    assert fit.coef == pytest.approx(ll.ols(X, y).coef, rel=1e-2)


@pytest.mark.parametrize("q", [1.001, 1.1, 1.5, 1.9])
@pytest.mark.parametrize(("n", "p", "rho"), [(40, 6, 0.999), (10, 25, 0.5), (30, 4, 1)])
def test_convex_fits_have_no_slope_left(n, p, rho, q):
    X, y = sample(1, n, p, rho)
    fit = bridge(X, y, 2, q)
    assert fit.converged and not fit.local
    assert np.abs(slopes(X, y, 2, q, fit)).max() < 1e-6
    assert (
        np.abs(2 * (y - fit.predict(X)) @ X)[np.abs(fit.coef) <= 1e-9] <= 2 * q * 1e-9 ** (q - 1) + 1e-6
    ).all()
    assert (y - fit.predict(X)).mean() == pytest.approx(0, abs=1e-10)


def test_the_ends_of_the_family_are_the_other_solvers():
    X, y = sample(2, 30, 5)
    assert bridge(X, y, 9, 1).coef == pytest.approx(ll.lasso(X, y, 9).coef)
    assert bridge(X, y, 9, 2).coef == pytest.approx(ll.ridge(X, y, 9).coef)
    assert bridge(X, y, 0, 0.5).coef == pytest.approx(ll.ols(X, y).coef)


@pytest.mark.parametrize(("n", "p"), [(30, 3), (12, 30)])
def test_a_local_optimum_says_so(n, p):
    X, y = sample(3, n, p)
    with pytest.warns(LocalOptimumWarning, match="local optimum"):
        fit = bridge(X, y, 2, 0.5)
    assert fit.local and fit.converged and fit.coef.any()
    assert np.abs(slopes(X, y, 2, 0.5, fit)).max() < 1e-6


def test_constant_columns_and_targets_get_zeros_in_silence():
    X, y = sample(4, 20, 2)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        padded = bridge(np.insert(X, 1, 7, axis=1), y, 1, 0.5)
        assert padded.coef == pytest.approx(np.insert(bridge(X, y, 1, 0.5).coef, 1, 0))
        assert not bridge(X, np.ones(20), 1, 0.5).coef.any()
        assert not bridge(np.ones((20, 2)), y, 1, 1.5).coef.any()


def test_running_out_of_sweeps_is_reported():
    with pytest.warns(ll.ConvergenceWarning, match="did not converge"):
        assert not bridge(*sample(5, 30, 5), 3, 1.3, max_iter=1).converged


@pytest.mark.parametrize(
    ("lam", "q", "cause"), [(1, 0, "best_subset"), (1, 2.5, "at most 2"), (-1, 1, "lam"), (1, np.nan, "q")]
)
def test_bad_settings_are_named(lam, q, cause):
    with pytest.raises(ValueError, match=cause):
        bridge(*sample(0, 9, 2), lam, q)


def test_other_refusals():
    with pytest.raises(ValueError, match="at most 500"):
        bridge(*sample(0, 3, 501), 1, 0.5)
    with pytest.raises(ValueError, match="between 0 and 2"):
        bridge_threshold(1, 1, 3)
