// Brings the elements of any View to the host for `compare`, a piece at a time.
#ifndef KRNG_ALGORITHMS_DETAIL_ROW_MAJOR_READER_HPP
#define KRNG_ALGORITHMS_DETAIL_ROW_MAJOR_READER_HPP

#include <Kokkos_Core.hpp>
#include <cstddef>
#include <cstdint>
#include <krng/algorithms/comparison.hpp>
#include <krng/algorithms/detail/element_bytes.hpp>
#include <krng/algorithms/detail/overloads.hpp>
#include <krng/math/detail/plain.hpp>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

namespace krng::detail {

template <class Given>
struct FormatOf {
  using T = Plain<Given>;
  static constexpr bool is_bfloat16 = std::is_same_v<T, Kokkos::Experimental::bhalf_t>;
  static constexpr bool is_number =
      (std::is_arithmetic_v<T> || std::is_same_v<T, Kokkos::Experimental::half_t> || is_bfloat16) &&
      sizeof(T) <= 8;
  static constexpr int precision = std::is_integral_v<T> ? 0
                                   : sizeof(T) == 8      ? 53
                                   : sizeof(T) == 4      ? 24
                                   : is_bfloat16         ? 8
                                                         : 11;
  static constexpr ElementFormat value =
      is_number ? ElementFormat{sizeof(T), std::is_signed_v<T>, precision, 1}
                : ElementFormat{word_size_of<T>, false, 0, sizeof(T) / word_size_of<T>, false};
};

template <class T, std::size_t N>
struct FormatOf<Kokkos::Array<T, N>> {
  static constexpr ElementFormat part = FormatOf<T>::value;
  static constexpr ElementFormat value{part.scalar_size, part.is_signed, part.precision,
                                       N* part.parts, part.has_distance};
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

  /// From now on, row k is the View's row rows[k].
  void reorder(std::vector<std::uint64_t> rows) {
    rows_ = Rows(Kokkos::view_alloc(Kokkos::WithoutInitializing, "krng::compare"), rows.size());
    Kokkos::deep_copy(rows_,
                      Kokkos::View<std::uint64_t*, Kokkos::HostSpace>(rows.data(), rows.size()));
  }

  /// Copies `count` elements to a host buffer, with their padding cleared. The buffer stays valid
  /// until the next call. The first call sizes it, so no later call may ask for more elements.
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
        Gather{data_, reinterpret_cast<T*>(chunk_.data()), rows_.data(), first, rank_, extents_,
               strides_});
    Kokkos::deep_copy(exec, on_host_, chunk_);
    exec.fence("krng::compare");
    if constexpr (needs_masks<T>()) {
      constexpr auto masks = masks_of<T>();
      constexpr std::size_t size = word_size_of<T>;
      for (std::size_t k = 0; k < count * sizeof(T); ++k) {
        on_host_(k) &=
            static_cast<unsigned char>(masks[k % sizeof(T) / size] >> shift_of_byte<T>(k));
      }
    }
    return on_host_.data();
  }

  using Axes = Kokkos::Array<std::uint64_t, 9>;  // View::stride also writes the span

  struct Gather {
    const T* data;
    T* out;
    const std::uint64_t* rows;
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
      out[k] = data[offset + (rows != nullptr ? rows[index] : index) * strides[0]];
    }
  };

 private:
  using Bytes = Kokkos::View<unsigned char*, MemorySpace>;
  using Rows = Kokkos::View<std::uint64_t*, MemorySpace>;

  const T* data_;
  Rows rows_;
  int rank_;
  Axes extents_{};
  Axes strides_{};
  std::uint64_t size_ = 1;
  Bytes chunk_;
  typename Bytes::host_mirror_type on_host_;
};

}  // namespace krng::detail

#endif
