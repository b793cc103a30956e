"""Points that are spread evenly over the unit cube."""

import abc
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from . import _core
from ._arguments import Array, integer, numbers
from ._streams import Source, Streams, default_source, family_of


class Points(abc.ABC):
    """What a ``Sobol`` and a ``LatinHypercube`` share."""

    _dtypes: tuple[str, ...] = ("float32", "float64")
    _size = 2**64
    _dimensions: int

    def dimensions(self) -> int:
        """Returns the number of coordinates of each point."""
        return self._dimensions

    def point(self, i: ArrayLike, d: ArrayLike, dtype: DTypeLike = None) -> Any:
        """Returns coordinate ``d`` of point ``i``. Both count from 0, and arrays broadcast.

        ``dtype`` is ``float64`` or ``float32``. A ``Sobol`` also gives the leading binary digits,
        as ``uint32`` or ``uint64``. Raises ``TypeError`` for any other, and ``ValueError`` if there
        is no such point or dimension.
        """
        index, axis = np.broadcast_arrays(numbers(i, np.uint64, "a point's index"),
                                          numbers(d, np.int32, "a dimension"))
        for extreme in (axis.min(), axis.max()) if axis.size else ():
            integer(extreme, "a dimension", 0, self._dimensions - 1)
        out = self._empty(index.shape, dtype)
        self._write(out, index.copy(), axis.copy())
        return out if out.ndim else out.item()

    def points(self, count: int, first: int = 0, dtype: DTypeLike = None) -> Array:
        """Returns ``count`` points from ``first`` on, one in each row, as ``krng::fill`` does.

        ``dtype`` is as for ``point``. Raises ``ValueError`` if they would pass the last point.
        """
        first = integer(first, "the first point", 0, min(self._size, 2**64 - 1))
        count = integer(count, "the number of points", 0, self._size - first)
        out = self._empty((count, self._dimensions), dtype)
        self._fill(out, first)
        return out

    def _empty(self, shape: tuple[int, ...], dtype: DTypeLike) -> Array:
        wanted = np.dtype(dtype)
        if wanted not in self._dtypes:
            raise TypeError(f"krng: a coordinate has the dtypes {', '.join(self._dtypes)}; got "
                            f"{wanted}")
        return np.empty(shape, wanted)

    @abc.abstractmethod
    def _write(self, out: Array, index: Array, axis: Array) -> None:
        """Writes a coordinate to each element. The arrays are contiguous, and have one shape."""

    @abc.abstractmethod
    def _fill(self, out: Array, first: int) -> None:
        """Writes a point to each row."""


class Sobol(Points):
    """Sobol's sequence of ``2**64`` points in the unit cube: ``krng::Sobol``.

    Without a ``source`` it is the plain sequence. With a ``Streams``, or a ``Source`` of which it
    takes one step, it is scrambled. Raises ``ValueError`` unless ``dimensions`` is from 1 to 21201.

    >>> krng.Sobol(2).points(3).tolist()
    [[0.0, 0.0], [0.5, 0.5], [0.75, 0.25]]
    """

    _dtypes = (*Points._dtypes, "uint32", "uint64")

    def __init__(self, dimensions: int, source: Source | Streams | None = None) -> None:
        self._dimensions = integer(dimensions, "dimensions", 1, 21201)
        self._streams = None if source is None else family_of(source)
        self._table = _core.Sobol(self._dimensions,
                                  None if self._streams is None else self._streams._origin)

    def is_scrambled(self) -> bool:
        """Returns whether the sequence was made from a ``Source`` or a ``Streams``."""
        return self._streams is not None

    def __reduce__(self) -> tuple[Any, ...]:
        return Sobol, (self._dimensions, self._streams)

    def _write(self, out: Array, index: Array, axis: Array) -> None:
        self._table.points(out, index, axis)

    def _fill(self, out: Array, first: int) -> None:
        self._table.fill(out, first)


class LatinHypercube(Points):
    """``n`` points, with one in each ``n``-th of every axis: ``krng::LatinHypercube``.

    ``source`` is a ``Streams``, or a ``Source`` of which it takes one step; by default it is the
    default source. Raises ``ValueError`` unless ``n`` is from 0 to ``2**52`` and ``dimensions`` is
    positive. Coordinates in ``float32`` need an ``n`` of at most ``2**23``.

    >>> cube = krng.LatinHypercube(10, 3, krng.Source(42))
    >>> (cube.points(10) < 0.5).sum(axis=0).tolist()
    [5, 5, 5]
    """

    def __init__(self, n: int, dimensions: int, source: Source | Streams | None = None) -> None:
        self._size = integer(n, "n", 0, 2**52)
        self._dimensions = integer(dimensions, "dimensions", 1, 2**31 - 1)
        self._streams = family_of(default_source() if source is None else source)

    def size(self) -> int:
        """Returns ``n``, the number of points."""
        return self._size

    def _write(self, out: Array, index: Array, axis: Array) -> None:
        _core.hypercube_points(out, index, axis, self._size, self._dimensions,
                               self._streams._origin)

    def _fill(self, out: Array, first: int) -> None:
        index, axis = np.indices(out.shape, np.uint64)
        self._write(out, index + np.uint64(first), axis.astype(np.int32))
