// The definition of a fill with per_element, and Views that hold its parameters and results.
#ifndef KRNG_UNIT_TESTS_ALGORITHMS_PER_ELEMENT_REFERENCE_HPP
#define KRNG_UNIT_TESTS_ALGORITHMS_PER_ELEMENT_REFERENCE_HPP

#include <Kokkos_Core.hpp>
#include <array>
#include <cstdint>
#include <krng/distributions.hpp>
#include <random>
#include <type_traits>
#include <vector>

#include "fill_reference.hpp"
#include "support/spaces.hpp"

namespace krng::test {

inline constexpr std::size_t longest = 5000;

/// The words of element j's own column in its group's blocks.
template <class Word>
class Column {
  static constexpr int k = 16 / sizeof(Word);

 public:
  using result_type = Word;
  KOKKOS_FUNCTION static constexpr Word min() { return 0; }
  KOKKOS_FUNCTION static constexpr Word max() { return ~Word{0}; }

  Column(const Streams& streams, std::uint64_t j)
      : generator_(streams.impl_engine(detail::Domain::fill, j / k)), column_(j % k) {}

  KOKKOS_FUNCTION Word operator()() { return detail::next_bits<Word, k>(generator_)[column_]; }

 private:
  Generator generator_;
  std::uint64_t column_;
};

/// The definition of element j, given the distribution of its parameters.
template <class Distribution>
auto own_element(const Distribution& distribution, const Streams& streams, std::uint64_t j) {
  return element(distribution, streams, j);
}
template <class Int>
Int own_element(const UniformInt<Int>& distribution, const Streams& streams, std::uint64_t j) {
  using Word = std::conditional_t<sizeof(Int) == 8, std::uint64_t, std::uint32_t>;
  return distribution(Column<Word>(streams, j));
}
inline char own_element(const Bernoulli& distribution, const Streams& streams, std::uint64_t j) {
  return distribution(Column<std::uint32_t>(streams, j)) ? 1 : 0;  // std::vector<bool> has no bytes
}

// Below, a parameter is a scalar, or a std::vector in row-major order that stands for a View.

template <class T>
T at(const T& scalar, std::size_t /*i*/) {
  return scalar;
}
template <class T>
T at(const std::vector<T>& values, std::size_t i) {
  return values[i];
}

/// A seeded mixture of the choices, so that every kind has every other as a neighbour.
template <class T>
std::vector<T> mixture(const std::vector<T>& choices, unsigned seed = 1) {
  std::mt19937 random(seed);
  std::vector<T> values(longest);
  for (T& value : values) value = choices[random() % choices.size()];
  return values;
}

/// The elements from the index `first` on.
template <class Distribution, class... Parameters>
auto own_elements(const Streams& streams, std::uint64_t first, std::size_t count,
                  const Parameters&... parameters) {
  std::vector<decltype(own_element(Distribution(at(parameters, 0)...), streams, 0))> values(count);
  for (std::size_t i = 0; i < count; ++i) {
    values[i] = own_element(Distribution(at(parameters, i)...), streams, first + i);
  }
  return values;
}

/// What a View's memory holds if it has the leading values as its elements, and zeros in its gaps.
template <class View, class T>
std::vector<T> spread(const View& view, const std::vector<T>& values) {
  std::array<std::size_t, 9> strides{};
  view.stride(strides.data());
  std::vector<T> memory(view.span());
  for (std::size_t i = 0; i < view.size(); ++i) {
    std::size_t offset = 0;
    std::size_t rest = i;
    for (int d = static_cast<int>(view.rank()) - 1; d >= 0; --d) {
      offset += rest % view.extent(d) * strides[d];
      rest /= view.extent(d);
    }
    memory[offset] = values[i];
  }
  return memory;
}

template <class Space>
using Bytes = Kokkos::View<char*, Space>;

template <class View>
Bytes<typename View::memory_space> bytes_of(const View& view) {
  return Bytes<typename View::memory_space>(reinterpret_cast<char*>(view.data()),
                                            view.span() * sizeof(typename View::value_type));
}

template <class View>
View holding(const View& view, const std::vector<typename View::value_type>& values) {
  auto memory = spread(view, values);
  const auto bytes = bytes_of(view);
  Kokkos::deep_copy(bytes,
                    Bytes<Kokkos::HostSpace>(reinterpret_cast<char*>(memory.data()), bytes.size()));
  return view;
}

template <class View, class T>
bool holds(const View& view, const std::vector<T>& values) {
  static_assert(sizeof(T) == sizeof(typename View::value_type));
  const std::vector<T> memory = spread(view, values);
  const auto* wanted = reinterpret_cast<const char*>(memory.data());
  return to_vector(bytes_of(view)) == std::vector<char>(wanted, wanted + memory.size() * sizeof(T));
}

template <class Space, class T>
T argument(const T& scalar, std::size_t /*count*/) {
  return scalar;
}
template <class Space, class T>
Kokkos::View<T*, Space> argument(const std::vector<T>& values, std::size_t count) {
  return holding(Kokkos::View<T*, Space>("parameter", count), values);
}

using Extents = std::array<std::size_t, 3>;

/// With LayoutStride the middle dimension is the fastest, and every dimension has gaps.
template <class Space, class Layout>
Kokkos::View<double***, Layout, Space> block(const Extents& n) {
  using View = Kokkos::View<double***, Layout, Space>;
  if constexpr (std::is_same_v<Layout, Kokkos::LayoutStride>) {
    const std::size_t row = 2 * n[1] + 1;
    return View("block", Kokkos::LayoutStride(n[0], row, n[1], 2, n[2], row * n[0] + 3));
  } else {
    return View("block", n[0], n[1], n[2]);
  }
}

}  // namespace krng::test

#endif
