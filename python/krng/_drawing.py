"""The one call behind every distribution's method."""

from typing import Any

from numpy.typing import ArrayLike, DTypeLike

from . import _core
from ._arguments import Array, Size


class Drawing:
    """Anything that draws: a Source, a Streams or a Generator."""

    _origin: _core.Source | _core.Streams | _core.Engine

    def draw(self, name: str, *parameters: ArrayLike, size: Size = None, dtype: DTypeLike = None,
             out: Array | None = None, window: tuple[Size, Size] | None = None) -> Any:
        """Returns values of the distribution ``name``, with its C++ parameters and meaning.

        For example, ``draw("exponential", 0.3)`` is ``krng::Exponential<double>{0.3}``, whose
        parameter is a rate. ``krng.distributions()`` lists the names. A parameter may be an array,
        which broadcasts as in NumPy and gives each element its own value. Only a table, a
        Dirichlet and a multinomial take lists instead.

        Every distribution's method takes the options below, and returns and raises what this one
        does.

        - ``size`` is the result's shape. Without it, the shape is that of ``out`` or of the
          parameters, and scalar parameters give a Python number. A vector, such as a point on a
          sphere, adds a last axis.
        - ``dtype`` chooses the sampler, and so the values: a ``float32`` is not a rounded
          ``float64``. The default is the dtype of ``out``, or else ``float64``, ``int64`` or
          ``bool``, whichever the distribution has.
        - ``out`` is an array to write into and return. The values do not depend on its layout.
          A masked array gets a value in every element, and keeps its mask.
        - ``window`` is a ``Window``, which places the result in a larger array. Only a ``Streams``
          takes one.

        Raises ``ValueError`` for an unknown name, a parameter outside the distribution's domain,
        shapes that do not agree, or an ``out`` that is read-only or broadcast. Raises ``TypeError``
        for a dtype that the distribution lacks, or a wrong number of parameters. Such a call takes
        no step, draws nothing, and leaves ``out`` as it was.

        >>> krng.Source(42).draw("exponential", 0.3, size=(2, 3), dtype="float32").shape
        (2, 3)
        """
        return _core.draw(self._origin, name, parameters, size, {"window": window}, dtype, out)
