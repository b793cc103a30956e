"""A table for each cell or material, from which one work item draws."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arguments import Array, integer, reals
from ._generator import Generator, engine_of


class DiscreteTables:
    """A discrete distribution for each row of ``weights``: ``krng::DiscreteTables``.

    ``tables[row](generator)`` draws an index. The dtype of ``weights`` must match the View's type.
    Raises ``ValueError`` for a weight that is negative or not finite, a row that the tables lack,
    or a draw from a row of zeros.

    >>> tables = krng.DiscreteTables([[1, 0, 0], [0, 0, 5]])
    >>> tables[1](krng.Streams(42)(0))
    2
    """

    def __init__(self, weights: ArrayLike) -> None:
        rows = _rows(weights, "weights", 1)
        self._sums = np.empty(rows.shape, np.uint64)
        _core.add_up_rows(self._sums, rows, None)

    def __getitem__(self, row: int) -> Callable[[Generator], int]:
        return _choice_in(self._sums, row)


class PiecewiseLinearTables:
    """A piecewise linear density for each row of ``densities``: ``krng::PiecewiseLinearTables``.

    ``knots`` is one list for all rows, or has a row for each. ``tables[row](generator)`` draws a
    value, in ``float32`` if the knots are. Raises what ``DiscreteTables`` does, and ``ValueError``
    if the knots decrease or their shape does not match.

    >>> tables = krng.PiecewiseLinearTables([0, 1, 2], [[1, 0, 0], [0, 0, 5]])
    >>> 1 <= tables[1](krng.Streams(42)(0)) < 2
    True
    """

    def __init__(self, knots: ArrayLike, densities: ArrayLike) -> None:
        rows, places = _rows(densities, "densities", 2), _rows(knots, "knots", 2).copy()
        if np.shape(knots) not in (rows.shape, rows.shape[1:]):
            raise ValueError(f"krng: the knots must have the shape {rows.shape[1:]} or "
                             f"{rows.shape}; got {np.shape(knots)}")
        self._knots = np.broadcast_to(places, rows.shape)
        self._sums = np.empty((len(rows), 2 * (rows.shape[1] - 1)), np.uint64)
        _core.add_up_rows(self._sums, rows, places)

    def __getitem__(self, row: int) -> Callable[[Generator], float]:
        choose, knots = _choice_in(self._sums, row), np.ascontiguousarray(self._knots[row])
        return lambda gen: _core.draw_from_triangle(knots, choose(gen), engine_of(gen))


def _rows(given: ArrayLike, name: str, least: int) -> Array:
    rows = np.atleast_2d(reals(given, name))
    if np.ndim(given) not in (1, 2) or rows.shape[1] < least:
        raise ValueError(f"krng: the {name} must be one row or several, of at least {least} each; "
                         f"got the shape {np.shape(given)}")
    return rows


def _choice_in(sums: Array, row: int) -> Callable[[Generator], int]:
    row = integer(row, "the row", 0, len(sums) - 1)
    return lambda gen: _core.draw_from_row(sums[row], row, engine_of(gen))
