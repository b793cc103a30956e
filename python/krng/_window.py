"""The place of an array inside a larger one."""

from typing import NamedTuple

from ._arguments import Size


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
