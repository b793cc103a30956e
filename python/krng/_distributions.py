"""The distributions under NumPy's names, with NumPy's arguments and meanings."""

from collections.abc import Callable
from typing import Any

from numpy.typing import ArrayLike, DTypeLike

from . import _catalog, _edges, _multinomial
from ._arguments import Array, Size
from ._core import draw
from ._drawing import Drawing


class Distributions(Drawing):
    """The distributions' methods. One that ``numpy.random.Generator`` has too means the same here.

    Each names the C++ class whose bits it gives. It takes the options of ``draw``, and returns and
    raises what ``draw`` does.

    These methods take some arguments that the C++ classes, and so ``draw``, refuse. Such a call
    takes one step like any other, and gives the same bits on every machine. Each item below names
    the calls, and after the colon what they return.

    - ``exponential(0)``, ``weibull(0)``, ``pareto(inf)``: 0
    - ``pareto(a)``, and ``weibull(a)`` at scale 1, for any small ``a``; ``lognormal`` for any
      finite parameters: the distribution's values, which are ``inf`` where they are too large for
      the dtype, as in NumPy
    - ``weibull(inf)``: the scale
    - ``vonmises(mu, kappa)`` for any finite ``mu``, and ``kappa`` up to ``inf``: angles from -pi to
      pi
    - ``standard_t(df)`` for ``df`` from 1e20 to ``inf``: the values of ``df`` = 1e20, whose
      distribution is the same to every digit
    - ``integers(2, dtype=bool)``: the values of ``dtype="int32"``, as booleans
    - ``integers(0, 0, size=0)``: an empty array, whatever the range

    ``pareto(a)`` is the C++ value minus 1 for ``a`` from 0.064 to 2^26, or from 0.26 to 2^11 in
    ``float32``. Above that the subtraction would lose half of the digits, so the difference is
    computed directly.

    NumPy takes the following, and krng refuses them. The limits are those of ``float64`` and
    ``int64``.

    - NaN, or an infinite parameter other than those above. The distribution is not defined.
    - A fraction as a bound of ``integers``, or as ``n`` of ``binomial``; a negative number of
      items. NumPy truncates or ignores it in silence.
    - A location or scale so near 1e308 that a value could overflow; ``standard_t`` with ``df``
      below 0.064. The sampler gives only finite values.
    - ``wald`` with ``scale`` below 1e-15 of ``mean``, or with values that could overflow or
      underflow. That is outside the sampler's range.
    - A shape above 1e29 in ``gamma``, ``chisquare``, ``beta`` or ``negative_binomial``. That is
      outside the sampler's range.
    - ``poisson``, ``binomial`` or ``negative_binomial`` with counts near 9e15 or above. The
      samplers count in ``float64``.
    - ``geometric`` with ``p`` below 4.9e-18. A value could overflow ``int64``.

    As in NumPy, a parameter's mask is ignored.
    """

    def random(self, size: Size = None, dtype: DTypeLike = None, out: Array | None = None,
               **options: Any) -> Any:
        """Returns uniform values on [0, 1).

        In C++ this is ``Uniform{0, 1}``. See ``draw`` for the options and errors.
        """
        return draw(self._origin, "uniform", (0.0, 1.0), size, options, dtype, out)

    def uniform(self, low: ArrayLike = 0.0, high: ArrayLike = 1.0, size: Size = None,
                **options: Any) -> Any:
        """Returns uniform values on [``low``, ``high``).

        In C++ this is ``Uniform{low, high}``. With a complex dtype, both parts are on that range.
        See ``draw`` for the options and errors.
        """
        return draw(self._origin, "uniform", (low, high), size, options)

    def uniform_open(self, size: Size = None, **options: Any) -> Any:
        """Returns uniform values on (0, 1), which leaves out both ends.

        In C++ this is ``UniformOpen``. See ``draw`` for the options and errors.
        """
        return draw(self._origin, "uniform_open", (), size, options)

    def normal(self, loc: ArrayLike = 0.0, scale: ArrayLike = 1.0, size: Size = None,
               **options: Any) -> Any:
        """Returns normal values of mean ``loc`` and standard deviation ``scale``.

        In C++ this is ``Normal{loc, scale}``. A complex one is circular, with the total variance
        ``scale**2``. See ``draw`` for the options and errors.
        """
        return draw(self._origin, "normal", (loc, scale), size, options)

    def standard_normal(self, size: Size = None, dtype: DTypeLike = None, out: Array | None = None,
                        **options: Any) -> Any:
        """Returns normal values of mean 0 and standard deviation 1.

        In C++ this is ``Normal{0, 1}``. See ``draw`` for the options and errors.
        """
        return draw(self._origin, "normal", (0.0, 1.0), size, options, dtype, out)

    def exponential(self, scale: ArrayLike | None = None, size: Size = None, *,
                    rate: ArrayLike | None = None, **options: Any) -> Any:
        """Returns exponential values of mean ``scale``, which is 1 by default.

        In C++ this is ``Exponential{1 / scale}``. To replay a C++ program, pass its rate as
        ``rate``, since the division may round. Giving both raises ``TypeError``. See ``draw`` for
        the options and errors.
        """
        if scale is None:
            return draw(self._origin, "exponential", (1.0 if rate is None else rate,), size,
                        options)
        if rate is not None:
            raise TypeError("krng: exponential takes a scale or a rate, and not both")
        return _edges.exponential(self._origin, scale, size, options)

    def standard_exponential(self, size: Size = None, dtype: DTypeLike = None, method: str = "inv",
                             out: Array | None = None, **options: Any) -> Any:
        """Returns exponential values of mean 1.

        In C++ this is ``Exponential{1}``. NumPy's ``method`` changes nothing. See ``draw`` for the
        options and errors.
        """
        return draw(self._origin, "exponential", (1.0,), size, options, dtype, out)

    def lognormal(self, mean: ArrayLike = 0.0, sigma: ArrayLike = 1.0, size: Size = None,
                  **options: Any) -> Any:
        """Returns values whose logarithm is normal, with this ``mean`` and ``sigma``.

        In C++ this is ``LogNormal{mean, sigma}``. See ``draw`` for the options and errors.
        """
        return _edges.draw_or_mend(self._origin, "log_normal", (mean, sigma), size, options)

    def cauchy(self, loc: ArrayLike = 0.0, scale: ArrayLike = 1.0, size: Size = None,
               **options: Any) -> Any:
        """Returns Cauchy values of median ``loc`` and half-width ``scale``.

        In C++ this is ``Cauchy{loc, scale}``. See ``draw`` for the options and errors.
        """
        return draw(self._origin, "cauchy", (loc, scale), size, options)

    def standard_cauchy(self, size: Size = None, **options: Any) -> Any:
        """Returns Cauchy values of median 0 and half-width 1.

        In C++ this is ``Cauchy{0, 1}``. See ``draw`` for the options and errors.
        """
        return draw(self._origin, "cauchy", (0.0, 1.0), size, options)

    def laplace(self, loc: ArrayLike = 0.0, scale: ArrayLike = 1.0, size: Size = None,
                **options: Any) -> Any:
        """Returns Laplace values of mean ``loc`` and this ``scale``.

        In C++ this is ``Laplace{loc, scale}``. See ``draw`` for the options and errors.
        """
        return draw(self._origin, "laplace", (loc, scale), size, options)

    def logistic(self, loc: ArrayLike = 0.0, scale: ArrayLike = 1.0, size: Size = None,
                 **options: Any) -> Any:
        """Returns logistic values of mean ``loc`` and this ``scale``.

        In C++ this is ``Logistic{loc, scale}``. See ``draw`` for the options and errors.
        """
        return draw(self._origin, "logistic", (loc, scale), size, options)

    def gumbel(self, loc: ArrayLike = 0.0, scale: ArrayLike = 1.0, size: Size = None,
               **options: Any) -> Any:
        """Returns Gumbel values of mode ``loc`` and this ``scale``.

        In C++ this is ``Gumbel{loc, scale}``. See ``draw`` for the options and errors.
        """
        return draw(self._origin, "gumbel", (loc, scale), size, options)

    def weibull(self, a: ArrayLike, size: Size = None, *, scale: ArrayLike = 1.0,
                **options: Any) -> Any:
        """Returns Weibull values of shape ``a`` and this ``scale``.

        In C++ this is ``Weibull{a, scale}``. See ``draw`` for the options and errors.
        """
        return _edges.draw_or_mend(self._origin, "weibull", (a, scale), size, options)

    def pareto(self, a: ArrayLike, size: Size = None, **options: Any) -> Any:
        """Returns values of NumPy's Pareto (Lomax) distribution of shape ``a``, which start at 0.

        In C++ this is ``Pareto{a, 1}``, minus 1. Where ``a`` is so large that subtracting would
        lose half of the digits, the difference is computed directly. For the C++ values, which
        start at the scale, call ``draw("pareto", a, scale)``. See ``draw`` for the options and
        errors.
        """
        return _edges.pareto(self._origin, a, size, options)

    def rayleigh(self, scale: ArrayLike = 1.0, size: Size = None, **options: Any) -> Any:
        """Returns Rayleigh values of mode ``scale``.

        In C++ this is ``Rayleigh{scale}``. See ``draw`` for the options and errors.
        """
        return draw(self._origin, "rayleigh", (scale,), size, options)

    def triangular(self, left: ArrayLike, mode: ArrayLike, right: ArrayLike, size: Size = None,
                   **options: Any) -> Any:
        """Returns triangular values from ``left`` to ``right``, whose density peaks at ``mode``.

        In C++ this is ``Triangular{left, mode, right}``. See ``draw`` for the options and errors.
        """
        return draw(self._origin, "triangular", (left, mode, right), size, options)

    def standard_t(self, df: ArrayLike, size: Size = None, **options: Any) -> Any:
        """Returns Student's t values with ``df`` degrees of freedom.

        In C++ this is ``StudentT{df}``. See ``draw`` for the options and errors.
        """
        return _edges.draw_or_mend(self._origin, "student_t", (df,), size, options)

    def maxwell(self, scale: ArrayLike = 1.0, size: Size = None, **options: Any) -> Any:
        """Returns the lengths of vectors of three normals of standard deviation ``scale``.

        In C++ this is ``Maxwell{scale}``. See ``draw`` for the options and errors.
        """
        return draw(self._origin, "maxwell", (scale,), size, options)

    def wald(self, mean: ArrayLike, scale: ArrayLike, size: Size = None, **options: Any) -> Any:
        """Returns inverse Gaussian values of this ``mean``, whose shape parameter is ``scale``.

        In C++ this is ``InverseGaussian{mean, scale}``. See ``draw`` for the options and errors.
        """
        return draw(self._origin, "inverse_gaussian", (mean, scale), size, options)

    def gamma(self, shape: ArrayLike, scale: ArrayLike = 1.0, size: Size = None,
              **options: Any) -> Any:
        """Returns gamma values, whose mean is ``shape * scale``.

        In C++ this is ``Gamma{shape, scale}``. See ``draw`` for the options and errors.
        """
        return draw(self._origin, "gamma", (shape, scale), size, options)

    def standard_gamma(self, shape: ArrayLike, size: Size = None, dtype: DTypeLike = None,
                       out: Array | None = None, **options: Any) -> Any:
        """Returns gamma values of this ``shape`` and scale 1.

        In C++ this is ``Gamma{shape, 1}``. See ``draw`` for the options and errors.
        """
        return draw(self._origin, "gamma", (shape, 1.0), size, options, dtype, out)

    def log_gamma(self, shape: ArrayLike, scale: ArrayLike = 1.0, size: Size = None,
                  **options: Any) -> Any:
        """Returns the logarithms of gamma values, with no underflow at a small ``shape``.

        In C++ this is ``LogGamma{shape, scale}``. See ``draw`` for the options and errors.
        """
        return draw(self._origin, "log_gamma", (shape, scale), size, options)

    def chisquare(self, df: ArrayLike, size: Size = None, **options: Any) -> Any:
        """Returns chi-squared values with ``df`` degrees of freedom.

        In C++ this is ``ChiSquared{df}``. See ``draw`` for the options and errors.
        """
        return draw(self._origin, "chi_squared", (df,), size, options)

    def beta(self, a: ArrayLike, b: ArrayLike, size: Size = None, **options: Any) -> Any:
        """Returns beta values, whose mean is ``a / (a + b)``.

        In C++ this is ``Beta{a, b}``. See ``draw`` for the options and errors.
        """
        return draw(self._origin, "beta", (a, b), size, options)

    def truncated_normal(self, loc: ArrayLike, scale: ArrayLike, low: ArrayLike, high: ArrayLike,
                         size: Size = None, **options: Any) -> Any:
        """Returns values of ``normal(loc, scale)`` that lie from ``low`` to ``high``.

        In C++ this is ``TruncatedNormal{loc, scale, low, high}``. Unlike SciPy's, the bounds are
        values, and not numbers of standard deviations. See ``draw`` for the options and errors.
        """
        return draw(self._origin, "truncated_normal", (loc, scale, low, high), size, options)

    def vonmises(self, mu: ArrayLike, kappa: ArrayLike, size: Size = None, **options: Any) -> Any:
        """Returns angles from -pi to pi, around ``mu`` with the concentration ``kappa``.

        In C++ this is ``VonMises{mu, kappa}``. See ``draw`` for the options and errors.
        """
        return _edges.draw_or_mend(self._origin, "von_mises", (mu, kappa), size, options)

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
        if dtype is not None:
            options["dtype"] = dtype
        return _edges.integers(self._origin, low, high, endpoint, size, options)

    def bernoulli(self, p: ArrayLike = 0.5, size: Size = None, **options: Any) -> Any:
        """Returns booleans that are true with the probability ``p``.

        In C++ this is ``Bernoulli{p}``. See ``draw`` for the options and errors.
        """
        return draw(self._origin, "bernoulli", (p,), size, options)

    def poisson(self, lam: ArrayLike = 1.0, size: Size = None, **options: Any) -> Any:
        """Returns Poisson counts of mean ``lam``.

        In C++ this is ``Poisson{lam}``. See ``draw`` for the options and errors.
        """
        return draw(self._origin, "poisson", (lam,), size, options)

    def binomial(self, n: ArrayLike, p: ArrayLike, size: Size = None, **options: Any) -> Any:
        """Returns counts of the successes in ``n`` trials of probability ``p``.

        In C++ this is ``Binomial{n, p}``. See ``draw`` for the options and errors.
        """
        return draw(self._origin, "binomial", (n, p), size, options)

    def geometric(self, p: ArrayLike, size: Size = None, **options: Any) -> Any:
        """Returns counts of the trials of probability ``p`` up to the first success, from 1.

        In C++ this is ``Geometric{p}``, plus 1. For the C++ values, which count the failures, call
        ``draw("geometric", p)``. See ``draw`` for the options and errors.
        """
        return draw(self._origin, "geometric", (p,), size, options, None, None, 1)

    def negative_binomial(self, n: ArrayLike, p: ArrayLike, size: Size = None,
                          **options: Any) -> Any:
        """Returns counts of the failures before ``n`` successes of probability ``p``.

        In C++ this is ``NegativeBinomial{n, p}``. See ``draw`` for the options and errors.
        """
        return draw(self._origin, "negative_binomial", (n, p), size, options)

    def dirichlet(self, alpha: ArrayLike, size: Size = None, **options: Any) -> Any:
        """Returns shares that add up to 1 along a last axis, one for each entry of ``alpha``.

        In C++ this is ``Dirichlet{alpha}``. See ``draw`` for the options and errors.
        """
        return draw(self._origin, "dirichlet", (alpha,), size, options)

    def multinomial(self, n: ArrayLike, pvals: ArrayLike, size: Size = None, **options: Any) -> Any:
        """Returns, along a last axis, how ``n`` trials fall into classes of probability ``pvals``.

        In C++ this is ``Multinomial{n, pvals}``, if ``pvals`` add up to 1. If they do not, the last
        class gets what the others leave, as in NumPy; for weights of any sum, call
        ``draw("multinomial", n, weights)``. ``n`` and the leading axes of ``pvals`` broadcast, and
        then there are no options. See ``draw`` for the options and errors.
        """
        return _multinomial.multinomial(self._origin, n, pvals, size, options)

    def discrete(self, weights: ArrayLike, size: Size = None, **options: Any) -> Any:
        """Returns indices into the list ``weights``, each in proportion to its weight.

        In C++ this is ``Discrete{weights}``. Each call builds the table anew. See ``draw`` for the
        options and errors.
        """
        return draw(self._origin, "discrete", (weights,), size, options)

    def piecewise_linear(self, knots: ArrayLike, densities: ArrayLike, size: Size = None,
                         **options: Any) -> Any:
        """Returns values of a density that is linear between its ``densities`` at the ``knots``.

        In C++ this is ``PiecewiseLinear{knots, densities}``. Each call builds the table anew. See
        ``draw`` for the options and errors.
        """
        return draw(self._origin, "piecewise_linear", (knots, densities), size, options)

    def on_circle(self, size: Size = None, **options: Any) -> Any:
        """Returns directions in the plane, as unit vectors along a last axis of length 2.

        In C++ this is ``OnCircle``. See ``draw`` for the options and errors.
        """
        return draw(self._origin, "on_circle", (), size, options)

    def on_sphere(self, size: Size = None, **options: Any) -> Any:
        """Returns directions in space, as unit vectors along a last axis of length 3.

        In C++ this is ``OnSphere``. See ``draw`` for the options and errors.
        """
        return draw(self._origin, "on_sphere", (), size, options)


def _method_for(name: str, parameters: tuple[str, ...]) -> Callable[..., Any]:
    def method(self: Distributions, *values: ArrayLike, **options: Any) -> Any:
        return draw(self._origin, name, values, None, options)

    method.__name__ = name
    method.__doc__ = (f"Returns ``draw({', '.join([repr(name), *parameters])})``. "
                      "See ``draw`` for the options and errors.")
    return method


# Every other name in the catalog is a method too, so a new distribution needs no line here.
for _name, (_parameters, _) in _catalog.distributions().items():
    if not hasattr(Distributions, _name):
        setattr(Distributions, _name, _method_for(_name, _parameters))
