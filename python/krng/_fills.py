"""What a Source and a Streams have in common: fills, shuffles and samples."""

import math
from collections.abc import MutableSequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arguments import Array, Size, extents, integer, reals
from ._distributions import Distributions
from ._items import population, reorder

_SCHEMES = ("systematic", "stratified", "multinomial")  # in the order of krng::Resampling


class Fills(Distributions):
    """The methods that a ``Source`` and a ``Streams`` share.

    On these two, a distribution's method is a ``krng::fill``, on one thread and without the GIL.
    """

    _origin: _core.Source | _core.Streams

    def permutation(self, x: int | ArrayLike, axis: int = 0) -> Array:
        """Returns 0 to ``x - 1`` in a random order, or the array ``x`` shuffled along ``axis``.

        The result is a new array, in the order of ``krng::random_permutation`` and
        ``krng::shuffle``. Raises ``ValueError`` for a negative count, or an axis that ``x`` lacks.
        """
        items, n = population(x, axis)
        order = self._start_of_shuffle(n, n)
        return order if items is None else np.take(items, order, axis)

    def shuffle(self, x: Array | MutableSequence[Any], axis: int = 0) -> None:
        """Shuffles the list ``x``, or the array ``x`` along ``axis``, in place: ``krng::shuffle``.

        A masked array's mask moves with its data, even if it is hard.

        Raises ``ValueError`` for an array that is read-only or broadcast, or an axis that it lacks.
        Raises ``TypeError`` if ``x`` cannot be changed in place, or is a list and ``axis`` is not
        0.
        """
        reorder(x, axis, self.permutation)

    def choice(self, a: int | ArrayLike, size: Size = None, replace: bool = True,
               p: ArrayLike | None = None, axis: int = 0, shuffle: bool = True) -> Any:
        """Returns random items of the array ``a`` along ``axis``, or numbers from 0 to ``a - 1``.

        ``size`` is the shape of the sample, and without it one item is returned. With
        ``replace=False`` no item is taken twice. ``p`` has a weight for each item, and the weights
        need not add up to 1. The sample is in a random order, whatever NumPy's ``shuffle`` says.

        The indices are those of ``UniformInt<std::int64_t>``, or with ``p`` of ``Discrete``. With
        ``replace=False`` they are those of ``krng::sample_without_replacement``, or with ``p`` of
        ``weighted_sample``.

        Raises ``ValueError`` if there are too few items, or if ``p`` is not a valid weight for each
        item.
        """
        # A matrix cannot take the shape of a sample.
        items, n = population(np.asarray(a) if isinstance(a, np.matrix) else a, axis)
        if p is not None and np.shape(p) != (n,):
            raise ValueError(f"krng: p must have a weight for each of the {n} items; got the "
                             f"shape {np.shape(p)}")
        shape = () if size is None else extents(size, "size")
        count = math.prod(shape)
        if count > n and (n == 0 or not replace):
            raise ValueError(f"krng: choice cannot take {count} items from {n}")
        if replace:
            chosen = self.integers(n, size=size) if p is None else self.discrete(p, size)
        else:
            sample = (self._start_of_shuffle(count, n) if p is None
                      else self.weighted_sample(p, count))
            chosen = sample.item() if size is None else sample.reshape(shape)
        return chosen if items is None else np.take(items, chosen, axis)

    def resample(self, weights: ArrayLike, count: int | None = None, scheme: str = "systematic", *,
                 log: bool = False) -> Array:
        """Returns ``count`` indices of the weights, chosen with repeats: ``krng::resample``.

        By default there are as many as weights. ``scheme`` is ``"systematic"``, ``"stratified"`` or
        ``"multinomial"``. With ``log``, the list holds the weights' logarithms, as in
        ``krng::log_weights``. Raises ``ValueError`` for another scheme, a weight that is negative
        or not finite, or weights that are all zero.
        """
        if scheme not in _SCHEMES:
            raise ValueError(f"krng: the scheme must be {', '.join(_SCHEMES)}; got {scheme!r}")
        return self._choose(weights, np.size(weights) if count is None else count,
                            _SCHEMES.index(scheme), log)

    def weighted_sample(self, weights: ArrayLike, count: int, *, log: bool = False) -> Array:
        """Returns ``count`` different indices: ``krng::weighted_sample_without_replacement``.

        Each is chosen in proportion to its weight among those that are left. The weights and
        ``log`` are those of ``resample``. Raises ``ValueError`` for a bad weight, or if fewer than
        ``count`` are above zero.
        """
        return self._choose(weights, count, None, log)

    def _choose(self, weights: ArrayLike, count: int, scheme: int | None, log: bool) -> Array:
        given = reals(weights, "a weight")
        if given.ndim != 1:
            raise ValueError(f"krng: the weights must be a list; got the shape {given.shape}")
        chosen = np.empty(integer(count, "count", 0, 2**63 - 1), np.int64)
        _core.choose_by_weight(chosen, given, bool(log), scheme, self._origin)
        return chosen

    def _start_of_shuffle(self, count: int, n: int) -> Array:
        order = np.empty(count, np.int64)
        _core.start_of_shuffle(order, n, self._origin)
        return order
