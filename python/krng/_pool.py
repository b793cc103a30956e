"""The slots of a C++ pool, from its seed or from its checkpoint."""

import copy
from collections.abc import Sequence

import numpy as np

from . import _core
from ._arguments import Array, integer
from ._generator import Generator, engine_of
from ._streams import Source, Streams, family_of

_DROP_IN = "drop-in"


class Pool:
    """A generator for each work item, which carries on from call to call: ``krng::Pool``.

    ``seed`` is a ``Streams``, a ``Source`` of which it takes one step, or a seed for a ``Source``.
    The pool has ``size`` slots, and slot ``i`` depends only on the seed and the id
    ``first_id + i``. ``krng.save`` writes the checkpoint of a C++ pool or of the drop-in, and
    ``krng.load`` returns a pool for one.

    ``engine`` is ``"philox4x32"``, ``"xoshiro256pp"``, ``"xorwow"``, ``"rocrand_xorwow"``,
    ``"mrg32k3a"`` or ``"rocrand_mrg32k3a"``. It may also be ``"drop-in"``, for the generators of
    the drop-in's ``get_state(i)``. Raises ``ValueError`` for any other name, or a negative size.

    For the drop-in, ``acquire(i)`` is ``get_state(i)``. ``get_state()`` without an index cannot be
    replayed, since its values depend on the threads' timing. Each item below names calls of the
    drop-in in C++, and after the colon their equivalents in Python:

    - ``urand64()``, ``urand()``, ``rand64()``: ``gen()``, ``gen() >> 32``, ``gen() >> 1``
    - ``drand()``, ``frand()``: ``gen.uniform_open()``, ``gen.uniform_open(dtype="float32")``
    - ``drand(a, b)``: ``krng.math.fma(gen.uniform_open(), b - a, a)``
    - ``rand(a, b)``: ``gen.integers(a, b, dtype="int32")``
    - ``normal(mean, sigma)``: ``gen.normal(mean, sigma)``
    - ``free_state(generator_type(seed, i))``: ``pool.reseed(i, krng.engine("xoshiro256pp", seed))``

    A pickle or a copy has slots of its own, which go on from where the original's stood.

    >>> whole, part = krng.Pool(42, 100), krng.Pool(42, 50, first_id=50)
    >>> whole.acquire(57).normal() == part.acquire(7).normal()
    True
    """

    _kept = 0  # the most slots that it has had, if it has shrunk
    _others: Sequence[tuple[int, int]] = ()  # the first id and the count of other pools' slots
    _loads, _is_part = 0, False  # what else the drop-in's checkpoint holds

    def __init__(self, seed: int | Source | Streams | None, size: int, first_id: int = 0,
                 engine: str = "philox4x32") -> None:
        self._size = integer(size, "size", 0, 2**63 - 1)
        self._first_id = integer(first_id, "first_id")
        self._engine = _core.Engine.of_slot(engine, _core.Streams(0), 0, []).name()
        self._streams = family_of(seed)
        self._saved: Array | None = None  # a row of 32-bit words for each slot
        self._in_use: dict[int, Generator] = {}

    def size(self) -> int:
        """Returns the number of slots."""
        return self._size

    def first_id(self) -> int:
        """Returns the id of slot 0."""
        return self._first_id

    def acquire(self, i: int) -> Generator:
        """Returns the ``Generator`` of slot ``i``. It is no copy, so its draws move the slot on.

        Raises ``ValueError`` if the pool has no such slot.
        """
        i = integer(i, "the slot's index", 0, self._size - 1)
        if i not in self._in_use:
            self._in_use[i] = Generator(self._engine_of(i))
        return self._in_use[i]

    def resize(self, size: int) -> None:
        """Changes the number of slots. One that is dropped and comes back goes on where it stood.

        Raises ``ValueError`` for the drop-in, or if a checkpoint shows that another pool has the
        new ids.
        """
        size = integer(size, "size", 0, 2**63 - 1)
        if self._engine == _DROP_IN:
            raise ValueError("krng: the drop-in cannot be resized")
        if size and not (self._streams.key() or self._streams.mask()):
            raise ValueError("krng: the checkpoint that was loaded has no slots and no seed")
        if self._others and size > (self._others[0][0] - self._first_id) % 2**64:
            raise ValueError(f"krng: another pool has the id {self._others[0][0]}, and a slot for "
                             "it would repeat that pool's draws")
        self._kept, self._size = max(self._kept, self._size), size

    def get_state_for(self, id: int, step: int, use: int = 0) -> Generator:
        """Returns the ``Generator`` of the drop-in's ``get_state_for(id, step, use)``.

        Raises ``ValueError`` unless the engine is ``"drop-in"`` and ``use`` is below ``2**56``.
        """
        self._require_drop_in("get_state_for")
        return Generator(self._streams._origin.of_step(
            integer(id, "the id"), integer(step, "the step"), integer(use, "use", 0, 2**56 - 1)))

    def reseed(self, i: int, generator: Generator) -> None:
        """Lets slot ``i`` go on from where ``generator`` stands, as the drop-in's ``free_state``
        does with a ``generator_type(seed, i)``.

        Raises ``ValueError`` unless the pool's engine is ``"drop-in"``, it has such a slot, and the
        generator's engine is ``"xoshiro256pp"``.
        """
        self._require_drop_in("reseed")
        if engine_of(generator).name() != "xoshiro256pp":
            raise ValueError('krng: reseed needs a generator from engine("xoshiro256pp", seed)')
        self.acquire(i)._origin = generator.clone()._origin

    def _require_drop_in(self, call: str) -> None:
        if self._engine != _DROP_IN:
            raise ValueError(f'krng: {call} needs a pool whose engine is "{_DROP_IN}"')

    def _checkpoint(self) -> bytes:
        saved = np.empty(0, np.uint32) if self._saved is None else self._saved
        engines = {i: generator._origin for i, generator in self._in_use.items()}
        return _core.save_pool(self._engine, self._streams._origin, self._first_id, self._size,
                               max(self._kept, self._size), np.ascontiguousarray(saved), engines,
                               self._others, self._loads, self._is_part)

    def _engine_of(self, i: int) -> _core.Engine:
        id = (self._first_id + i) % 2**64
        saved = self._saved[i].tolist() if self._saved is not None and i < len(self._saved) else []
        return _core.Engine.of_slot(self._engine, self._streams._origin, id, saved)

    def __copy__(self) -> "Pool":
        return copy.deepcopy(self)

    def __repr__(self) -> str:
        return f"<krng.Pool of {self._size} {self._engine} slots from the id {self._first_id}>"


def loaded_pool(engine: str, family: _core.Streams, first_id: int, size: int, width: int,
                slots: bytes, reseeded: dict[int, _core.Engine], others: list[tuple[int, int]],
                loads: int, is_part: bool) -> Pool:
    pool = Pool(Streams(family), size, first_id, engine)
    pool._saved = np.frombuffer(slots, np.uint32).reshape(-1, width)
    pool._in_use = {i: Generator(own) for i, own in reseeded.items()}
    pool._kept, pool._others, pool._loads, pool._is_part = len(pool._saved), others, loads, is_part
    return pool
