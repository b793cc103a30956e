"""From a seed to generators: Source and Streams."""

import copy
import functools
from collections.abc import Iterable
from typing import Any

from . import _core
from ._arguments import integer, is_list, seed_words
from ._fills import Fills
from ._generator import Generator, GeneratorState


class Streams(Fills):
    """The generators of one step, one for each id: ``krng::Streams``.

    Get one from a source's ``next()`` or ``at(step)``, or make it from an integer ``seed``. Its
    distribution methods are ``krng::fill``. It never changes, so the same call gives the same
    numbers again. Raises ``ValueError`` unless ``seed`` is from 0 to ``2**64 - 1``.

    >>> streams = krng.Source(42).next()
    >>> streams.normal() == streams.normal()
    True
    >>> streams(1).normal() == streams(2).normal()
    False
    """

    _origin: _core.Streams

    def __init__(self, seed: int | _core.Streams) -> None:
        self._origin = (seed if isinstance(seed, _core.Streams)
                        else _core.Streams(integer(seed, "the seed")))

    def __call__(self, *indices: int) -> Generator:
        """Returns the ``Generator`` of one id, or of a point with two to six indices.

        Raises ``TypeError`` for any other number of arguments, and ``ValueError`` unless each index
        of a point is from ``-2**31`` to ``2**31 - 1``.
        """
        if len(indices) == 1:
            return Generator(self._origin.of_id(integer(indices[0], "the id")))
        point = [integer(i, "each of several indices", -2**31, 2**31 - 1) for i in indices]
        return Generator(self._origin.of_point(point))

    def pair(self, a: int, b: int) -> Generator:
        """Returns the ``Generator`` of the ids ``a`` and ``b``, the same in either order."""
        return Generator(self._origin.of_pair(integer(a, "an id"), integer(b, "an id")))

    def engine(self, name: str, id: int) -> Generator:
        """Returns the ``Generator`` of ``streams.engine<Engine>(id)``; ``Pool`` lists the names."""
        return Generator(_core.Engine.of_id(name, self._origin, integer(id, "the id")))

    def state(self, id: int) -> GeneratorState:
        """Returns a ``GeneratorState`` that gives the numbers of ``streams(id)``."""
        return GeneratorState(self._origin.state(integer(id, "the id")))

    def split(self, k: int) -> "Streams":
        """Returns a ``Streams`` that is independent of this one, and another for each id ``k``."""
        return Streams(self._origin.split(integer(k, "k")))

    def key(self) -> int:
        """Returns the first 64 of the 128 bits that make up this ``Streams``."""
        return self._origin.key()

    def mask(self) -> int:
        """Returns the 64 bits of this ``Streams`` that ``key()`` leaves out."""
        return self._origin.mask()

    @staticmethod
    def from_bits(key: int, mask: int) -> "Streams":
        """Returns the ``Streams`` with this ``key()`` and ``mask()``, as C++ gives them too.

        Raises ``ValueError`` if both are 0, as they are in a C++ one that was never assigned.
        """
        bits = integer(key, "key"), integer(mask, "mask")
        if bits == (0, 0):
            raise ValueError("krng: a key and a mask of 0 are those of a Streams that was never "
                             "assigned, which would give the same numbers under every seed")
        return _streams_of_bits(*bits)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Streams) and self.__reduce__() == other.__reduce__()

    def __hash__(self) -> int:
        return hash((self.key(), self.mask()))

    def __reduce__(self) -> tuple[Any, ...]:
        return _streams_of_bits, (self.key(), self.mask())

    def __repr__(self) -> str:
        return f"krng.Streams.from_bits({self.key():#x}, {self.mask():#x})"


def _streams_of_bits(key: int, mask: int) -> Streams:
    """Takes zeros too, since a pool of no slots may have been saved with them."""
    return Streams(_core.Streams.from_bits(key, mask))


class _Tree:
    """Stands for the tree that a Source and its descendants share.

    A Source is pickled as its tree, its path in that tree, and the checkpoint of itself and its
    descendants. The tree is pickled once and comes back empty, and each Source then fills in its
    own part. So relatives meet again in any order, and a child carries nothing of its parent.
    """

    @functools.cached_property
    def top(self) -> _core.Source:
        return _core.Source([0])

    def __reduce__(self) -> tuple[Any, ...]:
        return _Tree, ()


_DEFAULT_TREE = _Tree()


