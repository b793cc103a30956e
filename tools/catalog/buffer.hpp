// Memory for the catalog's kernels, and helpers that launch a kernel and bring its results back.
#ifndef KRNG_TOOLS_CATALOG_BUFFER_HPP
#define KRNG_TOOLS_CATALOG_BUFFER_HPP

#include <Kokkos_Core.hpp>
#include <cstddef>
#include <cstdint>
#include <krng/base/detail/lanes.hpp>
#include <vector>

#include "catalog.hpp"

namespace krng::catalog {

/// Bytes in a space's memory. They are untyped since a View of each type would be slow to compile.
template <class Space>
class Buffer {
 public:
  explicit Buffer(std::size_t size)
      : bytes_(Kokkos::view_alloc(Kokkos::WithoutInitializing, "krng::catalog"), size) {}

  template <class T>
  explicit Buffer(const std::vector<T>& values) : Buffer(values.size() * sizeof(T)) {
    const auto* const from = reinterpret_cast<const unsigned char*>(values.data());
    Kokkos::deep_copy(bytes_, Kokkos::View<const unsigned char*, Kokkos::HostSpace>(from, size()));
  }

  template <class T>
  [[nodiscard]] T* as() const {
    return reinterpret_cast<T*>(bytes_.data());
  }

  template <class T = unsigned char>
  [[nodiscard]] std::vector<T> to_host() const {
    std::vector<T> result(size() / sizeof(T));
    auto* const to = reinterpret_cast<unsigned char*>(result.data());
    Kokkos::deep_copy(Kokkos::View<unsigned char*, Kokkos::HostSpace>(to, size()), bytes_);
    return result;
  }

  [[nodiscard]] Words words() const { return to_host<std::uint64_t>(); }

 private:
  [[nodiscard]] std::size_t size() const { return bytes_.size(); }

  Kokkos::View<unsigned char*, typename Space::memory_space> bytes_;
};

/// The bits of a value of 32 or 64 bits, as a word of a Call's result.
template <class T>
KOKKOS_FUNCTION std::uint64_t word_of(T value) {
  return detail::bit_cast<detail::WordLike<T>>(value);
}

/// The elements of a View into a buffer, in row-major order whatever its layout.
template <class Space, class View>
Words row_major(const Buffer<Space>& buffer, const View& view) {
  using T = typename View::non_const_value_type;
  const std::vector<T> memory = buffer.template to_host<T>();
  Words words(view.size());
  for (std::size_t j = 0; j < words.size(); ++j) {
    std::size_t offset = view.data() - buffer.template as<T>();
    for (std::size_t d = View::rank(), rest = j; d-- > 0; rest /= view.extent(d)) {
      offset += rest % view.extent(d) * view.stride(d);
    }
    words[j] = word_of(memory[offset]);
  }
  return words;
}

template <class Space, class Functor>
void launch(std::int64_t count, const Functor& functor) {
  Kokkos::parallel_for("krng::catalog",
                       Kokkos::RangePolicy<Space, Kokkos::IndexType<std::int64_t>>(0, count),
                       functor);
}

/// Launches a kernel that writes `each` words for every item to its member `out`, and returns them.
template <class Space, class Functor>
Words written_by(Functor functor, std::int64_t items, int each = 1) {
  const Buffer<Space> buffer(items * each * sizeof(std::uint64_t));
  functor.out = buffer.template as<std::uint64_t>();
  launch<Space>(items, functor);
  return buffer.words();
}

inline void append(Words& words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
}

}  // namespace krng::catalog

#endif
