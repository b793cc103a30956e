/// @file
/// Includes every distribution. The rules below hold for all of them, and each one's own header
/// gives its parameters, limits and method. docs/distributions.md has a table to choose from.
///
/// **Drawing.** A distribution is a function object that never changes once it is made, so threads
/// can share one. `distribution(engine)` returns one value and advances the engine. The engine may
/// be a `Generator`, a lease, or any other engine whose output covers all 32 or all 64 bits, such
/// as `std::mt19937` on the host. `draw<N>` gives several values at once, and `fill` gives a whole
/// View.
///
/// **Kernels.** A kernel can capture a distribution by value, or construct one for each work item.
/// Neither allocates memory. The exceptions are `Discrete` and `PiecewiseLinear`, which own a table
/// and must be constructed on the host.
///
/// **Parameters.** Where `<random>` has the same distribution, the parameters have its order,
/// meaning and defaults. They must be finite unless an entry says otherwise, and such that no value
/// can overflow. A parameter at a limit that has a meaning gives the exact answer: a normal with a
/// sigma of 0 returns its mean. Each parameter has a member function of its name, such as
/// `sigma()`, that gives it back.
///
/// A real parameter is first rounded to its type and then checked, so one that overflows is an
/// error and one that underflows counts as 0. It may be an `Exact`, unless it is in an array or a
/// table, and so may a quantile's `p`. An integer parameter may be given in any type, and is
/// checked before it is converted, so 256 for a `uint8_t` is an error, and so is 2.5.
///
/// **Errors.** Constructors check their parameters in release builds too. On the host a bad one
/// throws `std::invalid_argument`, with the parameter's name and value. Inside a kernel the error
/// is fatal: a GPU aborts the kernel with the message, and an exception that leaves a threaded host
/// kernel ends the program. A rejection method reports an error in the same way after 1000
/// rejections in a row, which means that the engine is not random.
///
/// **Words.** The entries count their cost in random words. Unless an entry says otherwise, a word
/// has 32 bits for `float` and 64 bits for `double`. In a formula, `u` is the uniform number
/// `(w + 1/2) / 2^W` for the next word `w` of `W` bits. Since `u` is never 0, each distribution has
/// a largest value that it can give.
///
/// **Quantiles.** Some distributions have `quantile(p)`, the inverse of the distribution function.
/// It works in kernels too. `p` is a `float` or a `double` from 0 to 1, whatever the distribution's
/// type, and anything else, including NaN, is an error. A subnormal `p` counts as the smallest
/// normal number. 0 and 1 give the ends of the support, which may be infinite, and a result that is
/// too large for its type is infinite too. Passing a uniform draw to `quantile` does not give the
/// value that the distribution would have made from the same word.
///
/// **The error of a real quantile.** It is computed in double, even for floats. Its bound is 4
/// units in the last place (ulp) of the result x, or 1.5 for a float. In double, `Cauchy` and
/// `Gumbel` have 6, and `TruncatedNormal` 10. Where a distribution has a location, the unit is the
/// ulp of the larger of `|x|` and `|x - location|`, since the sum can cancel digits. Within its
/// bound, a quantile may fall slightly as `p` rises. The bounds are tested against MPFR, not
/// proved, and have these exceptions:
///
/// - `Uniform`: the location is `a`.
/// - `Triangular`: the location is `lo` for `p` up to 1/2, and `hi` above that.
/// - `HenyeyGreenstein`: the unit is the ulp of 1/2.
/// - `Exponential`: if `1 / rate` is subnormal, the bound is 6 in both types.
/// - `LogNormal<double>`: the bound is multiplied by `1 + |mu| + |log x - mu|`.
/// - `Weibull<double>`, `Pareto<double>`: if the shape is below 1, the bound is divided by it.
/// - `PowerLaw`: in double, the bound is multiplied by `1 + |log(x / end)|`, where the end is `hi`
///   if the exponent is above -1, and otherwise `lo`. A result that would be subnormal may be 0 or
///   `lo`.
/// - `TruncatedNormal`: its `quantile` says how to read the bound.
///
/// **The quantile of integers** is the least value at which the distribution function reaches `p`,
/// as in SciPy's `ppf`, and never falls as `p` rises. For `p = 0` it is the least possible value,
/// where SciPy gives one less. A step of the function is seldom a double, so the double nearest to
/// it counts as that step: `UniformInt{1, 10}.quantile(0.1)` is 1. A `float` is first widened, and
/// `0.1F` is well above that step.
///
/// `result_type` is the type of a value. draw.hpp says what a distribution of your own needs.
#ifndef KRNG_DISTRIBUTIONS_HPP
#define KRNG_DISTRIBUTIONS_HPP

#include <krng/distributions/bernoulli.hpp>
#include <krng/distributions/beta.hpp>
#include <krng/distributions/binomial.hpp>
#include <krng/distributions/cauchy.hpp>
#include <krng/distributions/chi_squared.hpp>
#include <krng/distributions/cosine_law.hpp>
#include <krng/distributions/dirichlet.hpp>
#include <krng/distributions/discrete.hpp>
#include <krng/distributions/draw.hpp>
#include <krng/distributions/drifting_juttner.hpp>
#include <krng/distributions/exponential.hpp>
#include <krng/distributions/flux_maxwell.hpp>
#include <krng/distributions/gamma.hpp>
#include <krng/distributions/geometric.hpp>
#include <krng/distributions/gumbel.hpp>
#include <krng/distributions/henyey_greenstein.hpp>
#include <krng/distributions/in_ball.hpp>
#include <krng/distributions/inverse_gaussian.hpp>
#include <krng/distributions/laplace.hpp>
#include <krng/distributions/log_gamma.hpp>
#include <krng/distributions/log_normal.hpp>
#include <krng/distributions/logistic.hpp>
#include <krng/distributions/maxwell.hpp>
#include <krng/distributions/maxwell_juttner.hpp>
#include <krng/distributions/multinomial.hpp>
#include <krng/distributions/negative_binomial.hpp>
#include <krng/distributions/new_id.hpp>
#include <krng/distributions/normal.hpp>
#include <krng/distributions/normal_complex.hpp>
#include <krng/distributions/normal_half.hpp>
#include <krng/distributions/on_circle.hpp>
#include <krng/distributions/on_cone.hpp>
#include <krng/distributions/on_sphere.hpp>
#include <krng/distributions/pareto.hpp>
#include <krng/distributions/piecewise_linear.hpp>
#include <krng/distributions/planck.hpp>
#include <krng/distributions/poisson.hpp>
#include <krng/distributions/power_law.hpp>
#include <krng/distributions/rayleigh.hpp>
#include <krng/distributions/round_randomly.hpp>
#include <krng/distributions/student_t.hpp>
#include <krng/distributions/tabulate.hpp>
#include <krng/distributions/triangular.hpp>
#include <krng/distributions/truncated_normal.hpp>
#include <krng/distributions/uniform.hpp>
#include <krng/distributions/uniform_complex.hpp>
#include <krng/distributions/uniform_half.hpp>
#include <krng/distributions/uniform_int.hpp>
#include <krng/distributions/uniform_rotation.hpp>
#include <krng/distributions/von_mises.hpp>
#include <krng/distributions/watt.hpp>
#include <krng/distributions/weibull.hpp>
#include <krng/distributions/weighted_index.hpp>

#endif
