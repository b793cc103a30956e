"""NumPy's multinomial, whose probabilities add up to 1 and whose parameters broadcast."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arguments import Size, extents, numbers
from ._edges import Origin


def multinomial(origin: Origin, n: ArrayLike, pvals: ArrayLike, size: Size,
                options: dict[str, Any]) -> Any:
    given = np.asarray(pvals)
    if given.ndim == 0 or given.shape[-1] == 0:
        raise ValueError(f"krng: multinomial's pvals must be a list; got the shape {given.shape}")
    weights = numbers(given, float, "multinomial's pvals").copy()
    _core.complete_probabilities(weights, 1e-6 if given.itemsize == 4 else 1e-12)
    if weights.ndim == 1 and (isinstance(n, int) or not np.ndim(n)):
        return _core.draw(origin, "multinomial", (n, weights), size, options)
    if options:
        raise TypeError("krng: multinomial takes no options if its parameters broadcast")

    trials = numbers(n, np.int64, "multinomial's n")
    shape = (np.broadcast_shapes(trials.shape, weights.shape[:-1]) if size is None
             else extents(size, "size"))
    each = list(zip(np.broadcast_to(trials, shape).flat,
                    np.broadcast_to(weights, shape + weights.shape[-1:]).reshape(
                        -1, weights.shape[-1])))
    for parameters in each:  # so that a refusal takes no step
        _core.draw(_core.Streams(0), "multinomial", parameters, 0, {})
    out = np.empty((len(each), 1, weights.shape[-1]), np.int64)
    origin = origin.next() if isinstance(origin, _core.Source) else origin
    for i, parameters in enumerate(each):
        window = (i, len(each)) if isinstance(origin, _core.Streams) else None
        _core.draw(origin, "multinomial", parameters, None, {"window": window}, None, out[i])
    return out.reshape(shape + weights.shape[-1:])
