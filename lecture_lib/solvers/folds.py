"""Split the rows into folds."""

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib.i18n import _

from .inputs import Array, as_count


def split(y: Array, folds: int | ArrayLike, seed: int, classes: bool) -> list[np.ndarray]:
    """The held-out rows of each fold. With `classes`, a count of folds deals each class out evenly."""
    n = len(y)
    if np.ndim(folds) == 0:
        count = as_count(folds, "folds", 2)  # type: ignore[arg-type]
        if count > n:
            raise ValueError(_("There are more folds ({folds}) than rows ({n}).").format(folds=count, n=n))
        order = np.random.default_rng(as_count(seed, "seed")).permutation(n)
        if classes:
            order = order[np.argsort(y[order], kind="stable")]
        parts = [np.sort(order[k::count]) for k in range(count)]
    else:
        labels = np.asarray(folds)
        if labels.shape != (n,) or any(label is None or label != label for label in set(labels.tolist())):
            raise ValueError(_("folds must be a count, or one label for each of the {n} rows.").format(n=n))
        parts = [np.flatnonzero(labels == label) for label in dict.fromkeys(labels.tolist())]
        if len(parts) < 2:
            raise ValueError(_("folds must hold at least two different labels."))
    if classes and any(y.sum() - y[rows].sum() in (0, n - len(rows)) for rows in parts):
        raise ValueError(_("One fold holds every row of a class, which leaves only one class to train on."))
    return parts
