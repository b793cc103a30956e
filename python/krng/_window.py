"""The place of an array inside a larger one."""

from typing import NamedTuple

from ._arguments import Size, extents


class Window(NamedTuple):
    """Where an array lies in a larger one, which need not exist anywhere: ``krng::Window``.

    ``origin`` is the index of the array's first element in the larger one, and ``global_extents``
    is the larger one's shape. A plain pair of the two does as well.

    A fill with a window gives what one fill of the whole array would put there. The fill raises
    ``ValueError`` if the window has another number of dimensions than the array, or sticks out of
    the larger one. It raises ``TypeError`` unless it is called on a ``Streams``.

    >>> streams = krng.Source(42).next()
    >>> part = streams.normal(size=3, window=krng.Window(7, 10))
    >>> part.tolist() == streams.normal(size=10)[7:].tolist()
    True
    """

    origin: Size
    global_extents: Size


def sides(window: tuple[Size, Size] | None, rank: int) -> list[tuple[int, int]]:
    """Returns the origin and the whole extent of each dimension, or nothing without a window."""
    if window is None:
        return []
    if not isinstance(window, (tuple, list)) or len(window) != 2:
        raise TypeError(f"krng: window must be (origin, global_extents); got {window!r}")
    origin = extents(window[0], "a window's origin")
    whole = extents(window[1], "a window's extent")
    if not len(origin) == len(whole) == rank:
        raise ValueError(f"krng: the window must have the array's {rank} dimensions; got {window}")
    return list(zip(origin, whole))
