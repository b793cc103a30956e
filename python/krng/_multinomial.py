"""NumPy's multinomial, whose probabilities add up to 1 and whose parameters broadcast."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arguments import Array, Size, extents, numbers, reals
from ._edges import Origin


def multinomial(origin: Origin, n: ArrayLike, pvals: ArrayLike, size: Size,
                options: dict[str, Any]) -> Any:
    weights = _completed(reals(pvals, "multinomial's pvals"))
    if weights.ndim <= 1 and not np.ndim(n):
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


def _completed(pvals: Array) -> Array:
    """Gives the last class what the others leave, unless it has that but for rounding."""
    if pvals.ndim == 0 or pvals.shape[-1] == 0:
        raise ValueError(f"krng: multinomial's pvals must be a list; got the shape {pvals.shape}")
    weights = pvals.astype(float)
    if not ((weights >= 0) & (weights <= 1)).all():
        raise ValueError("krng: each of multinomial's pvals must be from 0 to 1")
    # Unlike sum, cumsum adds in one order on every machine.
    rest = 1 - weights[..., :-1].cumsum(-1)[..., -1:].sum(-1)
    rounding = 1e-6 if pvals.itemsize == 4 else 1e-12
    if np.any(rest < -rounding):
        raise ValueError("krng: multinomial's pvals must not add up to more than 1; for weights, "
                         'call draw("multinomial", n, weights)')
    last = weights[..., -1]
    np.copyto(last, np.maximum(rest, 0), where=abs(last - rest) > rounding)
    return weights
