"""Compares a student's value with the expected one, and says in plain words what is wrong with its form."""

from typing import Any

import numpy as np

from lecture_lib.i18n import _

FLOOR = 1e-9  # what counts as zero


class WrongForm(ValueError):
    """The value is not even the right kind of thing."""


def show(value: Any) -> str:
    """A value as Python would have it typed, so with a decimal point in every language."""
    if isinstance(value, tuple):
        return "(" + ", ".join(map(show, value)) + ")"
    if isinstance(value, str | bool | np.bool_):
        return repr(value if isinstance(value, str) else bool(value))
    return np.array2string(
        np.asarray(value, dtype=float), separator=", ", threshold=60, formatter={"all": "{:z.8g}".format}
    )


def conform(value: Any, like: Any) -> Any:
    """A copy of `value` in the form of `like`: a letter, a truth value, an array or a tuple of those."""
    if value is None:
        raise WrongForm(_("The answer is `None`, which holds no value."))
    if value is ...:
        raise WrongForm(_("Part of the answer is still `...`."))
    if isinstance(like, tuple):
        listed = isinstance(value, tuple | list) or (isinstance(value, np.ndarray) and value.ndim > 0)
        if not listed or len(value) != len(like):
            raise WrongForm(_("Expected {count} values, separated by commas.").format(count=len(like)))
        return tuple(map(conform, value, like))
    if isinstance(like, str):
        if not isinstance(value, str):
            raise WrongForm(_('Give a letter in quotes, such as `"a"`.'))
        return value.strip(" ().").lower()
    if isinstance(like, bool | np.bool_):
        if not isinstance(value, bool | np.bool_):
            raise WrongForm(_("Give `True` or `False`, without quotes."))
        return bool(value)
    return _numbers(value, np.shape(like))


def _numbers(value: Any, shape: tuple[int, ...]) -> np.ndarray:
    if isinstance(value, str):
        raise WrongForm(_("The answer is text. Give a number, without quotes."))
    if shape == () and isinstance(value, tuple) and len(value) == 2 and isinstance(value[1], int):
        raise WrongForm(_("Python reads a comma as two values. Give one number, with a point: `0.5`."))
    try:
        array = np.array(value, dtype=complex)
    except (TypeError, ValueError, OverflowError):
        message = _("Expected a number or an array of numbers, and got a `{type}` that is neither.")
        raise WrongForm(message.format(type=type(value).__name__)) from None
    if shape == () and array.size == 1:
        array = array.reshape(())
    if array.shape != shape:
        if shape == ():
            message = _("Expected one number, and got an array of shape {actual}.")
        elif array.shape == ():
            message = _("Expected an array of shape {expected}, and got one number.")
        else:
            message = _("Expected an array of shape {expected}, and got shape {actual}.")
        raise WrongForm(message.format(expected=shape, actual=array.shape))
    if np.isnan(array).any():
        raise WrongForm(_("The answer contains NaN. Look for 0/0, or the root or log of a negative number."))
    if np.isinf(array).any():
        raise WrongForm(_("The answer is infinite. Look for a division by 0, log(0) or an overflow."))
    if array.imag.any():
        raise WrongForm(_("The answer is complex. Look for the root of a negative number."))
    return array.real


def close(value: Any, expected: Any, tolerance: float) -> bool:
    """Whether two values of one form agree, relative to the largest expected entry."""
    if isinstance(expected, tuple):
        return all(close(part, wanted, tolerance) for part, wanted in zip(value, expected, strict=True))
    if isinstance(expected, str | bool):
        return value == expected
    return bool(np.all(np.abs(value - expected) <= tolerance * np.abs(expected).max(initial=0) + FLOOR))
