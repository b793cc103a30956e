// Gamma values divided by their sum, from which the Dirichlet distribution is made. The beta has
// a shorter way to the same values.
#ifndef KRNG_DISTRIBUTIONS_DETAIL_GAMMA_SHARES_HPP
#define KRNG_DISTRIBUTIONS_DETAIL_GAMMA_SHARES_HPP

#include <cstddef>
#include <krng/base/detail/basics.hpp>
#include <krng/distributions/detail/gamma_core.hpp>
#include <krng/distributions/detail/sampler.hpp>
#include <krng/math/detail/fast_log.hpp>
#include <krng/math/detail/underflow.hpp>

namespace krng::detail {

/// With factors, every value is multiplied by this, which cancels in the shares. Without it, a tiny
/// value could be flushed to 0 although its share of a small sum is a normal number.
inline constexpr float share_scale = 0x1p20F;

/// The power of u in a value's factor, times GammaShares' `unit`; 0 for a shape of 1 or more. It is
/// limited to 2^100. Beside a shape that many times larger, this share is 0 for every word anyway.
template <class X>
KOKKOS_FORCEINLINE_FUNCTION X share_power(X shape, X unit) {
  if (X::lanes_type::all(shape >= 1)) return 0;
  const auto is_in_limit = shape * 0x1p100 > unit;
  const X power = choose(is_in_limit, unit / choose(is_in_limit, shape, 1), 0x1p100);
  return choose(shape >= 1, 0, power);
}

/// The sampler of a GammaShares. It points to that object's arrays and has their length as a
/// member, so that one SIMD kernel serves every N.
template <class T>
struct SharesSampler {
  template <class Engine>
  KOKKOS_FORCEINLINE_FUNCTION Kokkos::Array<Drawn<T, Engine>, most_components> operator()(
      Engine& engine) const {
    Kokkos::Array<Drawn<T, Engine>, most_components> values;
    draw(engine, values);
    return values;
  }

  template <class Engine, class Values>
  KOKKOS_FORCEINLINE_FUNCTION void draw(Engine& engine, Values& values) const {
    using X = RealIn<T, Engine>;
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
    // A share above 1/2 is more accurate when computed as 1 minus the others.
    for (std::size_t i = 0; i < length; ++i) {
      values[i] = select(X(values[i]) > 0.5, 1 - minor, values[i]).value();
    }
  }

  template <class Values, class Engine>
  KOKKOS_FORCEINLINE_FUNCTION void apply_factors(Values& values, Engine& engine) const {
    using X = RealIn<T, Engine>;
    Values logs;
    X highest = -Ieee<T>::largest;
    for (std::size_t i = 0; i < length; ++i) {
      const X log_u = log_uniform<T, LanesOf<Engine>>(next_word<BitsOf<T>>(engine));
      logs[i] = (log_u * powers[i]).value();
      highest = max(highest, logs[i]);
    }
    for (std::size_t i = 0; i < length; ++i) {
      values[i] =
          scaled_exp(X(values[i]) * T{share_scale}, (logs[i] - highest) * inverse_unit).value();
    }
  }

  std::size_t length;
  const GammaCore<T>* cores;
  const T* powers;
  T inverse_unit;
  bool has_factors;
};

/// Sets up the arrays of a sampler. The powers must start as 0.
template <class T>
KOKKOS_FORCEINLINE_FUNCTION SharesSampler<T> make_shares(const T* shapes, std::size_t length,
                                                         Real<T> largest, GammaCore<T>* cores,
                                                         T* powers) {
  using X = Real<T>;
  const X unit = min(largest, 1);
  bool has_factors = false;
  for (std::size_t i = 0; i < length; ++i) {
    const X shape = shapes[i];
    cores[i] = GammaCore<T>(shapes[i]);
    powers[i] = share_power(shape, unit).value();
    if (shape < 1) has_factors = true;
  }
  return {length, cores, powers, (1 / unit).value(), has_factors};
}

/// N gamma values divided by their sum. The largest shape must be a positive normal number.
///
/// A value whose shape is below 1 has a factor u^(1 / shape), and with tiny shapes all the factors
/// could underflow. So they are kept as logarithms, and the largest is divided out. The logarithms
/// are multiplied by `unit`, the smaller of 1 and the largest shape, so that they cannot overflow.
template <class T, std::size_t N>
class GammaShares {
  using X = Real<T>;

 public:
  GammaShares() = default;

  KOKKOS_FORCEINLINE_FUNCTION GammaShares(const Kokkos::Array<T, N>& shapes, X largest)
      : shapes_(shapes) {
    const SharesSampler<T> made =
        make_shares(shapes.data(), N, largest, cores_.data(), powers_.data());
    inverse_unit_ = made.inverse_unit;
    has_factors_ = made.has_factors;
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

  [[nodiscard]] KOKKOS_FUNCTION const Kokkos::Array<T, N>& shapes() const { return shapes_; }

 private:
  Kokkos::Array<T, N> shapes_{};
  Kokkos::Array<GammaCore<T>, N> cores_{};
  Kokkos::Array<T, N> powers_{};  // unit / shape, or 0 for a shape of 1 or more
  T inverse_unit_ = 1;
  bool has_factors_ = false;
};

}  // namespace krng::detail

#endif
