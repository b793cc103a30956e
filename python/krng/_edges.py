"""Parameters that NumPy takes, but that the C++ class refuses or would lose the value of.

Such an element is drawn with parameters that C++ takes, and its value is then mended. So a call is
still one draw, and the other elements keep their bits. The mending uses only arithmetic that rounds
alike on every machine, which NumPy's own exp and log do not.

Each public function takes the result's dtype and the method's parameters. A parameter that is not
valid gets no stand-in, so the call is refused for the right cause.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from ._arguments import Array, numbers

Real: TypeAlias = "np.dtype[Any]"

# The least shapes that C++ takes at scale 1, by the size of the dtype.
_LEAST_PARETO = {4: 0.257881760597229, 8: 0.06348421732661787}
_LEAST_WEIBULL = {4: 0.03528967872262001, 8: 0.005366431065181701}
_MOST_KAPPA = _MOST_DF = 1e20
_LOG2_HIGH, _LOG2_LOW = 0.6931471803691238, 1.9082149292705877e-10


class Plan(NamedTuple):
    """How to draw. Where ``is_edge``, C++ gets the ``stand_ins``, and its value goes to ``mend``.

    Elsewhere C++ gets the ``parameters``, and ``shift`` is added to its value.
    """

    parameters: tuple[Array, ...]
    is_edge: Array
    stand_ins: tuple[ArrayLike, ...]
    mend: Callable[[Array], Any]
    shift: int = 0


def exponential(real: Real, scale: ArrayLike) -> Plan:
    mean = _own(scale, np.dtype(float), "exponential's scale")
    most = float(np.finfo(real).max) / (22.88 if real == "f4" else 45.06)
    is_valid = (mean >= 0) & (mean <= most * (1 + 2**-20))  # C++ draws the exact line
    if not is_valid.all():
        raise ValueError(f"krng: exponential's scale must be from 0 to {most:.2g}, so that no "
                         f"value overflows; got {mean[~is_valid][0]}")
    rate = np.asarray(1 / mean).astype(real)
    return Plan((rate,), (mean <= 1e-308) | np.isinf(rate), (1,), lambda x: x * abs(mean))


def log_normal(real: Real, mean: ArrayLike, sigma: ArrayLike) -> Plan:
    mu, width = _own(mean, real, "log_normal's mu"), _own(sigma, real, "log_normal's sigma")
    reach, limit = np.array((6.77, 87) if real == "f4" else (9.5, 708), real)
    is_edge = np.isfinite(mu) & ~(abs(width) * reach <= limit - abs(mu))
    return Plan((mu, width), is_edge, (0, _one_if_valid(width)),
                lambda x: _exp(mu + width * _log(x)))


def pareto(real: Real, a: ArrayLike) -> Plan:
    shape = _own(a, real, "pareto's shape")
    most = 2.0**(np.finfo(real).nmant // 2)  # above it, subtracting 1 cancels half of the digits
    is_edge = (shape > 0) & (shape < _LEAST_PARETO[real.itemsize]) | (shape > most)
    # At the shape 1/2, no two uniforms near 1 give the same value, and none gives 1.
    return Plan((shape, np.ones((), real)), is_edge, (0.5, 1),
                lambda x: _exp(_log(x) / 2 / shape, minus=1), shift=-1)


def student_t(real: Real, df: ArrayLike) -> Plan:
    n = _own(df, real, "student_t's n")
    # No dtype has the digits to tell a larger number of degrees from this one.
    return Plan((n,), n > real.type(_MOST_DF), (_MOST_DF,), lambda x: x)


def von_mises(real: Real, mu: ArrayLike, kappa: ArrayLike) -> Plan:
    angle = _own(mu, np.dtype(float), "von_mises's mu")
    is_far = np.isfinite(angle) & (abs(angle.astype(real)) > real.type(math.tau))
    angle = np.where(is_far, np.fmod(angle, math.tau), angle)
    sharpness = _own(kappa, real, "von_mises's kappa")
    # At such a kappa the law is normal to the last digit, so a larger one only narrows it.
    return Plan((angle, sharpness), np.isfinite(angle) & (sharpness > real.type(_MOST_KAPPA)),
                (0, _MOST_KAPPA),
                lambda x: _wrap(angle + x * np.sqrt(_MOST_KAPPA / sharpness.astype(float))))


def weibull(real: Real, a: ArrayLike, scale: ArrayLike) -> Plan:
    shape, unit = _own(a, real, "weibull's shape"), _own(scale, real, "weibull's scale")
    is_small = (shape > 0) & (shape < _LEAST_WEIBULL[real.itemsize]) & (unit == 1)
    return Plan((shape, unit), is_small | (shape == 0) | (shape == np.inf),
                (1, _one_if_valid(unit)),
                lambda x: np.where(shape == 0, 0, unit * _exp(_log(x) / shape)))


def _own(given: ArrayLike, real: Real, name: str) -> Array:
    """Returns a copy of a parameter, since it is read again after ``out`` is written."""
    return numbers(given, real, name).copy()


def _one_if_valid(scale: Array) -> Array:
    return np.where((scale >= 0) & (scale < np.inf), 1, scale)


def _wrap(angle: Array) -> Array:
    return np.where(abs(angle) > math.pi, angle - np.copysign(math.tau, angle), angle)


def _log(x: Array) -> Any:
    """Returns log(x) for a positive x, by the series of 2 atanh(s)."""
    exponent = np.frexp(x * math.sqrt(0.5))[1]
    fraction = np.ldexp(x, -exponent)
    s = (fraction - 1) / (fraction + 1)
    series = np.polyval([2 / n for n in range(23, 0, -2)], s * s)
    return exponent * _LOG2_HIGH + (exponent * _LOG2_LOW + s * series)


def _exp(x: Array, minus: int = 0) -> Any:
    """Returns exp(x) - minus, with no cancellation near x = 0."""
    x = np.clip(x, -750, 750)
    k = np.rint(x / _LOG2_HIGH).astype(np.int32)
    r = x - k * _LOG2_HIGH - k * _LOG2_LOW
    excess = r * np.polyval([1 / math.factorial(n) for n in range(14, 0, -1)], r)
    return np.ldexp(excess + (1 - np.ldexp(np.float64(minus), -k)), k)
