"""Run a solver on one thread.

NumPy and SciPy each bring a pool of threads that spin while they wait. A solver that calls both in turn
sets the two pools against each other, and can take forty times as long.
"""

import importlib
from collections.abc import Callable
from functools import cache, wraps
from typing import Any, ParamSpec, TypeVar

from threadpoolctl import ThreadpoolController

P = ParamSpec("P")
T = TypeVar("T")


@cache
def _pools() -> list[Any]:
    importlib.import_module("scipy.linalg")  # Only a library that is loaded can be found.
    return ThreadpoolController().select(user_api="blas").lib_controllers


def one_thread(solver: Callable[P, T]) -> Callable[P, T]:
    @wraps(solver)
    def limited(*args: P.args, **kwargs: P.kwargs) -> T:
        # threadpoolctl's own context manager costs as much as a small fit.
        before = [(pool, count) for pool in _pools() if (count := pool.get_num_threads()) > 1]
        for pool, _count in before:
            pool.set_num_threads(1)
        try:
            return solver(*args, **kwargs)
        finally:
            for pool, count in before:
                pool.set_num_threads(count)

    return limited
