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
  using Space = typename MemorySpace::execution_space;
  using Range = Kokkos::RangePolicy<Space, Kokkos::IndexType<std::int64_t>>;

 public:
  template <class View>
  explicit RowMajorReader(const View& view)
      : elements_{view.data(), nullptr, static_cast<int>(view.rank()), {}, {}} {
    static_assert(has_strides<View>,
                  "krng::compare: the layout must be LayoutLeft, LayoutRight or LayoutStride");
    view.stride(elements_.strides.data());
    for (int d = 0; d < elements_.rank; ++d) {
      elements_.extents[d] = view.extent(d);
      size_ *= elements_.extents[d];
    }
    if (size_ > 0 && elements_.data == nullptr) {
      throw std::invalid_argument("krng::compare: a View is not allocated");
    }
  }

  [[nodiscard]] std::uint64_t size() const { return size_; }

  [[nodiscard]] std::string extents() const {
    std::string text = "(";
    for (int d = 0; d < elements_.rank; ++d)
      text += (d > 0 ? ", " : "") + std::to_string(elements_.extents[d]);
    return text + ')';
  }

  /// From now on, row k is the View's row rows[k].
  void reorder(std::vector<std::uint64_t> rows) {
    rows_ = Rows(Kokkos::view_alloc(Kokkos::WithoutInitializing, "krng::compare"), rows.size());
    Kokkos::deep_copy(rows_,
                      Kokkos::View<std::uint64_t*, Kokkos::HostSpace>(rows.data(), rows.size()));
    elements_.rows = rows_.data();
  }

  /// Copies `count` elements to a host buffer, with their padding cleared. The buffer stays valid
  /// until the next call. The first call sizes it, so no later call may ask for more elements.
  const unsigned char* read(std::uint64_t first, std::size_t count) {
    if (!chunk_.is_allocated()) {
      chunk_ = Bytes(Kokkos::view_alloc(Kokkos::WithoutInitializing, "krng::compare"),
                     count * sizeof(T));
      on_host_ = Kokkos::create_mirror_view(Kokkos::WithoutInitializing, chunk_);
    }
    const Space exec;
    Kokkos::parallel_for("krng::compare", Range(exec, 0, count),
                         Gather{elements_, first, reinterpret_cast<T*>(chunk_.data())});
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

  /// Whether a View of the same extents has the same bytes, padding too. Nothing is copied.
  [[nodiscard]] bool has_bytes_of(const RowMajorReader& other) const {
    std::uint64_t differences = 0;
    Kokkos::parallel_reduce("krng::compare", Range(Space(), 0, size_),
                            CountDifferences{elements_, other.elements_}, differences);
    return differences == 0;
  }

  struct Elements {
    using Axes = Kokkos::Array<std::uint64_t, 9>;  // View::stride also writes the span

    KOKKOS_FUNCTION const T& operator[](std::uint64_t index) const {
      std::uint64_t offset = 0;
      for (int d = rank - 1; d > 0; --d) {
        offset += index % extents[d] * strides[d];
        index /= extents[d];
      }
      return data[offset + (rows != nullptr ? rows[index] : index) * strides[0]];
    }

    const T* data;
    const std::uint64_t* rows;
    int rank;
    Axes extents;
    Axes strides;
  };

  struct Gather {
    KOKKOS_FUNCTION void operator()(std::int64_t k) const { out[k] = elements[first + k]; }

    Elements elements;
    std::uint64_t first;
    T* out;
  };

  struct CountDifferences {
    KOKKOS_FUNCTION void operator()(std::int64_t k, std::uint64_t& differences) const {
      const auto* const x = reinterpret_cast<const unsigned char*>(&a[k]);
      const auto* const y = reinterpret_cast<const unsigned char*>(&b[k]);
      unsigned char bits = 0;
      for (std::size_t byte = 0; byte < sizeof(T); ++byte) bits |= x[byte] ^ y[byte];
      differences += bits != 0 ? 1 : 0;
    }

    Elements a;
    Elements b;
  };

 private:
  using Bytes = Kokkos::View<unsigned char*, MemorySpace>;
  using Rows = Kokkos::View<std::uint64_t*, MemorySpace>;

  Elements elements_;
  Rows rows_;
  std::uint64_t size_ = 1;
  Bytes chunk_;
  typename Bytes::host_mirror_type on_host_;
};

}  // namespace krng::detail

#endif
