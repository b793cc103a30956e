"""Sums that do not depend on the order of their terms."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arguments import integer, reals


def reproducible_sum(terms: ArrayLike, axis: int | None = None) -> Any:
    """Returns the value of a ``krng::ReproducibleSum`` of the terms, or of those along ``axis``.

    The result is a ``float32`` if the terms are, and otherwise a ``float64``. Raises ``ValueError``
    for an axis that the terms lack.

    >>> float(krng.reproducible_sum([1e16, 1.0, -1e16]))
    1.0
    """
    given = reals(terms, "a term")
    if axis is not None:
        axis = integer(axis, "axis", -given.ndim, given.ndim - 1)
    rows = given.ravel() if axis is None else np.ascontiguousarray(np.moveaxis(given, axis, -1))
    sums = np.empty(rows.shape[:-1], rows.dtype)
    _core.sum_rows(sums, rows)
    return sums[()]
