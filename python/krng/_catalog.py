"""Finds a distribution of the C++ library's list by its name and its type."""

import functools
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from . import _core

_NUMPY_NAMES = {
    "float": "float32", "double": "float64", "half": "float16", "bhalf": "bfloat16",
    "complex_float": "complex64", "complex_double": "complex128",
}

# A "law" is one distribution in one type. They are listed here by name, and then by dtype.
LAWS: dict[str, dict[str, _core.Law]] = {}
for _law in _core.laws():
    LAWS.setdefault(_law.name, {})[_NUMPY_NAMES.get(_law.type, _law.type)] = _law


def distributions() -> dict[str, tuple[tuple[str, ...], tuple[str, ...]]]:
    """Returns a dictionary of the distributions that ``draw`` takes.

    Each key is a name. Its value is a pair of tuples: the parameters' names, and the dtypes.

    >>> krng.distributions()["gamma"]
    (('shape', 'scale'), ('float32', 'float64'))
    """
    return {name: (parameter_names(find(name, None)), tuple(types)) for name, types in LAWS.items()}


def find(name: str, dtype: DTypeLike) -> _core.Law:
    """Returns the distribution in that dtype. The default is float64, int64 or its only type."""
    if name not in LAWS:
        raise ValueError(f"krng: there is no distribution {name!r}; see krng.distributions()")
    types = LAWS[name]
    if dtype is None:
        return types.get("float64") or types.get("int64") or next(iter(types.values()))
    wanted = dtype if isinstance(dtype, str) and dtype in types else _name_of(np.dtype(dtype))
    if wanted not in types:
        raise TypeError(f"krng: {name} has the dtypes {', '.join(types)}; got {wanted}")
    return types[wanted]


@functools.cache
def _name_of(dtype: "np.dtype[Any]") -> str:
    return dtype.name  # NumPy takes microseconds to spell it


@functools.cache
def parameter_names(law: _core.Law) -> tuple[str, ...]:
    return tuple(filter(None, law.parameter_names.split(",")))


@functools.cache
def result_dtype(law: _core.Law) -> "np.dtype[Any]":
    """The C++ code gives 16-bit values as floats. NumPy has no bfloat16, so those stay floats."""
    return np.dtype("f2" if law.type == "half" else law.dtype)
