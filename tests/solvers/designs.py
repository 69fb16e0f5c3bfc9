"""Awkward tables, and judges of optimality that share no code with the solvers."""

from fractions import Fraction

import numpy as np
from scipy.special import expit

KINDS = [
    "tall",
    "wide",
    "correlated",
    "neighbours",
    "integers",
    "indicators",
    "dependent",
    "scaled",
    "far",
    "polynomial",
    "outlier",
]


def design(kind, seed):
    rng = np.random.default_rng([seed, KINDS.index(kind)])
    n, p = rng.integers(3, 30), rng.integers(1, 12)
    X = rng.normal(size=(n, p))
    if kind == "tall":
        X = rng.normal(size=(n + 30, p))
    elif kind == "wide":
        X = rng.normal(size=(n, n + 3 * p))
    elif kind == "correlated":
        X = rng.normal(size=(n, 1)) + 10.0 ** -rng.integers(1, 6) * rng.normal(size=(n, 3 * p))
    elif kind == "neighbours":
        X = rng.normal(size=(n, 1)) + 0.01 * rng.normal(size=(n, 5 * p)).cumsum(axis=1)
    elif kind == "integers":
        X = rng.integers(-1, rng.integers(2, 4), size=(n // 4 + 2, p)).astype(float)
    elif kind == "indicators":
        X = np.hstack(
            [np.eye(k)[rng.integers(k, size=n // 2 + 2)] for k in rng.integers(2, 5, size=p // 3 + 1)]
        )
    elif kind == "dependent":
        X = np.column_stack([X, X[:, 0], -X[:, -1], X[:, 0] + X[:, -1], np.full(n, 0.1), np.zeros(n)])
        X = rng.permutation(X, axis=1)
    elif kind == "scaled":
        X *= 10.0 ** rng.integers(-6, 7, size=p)
    elif kind == "far":
        X += 10.0 ** rng.integers(0, 7, size=p)
    elif kind == "polynomial":
        X = rng.random((n, 1)) ** np.arange(1, min(p, 8) + 1)
    elif kind == "outlier":
        X[0, 0] = 10.0 ** rng.integers(2, 8)
    if kind in ("integers", "indicators"):
        return X, rng.integers(-2, 3, size=len(X)).astype(float)
    signal = X[:, :3] - X[:, :3].mean(axis=0)
    return X, (signal / (signal.std(axis=0) + 1e-9)).sum(axis=1) + rng.choice([0, 1, 1]) * rng.normal(
        size=len(X)
    )


def classes(y):
    labels = (y > np.median(y)).astype(float)
    labels[:2] = 0, 1
    return labels


def violation(X, y, fit, l1=0, l2=0, intercept=True):
    """The worst breach of the optimality conditions, relative to the size of the terms that they add up."""
    mean = X.mean(axis=0) * intercept
    Z, coef = X - mean, fit.coef
    score = (fit.intercept + mean @ coef) + Z @ coef
    size = np.abs(Z) @ np.abs(coef) + 1e-5 * np.abs(mean) @ np.abs(coef)
    if fit.logistic:
        residual = np.where(y == 1, expit(-score), -expit(score))
        size = np.abs(residual) * (1 + 1e-3 * size)
    else:
        residual, size = 2 * (y - score), np.linalg.norm(y) + 1e-3 * size
    pull = residual @ Z - 2 * l2 * coef
    breach = np.where(coef != 0, np.abs(pull - l1 * np.sign(coef)), np.abs(pull) - l1)
    worst = (breach / (size @ (np.abs(Z) + 1e-5 * np.abs(mean)) + 1e-100)).max()
    return max(worst, abs(residual.sum()) / (size.sum() + 1e-100) if intercept else abs(fit.intercept))


def exact(X, y, signs, l1=0, l2=0):
    """The optimum among coefficients of these signs, in rational arithmetic."""
    rational = np.vectorize(Fraction, otypes=[object])
    used = np.flatnonzero(signs)
    Z = rational(X[:, used])
    Z = Z - Z.sum(axis=0) / len(Z)
    system = np.column_stack([Z.T @ Z, Z.T @ rational(y) - rational(signs[used] * l1 / 2)])
    system[:, :-1] += rational(l2 * np.eye(len(used)))
    for i in range(len(used)):
        system[i] /= system[i, i]
        for k in set(range(len(used))) - {i}:
            system[k] -= system[k, i] * system[i]
    coef = np.zeros(X.shape[1])
    coef[used] = system[:, -1]
    return coef


def gap(coef, truth):
    """The largest error, relative to the largest true value."""
    return np.abs(np.subtract(coef, truth)).max() / np.abs(truth).max()
