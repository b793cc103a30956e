"""Parameters that NumPy takes, but that the C++ class refuses or would lose the value of.

A call is first tried as it is, since one that is refused has drawn nothing. If it is refused, each
element at an edge is drawn with parameters that C++ takes, and its value is then mended. So a call
is still one draw, and the other elements keep their bits. The mending uses krng's own exp and log,
which round alike on every machine.

A parameter that is not valid gets no stand-in, so the call is refused for the right cause.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from . import math as exact
from ._arguments import Array, Size, extents, numbers, whole_numbers
from ._core import draw

Real: TypeAlias = "np.dtype[Any]"
Origin: TypeAlias = _core.Source | _core.Streams | _core.Engine
Options: TypeAlias = dict[str, Any]

# The least shapes that C++ takes at scale 1, by the size of the dtype.
_LEAST_PARETO = {4: 0.257881760597229, 8: 0.06348421732661787}
_LEAST_WEIBULL = {4: 0.03528967872262001, 8: 0.005366431065181701}
_PLAIN = (float, int)
_MOST_KAPPA = _MOST_DF = 1e20


class Plan(NamedTuple):
    """How to draw. Where ``is_edge``, C++ gets the ``stand_ins``, and its value goes to ``mend``.

    Elsewhere C++ gets the ``parameters``, and ``shift`` is added to its value.
    """

    parameters: tuple[Array, ...]
    is_edge: Array
    stand_ins: tuple[ArrayLike, ...]
    mend: Callable[[Array], Any]
    shift: int = 0


def draw_or_mend(origin: Origin, name: str, given: tuple[ArrayLike, ...], size: Size,
                 options: Options) -> Any:
    """Draws from a distribution whose parameters mean the same to NumPy and to C++."""
    try:
        return draw(origin, name, given, size, options)
    except ValueError:
        pass
    return _draw_by_plan(origin, name, given, size, options)


def exponential(origin: Origin, scale: ArrayLike, size: Size, options: Options) -> Any:
    mean: Any = scale if isinstance(scale, _PLAIN) else numbers(scale, float, "exponential's scale")
    if (mean if isinstance(mean, _PLAIN) else mean.min(initial=1)) > 1e-30:  # above the edge
        rate = 1.0 / mean
        try:
            return draw(origin, "exponential", (rate,), size, options or _reusing(rate, size))
        except ValueError:
            pass
    return _draw_by_plan(origin, "exponential", (scale,), size, options)


def pareto(origin: Origin, a: ArrayLike, size: Size, options: Options) -> Any:
    least, most = (a, a) if isinstance(a, _PLAIN) else _extremes(a, "pareto's shape")
    if 1 / 3 < least and most < 2**11:  # where neither dtype has an edge
        return draw(origin, "pareto", (a, 1.0), size, options, None, None, -1)
    return _draw_by_plan(origin, "pareto", (a,), size, options)


def integers(origin: Origin, low: ArrayLike, high: ArrayLike, endpoint: bool, size: Size,
             options: Options) -> Any:
    if isinstance(high, (int, np.integer)):
        try:
            return draw(origin, "uniform_int", (low, int(high) - (not endpoint)), size, options)
        except (TypeError, ValueError):
            pass
    first, last = whole_numbers(low, "low"), whole_numbers(high, "high")
    size = None if size is None else extents(size, "size")
    if 0 in (getattr(options.get("out"), "shape", ()) if size is None else size):
        first = last = np.zeros((), int)
    elif not endpoint:
        # Python's integers take over wherever the subtraction would wrap around.
        wraps = last.dtype.kind != "O" and last.min(initial=1) == np.iinfo(last.dtype).min
        last = last.astype(object) if wraps else last
        last = np.asarray(last - np.ones((), last.dtype), last.dtype)
        if not options and last.dtype == np.int64 and first.shape in ((), last.shape):
            options = _reusing(last, size)
    try:
        if _dtype_in(options) == bool:
            return _booleans(origin, first, last, size, options)
        return draw(origin, "uniform_int", (first, last), size, options)
    except ValueError as error:
        if endpoint or "hi " not in str(error):
            raise
        raise ValueError(f"{error} (hi is high - 1, since high is left out)") from None


def _reusing(temporary: Any, size: Size) -> Options:
    """Lets the result overwrite a temporary parameter, since fresh memory is slow to touch."""
    fits = size is None and isinstance(temporary, np.ndarray) and temporary.ndim > 0
    return {"out": temporary} if fits and temporary.flags.c_contiguous else {}


def _extremes(given: ArrayLike, name: str) -> tuple[float, float]:
    array = numbers(given, float, name)
    return array.min(initial=1), array.max(initial=1)


def _dtype_in(options: Options) -> Real:
    dtype = options.get("dtype")
    return np.dtype(getattr(options.get("out"), "dtype", None) if dtype is None else dtype)


def _booleans(origin: Origin, first: Array, last: Array, size: Size, options: Options) -> Any:
    out = options.get("out")
    if out is not None and getattr(out, "dtype", None) != bool:
        raise TypeError(f"krng: out must have the dtype bool; got {getattr(out, 'dtype', out)}")
    if np.any((first < 0) | (last > 1)):
        raise ValueError("krng: uniform_int's lo and hi must be 0 or 1 for the dtype bool")
    as_bytes = {"dtype": "uint8", "out": None if out is None else np.asarray(out).view(np.uint8)}
    values = draw(origin, "uniform_int", (first, last), size, options | as_bytes)
    if out is not None:
        return out
    return values.view(bool) if isinstance(values, np.ndarray) else bool(values)


def _draw_by_plan(origin: Origin, name: str, given: tuple[ArrayLike, ...], size: Size,
                  options: Options) -> Any:
    real = _dtype_in(options)
    if real.name not in ("float32", "float64"):
        return draw(origin, name, (), size, options)  # which names the dtypes that there are
    with np.errstate(all="ignore"):
        plan: Plan = globals()[f"_{name}"](np.dtype(real.name), *given)
        if not plan.is_edge.any():
            return draw(origin, name, plan.parameters, size, options, None, None, plan.shift)
        pairs = zip(plan.stand_ins, plan.parameters)
        result = draw(origin, name, tuple(np.where(plan.is_edge, *pair) for pair in pairs), size,
                      options)
        values = np.asarray(result, real.name)
        mended = plan.mend(values.astype(float))
        values[...] = np.where(plan.is_edge, mended, values + plan.shift if plan.shift else values)
    return result if isinstance(result, np.ndarray) else values.item()


# Each of the following takes the result's dtype and the method's parameters.


def _exponential(real: Real, scale: ArrayLike) -> Plan:
    mean = _own(scale, np.dtype(float), "exponential's scale")
    most = float(np.finfo(real).max) / (22.88 if real == "f4" else 45.06)
    is_valid = (mean >= 0) & (mean <= most * (1 + 2**-20))  # C++ draws the exact line
    if not is_valid.all():
        raise ValueError(f"krng: exponential's scale must be from 0 to {most:.2g}, so that no "
                         f"value overflows; got {mean[~is_valid][0]}")
    rate = np.asarray(1 / mean).astype(real)
    return Plan((rate,), (mean <= 1e-308) | np.isinf(rate), (1,), lambda x: x * abs(mean))


def _log_normal(real: Real, mean: ArrayLike, sigma: ArrayLike) -> Plan:
    mu, width = _own(mean, real, "log_normal's mu"), _own(sigma, real, "log_normal's sigma")
    reach, limit = np.array((6.77, 87) if real == "f4" else (9.5, 708), real)
    is_edge = np.isfinite(mu) & ~(abs(width) * reach <= limit - abs(mu))
    return Plan((mu, width), is_edge, (0, _one_if_valid(width)),
                lambda x: exact.exp(mu + width * exact.log(x)))


def _pareto(real: Real, a: ArrayLike) -> Plan:
    shape = _own(a, real, "pareto's shape")
    most = 2.0**(np.finfo(real).nmant // 2)  # above it, subtracting 1 cancels half of the digits
    is_edge = (shape > 0) & (shape < _LEAST_PARETO[real.itemsize]) | (shape > most)
    # At the shape 1/2, no two uniforms near 1 give the same value, and none gives 1.
    return Plan((shape, np.ones((), real)), is_edge, (0.5, 1),
                lambda x: exact.expm1(exact.log(x) / 2 / shape), shift=-1)


def _student_t(real: Real, df: ArrayLike) -> Plan:
    n = _own(df, real, "student_t's n")
    # No dtype has the digits to tell a larger number of degrees from this one.
    return Plan((n,), n > real.type(_MOST_DF), (_MOST_DF,), lambda x: x)


def _von_mises(real: Real, mu: ArrayLike, kappa: ArrayLike) -> Plan:
    angle = _own(mu, np.dtype(float), "von_mises's mu")
    is_far = np.isfinite(angle) & (abs(angle.astype(real)) > real.type(math.tau))
    angle = np.where(is_far, np.fmod(angle, math.tau), angle)
    sharpness = _own(kappa, real, "von_mises's kappa")
    # At such a kappa the values are normal to the last digit, so a larger one only narrows them.
    return Plan((angle, sharpness), np.isfinite(angle) & (sharpness > real.type(_MOST_KAPPA)),
                (0, _MOST_KAPPA),
                lambda x: _wrap(angle + x * np.sqrt(_MOST_KAPPA / sharpness.astype(float))))


def _weibull(real: Real, a: ArrayLike, scale: ArrayLike) -> Plan:
    shape, unit = _own(a, real, "weibull's shape"), _own(scale, real, "weibull's scale")
    is_small = (shape > 0) & (shape < _LEAST_WEIBULL[real.itemsize]) & (unit == 1)
    return Plan((shape, unit), is_small | (shape == 0) | (shape == np.inf),
                (1, _one_if_valid(unit)),
                lambda x: np.where(shape == 0, 0, unit * exact.exp(exact.log(x) / shape)))


def _own(given: ArrayLike, real: Real, name: str) -> Array:
    """Returns a copy of a parameter, since it is read again after ``out`` is written."""
    return numbers(given, real, name).copy()


def _one_if_valid(scale: Array) -> Array:
    return np.where((scale >= 0) & (scale < np.inf), 1, scale)


def _wrap(angle: Array) -> Array:
    return np.where(abs(angle) > math.pi, angle - np.copysign(math.tau, angle), angle)
