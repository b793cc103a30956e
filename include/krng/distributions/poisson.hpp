/// @file
/// The Poisson distribution.
#ifndef KRNG_DISTRIBUTIONS_POISSON_HPP
#define KRNG_DISTRIBUTIONS_POISSON_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <cstdint>
#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/distributions/detail/bounds.hpp>
#include <krng/distributions/detail/count_inversion.hpp>
#include <krng/distributions/detail/count_rejection.hpp>
#include <krng/distributions/detail/count_type.hpp>
#include <krng/distributions/detail/sampler.hpp>
#include <krng/math/detail/plain.hpp>

namespace krng {
namespace detail {

/// The Poisson probabilities, in the forms that count_inversion.hpp and count_rejection.hpp need.
template <class ParameterLanes>
struct PoissonLaw {
  using P = Real<double, ParameterLanes>;

  InEach<double, ParameterLanes> mean;
  InEach<float, ParameterLanes> inverse_mean;  // used only by rough_mass()

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION P growth(Real<double> /*k*/) const { return mean; }

  template <class X>
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION static typename X::Mask contains(X x) {
    return x >= 0;
  }

  template <class X, class F>
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION RoughMass<F> rough_mass(X x, F deviation) const {
    const F count(x);
    return {deviance<F>(count, deviation, inverse_mean), count + 1.0 / 6, count};
  }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION P mass(P x, P deviation) const {
    return poisson_mass(x, deviation, mean);
  }
};

template <class ParameterLanes = OneLane>
class PoissonSampler {
  using P = Real<double, ParameterLanes>;

 public:
  template <class Engine>
  KRNG_INLINE_IN_ONE_LANE PoissonSampler(Engine&& engine, P mean) : law_{mean.value(), {}} {
    if (is_small(engine)) {
      mass_of_zero_ = exp_in_range(-mean).value();
    } else {
      law_.inverse_mean = (1 / Real<float, ParameterLanes>(mean)).value();
      hat_ = {mean, 0, 0};
    }
  }

  template <class Engine>
  KRNG_INLINE_IN_ONE_LANE Drawn<std::uint64_t, Engine> operator()(Engine& engine) const {
    return count_word(is_small(engine) ? invert_count(law_, P(mass_of_zero_), engine)
                                       : hat_.draw(law_, engine));
  }

  [[nodiscard]] KOKKOS_FUNCTION double mean() const { return law_.mean; }

 private:
  template <class Engine>
  KOKKOS_FORCEINLINE_FUNCTION bool is_small(Engine& engine) const {
    return agree(engine, P(law_.mean) < inversion_limit);
  }

  PoissonLaw<ParameterLanes> law_;
  InEach<double, ParameterLanes> mass_of_zero_{};
  CountHat<ParameterLanes> hat_{};
};

template <class Int>
struct PoissonParameters {
  KOKKOS_FORCEINLINE_FUNCTION static Kokkos::Array<double, 1> reals(double mean = 1) {
    return {{mean}};
  }
  template <class Engine, class X>
  KOKKOS_FORCEINLINE_FUNCTION static auto sampler(Engine& engine, X mean) {
    return PoissonSampler<typename X::lanes_type>(engine, mean);
  }
  static double rough_bound(double mean = 1) { return 2 * mean + 67; }
  KOKKOS_FORCEINLINE_FUNCTION static double check(double mean = 1) {
    if (is_from_zero_to(mean, largest_mean<Int>)) return mean;
    require(false,
            is_from_zero_to(mean, largest_mean_of_any_type)
                ? "krng::Poisson: mean is so large that a value could overflow Int"
                : "krng::Poisson: mean must be from 0 to 9e15",
            mean);
    return mean;
  }
};

}  // namespace detail

/// The Poisson distribution, with `P(k) = exp(-mean) mean^k / k!`.
///
/// Tails are drawn out to a probability of 2^-65. No value is above
/// `mean + 19 + sqrt(361 + 114 mean)`; `fill` uses that bound to decide whether the values fit a
/// View's element type. The rejection method is from W. Hoermann, "The transformed rejection method
/// for generating Poisson random variables", Insurance: Mathematics and Economics 12(1), 1993.
///
/// @requires `Int` is an integer type of 16 to 64 bits. The mean is from 0 to a limit that depends
/// on `Int`: 30000 for `int16_t`, 62000 for `uint16_t`, 2.146e9 for `int32_t`, 4.294e9 for
/// `uint32_t`, and 9e15 for 64 bits.
/// @cost Below a mean of 32 it inverts one 64-bit word, in a time that grows with the mean. From 32
/// on it uses transformed rejection, with two 64-bit words an attempt. For many values with the
/// same mean, `tabulate` is faster.
/// @fails The constructor throws `std::invalid_argument` for a bad parameter.
///
/// ```cpp
/// krng::Generator gen = krng::Streams(42)(0);
/// const int decays = krng::Poisson<int>(4.5)(gen);
/// assert(decays >= 0);
/// ```
template <class Int = int>
class Poisson {
  static_assert(detail::is_count_type<Int>,
                "krng::Poisson<Int>: Int must be an integer type of 16 to 64 bits");

 public:
  using result_type = Int;
  using impl_parameters = detail::PoissonParameters<Int>;

  /// Uses mean 1.
  KOKKOS_FORCEINLINE_FUNCTION Poisson() : Poisson(1) {}

  /// Takes the mean.
  KOKKOS_FORCEINLINE_FUNCTION explicit Poisson(double mean)
      : sampler_(detail::NoEngine(), impl_parameters::check(mean)) {}

  /// Draws one value from `engine`.
  template <class Engine>
  KRNG_SAMPLER_FUNCTION Int operator()(Engine&& engine) const {
    return static_cast<Int>(sampler_(engine));
  }

  KRNG_TAKES_EXACT(Poisson)

  /// Returns the mean.
  [[nodiscard]] KOKKOS_FUNCTION double mean() const { return sampler_.mean(); }

  [[nodiscard]] KOKKOS_FUNCTION const auto& impl_sampler() const { return sampler_; }
  [[nodiscard]] KOKKOS_FUNCTION detail::Bounds<Int> impl_bounds() const {
    return detail::counts_up_to<Int>(detail::count_reach(mean(), mean()));
  }

 private:
  detail::PoissonSampler<> sampler_;
};

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif
