"""The distributions of the C++ library's list, by their C++ names and meanings."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from . import _core
from ._arguments import reals


def distributions() -> dict[str, tuple[tuple[str, ...], tuple[str, ...]]]:
    """Returns a dictionary of the distributions that ``draw`` takes.

    Each key is a name. Its value is a pair of tuples: the parameters' names, and the dtypes.

    >>> krng.distributions()["gamma"]
    (('shape', 'scale'), ('float32', 'float64'))
    """
    found: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {}
    for name, parameters, dtype in _core.laws():
        found[name] = parameters, (*found.get(name, ((), ()))[1], dtype)
    return found


def quantile(name: str, p: ArrayLike, *parameters: ArrayLike, dtype: DTypeLike = None) -> Any:
    """Returns the quantile of the probability ``p``, as the C++ distribution ``name`` gives it.

    The name, the parameters and ``dtype`` are those of ``draw``. ``p`` and the parameters may be
    arrays, which broadcast. Raises what ``draw`` does, and ``ValueError`` if ``p`` is not from 0
    to 1 or the distribution has no quantile function.

    >>> krng.quantile("uniform", [0.25, 0.5], 0, 8).tolist()
    [2.0, 4.0]
    """
    given = reals(p, "a quantile's p")
    shape = np.broadcast_shapes(given.shape, *map(np.shape, parameters))
    each = np.ascontiguousarray(np.broadcast_to(given, shape))
    return _core.draw(each, name, parameters, shape or None, {}, dtype)
