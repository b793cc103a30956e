"""The slots of a C++ pool, from its seed or from its checkpoint."""

import copy

import numpy as np

from . import _core
from ._arguments import Array, integer
from ._generator import Generator
from ._streams import Source, Streams, family_of


class Pool:
    """A generator for each work item, which carries on from call to call: ``krng::Pool``.

    ``seed`` is an integer, a ``Streams``, or a ``Source``, of which it takes one step. The pool has
    ``size`` slots, and slot ``i`` depends only on the seed and the id ``first_id + i``.
    ``krng.load`` returns a pool too, for the checkpoint of a C++ pool or of the drop-in.

    ``engine`` is ``"philox4x32"``, ``"xoshiro256pp"``, ``"xorwow"``, ``"rocrand_xorwow"``,
    ``"mrg32k3a"`` or ``"rocrand_mrg32k3a"``. It may also be ``"drop-in"``, for the generators of
    the drop-in's ``get_state(i)``. Raises ``ValueError`` for any other name, or a negative size.

    A pickle or a copy has slots of its own, which go on from where the original's stood.

    >>> whole, part = krng.Pool(42, 100), krng.Pool(42, 50, first_id=50)
    >>> whole.acquire(57).normal() == part.acquire(7).normal()
    True
    """

    def __init__(self, seed: int | Source | Streams, size: int, first_id: int = 0,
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

    def _engine_of(self, i: int) -> _core.Engine:
        id = (self._first_id + i) % 2**64
        saved = [] if self._saved is None else self._saved[i].tolist()
        return _core.Engine.of_slot(self._engine, self._streams._origin, id, saved)

    def __copy__(self) -> "Pool":
        return copy.deepcopy(self)

    def __repr__(self) -> str:
        return f"<krng.Pool of {self._size} {self._engine} slots from the id {self._first_id}>"


def loaded_pool(engine: str, family: _core.Streams, first_id: int, size: int, slots: bytes,
                reseeded: dict[int, _core.Engine]) -> Pool:
    pool = Pool(Streams(family), size, first_id, engine)
    pool._saved = np.frombuffer(slots, np.uint32).reshape(size, -1) if size else None
    pool._in_use = {i: Generator(own) for i, own in reseeded.items()}
    return pool
