"""Reads the checkpoints that ``krng::save`` writes, and writes those of sources and pools."""

import os
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from . import _core
from ._arguments import is_list
from ._pool import Pool, loaded_pool
from ._streams import Source

Path = str | bytes | os.PathLike[str]


def load(paths: Path | Iterable[Path], into: Source | None = None) -> Any:
    """Reads a checkpoint that C++ or ``save`` wrote, and returns what it holds.

    ``paths`` is one path, or a list of them for a pool that was saved in several files. The result
    depends on what was saved:

    - a source gives a ``Source`` with all its children;
    - a pool of one of krng's engines gives a ``Pool``, whose slots go on where they stopped;
    - the drop-in gives a ``Pool`` of its indexed states;
    - a ``krng::Tally`` gives an array of its totals.

    If ``into`` is a ``Source``, that source and its children are restored, and it is returned.

    Raises ``CheckpointError`` if a file is unreadable or damaged, if the files do not make up one
    pool, or if ``into`` is given and the file holds no source.

    >>> rng = krng.Source(42)
    >>> x = rng.normal(size=10)
    >>> krng.save("run.krng", rng)
    >>> krng.load("run.krng")
    <krng.Source at step 1>
    """
    given: Any = paths
    names = [os.fsencode(path) for path in (given if is_list(given) else [given])]
    return _load(_core.load, names, into)


def load_bytes(data: Any, into: Source | None = None) -> Any:
    """Does what ``load`` does, for a checkpoint that is in ``data``, any buffer of bytes.

    It returns and raises what ``load`` does, and raises ``TypeError`` if ``data`` is no buffer.

    >>> rng = krng.Source(42)
    >>> saved = krng.save_bytes(rng)
    >>> first = rng.normal()
    >>> krng.load_bytes(saved, into=rng).normal() == first
    True
    """
    return _load(_core.load_bytes, memoryview(data).tobytes(), into)


def save(path: Path, source: Source | Pool) -> None:
    """Writes a ``Source`` and its children, or a ``Pool``, to a file that ``krng::load`` reads too.

    Raises ``TypeError`` for anything else. Raises ``CheckpointError`` if the file cannot be
    written, and an older file of that name then stays whole.

    >>> rng = krng.Source(42)
    >>> krng.save("run.krng", rng)
    >>> krng.load("run.krng").normal() == rng.normal()
    True
    """
    _core.write(os.fsencode(path), save_bytes(source))


def save_bytes(source: Source | Pool) -> bytes:
    """Returns the bytes that ``save`` would write for ``source``.

    Raises ``TypeError`` for anything but a ``Source`` or a ``Pool``.

    >>> len(krng.save_bytes(krng.Source(42)))
    64
    """
    if isinstance(source, Pool):
        return source._checkpoint()
    return _core.save_bytes(_origin_of(source, "a Source or a Pool"))


def _origin_of(source: Source, wanted: str = "a Source") -> _core.Source:
    if not isinstance(source, Source):
        raise TypeError(f"krng: this must be {wanted}; got {type(source).__name__}")
    return source._origin


def _load(read: Callable[..., tuple[Any, ...]], given: Any, into: Source | None) -> Any:
    kind, *contents = read(given, None if into is None else _origin_of(into))
    if into is not None:
        return into
    if kind == "source":
        return Source(*contents)
    if kind == "pool":
        return loaded_pool(*contents)
    size, totals = contents
    return np.frombuffer(totals, f"f{size}").copy()
