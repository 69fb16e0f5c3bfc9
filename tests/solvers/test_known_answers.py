"""The figures that the lessons rely on, and the conversions in docs/notation.md."""

import numpy as np
import pytest
from sklearn import linear_model as sk

import lecture_lib as ll
from tests.solvers.designs import gap

pytestmark = pytest.mark.filterwarnings("error")


def standardised(name):
    data = ll.load(name)
    return ll.standardize(data.X), data.y, list(data.names)


@pytest.fixture(scope="module")
def california():
    return standardised("california")


def test_california_lasso(california):
    X, y, names = california
    path = ll.lasso_path(X, y)
    entries = [32775.882, 7982.533, 4626.769, 2716.706, 1700.983, 1542.622, 803.580, 137.962, 0]
    assert path.lambdas == pytest.approx(entries, abs=5e-4) and ll.lambda_max(X, y) == pytest.approx(
        entries[0]
    )
    order = " ".join(names[j] for j in np.argsort((path.coefs == 0).sum(axis=0)))
    assert order == "MedInc HouseAge Latitude Longitude AveOccup AveBedrms AveRooms Population"
    for fit in (path.at(2000), ll.lasso(X, y, 2000)):
        assert fit.coef == pytest.approx([0.735938, 0.138364, 0, 0, 0, 0, -0.281312, -0.238573], abs=1e-6)
        assert not fit.coef[2:6].any() and fit.intercept == pytest.approx(2.068558, abs=1e-6)


def test_california_ridge(california):
    X, y, _names = california
    expected = [0.782467, 0.150684, -0.150238, 0.171096, 0.006868, -0.039700, -0.552891, -0.518013]
    assert ll.ridge(X, y, 1000).coef == pytest.approx(expected, abs=1e-6)
    coefs = ll.ridge_path(X, y).coefs
    assert (coefs[-1, 1], coefs[:, 1].max()) == pytest.approx((0.119, 0.157), abs=1e-3)
    assert coefs[0, 2] > 0 > coefs[-1, 2]
    assert ll.ridge_loo(X, y, [0]).error[0] == pytest.approx(0.52825, abs=5e-6)
    assert ll.ridge_loo(X, y).error.min() == pytest.approx(0.52819, abs=5e-6)


def test_california_inflation(california):
    X = california[0]
    assert ll.vif(X) == pytest.approx(np.linalg.inv(np.corrcoef(X.T)).diagonal())
    assert ll.vif(X).max() == pytest.approx(9.30, abs=5e-3)


def test_hdl_leaves_the_diabetes_path_and_returns_with_the_other_sign():
    X, y, names = standardised("diabetes")
    path = ll.lasso_path(X, y)
    assert path.lambdas[-3:-1] == pytest.approx([91.76, 55.10], abs=5e-3)
    assert [np.sign(path.at(lam).coef[names.index("s3")]) for lam in (92, 91, 56, 55)] == [-1, 0, 0, 1]
    alphas, _active, coefs = sk.lars_path(X, y - y.mean(), method="lasso")
    assert gap(path.lambdas, 2 * len(y) * alphas) < 1e-10 and gap(path.coefs, coefs.T) < 1e-10


def test_breast_cancer_is_separable():
    X, y, _names = standardised("breast_cancer")
    with pytest.warns(ll.SeparationWarning):
        fit = ll.logistic(X, y)
    assert ((fit.predict(X) > 0.5) == y).all()


