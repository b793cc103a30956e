"""The distributions under NumPy's names, with NumPy's arguments and meanings."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from . import _catalog, _edges
from ._arguments import Array, Size, extents, whole_numbers
from ._drawing import Drawing, wanted_dtype


class Distributions(Drawing):
    """The distributions' methods. One that ``numpy.random.Generator`` has too means the same here.

    Each names the C++ class whose bits it gives. It takes the options of ``draw``, and returns and
    raises what ``draw`` does.
    """

    def random(self, size: Size = None, dtype: DTypeLike = None, out: Array | None = None,
               **options: Any) -> Any:
        """Returns uniform values on [0, 1).

        In C++ this is ``Uniform{0, 1}``. See ``draw`` for the options and errors.
        """
        return self.draw("uniform", 0.0, 1.0, size=size, dtype=dtype, out=out, **options)

    def uniform(self, low: ArrayLike = 0.0, high: ArrayLike = 1.0, size: Size = None,
                **options: Any) -> Any:
        """Returns uniform values on [``low``, ``high``).

        In C++ this is ``Uniform{low, high}``. With a complex dtype, both parts are on that range.
        See ``draw`` for the options and errors.
        """
        return self.draw("uniform", low, high, size=size, **options)

    def uniform_open(self, size: Size = None, **options: Any) -> Any:
        """Returns uniform values on (0, 1), which leaves out both ends.

        In C++ this is ``UniformOpen``. See ``draw`` for the options and errors.
        """
        return self.draw("uniform_open", size=size, **options)

    def normal(self, loc: ArrayLike = 0.0, scale: ArrayLike = 1.0, size: Size = None,
               **options: Any) -> Any:
        """Returns normal values of mean ``loc`` and standard deviation ``scale``.

        In C++ this is ``Normal{loc, scale}``. A complex one is circular, with the total variance
        ``scale**2``. See ``draw`` for the options and errors.
        """
        return self.draw("normal", loc, scale, size=size, **options)

    def standard_normal(self, size: Size = None, dtype: DTypeLike = None, out: Array | None = None,
                        **options: Any) -> Any:
        """Returns normal values of mean 0 and standard deviation 1.

        In C++ this is ``Normal{0, 1}``. See ``draw`` for the options and errors.
        """
        return self.draw("normal", 0.0, 1.0, size=size, dtype=dtype, out=out, **options)

    def exponential(self, scale: ArrayLike | None = None, size: Size = None, *,
                    rate: ArrayLike | None = None, **options: Any) -> Any:
        """Returns exponential values of mean ``scale``, which is 1 by default.

        In C++ this is ``Exponential{1 / scale}``. To replay a C++ program, pass its rate as
        ``rate``, since the division may round. Giving both raises ``TypeError``. See ``draw`` for
        the options and errors.
        """
        if scale is None:
            return self.draw("exponential", 1.0 if rate is None else rate, size=size, **options)
        if rate is not None:
            raise TypeError("krng: exponential takes a scale or a rate, and not both")
        return self._draw_to_edges("exponential", scale, size=size, **options)

    def standard_exponential(self, size: Size = None, dtype: DTypeLike = None, method: str = "inv",
                             out: Array | None = None, **options: Any) -> Any:
        """Returns exponential values of mean 1.

        In C++ this is ``Exponential{1}``. NumPy's ``method`` changes nothing. See ``draw`` for the
        options and errors.
        """
        return self.draw("exponential", 1.0, size=size, dtype=dtype, out=out, **options)

    def lognormal(self, mean: ArrayLike = 0.0, sigma: ArrayLike = 1.0, size: Size = None,
                  **options: Any) -> Any:
        """Returns values whose logarithm is normal, with this ``mean`` and ``sigma``.

        In C++ this is ``LogNormal{mean, sigma}``. See ``draw`` for the options and errors.
        """
        return self._draw_to_edges("log_normal", mean, sigma, size=size, **options)

    def cauchy(self, loc: ArrayLike = 0.0, scale: ArrayLike = 1.0, size: Size = None,
               **options: Any) -> Any:
        """Returns Cauchy values of median ``loc`` and half-width ``scale``.

        In C++ this is ``Cauchy{loc, scale}``. See ``draw`` for the options and errors.
        """
        return self.draw("cauchy", loc, scale, size=size, **options)

    def standard_cauchy(self, size: Size = None, **options: Any) -> Any:
        """Returns Cauchy values of median 0 and half-width 1.

        In C++ this is ``Cauchy{0, 1}``. See ``draw`` for the options and errors.
        """
        return self.draw("cauchy", 0.0, 1.0, size=size, **options)

    def laplace(self, loc: ArrayLike = 0.0, scale: ArrayLike = 1.0, size: Size = None,
                **options: Any) -> Any:
        """Returns Laplace values of mean ``loc`` and this ``scale``.

        In C++ this is ``Laplace{loc, scale}``. See ``draw`` for the options and errors.
        """
        return self.draw("laplace", loc, scale, size=size, **options)

    def logistic(self, loc: ArrayLike = 0.0, scale: ArrayLike = 1.0, size: Size = None,
                 **options: Any) -> Any:
        """Returns logistic values of mean ``loc`` and this ``scale``.

        In C++ this is ``Logistic{loc, scale}``. See ``draw`` for the options and errors.
        """
        return self.draw("logistic", loc, scale, size=size, **options)

    def gumbel(self, loc: ArrayLike = 0.0, scale: ArrayLike = 1.0, size: Size = None,
               **options: Any) -> Any:
        """Returns Gumbel values of mode ``loc`` and this ``scale``.

        In C++ this is ``Gumbel{loc, scale}``. See ``draw`` for the options and errors.
        """
        return self.draw("gumbel", loc, scale, size=size, **options)

    def weibull(self, a: ArrayLike, size: Size = None, *, scale: ArrayLike = 1.0,
                **options: Any) -> Any:
        """Returns Weibull values of shape ``a`` and this ``scale``.

        In C++ this is ``Weibull{a, scale}``. See ``draw`` for the options and errors.
        """
        return self._draw_to_edges("weibull", a, scale, size=size, **options)

    def pareto(self, a: ArrayLike, size: Size = None, **options: Any) -> Any:
        """Returns values of NumPy's Pareto (Lomax) distribution of shape ``a``, which start at 0.

        In C++ this is ``Pareto{a, 1}``, minus 1. Where ``a`` is so large that subtracting would
        lose half of the digits, the difference is computed directly. For the C++ values, which
        start at the scale, call ``draw("pareto", a, scale)``. See ``draw`` for the options and
        errors.
        """
        return self._draw_to_edges("pareto", a, size=size, **options)

    def rayleigh(self, scale: ArrayLike = 1.0, size: Size = None, **options: Any) -> Any:
        """Returns Rayleigh values of mode ``scale``.

        In C++ this is ``Rayleigh{scale}``. See ``draw`` for the options and errors.
        """
        return self.draw("rayleigh", scale, size=size, **options)

    def triangular(self, left: ArrayLike, mode: ArrayLike, right: ArrayLike, size: Size = None,
                   **options: Any) -> Any:
        """Returns triangular values from ``left`` to ``right``, whose density peaks at ``mode``.

        In C++ this is ``Triangular{left, mode, right}``. See ``draw`` for the options and errors.
        """
        return self.draw("triangular", left, mode, right, size=size, **options)

    def standard_t(self, df: ArrayLike, size: Size = None, **options: Any) -> Any:
        """Returns Student's t values with ``df`` degrees of freedom.

        In C++ this is ``StudentT{df}``. See ``draw`` for the options and errors.
        """
        return self._draw_to_edges("student_t", df, size=size, **options)

    def maxwell(self, scale: ArrayLike = 1.0, size: Size = None, **options: Any) -> Any:
        """Returns the lengths of vectors of three normals of standard deviation ``scale``.

        In C++ this is ``Maxwell{scale}``. See ``draw`` for the options and errors.
        """
        return self.draw("maxwell", scale, size=size, **options)

    def wald(self, mean: ArrayLike, scale: ArrayLike, size: Size = None, **options: Any) -> Any:
        """Returns inverse Gaussian values of this ``mean``, whose shape parameter is ``scale``.

        In C++ this is ``InverseGaussian{mean, scale}``. See ``draw`` for the options and errors.
        """
        return self.draw("inverse_gaussian", mean, scale, size=size, **options)

    def gamma(self, shape: ArrayLike, scale: ArrayLike = 1.0, size: Size = None,
              **options: Any) -> Any:
        """Returns gamma values, whose mean is ``shape * scale``.

        In C++ this is ``Gamma{shape, scale}``. See ``draw`` for the options and errors.
        """
        return self.draw("gamma", shape, scale, size=size, **options)

    def standard_gamma(self, shape: ArrayLike, size: Size = None, dtype: DTypeLike = None,
                       out: Array | None = None, **options: Any) -> Any:
        """Returns gamma values of this ``shape`` and scale 1.

        In C++ this is ``Gamma{shape, 1}``. See ``draw`` for the options and errors.
        """
        return self.draw("gamma", shape, 1.0, size=size, dtype=dtype, out=out, **options)

    def log_gamma(self, shape: ArrayLike, scale: ArrayLike = 1.0, size: Size = None,
                  **options: Any) -> Any:
        """Returns the logarithms of gamma values, with no underflow at a small ``shape``.

        In C++ this is ``LogGamma{shape, scale}``. See ``draw`` for the options and errors.
        """
        return self.draw("log_gamma", shape, scale, size=size, **options)

    def chisquare(self, df: ArrayLike, size: Size = None, **options: Any) -> Any:
        """Returns chi-squared values with ``df`` degrees of freedom.

        In C++ this is ``ChiSquared{df}``. See ``draw`` for the options and errors.
        """
        return self.draw("chi_squared", df, size=size, **options)

    def beta(self, a: ArrayLike, b: ArrayLike, size: Size = None, **options: Any) -> Any:
        """Returns beta values, whose mean is ``a / (a + b)``.

        In C++ this is ``Beta{a, b}``. See ``draw`` for the options and errors.
        """
        return self.draw("beta", a, b, size=size, **options)

    def truncated_normal(self, loc: ArrayLike, scale: ArrayLike, low: ArrayLike, high: ArrayLike,
                         size: Size = None, **options: Any) -> Any:
        """Returns values of ``normal(loc, scale)`` that lie from ``low`` to ``high``.

        In C++ this is ``TruncatedNormal{loc, scale, low, high}``. Unlike SciPy's, the bounds are
        values, and not numbers of standard deviations. See ``draw`` for the options and errors.
        """
        return self.draw("truncated_normal", loc, scale, low, high, size=size, **options)

    def vonmises(self, mu: ArrayLike, kappa: ArrayLike, size: Size = None, **options: Any) -> Any:
        """Returns angles from -pi to pi, around ``mu`` with the concentration ``kappa``.

        In C++ this is ``VonMises{mu, kappa}``. See ``draw`` for the options and errors.
        """
        return self._draw_to_edges("von_mises", mu, kappa, size=size, **options)

    def integers(self, low: ArrayLike, high: ArrayLike | None = None, size: Size = None,
                 dtype: DTypeLike = None, endpoint: bool = False, **options: Any) -> Any:
        """Returns uniform integers from ``low`` to ``high - 1``, or to ``high`` with ``endpoint``.

        In C++ this is ``UniformInt{low, high - 1}``. With one bound, the range starts at 0. Types
        of 64 bits give other values than the narrower ones, so ``UniformInt<int>`` needs
        ``dtype="int32"``. A ``bool`` has the values of those. A result with no elements may have an
        empty range. See ``draw`` for the options and errors.
        """
        if high is None:
            low, high = 0, low
        first, last = whole_numbers(low, "low"), whole_numbers(high, "high")
        out = options.get("out")
        dtype, size = wanted_dtype(dtype, out), None if size is None else extents(size, "size")
        if 0 in (getattr(out, "shape", ()) if size is None else size):
            first = last = np.zeros((), int)
        elif not endpoint:
            # Python's integers take over wherever the subtraction would wrap around.
            wraps = last.dtype.kind != "O" and np.any(last == np.iinfo(last.dtype).min)
            last = last.astype(object) if wraps else last
            last = np.asarray(last - np.ones((), last.dtype), last.dtype)
        try:
            if dtype is not None and np.dtype(dtype) == bool:
                return self._booleans(first, last, size, **options)
            return self.draw("uniform_int", first, last, size=size, dtype=dtype, **options)
        except ValueError as error:
            if endpoint or "hi " not in str(error):
                raise
            raise ValueError(f"{error} (hi is high - 1, since high is left out)") from None

    def _booleans(self, first: Array, last: Array, size: Size, out: Array | None = None,
                  **options: Any) -> Any:
        if out is not None and out.dtype != bool:
            raise TypeError(f"krng: out must have the dtype bool; got {out.dtype}")
        if np.any((first < 0) | (last > 1)):
            raise ValueError("krng: uniform_int's lo and hi must be 0 or 1 for the dtype bool")
        values = self.draw("uniform_int", first, last, size=size, dtype="uint8",
                           out=None if out is None else np.asarray(out).view(np.uint8), **options)
        if out is not None:
            return out
        return values.view(bool) if isinstance(values, np.ndarray) else bool(values)

    def bernoulli(self, p: ArrayLike = 0.5, size: Size = None, **options: Any) -> Any:
        """Returns booleans that are true with the probability ``p``.

        In C++ this is ``Bernoulli{p}``. See ``draw`` for the options and errors.
        """
        return self.draw("bernoulli", p, size=size, **options)

    def poisson(self, lam: ArrayLike = 1.0, size: Size = None, **options: Any) -> Any:
        """Returns Poisson counts of mean ``lam``.

        In C++ this is ``Poisson{lam}``. See ``draw`` for the options and errors.
        """
        return self.draw("poisson", lam, size=size, **options)

    def binomial(self, n: ArrayLike, p: ArrayLike, size: Size = None, **options: Any) -> Any:
        """Returns counts of the successes in ``n`` trials of probability ``p``.

        In C++ this is ``Binomial{n, p}``. See ``draw`` for the options and errors.
        """
        return self.draw("binomial", n, p, size=size, **options)

    def geometric(self, p: ArrayLike, size: Size = None, **options: Any) -> Any:
        """Returns counts of the trials of probability ``p`` up to the first success, from 1.

        In C++ this is ``Geometric{p}``, plus 1. For the C++ values, which count the failures, call
        ``draw("geometric", p)``. See ``draw`` for the options and errors.
        """
        return _shifted(self.draw("geometric", p, size=size, **options), 1)

    def negative_binomial(self, n: ArrayLike, p: ArrayLike, size: Size = None,
                          **options: Any) -> Any:
        """Returns counts of the failures before ``n`` successes of probability ``p``.

        In C++ this is ``NegativeBinomial{n, p}``. See ``draw`` for the options and errors.
        """
        return self.draw("negative_binomial", n, p, size=size, **options)

    def discrete(self, weights: ArrayLike, size: Size = None, **options: Any) -> Any:
        """Returns indices into the list ``weights``, each in proportion to its weight.

        In C++ this is ``Discrete{weights}``. Each call builds the table anew. See ``draw`` for the
        options and errors.
        """
        return self.draw("discrete", weights, size=size, **options)

    def piecewise_linear(self, knots: ArrayLike, densities: ArrayLike, size: Size = None,
                         **options: Any) -> Any:
        """Returns values of a density that is linear between its ``densities`` at the ``knots``.

        In C++ this is ``PiecewiseLinear{knots, densities}``. Each call builds the table anew. See
        ``draw`` for the options and errors.
        """
        return self.draw("piecewise_linear", knots, densities, size=size, **options)

    def on_circle(self, size: Size = None, **options: Any) -> Any:
        """Returns directions in the plane, as unit vectors along a last axis of length 2.

        In C++ this is ``OnCircle``. See ``draw`` for the options and errors.
        """
        return self.draw("on_circle", size=size, **options)

    def on_sphere(self, size: Size = None, **options: Any) -> Any:
        """Returns directions in space, as unit vectors along a last axis of length 3.

        In C++ this is ``OnSphere``. See ``draw`` for the options and errors.
        """
        return self.draw("on_sphere", size=size, **options)

    def _draw_to_edges(self, name: str, *given: ArrayLike, **options: Any) -> Any:
        """Does what ``draw`` does, by the plan of the function of that name in ``_edges``."""
        law = _catalog.find(name, wanted_dtype(options.get("dtype"), options.get("out")))
        real = np.dtype(law.dtype)
        with np.errstate(all="ignore"):
            plan: _edges.Plan = getattr(_edges, name)(real, *given)
            if not plan.is_edge.any():
                return _shifted(self.draw(name, *plan.parameters, **options), plan.shift)
            pairs = zip(plan.stand_ins, plan.parameters)
            result = self.draw(name, *(np.where(plan.is_edge, *pair) for pair in pairs), **options)
            values = np.asarray(result, real)
            mended = plan.mend(values.astype(float))
            np.copyto(_shifted(values, plan.shift), mended, where=plan.is_edge)
        return result if isinstance(result, np.ndarray) else values.item()


def _shifted(values: Any, shift: int) -> Any:
    """Adds to a number, or to an array in place and past any mask, since it may be ``out``."""
    if shift and not isinstance(values, np.ndarray):
        return values + shift
    if shift:
        np.asarray(values)[...] += shift
    return values


def _method_for(name: str, parameters: tuple[str, ...]) -> Callable[..., Any]:
    def method(self: Distributions, *values: ArrayLike, **options: Any) -> Any:
        return self.draw(name, *values, **options)

    method.__name__ = name
    method.__doc__ = (f"Returns ``draw({', '.join([repr(name), *parameters])})``. "
                      "See ``draw`` for the options and errors.")
    return method


# Every other name in the catalog is a method too, so a new distribution needs no line here.
for _name, (_parameters, _) in _catalog.distributions().items():
    if not hasattr(Distributions, _name):
        setattr(Distributions, _name, _method_for(_name, _parameters))
