"""The hash by which two runs are compared."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arguments import Array


def digest(*arrays: ArrayLike, any_order: bool = False) -> int:
    """Returns the 64-bit hash that ``krng::digest`` gives for Views with these values.

    Each array's dtype must match the View's type, and its layout does not matter. A structured
    dtype stands for a struct with the same offsets, whose padding is left out. With ``any_order``
    the arrays share their first index, and the order of the rows does not matter.

    Raises ``TypeError`` if there is no array, or one holds anything but numbers of up to 64 bits.
    With ``any_order``, raises ``ValueError`` unless all have the same number of rows.

    >>> x = krng.Source(42).normal(size=(100, 3))
    >>> krng.digest(x) != krng.digest(x[::-1])
    True
    >>> krng.digest(x, any_order=True) == krng.digest(x[::-1], any_order=True)
    True
    """
    if not arrays:
        raise TypeError("krng: digest needs an array")
    given = [np.asarray(array) for array in arrays]
    if any_order and (len({array.shape[:1] for array in given}) > 1 or not given[0].ndim):
        raise ValueError("krng: with any_order, the arrays must have the same number of rows; got "
                         f"the shapes {[array.shape for array in given]}")
    return _core.digest([_as_words(array) for array in given], any_order)


def _as_words(array: Array) -> tuple[Array, int, list[int]]:
    """Returns an array that C++ can read, the size of its words, and any masks that it needs."""
    numbers = list(_numbers_in(array.dtype, 0))
    is_held = np.zeros(array.itemsize, np.uint8)
    for offset, size in numbers:
        is_held[offset:offset + size] = 0xFF
    is_packed = any(offset % size or array.itemsize % size for offset, size in numbers)
    word = 1 if is_packed else max((size for _, size in numbers), default=1)

    steps = (array.ctypes.data, *array.strides)
    if not array.dtype.isnative or any(step < 0 or step % word for step in steps):
        array = array.astype(array.dtype.newbyteorder("="), order="C")
    return array, word, [] if is_held.all() else is_held.view(f"u{word}").tolist()


def _numbers_in(dtype: "np.dtype[Any]", offset: int) -> Iterator[tuple[int, int]]:
    """Yields the offset and the size of each number in an element. A complex one is two."""
    if dtype.fields is not None:
        for field, place, *_ in dtype.fields.values():
            yield from _numbers_in(field, offset + place)
    elif dtype.subdtype is not None:
        for place in range(0, dtype.itemsize, dtype.base.itemsize):
            yield from _numbers_in(dtype.base, offset + place)
    elif dtype.kind == "c":
        yield from _numbers_in(np.dtype((f"f{dtype.itemsize // 2}", 2)), offset)
    elif dtype.kind in "biuf" and dtype.itemsize <= 8:
        yield offset, dtype.itemsize
    else:
        raise TypeError(f"krng: digest takes numbers of up to 64 bits, and structs of them; got "
                        f"{dtype}")
