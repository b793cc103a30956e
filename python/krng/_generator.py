"""What one work item draws from: a Generator, and a GeneratorState with its Lease."""

from collections.abc import MutableSequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arguments import Array, integer, numbers, reals
from ._distributions import Distributions
from ._items import reorder


class Generator(Distributions):
    """The numbers of one work item, as a C++ kernel draws them: ``krng::Generator``.

    Get one from ``streams(id)`` or from a ``Pool``; constructing it yourself raises ``TypeError``.
    It is meant for replaying single items, and a ``Source`` makes arrays much faster.

    A method without a ``size`` is one call of the C++ distribution. With a ``size``, it is
    ``krng::draw<N>`` for that many values, which need not equal N calls. With arrays as parameters,
    it is one call for each element.

    >>> streams = krng.Source(42).at(7)
    >>> gen = streams(123456)
    >>> first, second = gen.normal(), gen.normal()
    >>> first != second and first == streams(123456).normal()
    True
    """

    _origin: _core.Engine

    def __init__(self, engine: _core.Engine) -> None:
        if not isinstance(engine, _core.Engine):
            raise TypeError("krng: a Generator comes from streams(id), as in Source(42).at(0)(7); "
                            "for arrays, use a Source")
        self._origin = engine

    def __call__(self) -> int:
        """Returns the engine's next word, which has 32 bits for a generator from a ``Streams``."""
        return self._origin.next()

    def discard(self, count: int) -> None:
        """Skips ``count`` words. Raises ``ValueError`` if that is negative or passes the last."""
        self._origin.discard(integer(count, "count"))

    def clone(self) -> "Generator":
        """Returns a second generator that will give the same numbers as this one.

        Raises ``ValueError`` for a ``Lease``, since its state would not count the clone's draws.
        """
        return _generator_in_state(self._origin.name(), self._origin.state())

    def __reduce__(self) -> tuple[Any, ...]:
        return _generator_in_state, (self._origin.name(), self._origin.state())

    def shuffle(self, x: Array | MutableSequence[Any], axis: int = 0) -> None:
        """Shuffles a list, or an array along ``axis``, as ``krng::shuffle`` does inside a kernel.

        It raises what a ``Source``'s ``shuffle`` does.
        """
        def order_of(n: int) -> Array:
            start = self._first_swaps(max(n - 1, 0), n)
            return np.append(start, n * (n - 1) // 2 - start.sum())[:n]  # the item that is left

        reorder(x, axis, order_of)

    def distinct_indices(self, k: int, n: int) -> Array:
        """Returns ``k`` different numbers below ``n``: ``krng::distinct_indices<k>``.

        Raises ``ValueError`` unless ``n`` fits an ``int32`` and ``k`` is from 1 to ``n``.
        """
        n = integer(n, "n", 1, 2**31 - 1)
        return self._first_swaps(integer(k, "k", 1, n), n)

    def weighted_index(self, weights: ArrayLike) -> int:
        """Returns an index into a short list, chosen by weight: ``krng::weighted_index``.

        Raises ``ValueError`` for a weight that is negative or not finite, or if all are zero.
        """
        given = reals(weights, "a weight")
        if given.ndim != 1:
            raise ValueError(f"krng: the weights must be a list; got the shape {given.shape}")
        return _core.weighted_index(given, self._origin)

    def round_randomly(self, x: float) -> int:
        """Returns the floor or the ceiling of ``x``, with mean ``x``: ``krng::round_randomly``.

        Raises ``ValueError`` unless both fit an ``int64``.
        """
        return _core.round_randomly(float(numbers(x, float, "x")), self._origin)

    def new_id(self) -> int:
        """Returns a random id for a new particle: ``krng::new_id``."""
        return _core.new_id(self._origin)

    def _first_swaps(self, count: int, n: int) -> Array:
        start = np.empty(count, np.int64)
        _core.distinct_indices(start, integer(n, "the number of items", 0, 2**32 - 1), self._origin)
        return start


def engine(name: str, seed: int, stream: int = 0) -> Generator:
    """Returns a ``Generator`` with the words of an engine that C++ made from a seed and a stream.

    For ``krng::Xorwow(seed, stream)``, ``name`` is ``"xorwow"``; ``Pool`` lists the names. The
    drop-in's ``generator_type(seed)`` is ``engine("xoshiro256pp", seed)``. Raises ``ValueError``
    for any other name.

    >>> hex(krng.engine("philox4x32", 0)())
    '0x6627e8d5'
    """
    return Generator(_core.Engine.of_seed(name, integer(seed, "the seed"),
                                          integer(stream, "the stream")))


def engine_of(generator: Generator) -> _core.Engine:
    if not isinstance(generator, Generator):
        raise TypeError(f"krng: this must be a Generator; got {type(generator).__name__}")
    return generator._origin


def _generator_in_state(engine: str, state: list[int]) -> Generator:
    return Generator(_core.Engine.from_state(engine, state))


class Lease(Generator):
    """The generator that ``GeneratorState.acquire`` returns.

    When the lease ends, the state moves past its draws. It ends with its ``with`` block, or else
    when the last reference to it goes. Drawing from a lease that has ended raises ``ValueError``,
    and so does cloning or pickling a lease.

    >>> state = krng.Source(42).at(0).state(7)
    >>> with state.acquire() as gen:
    ...     first = gen.uniform()
    >>> with state.acquire() as gen:
    ...     gen.uniform() != first
    True
    """

    def __enter__(self) -> "Lease":
        return self

    def __exit__(self, *exception: object) -> None:
        self._origin.end()


class GeneratorState:
    """A generator's position in 24 bytes, as a particle carries it: ``krng::GeneratorState``.

    Get one from ``streams.state(id)`` or ``spawn()``, or make it from the bytes that a C++ program
    wrote. ``data`` is any buffer of them, such as a field of a structured array, and
    ``bytes(state)`` gives them back. Raises ``ValueError`` unless there are 24 bytes.

    >>> streams = krng.Source(42).at(0)
    >>> state = krng.GeneratorState(bytes(streams.state(7)))
    >>> with state.acquire() as gen:
    ...     gen.normal() == streams(7).normal()
    True
    """

    def __init__(self, data: Any) -> None:
        is_own = isinstance(data, _core.State)
        self._state: _core.State = data if is_own else _core.State(memoryview(data).tobytes())

    def acquire(self) -> Lease:
        """Returns a ``Lease`` that goes on after the last word that was drawn from this state.

        Raises ``ValueError`` if the state has a lease already, or was copied while it had one, or
        if its bytes are not those of a state that was set.
        """
        return Lease(self._state.acquire())

    def spawn(self) -> "GeneratorState":
        """Returns an independent state for a secondary particle, and moves this one on.

        Raises ``ValueError`` if this state's bytes are not those of a state that was set.
        """
        return GeneratorState(self._state.spawn())

    def __bytes__(self) -> bytes:
        return self._state.to_bytes()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, GeneratorState) and bytes(self) == bytes(other)

    def __reduce__(self) -> tuple[Any, ...]:
        return GeneratorState, (bytes(self),)

    def __repr__(self) -> str:
        return f"krng.GeneratorState(bytes.fromhex('{bytes(self).hex()}'))"
