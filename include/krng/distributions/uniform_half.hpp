#ifndef KRNG_DISTRIBUTIONS_UNIFORM_HALF_HPP
#define KRNG_DISTRIBUTIONS_UNIFORM_HALF_HPP

#include <Kokkos_Array.hpp>
#include <Kokkos_Core.hpp>
#include <krng/distributions/uniform.hpp>
#include <krng/math/detail/round_down.hpp>
#include <type_traits>

namespace krng {
namespace detail {

/// Where a build of Kokkos has no 16-bit types, it makes both names mean float.
template <class T>
inline constexpr bool is_half =
    !std::is_same_v<T, float> && (std::is_same_v<T, Kokkos::Experimental::half_t> ||
                                  std::is_same_v<T, Kokkos::Experimental::bhalf_t>);

}  // namespace detail

/// Uniform on [a, b) in half_t or bhalf_t: the value of Uniform<float>, rounded down.
template <class T>
class Uniform<T, std::enable_if_t<detail::is_half<T>>> {
 public:
  using result_type = T;
  using block_distribution = Uniform;
  using lanes_distribution = Uniform;
  static constexpr int values_per_block = Uniform<float>::values_per_block;
  static constexpr int impl_values_together = 1;

  Uniform() = default;
  KOKKOS_FUNCTION Uniform(T a, T b) : wide_(static_cast<float>(a), static_cast<float>(b)) {}

  template <class Engine>
  KOKKOS_FORCEINLINE_FUNCTION T operator()(Engine&& engine) const {
    return block<1>(engine)[0];
  }

  template <int N, class Engine>
  KOKKOS_FORCEINLINE_FUNCTION Kokkos::Array<T, N> block(Engine& engine) const {
    const auto wide = wide_.template block<N>(engine);
    Kokkos::Array<T, N> values{};
    KRNG_UNROLL
    for (int i = 0; i < N; ++i) values[i] = impl_result(&wide[i]);
    return values;
  }

  [[nodiscard]] KOKKOS_FUNCTION const auto& impl_sampler() const { return wide_.impl_sampler(); }

  KOKKOS_FORCEINLINE_FUNCTION static T impl_result(const float* wide) {
    if constexpr (std::is_same_v<T, Kokkos::Experimental::half_t>) {
      return T(detail::round_down_to_binary16(*wide));
    } else {
      return T(detail::round_down_to_bfloat16(*wide));
    }
  }

 private:
  Uniform<float> wide_;
};

}  // namespace krng

#endif
