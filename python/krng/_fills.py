"""What a Source and a Streams have in common: fills, shuffles and samples."""

import abc
from collections.abc import MutableSequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _core, _window
from ._arguments import Array, Size, extents, integer, is_list, require_writable
from ._distributions import Distributions

_MOST_DIMENSIONS = 8  # of a Kokkos View


class Fills(Distributions):
    """The methods that a ``Source`` and a ``Streams`` share.

    On these two, a distribution's method is a ``krng::fill``, on one thread and without the GIL.
    """

    _origin: _core.Source | _core.Streams

    @abc.abstractmethod
    def _take(self) -> _core.Streams:
        """Returns the Streams for one call. A Source takes a step here, so check first."""

    def _write(self, law: _core.Law, values: Array, parameters: list[Array],
               window: tuple[Size, Size] | None) -> None:
        rank = values.ndim - (law.components > 1)
        if window is not None and isinstance(self._origin, _core.Source):
            raise TypeError("krng::fill: a Window needs Streams, because all tiles must share one "
                            "step; call source.next() once and use the result")
        if window is not None or rank <= _MOST_DIMENSIONS:
            law.fill(self._origin, values, parameters, _window.sides(window, rank))
            return
        # A value depends on its row-major index alone, so a vector stands for any shape.
        flat = np.empty(values.shape, values.dtype).reshape(-1, *values.shape[rank:])
        flat_parameters = [each.ravel() if each.ndim else each for each in parameters]
        law.fill(self._origin, flat, flat_parameters, [])
        values[...] = flat.reshape(values.shape)

    def permutation(self, x: int | ArrayLike, axis: int = 0) -> Array:
        """Returns 0 to ``x - 1`` in a random order, or the array ``x`` shuffled along ``axis``.

        The result is a new array, in the order of ``krng::random_permutation`` and
        ``krng::shuffle``. Raises ``ValueError`` for a negative count, or an axis that ``x`` lacks.
        """
        items, n = _population(x, axis)
        order = self._start_of_shuffle(n, n)
        return order if items is None else np.take(items, order, axis)

    def shuffle(self, x: Array | MutableSequence[Any], axis: int = 0) -> None:
        """Shuffles the list ``x``, or the array ``x`` along ``axis``, in place: ``krng::shuffle``.

        A masked array's mask moves with its data, even if it is hard.

        Raises ``ValueError`` for an array that is read-only or broadcast, or an axis that it lacks.
        Raises ``TypeError`` if ``x`` cannot be changed in place, or is a list and ``axis`` is not
        0.
        """
        if isinstance(x, np.ndarray) and x.ndim > 0:
            parts = [x]
            if isinstance(x, np.ma.MaskedArray):  # assigning to it would skip a hard mask's items
                parts = [x.data, x.mask] if np.ndim(x.mask) else [x.data]
            for part in parts:
                require_writable(part, "the array to shuffle")
            order = self.permutation(_population(x, axis)[1])
            for part in parts:
                part[...] = np.take(part, order, axis)
        elif isinstance(x, MutableSequence) and axis == 0:
            for place, item in enumerate([x[i] for i in self.permutation(len(x))]):
                x[place] = item
        else:
            raise TypeError("krng: shuffle takes an array, or a list with axis=0")

    def choice(self, a: int | ArrayLike, size: Size = None, replace: bool = True,
               p: ArrayLike | None = None, axis: int = 0, shuffle: bool = True) -> Any:
        """Returns random items of the array ``a`` along ``axis``, or numbers from 0 to ``a - 1``.

        ``size`` is the shape of the sample, and without it one item is returned. With
        ``replace=False`` no item is taken twice. ``p`` has a weight for each item, and the weights
        need not add up to 1. The sample is in a random order, whatever NumPy's ``shuffle`` says.

        The indices are those of ``UniformInt<std::int64_t>``. With ``p`` they are those of
        ``Discrete``, and with ``replace=False`` those of ``krng::sample_without_replacement``.

        Raises ``ValueError`` if there are too few items, if ``p`` is not a valid weight for each
        item, or if ``p`` is given with ``replace=False``.
        """
        # A matrix cannot take the shape of a sample.
        items, n = _population(np.asarray(a) if isinstance(a, np.matrix) else a, axis)
        if p is not None:
            if not replace:
                raise ValueError("krng: choice takes weights only with replace=True; weighted "
                                 "samples without replacement are only in C++")
            if np.shape(p) != (n,):
                raise ValueError(f"krng: p must have a weight for each of the {n} items; got the "
                                 f"shape {np.shape(p)}")
            chosen = self.discrete(p, size)
        else:
            shape = () if size is None else extents(size, "size")
            count = int(np.prod(shape, dtype=object))
            if count > n and (n == 0 or not replace):
                raise ValueError(f"krng: choice cannot take {count} items from {n}")
            if replace:
                chosen = self.integers(n, size=size)
            else:
                sample = self._start_of_shuffle(count, n).reshape(shape)
                chosen = sample.item() if size is None else sample
        return chosen if items is None else np.take(items, chosen, axis)

    def _start_of_shuffle(self, count: int, n: int) -> Array:
        order = np.empty(count, np.int64)
        _core.start_of_shuffle(order, n, self._take())
        return order


def _population(given: Any, axis: int) -> tuple[Array | None, int]:
    """Returns the items, or None if a count stands for them, and their number."""
    if not is_list(given):
        return None, integer(given, "the number of items", 0, 2**63 - 1)
    items = np.asanyarray(given)
    if items.ndim == 0:
        raise TypeError(f"krng: the items must be an array or a count; got {type(given).__name__}")
    return items, items.shape[integer(axis, "axis", -items.ndim, items.ndim - 1)]
