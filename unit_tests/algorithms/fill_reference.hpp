#ifndef KRNG_UNIT_TESTS_ALGORITHMS_FILL_REFERENCE_HPP
#define KRNG_UNIT_TESTS_ALGORITHMS_FILL_REFERENCE_HPP

#include <cstdint>
#include <krng/distributions/draw.hpp>
#include <krng/streams/streams.hpp>
#include <vector>

namespace krng::test {

/// The definition of a fill, one element at a time.
template <class Distribution>
auto element(const Distribution& distribution, const Streams& streams, std::uint64_t j) {
  constexpr int k = detail::values_per_block<Distribution>;
  return draw<k>(distribution, Generator(streams.impl_engine(detail::Domain::fill, j / k)))[j % k];
}

template <class Distribution>
auto elements(const Distribution& distribution, const Streams& streams, std::uint64_t first,
              std::size_t count) {
  std::vector<decltype(element(distribution, streams, 0))> values(count);
  for (std::size_t i = 0; i < count; ++i) values[i] = element(distribution, streams, first + i);
  return values;
}

}  // namespace krng::test

#endif