class Source(Fills):
    """One seed's sequence of steps: ``krng::Source``.

    Its distribution methods are ``krng::fill``. Every call that draws takes one step, even for a
    single value, so the next call gives new numbers. A fill runs on one thread and releases the
    GIL.

    ``seed`` is an integer or a ``Streams``. Several integers, as in ``Source(run, replica, seed)``
    or as one list, make one seed together. An integer of more than 64 bits stands for its 64-bit
    parts, the lowest first. ``None`` stands for 128 bits of the system's entropy, so that only a
    checkpoint can repeat the run. Raises ``ValueError`` for an empty list or a negative integer.

    Threads may share a source. A pickle or a copy goes on by itself, and so repeats the original.
    Sources that are in one pickle or one deep copy stay each other's parents and children.

    >>> rng = krng.Source(42)
    >>> rng.normal(0.0, 2.0, size=2).tolist()
    [1.9744691052894092, -1.0696548275120288]
    >>> rng.step()
    1
    """

    _origin: _core.Source

    def __init__(self, seed: int | Iterable[int] | Streams | _core.Source | None = None,
                 *more: int) -> None:
        self._tree = _Tree()
        self._path: tuple[bytes, ...] = ()
        if isinstance(seed, _core.Source):
            self._origin = seed
        elif isinstance(seed, Streams) and not more:
            self._origin = _core.Source(seed._origin)
        elif seed is None and not more:
            self._origin = _core.Source([entropy_seed(), entropy_seed()])
        else:
            first: Any = seed
            seeds = first if is_list(first) and not more else [first, *more]
            self._origin = _core.Source([word for each in seeds for word in seed_words(each)])

    def next(self) -> Streams:
        """Takes a step, and returns its ``Streams``."""
        return Streams(self._origin.next())

    def at(self, step: int) -> Streams:
        """Returns the ``Streams`` of any ``step``, and takes none. The first step is 0."""
        return Streams(self._origin.at(integer(step, "the step")))

    def step(self) -> int:
        """Returns the number of steps taken."""
        return self._origin.step()

    def split(self, name: str | bytes) -> "Source":
        """Returns the child ``Source`` called ``name``, which counts its own steps.

        The same name gives the same child. A ``str`` is encoded as UTF-8, and anything but a
        ``str`` or ``bytes`` raises ``TypeError``.
        """
        if not isinstance(name, (str, bytes)):
            raise TypeError(f"krng: a child's name must be a text; got {name!r}")
        key = name.encode() if isinstance(name, str) else bytes(name)
        return _source_in(self._tree, (*self._path, key), self._origin.split(key))

    def spawn(self, n_children: int) -> list["Source"]:
        """Returns independent sources, as for workers, and new ones at every call.

        It takes a step, and source ``j`` is ``Source(that_step.split(j))``. Unlike the children of
        ``split``, these are not in this source's checkpoint.
        """
        count = integer(n_children, "n_children")
        step = self.next()
        return [Source(step.split(j)) for j in range(count)]

    def seed(self, seed: int | Iterable[int] | None) -> None:
        """Starts this source and all its children again, as if it were ``Source(seed)``."""
        self.__setstate__(_core.save_bytes(Source(seed)._origin))

    def __reduce__(self) -> tuple[Any, ...]:
        return _source_in, (self._tree, self._path), _core.save_bytes(self._origin)

    def __copy__(self) -> "Source":
        return copy.deepcopy(self)

    def __setstate__(self, checkpoint: bytes) -> None:
        _core.load_bytes(checkpoint, self._origin)

    def __repr__(self) -> str:
        return f"<krng.Source at step {self.step()}>"


def _source_in(tree: _Tree, path: tuple[bytes, ...], origin: _core.Source | None = None) -> Source:
    """Returns the Source at that path of the tree. A pickle gives no ``origin``."""
    source = Source(origin or functools.reduce(_core.Source.split, path, tree.top))
    source._tree, source._path = tree, path
    return source


def family_of(seed: int | Source | Streams | None) -> Streams:
    """Returns the Streams that a seed argument stands for.

    That is a Streams itself, a Source's next step, or the first step of an integer's Source.
    """
    if isinstance(seed, Streams):
        return seed
    return (seed if isinstance(seed, Source) else Source(seed)).next()


def default_source() -> Source:
    """Returns the process's one default ``Source``, which extensions that link krng use too.

    Its seed is 0 until ``krng.seed`` or ``krng::seed`` is called.

    >>> krng.seed(42)
    >>> krng.default_source().normal() == krng.Source(42).normal()
    True
    """
    return _source_in(_DEFAULT_TREE, (), _core.default_source())


def seed(seed: int | Iterable[int] | None) -> None:
    """Starts the default source again, from any ``seed`` that a ``Source`` takes: ``krng::seed``.

    >>> krng.seed(42)
    >>> krng.default_source()
    <krng.Source at step 0>
    """
    default_source().seed(seed)


def entropy_seed() -> int:
    """Returns a new 64-bit seed from the system's entropy. Log it, so that you can repeat the run.

    >>> seed = krng.entropy_seed()
    >>> krng.Source(seed).normal() == krng.Source(seed).normal()
    True
    """
    return _core.entropy_seed()