@pytest.mark.parametrize("intercept", [True, False])
def test_linear_conversions_to_scikit_learn(intercept):
    X, y, _names = standardised("diabetes")
    X, n, alpha, rho = X + 0.5, len(y), 0.7, 0.3
    tight = {"fit_intercept": intercept, "tol": 1e-14, "max_iter": 100_000}
    for ours, theirs in [
        (ll.ols(X, y, intercept=intercept), sk.LinearRegression(fit_intercept=intercept)),
        (ll.ridge(X, y, alpha, intercept=intercept), sk.Ridge(alpha, fit_intercept=intercept)),
        (ll.lasso(X, y, 2 * n * alpha, intercept=intercept), sk.Lasso(alpha, **tight)),
        (
            ll.elastic_net(X, y, 2 * n * alpha * rho, n * alpha * (1 - rho), intercept=intercept),
            sk.ElasticNet(alpha, l1_ratio=rho, **tight),
        ),
        (
            ll.elastic_net_path(X, y, 0.4, intercept=intercept).at(500),
            sk.ElasticNet(500 * (2 - 0.4) / (2 * n), l1_ratio=0.4 / (2 - 0.4), **tight),
        ),
    ]:
        assert (
            gap(ours.coef, theirs.fit(X, y).coef_) < 1e-8 and gap(ours.predict(X), theirs.predict(X)) < 1e-8
        )


@pytest.mark.parametrize(("C", "rho"), [(np.inf, 0), (0.1, 0), (0.1, 0.4), (0.1, 1)])
def test_logistic_conversions_to_scikit_learn(C, rho):
    X, y, _names = standardised("diabetes")
    y, solver = y > 140, "saga" if rho else "newton-cholesky"
    theirs = sk.LogisticRegression(
        C=C, l1_ratio=rho, solver=solver, tol=1e-10, max_iter=10_000, random_state=0
    )
    ours = ll.logistic(X, y, rho / C, (1 - rho) / (2 * C))
    assert gap(ours.coef, theirs.fit(X, y).coef_[0]) < 1e-6
    assert gap(ours.predict(X), theirs.predict_proba(X)[:, 1]) < 1e-6


@pytest.mark.parametrize(("n", "p"), [(30_000, 3), (6000, 50)])
def test_logistic_shortcuts_on_tall_tables_keep_the_accuracy(n, p):
    rng = np.random.default_rng(0)
    X = rng.standard_t(3, size=(n, p))
    X[:, -1] = np.arange(n) % 997 == 1  # A rare indicator, which a subsample misses.
    y = X[:, :2].sum(axis=1) + 3 * X[:, -1] + rng.logistic(size=n) > 1
    theirs = sk.LogisticRegression(C=50, solver="newton-cholesky", tol=1e-13).fit(X, y).coef_[0]
    assert gap(ll.logistic(X, y, l2=0.01).coef, theirs) < 1e-6
    assert gap(ll.logistic_path(X, y, 0, [100, 1, 0.01]).coefs[-1], theirs) < 1e-6


def test_one_column_is_shrunk_or_thresholded():
    x = np.array([1.0, -1, 1, -1])  # Standardised, with n = 4; half of it has unit norm.
    assert ll.ridge(x / 2, 3 * x / 2, 5).coef == pytest.approx(3 / (1 + 5))
    assert ll.lasso(x / 2, 3 * x / 2, 5).coef == pytest.approx(3 - 5 / 2)
    assert ll.ridge(x, 3 * x, 5).coef == pytest.approx(3 / (1 + 5 / 4))
    assert ll.lasso(x, 3 * x, 5).coef == pytest.approx(3 - 5 / 8)


@pytest.mark.parametrize("intercept", [True, False])
def test_logistic_lambda_max_is_where_the_first_coefficient_enters(intercept):
    X, y, _names = standardised("breast_cancer")
    top = ll.lambda_max(X + 1, y, logistic=True, intercept=intercept)
    counts = [
        np.count_nonzero(ll.logistic(X + 1, y, share * top, intercept=intercept).coef)
        for share in (1, 0.9999)
    ]
    assert counts == [0, 1]


def test_standardize_divides_by_n_and_can_follow_other_rows():
    assert ll.standardize([[1, 5], [3, 5]]).tolist() == [[-1, 0], [1, 0]]
    assert ll.standardize([5, 2], like=[1, 3]).tolist() == [3, 0]
