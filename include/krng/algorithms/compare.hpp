/// @file
/// `compare` tells whether two Views hold the same bits, and if not, how far apart they are. It is
/// meant for tests that check one backend, layout or decomposition against another.
#ifndef KRNG_ALGORITHMS_COMPARE_HPP
#define KRNG_ALGORITHMS_COMPARE_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <Kokkos_Core.hpp>
#include <cstddef>
#include <cstdint>
#include <krng/algorithms/comparison.hpp>
#include <krng/algorithms/detail/overloads.hpp>
#include <krng/base/detail/region.hpp>
#include <krng/math/detail/plain.hpp>
#include <stdexcept>
#include <string>
#include <type_traits>

namespace krng {
namespace detail {

template <class Given>
struct FormatOf {
  using T = Plain<Given>;
  static constexpr bool is_binary16 = std::is_same_v<T, Kokkos::Experimental::half_t>;
  static constexpr bool is_bfloat16 = std::is_same_v<T, Kokkos::Experimental::bhalf_t>;
  static_assert((std::is_arithmetic_v<T> || is_binary16 || is_bfloat16) && sizeof(T) <= 8,
                "krng::compare: the elements must be integers, reals of up to 64 bits, or "
                "Kokkos::complex or Kokkos::Array of those");
  static constexpr int precision = std::is_integral_v<T> ? 0
                                   : sizeof(T) == 8      ? 53
                                   : sizeof(T) == 4      ? 24
                                   : is_bfloat16         ? 8
                                                         : 11;
  static constexpr ElementFormat value{sizeof(T), std::is_signed_v<T>, precision, 1};
};

template <class T, std::size_t N>
struct FormatOf<Kokkos::Array<T, N>> {
  static constexpr ElementFormat part = FormatOf<T>::value;
  static constexpr ElementFormat value{part.scalar_size, part.is_signed, part.precision,
                                       N* part.parts};
};

template <class T>
struct FormatOf<Kokkos::complex<T>> : FormatOf<Kokkos::Array<T, 2>> {};

/// Reads a View in the order of its row-major index. All ranks and layouts share one kernel.
template <class T, class MemorySpace>
class RowMajorReader {
 public:
  template <class View>
  explicit RowMajorReader(const View& view)
      : data_(view.data()), rank_(static_cast<int>(view.rank())) {
    static_assert(has_strides<View>,
                  "krng::compare: the layout must be LayoutLeft, LayoutRight or LayoutStride");
    view.stride(strides_.data());
    for (int d = 0; d < rank_; ++d) {
      extents_[d] = view.extent(d);
      size_ *= extents_[d];
    }
    if (size_ > 0 && data_ == nullptr) {
      throw std::invalid_argument("krng::compare: a View is not allocated");
    }
  }

  [[nodiscard]] std::uint64_t size() const { return size_; }

  [[nodiscard]] std::string extents() const {
    std::string text = "(";
    for (int d = 0; d < rank_; ++d) text += (d > 0 ? ", " : "") + std::to_string(extents_[d]);
    return text + ')';
  }

  /// Copies `count` elements to a host buffer, which stays valid until the next call. The first
  /// call sizes the buffer, so no later call may ask for more elements.
  const unsigned char* read(std::uint64_t first, std::size_t count) {
    using Space = typename MemorySpace::execution_space;
    if (!chunk_.is_allocated()) {
      chunk_ = Bytes(Kokkos::view_alloc(Kokkos::WithoutInitializing, "krng::compare"),
                     count * sizeof(T));
      on_host_ = Kokkos::create_mirror_view(Kokkos::WithoutInitializing, chunk_);
    }
    const Space exec;
    Kokkos::parallel_for(
        "krng::compare",
        Kokkos::RangePolicy<Space, Kokkos::IndexType<std::int64_t>>(exec, 0, count),
        Gather{data_, reinterpret_cast<T*>(chunk_.data()), first, rank_, extents_, strides_});
    Kokkos::deep_copy(exec, on_host_, chunk_);
    exec.fence("krng::compare");
    return on_host_.data();
  }

  using Axes = Kokkos::Array<std::uint64_t, 9>;  // View::stride also writes the span

  struct Gather {
    const T* data;
    T* out;
    std::uint64_t first;
    int rank;
    Axes extents;
    Axes strides;

    KOKKOS_FUNCTION void operator()(std::int64_t k) const {
      std::uint64_t index = first + k;
      std::uint64_t offset = 0;
      for (int d = rank - 1; d > 0; --d) {
        offset += index % extents[d] * strides[d];
        index /= extents[d];
      }
      out[k] = data[offset + index * strides[0]];
    }
  };

 private:
  using Bytes = Kokkos::View<unsigned char*, MemorySpace>;

  const T* data_;
  int rank_;
  Axes extents_{};
  Axes strides_{};
  std::uint64_t size_ = 1;
  Bytes chunk_;
  typename Bytes::host_mirror_type on_host_;
};

}  // namespace detail

/// Compares two Views bit for bit, and returns a Comparison that says how they differ.
///
/// Elements are matched by their indices, so the layouts and the memory spaces may differ.
///
/// @requires `a` and `b` are Views or DynRankViews of one element type, in `LayoutLeft`,
/// `LayoutRight` or `LayoutStride`. The elements are integers, reals of up to 64 bits, `Exact`s, or
/// a `Kokkos::complex` or `Kokkos::Array` of those.
/// @cost It first waits for all outstanding work, as `Kokkos::deep_copy` without an instance does.
/// It then copies both Views to the host, 4 MiB at a time, through buffers that it allocates.
/// @fails It throws `std::invalid_argument` if the ranks or the extents differ, or if a View is not
/// allocated.
///
/// ```cpp
/// const Kokkos::View<double**, Kokkos::LayoutLeft> left("left", 30, 20);
/// const Kokkos::View<double**, Kokkos::LayoutRight> right("right", 30, 20);
/// krng::fill(left, krng::Streams(42), krng::Normal<double>{});
/// krng::fill(right, krng::Streams(42), krng::Normal<double>{});
/// assert(krng::compare(left, right).equal());
/// ```
template <class ViewA, class ViewB>
[[nodiscard]] Comparison compare(const ViewA& a, const ViewB& b) {
  using T = typename ViewA::non_const_value_type;
  static_assert(std::is_same_v<T, typename ViewB::non_const_value_type>,
                "krng::compare: the Views must have the same element type");
  constexpr detail::ElementFormat format = detail::FormatOf<T>::value;
  constexpr std::uint64_t chunk = (std::uint64_t{1} << 22) / sizeof(T) + 1;

  const detail::Region region("krng::compare");
  detail::RowMajorReader<T, typename ViewA::memory_space> from_a(a);
  detail::RowMajorReader<T, typename ViewB::memory_space> from_b(b);
  if (from_a.extents() != from_b.extents()) {
    throw std::invalid_argument("krng::compare: the extents differ: " + from_a.extents() + " and " +
                                from_b.extents());
  }
  Kokkos::fence("krng::compare");
  Comparison result;
  for (std::uint64_t first = 0; first < from_a.size(); first += chunk) {
    const std::uint64_t left = from_a.size() - first;
    const std::size_t count = left < chunk ? left : chunk;
    detail::tally(result, format, from_a.read(first, count), from_b.read(first, count), count,
                  [first](std::size_t k) { return first + k; });
  }
  return result;
}

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif
