"""An order that is computed item by item."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arguments import integer, numbers
from ._streams import Source, Streams, family_of


class Permutation:
    """A pseudorandom order of 0 to ``n - 1`` that takes no memory: ``krng::Permutation``.

    ``source`` is a ``Streams``, or a ``Source``, of which it takes one step. Raises ``ValueError``
    unless ``n`` is from 0 to ``2**64 - 1``.

    >>> order = krng.Permutation(10**12, krng.Source(42))
    >>> order.inverse(order(5))
    5
    """

    def __init__(self, n: int, source: Source | Streams) -> None:
        self._n = integer(n, "n")
        self._streams = family_of(source)

    def size(self) -> int:
        """Returns ``n``, the number of items."""
        return self._n

    def __call__(self, i: ArrayLike) -> Any:
        """Returns the item in place ``i``, or an array of items for an array of places.

        Raises ``ValueError`` unless each place is a whole number from 0 to ``n - 1``.
        """
        return self._apply(i, is_inverse=False)

    def inverse(self, item: ArrayLike) -> Any:
        """Returns the place of ``item``, or an array of places for an array of items.

        Raises ``ValueError`` unless each item is a whole number from 0 to ``n - 1``.
        """
        return self._apply(item, is_inverse=True)

    def _apply(self, given: ArrayLike, is_inverse: bool) -> Any:
        values = numbers(given, np.uint64, "an index").copy()
        _core.permute(values, self._n, self._streams._origin, is_inverse)
        return values if values.ndim else values.item()
