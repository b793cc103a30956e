"""Converts arguments to the numbers and arrays of the C++ code, or says why they cannot be.

The compiled module reads the usual arguments of a draw by itself, and calls these for the rest.
"""

import math
import operator
from collections.abc import Iterable, Sequence
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

Array = NDArray[Any]
Size = SupportsIndex | Sequence[SupportsIndex] | None

_LARGEST_HALF = 65504
_REACH_OF_A_NORMAL = 6.77  # no float normal is further from its mean, in sigmas


def integer(value: Any, name: str, lowest: float = 0, highest: float = 2**64 - 1) -> int:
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


def seed_words(seed: Any) -> list[int]:
    """Returns the 64-bit seeds that an integer of any size stands for, the lowest first."""
    number = integer(seed, "a seed", 0, math.inf)
    return [number >> shift & 2**64 - 1 for shift in range(0, number.bit_length() or 1, 64)]


def sides(window: tuple[Size, Size], rank: int) -> list[tuple[int, int]]:
    """Returns the origin and the whole extent of each dimension of a window."""
    if not isinstance(window, (tuple, list)) or len(window) != 2:
        raise TypeError(f"krng: window must be (origin, global_extents); got {window!r}")
    origin = extents(window[0], "a window's origin")
    whole = extents(window[1], "a window's extent")
    if not len(origin) == len(whole) == rank:
        raise ValueError(f"krng: the window must have the array's {rank} dimensions; got {window}")
    return list(zip(origin, whole))


def whole_numbers(values: ArrayLike, name: str) -> Array:
    """Returns an array of integers with no rounding. It holds Python's ints where it has to."""
    array = np.asarray(values)
    if array.dtype.kind in "iu":
        return array
    _require_numbers(array, values, name)
    # NumPy makes floats of a list such as [1, 2**63], so only an array's are exact beyond 2**53.
    limit = 2.0**(63 if array is values else 53)
    if array.dtype.kind != "O" and array.size and -limit < float(array.min()) <= float(
            array.max()) < limit:
        whole = array.astype(np.int64)
        if np.array_equal(whole, array):
            return whole
    given = np.asarray(values, dtype=object)
    for value in given.flat:
        if value != value or abs(value) == np.inf or value != int(value):
            raise ValueError(f"krng: {name} must be a whole number; got {value}")
    return np.array([int(value) for value in given.flat], dtype=object).reshape(given.shape)


def numbers(values: ArrayLike, dtype: DTypeLike, name: str) -> Array:
    """Returns an array of the type. Reals are rounded to it, and integers must fit."""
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


def reals(values: ArrayLike, name: str) -> Array:
    """Returns a contiguous array of float32 if that is what was given, and else of float64."""
    is_single = getattr(getattr(values, "dtype", None), "type", None) is np.float32
    return np.require(numbers(values, "f4" if is_single else "f8", name), requirements=["C", "A"])


def require_output(out: Array, dtype: "np.dtype[Any]", shape: tuple[int, ...]) -> None:
    if out.dtype != dtype:
        raise TypeError(f"krng: out must have the dtype {dtype}; got {out.dtype}")
    if out.shape != shape:
        raise ValueError(f"krng: out must have the shape {shape}; got {out.shape}")
    require_writable(out, "out")


def require_halves(name: str, *parameters: ArrayLike) -> None:
    """Refuses the parameters of a uniform or a normal that could overflow float16."""
    a, b = (np.abs(numbers(each, "f4", name), dtype=float) for each in parameters)
    reach = a + _REACH_OF_A_NORMAL * b if name == "normal" else np.maximum(a, b)
    if np.any(reach > _LARGEST_HALF):
        raise ValueError(f"krng: with these parameters, {name} could overflow float16")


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
