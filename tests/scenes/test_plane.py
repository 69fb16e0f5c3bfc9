import numpy as np
import pytest

import lecture_lib as ll
from lecture_lib.scenes import plane


@pytest.mark.parametrize("seed", range(5))
def test_ellipses_are_contours_of_the_loss_of_the_design(seed):
    rng = np.random.default_rng(seed)
    root, centre, point = rng.normal(size=(4, 2)), rng.normal(size=2), rng.normal(size=2)
    gram = root.T @ root
    X, y = plane.design(gram, centre)
    assert np.allclose(X.T @ X, gram)
    assert np.allclose(ll.ols(X, y).coef, centre)

    def loss(outline):
        return ((y[:, None] - X @ outline) ** 2).sum(axis=0)

    through = plane.ellipse_through(centre, gram, point)
    assert np.allclose(through[:, [0, -1]].T, point)
    assert np.allclose(loss(through), plane.level(centre, gram, point))
    assert np.allclose(loss(plane.ellipse(centre, gram, 2.5)), 2.5)
    several = loss(plane.ellipses(centre, gram, [1, 3], points=5))
    assert np.allclose(several, [1] * 5 + [np.nan] + [3] * 5 + [np.nan], equal_nan=True)


@pytest.mark.parametrize("q", [0.2, 0.5, 1, 1.5, 2])
def test_a_ball_has_its_radius_and_exact_corners(q):
    outline = plane.ball(3, q)
    assert np.allclose((np.abs(outline) ** q).sum(axis=0), 3**q)
    assert {(3, 0), (0, 3), (-3, 0), (0, -3)} <= set(map(tuple, outline.T))
    assert tuple(outline[:, 0]) == tuple(outline[:, -1])


def test_at_q_zero_the_ball_is_a_cross():
    assert set(map(tuple, plane.ball(2, 0).T)) == {(2, 0), (0, 2), (-2, 0), (0, -2), (0, 0)}


@pytest.mark.parametrize("mix", [0, 0.3, 1])
@pytest.mark.parametrize("budget", [0, 1.7])
def test_the_elastic_ball_spends_its_budget(budget, mix):
    outline = plane.elastic_ball(budget, mix)
    assert np.allclose(mix * np.abs(outline).sum(axis=0) + (1 - mix) * (outline**2).sum(axis=0), budget)
