#ifndef KRNG_DISTRIBUTIONS_POISSON_HPP
#define KRNG_DISTRIBUTIONS_POISSON_HPP

#include <Kokkos_Macros.hpp>
#include <cstdint>
#include <krng/base/detail/require.hpp>
#include <krng/distributions/detail/count_inversion.hpp>
#include <krng/distributions/detail/count_rejection.hpp>
#include <krng/distributions/detail/count_type.hpp>

namespace krng {
namespace detail {

/// The Poisson probabilities, in the forms that inversion and rejection ask for.
struct PoissonLaw {
  using X = Exact<double>;
  using F = Exact<float>;

  double mean;
  float inverse_mean;  // for rough_mass alone

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION X growth(X /*k*/) const { return mean; }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION static bool contains(X x) { return x >= 0; }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION RoughMass rough_mass(X x, F deviation) const {
    const F count(x);
    return {deviance<float>(count, deviation, inverse_mean), count + 1.0 / 6, count};
  }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION X mass(X x, X deviation) const {
    return poisson_mass(x, deviation, mean);
  }
};

}  // namespace detail

/// P(k) = exp(-mean) mean^k / k!, by inversion below a mean of 32 and transformed rejection from
/// there on. The mean may be from 0 to 2.146e9 for an int, and to 9e15 for a 64-bit Int.
///
/// For many values of one mean, tabulate(Poisson{mean}) is faster.
template <class Int = int>
class Poisson {
  static_assert(detail::is_count_type<Int>,
                "krng::Poisson<Int>: Int must be an integer type of 16 to 64 bits");
  using X = detail::Exact<double>;

 public:
  using result_type = Int;

  KOKKOS_FORCEINLINE_FUNCTION Poisson() : Poisson(1) {}

  KOKKOS_FORCEINLINE_FUNCTION explicit Poisson(double mean) : law_{mean, 0} {
    if (!detail::is_from_zero_to(mean, detail::largest_mean<Int>)) refuse(mean);
    if (is_small()) {
      mass_of_zero_ = exp(-X(mean)).value();
    } else {
      law_.inverse_mean = (1 / detail::Exact<float>(mean)).value();
      hat_ = detail::CountHat(mean, 0, 0);
    }
  }

  template <class Engine>
  KOKKOS_FUNCTION Int operator()(Engine&& engine) const {
    const X x = is_small()
                    ? invert_count(law_, X(mass_of_zero_), detail::next_word<std::uint64_t>(engine))
                    : hat_.draw(law_, engine);
    return static_cast<Int>(static_cast<std::int64_t>(x.value()));
  }

  [[nodiscard]] KOKKOS_FUNCTION double mean() const { return law_.mean; }

 private:
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION bool is_small() const {
    return X(law_.mean) < detail::inversion_limit;
  }

  KOKKOS_FORCEINLINE_FUNCTION static void refuse(double mean) {
    detail::require(false,
                    detail::is_from_zero_to(mean, detail::largest_mean_of_any_type)
                        ? "krng::Poisson: mean is so large that a value could overflow Int"
                        : "krng::Poisson: mean must be from 0 to 9e15",
                    mean);
  }

  detail::PoissonLaw law_;
  double mass_of_zero_ = 0;
  detail::CountHat hat_{};
};

}  // namespace krng

#endif
