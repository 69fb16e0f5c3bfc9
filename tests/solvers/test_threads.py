import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

import lecture_lib as ll


def counts():
    return [pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"]


def test_a_solver_runs_on_one_thread_and_restores_the_setting_even_after_an_error():
    X = np.random.default_rng(0).normal(size=(30, 4))
    ll.ols(X, X[:, 0])  # loads SciPy's pool
    with threadpool_limits(2, "blas"):
        before, during = counts(), []
        ll.cross_validate(
            X, X.sum(axis=1), "elastic_net", [1], progress=lambda *step: during.append(counts())
        )
        with pytest.raises(ValueError, match="negative"):
            ll.lasso(X, X[:, 0], -1)
        assert during[0] == [1] * len(before)
        assert counts() == before


def test_a_warning_points_at_the_callers_line():
    with pytest.warns(ll.SeparationWarning) as caught:
        ll.logistic([-1, 1], [0, 1])
    assert caught[0].filename == __file__
