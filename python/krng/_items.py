"""The items that a call samples or shuffles."""

from collections.abc import Callable, MutableSequence
from typing import Any

import numpy as np

from ._arguments import Array, integer, is_list, require_writable


def population(given: Any, axis: int) -> tuple[Array | None, int]:
    """Returns the items, or None if a count stands for them, and their number."""
    if not is_list(given):
        return None, integer(given, "the number of items", 0, 2**63 - 1)
    items = np.asanyarray(given)
    if items.ndim == 0:
        raise TypeError(f"krng: the items must be an array or a count; got {type(given).__name__}")
    return items, items.shape[integer(axis, "axis", -items.ndim, items.ndim - 1)]


def reorder(x: Array | MutableSequence[Any], axis: int, order_of: Callable[[int], Array]) -> None:
    """Puts n items in the order ``order_of(n)``, which is called only if they can be moved."""
    if isinstance(x, np.ndarray) and x.ndim > 0:
        parts = [x]
        if isinstance(x, np.ma.MaskedArray):  # assigning to it would skip a hard mask's items
            parts = [x.data, x.mask] if np.ndim(x.mask) else [x.data]
        for part in parts:
            require_writable(part, "the array to shuffle")
        order = order_of(population(x, axis)[1])
        for part in parts:
            part[...] = np.take(part, order, axis)
    elif isinstance(x, MutableSequence) and axis == 0:
        for place, item in enumerate([x[i] for i in order_of(len(x))]):
            x[place] = item
    else:
        raise TypeError("krng: shuffle takes an array, or a list with axis=0")
