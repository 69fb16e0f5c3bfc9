"""Finds the claims and exercises in their two packages."""

import hashlib
import importlib
import pkgutil
from functools import cache
from typing import Any

from lecture_lib.i18n import _
from lecture_lib.study.content import Claim, Exercise


def _gather(package: str, label: str, items: str) -> dict[str, list[Any]]:
    parent = importlib.import_module(f"lecture_lib.study.{package}")
    groups: dict[str, list[Any]] = {}
    seen: set[str] = set()
    for found in pkgutil.iter_modules(parent.__path__):
        if found.name.startswith("_"):
            continue
        module = importlib.import_module(f"{parent.__name__}.{found.name}")
        for item in getattr(module, items):
            if item.id in seen:
                raise ValueError(f"{module.__name__} uses the id {item.id!r}, which is taken.")
            seen.add(item.id)
            groups.setdefault(getattr(module, label), []).append(item)
    return dict(sorted(groups.items()))


@cache
def claim_sets() -> dict[str, list[Claim]]:
    """Every set by name, shuffled by a hash of the ids: one order on all machines and in all languages."""
    return {
        name: sorted(claims, key=lambda claim: hashlib.sha256(claim.id.encode()).digest())
        for name, claims in _gather("claims", "SET", "CLAIMS").items()
    }


@cache
def exercise_sets() -> dict[str, list[Exercise]]:
    """The exercises of each notebook, by its number, in the order written."""
    return _gather("exercises", "NOTEBOOK", "EXERCISES")


def find_set(name: str) -> list[Claim]:
    sets = claim_sets()
    if name not in sets:
        message = _("There is no set of claims called {name!r}. Choose from: {known}.")
        raise ValueError(message.format(name=name, known=", ".join(sets)))
    return sets[name]


def find_exercise(name: str) -> Exercise:
    known = {exercise.id: exercise for group in exercise_sets().values() for exercise in group}
    if not isinstance(name, str) or name not in known:
        message = _("There is no exercise called {name!r}. Choose from: {known}.")
        raise ValueError(message.format(name=name, known=", ".join(known)))
    return known[name]
