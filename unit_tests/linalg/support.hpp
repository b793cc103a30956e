#ifndef KRNG_UNIT_TESTS_LINALG_SUPPORT_HPP
#define KRNG_UNIT_TESTS_LINALG_SUPPORT_HPP

#include <Kokkos_Core.hpp>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <krng/krng.hpp>
#include <support/spaces.hpp>
#include <vector>

namespace krng::test {

/// derive(12, use), with the numbers of linalg.hpp and not the library's names for them.
inline Streams documented_family(const Streams& step, std::uint64_t use) {
  return step.impl_derive(static_cast<detail::Domain>(12), use);
}

/// The first values of a fill, drawn on the host.
template <class Distribution>
std::vector<typename Distribution::result_type> filled(std::size_t count, const Streams& streams,
                                                       const Distribution& distribution) {
  using T = typename Distribution::result_type;
  std::vector<T> values(count);
  krng::fill(Kokkos::View<T*, Kokkos::HostSpace>(values.data(), count), streams, distribution);
  Kokkos::fence();
  return values;
}

/// The elements of a contiguous vector or matrix, row after row.
template <class View>
std::vector<typename View::non_const_value_type> by_rows(const View& view) {
  const auto memory = to_vector(view);
  std::vector<typename View::non_const_value_type> values;
  for (std::size_t i = 0; i < view.extent(0); ++i) {
    for (std::size_t j = 0; j < (View::rank() == 2 ? view.extent(1) : 1); ++j) {
      values.push_back(memory[i * view.stride(0) + (View::rank() == 2 ? j * view.stride(1) : 0)]);
    }
  }
  return values;
}

/// a b, for matrices given row after row.
template <class T>
std::vector<T> product(const std::vector<T>& a, const std::vector<T>& b, std::size_t inner) {
  const std::size_t columns = b.size() / inner;
  std::vector<T> c(a.size() / inner * columns);
  for (std::size_t e = 0; e < c.size(); ++e) {
    long double sum = 0;
    for (std::size_t k = 0; k < inner; ++k) {
      sum += static_cast<long double>(a[e / columns * inner + k]) * b[k * columns + e % columns];
    }
    c[e] = static_cast<T>(sum);
  }
  return c;
}

/// For results of BLAS sums, which have no fixed bits. A NaN is not close to anything.
template <class T>
bool are_close(const std::vector<T>& a, const std::vector<T>& b, double tolerance) {
  bool close = a.size() == b.size();
  for (std::size_t i = 0; close && i < a.size(); ++i) close = std::abs(a[i] - b[i]) <= tolerance;
  return close;
}

inline double squared_norm(const std::vector<double>& x) { return product(x, x, x.size())[0]; }

}  // namespace krng::test

#endif
