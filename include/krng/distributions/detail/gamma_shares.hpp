// What the beta and Dirichlet distributions share.
#ifndef KRNG_DISTRIBUTIONS_DETAIL_GAMMA_SHARES_HPP
#define KRNG_DISTRIBUTIONS_DETAIL_GAMMA_SHARES_HPP

#include <Kokkos_Array.hpp>
#include <Kokkos_Macros.hpp>
#include <cstddef>
#include <krng/distributions/detail/gamma_core.hpp>
#include <krng/math/detail/log_uniform.hpp>
#include <krng/math/detail/underflow.hpp>

namespace krng::detail {

/// The sampler of gamma values over their sum. It points into a GammaShares of any length, so that
/// one SIMD kernel serves them all.
template <class T>
struct SharesSampler {
  using value_type = T;
  static constexpr const char* impl_name = "Shares";

  template <class Engine, class Values>
  KOKKOS_FORCEINLINE_FUNCTION void draw(Engine& engine, Values& values) const {
    using X = ExactIn<T, Engine>;
    KRNG_UNROLL_IF_SHORT
    for (std::size_t i = 0; i < length; ++i) values[i] = cores[i](engine).value();
    if (has_factors) apply_factors(values, engine);
    X sum = 0;
    for (std::size_t i = 0; i < length; ++i) sum += values[i];
    X minor = 0;
    for (std::size_t i = 0; i < length; ++i) {
      values[i] = flush(values[i] / sum).value();
      minor += select(X(values[i]) > 0.5, X(0), values[i]);
    }
    // A share near 1 is rounded better as what the others leave.
    for (std::size_t i = 0; i < length; ++i) {
      values[i] = select(X(values[i]) > 0.5, 1 - minor, values[i]).value();
    }
  }

  template <class Values, class Engine>
  KOKKOS_FORCEINLINE_FUNCTION void apply_factors(Values& values, Engine& engine) const {
    using X = ExactIn<T, Engine>;
    Values logs;
    X highest = -Ieee<T>::largest;
    for (std::size_t i = 0; i < length; ++i) {
      const X log_u = log_uniform<T, LanesOf<Engine>>(next_word<BitsOf<T>>(engine));
      logs[i] = (log_u * powers[i]).value();
      highest = max(highest, logs[i]);
    }
    // The common factor keeps a value from being flushed when its share of a small sum would not
    // be.
    for (std::size_t i = 0; i < length; ++i) {
      values[i] = scaled_exp(X(values[i]) * 0x1p20, (logs[i] - highest) * inverse_unit).value();
    }
  }

  std::size_t length;
  const GammaCore<T>* cores;
  const T* powers;
  T inverse_unit;
  bool has_factors;
};

/// N gamma values over their sum, for shapes of which the largest is a positive normal number.
///
/// A shape below 1 gives its value a factor u^(1 / shape), and with tiny shapes all of them could
/// underflow. So the factors are kept as logarithms, in units that cannot overflow, and the largest
/// is divided out.
template <class T, std::size_t N>
class GammaShares {
  using X = Exact<T>;

 public:
  GammaShares() = default;

  KOKKOS_FORCEINLINE_FUNCTION GammaShares(const Kokkos::Array<T, N>& shapes, X largest) {
    const X unit = min(largest, 1);
    inverse_unit_ = (1 / unit).value();
    for (std::size_t i = 0; i < N; ++i) {
      const X shape = shapes[i];
      cores_[i] = GammaCore<T>(shapes[i]);
      if (shape >= 1) continue;
      // Against a shape 2^100 times as large, no word leaves anything of a share.
      powers_[i] = (shape * 0x1p100 > unit ? unit / shape : X(0x1p100)).value();
      has_factors_ = true;
    }
  }

  template <class Engine>
  KOKKOS_FORCEINLINE_FUNCTION Kokkos::Array<T, N> operator()(Engine& engine) const {
    Kokkos::Array<T, N> values{};
    sampler().draw(engine, values);
    return values;
  }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION SharesSampler<T> sampler() const {
    return {N, cores_.data(), powers_.data(), inverse_unit_, has_factors_};
  }

 private:
  Kokkos::Array<GammaCore<T>, N> cores_{};
  Kokkos::Array<T, N> powers_{};  // unit / shape, or 0 for a shape of 1 or more
  T inverse_unit_ = 1;
  bool has_factors_ = false;
};

}  // namespace krng::detail

#endif
