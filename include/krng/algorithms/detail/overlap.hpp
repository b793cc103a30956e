// Whether two Views share memory, for the calls that read one while they write the other.
#ifndef KRNG_ALGORITHMS_DETAIL_OVERLAP_HPP
#define KRNG_ALGORITHMS_DETAIL_OVERLAP_HPP

#include <array>
#include <cstdint>

namespace krng::detail {

/// The bytes that a strided View's elements take.
struct Footprint {
  static constexpr int max_rank = 8;

  std::uintptr_t address;
  std::int64_t element_size;
  int rank;
  std::array<std::int64_t, max_rank> extents;
  std::array<std::int64_t, max_rank + 1> strides;  // in elements; View::stride adds the span
};

template <class View>
Footprint footprint_of(const View& view) {
  Footprint footprint{reinterpret_cast<std::uintptr_t>(view.data()),
                      sizeof(typename View::value_type),
                      static_cast<int>(view.rank()),
                      {},
                      {}};
  view.stride(footprint.strides.data());
  for (int d = 0; d < footprint.rank && d < Footprint::max_rank; ++d) {
    footprint.extents[d] = static_cast<std::int64_t>(view.extent(d));
  }
  return footprint;
}

/// Whether two Views share a byte. Views that interleave, as two columns of a matrix do, share
/// none. The answer is exact, unless the search takes more steps than a million plus the number of
/// elements; it then gives up and returns true. That takes long dimensions with unrelated strides.
bool overlap(const Footprint& a, const Footprint& b);

/// Whether two Views of equal extents have each element in the same bytes.
bool coincide(const Footprint& a, const Footprint& b);

template <class ViewA, class ViewB>
bool views_overlap(const ViewA& a, const ViewB& b) {
  return overlap(footprint_of(a), footprint_of(b));
}

}  // namespace krng::detail

#endif
