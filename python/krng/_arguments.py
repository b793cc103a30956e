"""Converts arguments to the numbers and arrays of the C++ code, or says why they cannot be."""

import operator
from collections.abc import Iterable, Sequence
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

Array = NDArray[Any]
Size = SupportsIndex | Sequence[SupportsIndex] | None


def integer(value: Any, name: str, lowest: int = 0, highest: int = 2**64 - 1) -> int:
    """Returns an integer of any type as an int, if it is in the range."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"krng: {name} must be an integer; got {value!r}") from None
    if not lowest <= number <= highest:
        raise ValueError(f"krng: {name} must be from {lowest} to {highest}; got {number}")
    return number


def is_list(value: Any) -> bool:
    """Tells whether this is several values. A text or an array of no dimensions is one value."""
    return (isinstance(value, Iterable) and not isinstance(value, (str, bytes))
            and getattr(value, "ndim", 1) > 0)


def extents(value: Any, name: str) -> tuple[int, ...]:
    """Returns one integer or several, none of them negative, as a tuple."""
    given = value if is_list(value) else [value]
    return tuple(integer(each, name, 0, 2**63 - 1) for each in given)


def whole_numbers(values: ArrayLike, name: str) -> Array:
    """Returns an array of integers with no rounding. It holds Python's ints where it has to."""
    array = np.asarray(values)
    if array.dtype.kind in "iu":
        return array
    _require_numbers(array, values, name)
    # NumPy makes floats of a list such as [1, 2**63], so this goes back to what was given.
    given = np.asarray(values, dtype=object)
    for value in given.flat:
        if value != value or abs(value) == np.inf or value != int(value):
            raise ValueError(f"krng: {name} must be a whole number; got {value}")
    return np.array([int(value) for value in given.flat], dtype=object).reshape(given.shape)


def numbers(values: ArrayLike, dtype: DTypeLike, name: str) -> Array:
    """Returns an array of the type. Reals are rounded to it, and integers must fit."""
    if isinstance(values, (int, float)) and abs(values) < 1e38 and dtype in ("f4", "f8"):
        return np.array(values, dtype)  # the usual case, which needs none of the checks below
    if np.dtype(dtype).kind == "f":
        array = np.asarray(values)
        if array.dtype == dtype:
            return array
        _require_numbers(array, values, name)
        try:
            with np.errstate(over="raise", under="ignore"):
                return array.astype(dtype)
        except (OverflowError, FloatingPointError):
            raise ValueError(f"krng: {name} is too large for {np.dtype(dtype)}") from None
    array = whole_numbers(values, name)
    if array.size and array.dtype != dtype:
        limits = np.iinfo(np.dtype(dtype).type)
        for extreme in (array.min(), array.max()) if array.ndim else (array.item(),):
            integer(extreme, name, limits.min, limits.max)
    return array.astype(dtype, copy=False)


def require_writable(array: Array, name: str) -> None:
    """Refuses an array that cannot hold a value for each of its elements."""
    if not array.flags.writeable:
        raise ValueError(f"krng: {name} is read-only")
    if array.nbytes and any(n > 1 and not stride for n, stride in zip(array.shape, array.strides)):
        raise ValueError(f"krng: {name} is broadcast, so its elements share their memory")


def _require_numbers(array: Array, given: object, name: str) -> None:
    """Refuses what NumPy would convert silently: None, a text, or a complex number."""
    if array.dtype.kind in "biuf":
        return
    if array.dtype.kind != "O" or not all(hasattr(each, "__float__") for each in array.flat):
        raise TypeError(f"krng: {name} must be a real number, or an array of them; got {given!r}")
