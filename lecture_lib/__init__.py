"""The solvers and data behind the course."""

import importlib.util

_MODULES = "i18n tables solvers solvers.bridge solvers.subset solvers.sampling".split()


def __getattr__(name):
    for module in _MODULES:
        if name.startswith("_") or importlib.util.find_spec(f"{__name__}.{name}"):
            break
        if importlib.util.find_spec(f"{__name__}.{module}"):
            found = importlib.import_module(f"{__name__}.{module}")
            if hasattr(found, name):
                return getattr(found, name)
    raise AttributeError(name)
