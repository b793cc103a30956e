"""The one call behind every distribution's method, which makes arrays for the C++ code."""

import abc
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from . import _catalog, _core
from ._arguments import Array, Size, extents, numbers, require_writable

_LARGEST_HALF = 65504
_REACH_OF_A_NORMAL = 6.77  # no float normal is further from its mean, in sigmas


class Drawing(abc.ABC):
    """Anything that draws: a Source, a Streams or a Generator."""

    def draw(self, name: str, *parameters: ArrayLike, size: Size = None, dtype: DTypeLike = None,
             out: Array | None = None, window: tuple[Size, Size] | None = None) -> Any:
        """Returns values of the distribution ``name``, with its C++ parameters and meaning.

        For example, ``draw("exponential", 0.3)`` is ``krng::Exponential<double>{0.3}``, whose
        parameter is a rate. ``krng.distributions()`` lists the names. A parameter may be an array,
        which broadcasts as in NumPy and gives each element its own value.

        Every distribution's method ends in this one. So each takes the options below, and returns
        and raises what this one does.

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
        law = _catalog.find(name, wanted_dtype(dtype, out))
        arrays = _parameter_arrays(law, parameters)
        varies = law.is_per_element and any(array.ndim for array in arrays)
        vector = (law.components,) if law.components > 1 else ()
        if size is not None:
            shape = extents(size, "size")
        elif out is not None:
            shape = out.shape[:out.ndim - len(vector)]
        else:
            shape = np.broadcast_shapes(*(array.shape for array in arrays)) if varies else ()
        if out is not None:
            _check_out(out, _catalog.result_dtype(law), shape + vector)

        is_direct = out is not None and _can_write_directly(law, out)
        values = np.asarray(out) if is_direct else np.empty(shape + vector, law.dtype)
        if varies:
            arrays = [_spread(array, shape, values) for array in arrays]
        self._write(law, values, arrays, window)

        if out is None:
            if size is None and values.ndim == 0:
                return values.item()
            return values.astype(_catalog.result_dtype(law), copy=False)
        if not is_direct:
            np.asarray(out)[...] = values  # past any mask, as a direct write goes
        return out

    @abc.abstractmethod
    def _write(self, law: _core.Law, values: Array, parameters: list[Array],
               window: tuple[Size, Size] | None) -> None:
        """Draws into ``values``. Each parameter is 0-d or has its shape, unless it is a table's."""


def wanted_dtype(dtype: DTypeLike, out: Array | None) -> DTypeLike:
    """Returns the dtype that a call's options ask for, or None for the default."""
    if out is not None and not isinstance(out, np.ndarray):
        raise TypeError(f"krng: out must be a NumPy array; got {type(out).__name__}")
    return out.dtype if dtype is None and out is not None else dtype


def _parameter_arrays(law: _core.Law, parameters: tuple[ArrayLike, ...]) -> list[Array]:
    names = _catalog.parameter_names(law)
    if len(parameters) != len(names):
        raise TypeError(f"krng: {law.name} takes the parameters ({', '.join(names)}); "
                        f"got {len(parameters)} values")
    arrays = []
    for given, dtype, name in zip(parameters, law.parameter_dtypes, names):
        array = numbers(given, dtype, f"{law.name}'s {name}")
        if not law.is_per_element and array.ndim != law.takes_lists:
            wanted = "a list" if law.takes_lists else "one number"
            raise ValueError(f"krng: {law.name}'s {name} must be {wanted}; got the shape "
                             f"{array.shape}")
        # The C++ code needs a table's values to be contiguous. It can read parameters that go with
        # the elements by any strides that are not negative.
        can_be_read = array.flags.aligned and (
            array.flags.c_contiguous or (law.is_per_element and min(array.strides) >= 0))
        arrays.append(array if can_be_read else array.copy())
    if law.type == "half":
        a, b = (np.abs(array, dtype=float) for array in arrays)
        reach = a + _REACH_OF_A_NORMAL * b if law.name == "normal" else np.maximum(a, b)
        if np.any(reach > _LARGEST_HALF):
            raise ValueError(f"krng: with these parameters, {law.name} could overflow float16")
    return arrays


def _check_out(out: Array, dtype: "np.dtype[Any]", shape: tuple[int, ...]) -> None:
    if out.dtype != dtype:
        raise TypeError(f"krng: out must have the dtype {dtype}; got {out.dtype}")
    if out.shape != shape:
        raise ValueError(f"krng: out must have the shape {shape}; got {out.shape}")
    require_writable(out, "out")


def _can_write_directly(law: _core.Law, out: Array) -> bool:
    """Tells whether the C++ code can write here: it needs rising strides and no overlap."""
    if out.dtype != law.dtype or not out.flags.aligned:
        return False
    if out.flags.c_contiguous or law.components > 1:
        return out.flags.c_contiguous
    span = out.itemsize
    for stride, extent in sorted(zip(out.strides, out.shape)):
        if stride % out.itemsize or (extent > 1 and stride < span):
            return False
        span += stride * (extent - 1)
    return True


def _spread(parameter: Array, shape: tuple[int, ...], values: Array) -> Array:
    """Gives a parameter the output's shape, in memory that the output will not overwrite."""
    if np.may_share_memory(parameter, values):
        parameter = parameter.copy()
    try:
        return np.broadcast_to(parameter, shape)
    except ValueError:
        raise ValueError(f"krng: a parameter of the shape {parameter.shape} does not broadcast to "
                         f"the result's shape {shape}") from None
