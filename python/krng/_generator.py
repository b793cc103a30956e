"""What one work item draws from: a Generator, and a GeneratorState with its Lease."""

from typing import Any

import numpy as np

from . import _core
from ._arguments import Array, Size, integer
from ._distributions import Distributions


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

    def __init__(self, engine: _core.Engine) -> None:
        if not isinstance(engine, _core.Engine):
            raise TypeError("krng: a Generator comes from streams(id), as in Source(42).at(0)(7); "
                            "for arrays, use a Source")
        self._engine = engine

    def __call__(self) -> int:
        """Returns the engine's next word, which has 32 bits for a generator from a ``Streams``."""
        return self._engine.next()

    def discard(self, count: int) -> None:
        """Skips ``count`` words. Raises ``ValueError`` if ``count`` is negative."""
        self._engine.discard(integer(count, "count"))

    def clone(self) -> "Generator":
        """Returns a second generator that will give the same numbers as this one.

        Raises ``ValueError`` for a ``Lease``, since its state would not count the clone's draws.
        """
        return _generator_in_state(self._engine.name(), self._engine.state())

    def __reduce__(self) -> tuple[Any, ...]:
        return _generator_in_state, (self._engine.name(), self._engine.state())

    def _write(self, law: _core.Law, values: Array, parameters: list[Array],
               window: tuple[Size, Size] | None) -> None:
        if window is not None:
            raise TypeError("krng: a window needs a Streams, and not a Generator")
        dense = values if values.flags.c_contiguous else np.empty(values.shape, values.dtype)
        law.draw(self._engine, dense, [np.asarray(each, order="C") for each in parameters])
        if dense is not values:
            values[...] = dense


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
        self._engine.end()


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
