// Memory for the catalog's kernels, and helpers that launch a kernel and bring its results back.
#ifndef KRNG_TOOLS_CATALOG_BUFFER_HPP
#define KRNG_TOOLS_CATALOG_BUFFER_HPP

#include <Kokkos_Core.hpp>
#include <cstddef>
#include <cstdint>
#include <krng/base/detail/lanes.hpp>
#include <vector>

#include "catalog.hpp"
#include "recipe.hpp"

namespace krng::catalog {

/// Copies values from a memory space. It goes by bytes, so that deep_copy is compiled only once.
template <class Memory, class T>
std::vector<T> copy_to_host(const T* values, std::size_t count) {
  std::vector<T> result(count);
  const std::size_t size = count * sizeof(T);
  Kokkos::deep_copy(Kokkos::View<unsigned char*, Kokkos::HostSpace>(
                        reinterpret_cast<unsigned char*>(result.data()), size),
                    Kokkos::View<const unsigned char*, Memory>(
                        reinterpret_cast<const unsigned char*>(values), size));
  return result;
}

/// Bytes in a space's memory. They are untyped since a View of each type would be slow to compile.
template <class Space>
class Buffer {
 public:
  explicit Buffer(std::size_t size)
      : bytes_(Kokkos::view_alloc(Kokkos::WithoutInitializing, "krng::catalog"), size) {}

  template <class T>
  explicit Buffer(const std::vector<T>& values) : Buffer(values.size() * sizeof(T)) {
    const auto* const from = reinterpret_cast<const unsigned char*>(values.data());
    Kokkos::deep_copy(bytes_,
                      Kokkos::View<const unsigned char*, Kokkos::HostSpace>(from, bytes_.size()));
  }

  template <class T>
  [[nodiscard]] T* as() const {
    return reinterpret_cast<T*>(bytes_.data());
  }

  template <class T = unsigned char>
  [[nodiscard]] std::vector<T> to_host() const {
    return copy_to_host<typename Space::memory_space>(as<T>(), bytes_.size() / sizeof(T));
  }

  [[nodiscard]] Words words() const { return to_host<std::uint64_t>(); }

 private:
  Kokkos::View<unsigned char*, typename Space::memory_space> bytes_;
};

/// The bits of a value of 32 or 64 bits, as a word of a Call's result.
template <class T>
KOKKOS_FUNCTION std::uint64_t word_of(T value) {
  return detail::bit_cast<detail::WordLike<T>>(value);
}

template <class Space, class Data, class... Layout>
using ViewIn = Kokkos::View<Data, Layout..., typename Space::memory_space>;

/// The elements of a View that is not empty, in row-major order whatever its layout.
template <class View>
Words row_major(const View& view) {
  const auto offset_of = [&](std::size_t j) {
    std::size_t offset = 0;
    for (std::size_t d = View::rank(); d-- > 0; j /= view.extent(d)) {
      offset += j % view.extent(d) * view.stride(d);
    }
    return offset;
  };
  const auto memory =
      copy_to_host<typename View::memory_space>(view.data(), offset_of(view.size() - 1) + 1);
  Words words(view.size());
  for (std::size_t j = 0; j < words.size(); ++j) words[j] = word_of(memory[offset_of(j)]);
  return words;
}

template <class Space, class... Traits, class Functor>
void launch(std::int64_t count, const Functor& functor) {
  Kokkos::parallel_for(
      "krng::catalog",
      Kokkos::RangePolicy<Space, Kokkos::IndexType<std::int64_t>, Traits...>(0, count), functor);
}

/// Launches a kernel that writes a word for every item to its member `out`, and returns them.
template <class Space, class... Traits, class Functor>
Words written_by(Functor functor, std::int64_t items) {
  const Buffer<Space> buffer(items * sizeof(std::uint64_t));
  functor.out = buffer.template as<std::uint64_t>();
  launch<Space, Traits...>(items, functor);
  return buffer.words();
}

/// Launches item(i) for every item, and joins the words or the arrays of words that it returns.
template <class Space, class Item>
Words returned_by(const Item& item, std::int64_t items = item_count) {
  using Result = decltype(item(items));
  const Buffer<Space> buffer(items * sizeof(Result));
  auto* const out = buffer.template as<Result>();
  launch<Space>(items, KOKKOS_LAMBDA(std::int64_t i) { out[i] = item(i); });
  return buffer.words();
}

template <class T>
void append(std::vector<T>& values, const std::vector<T>& more) {
  values.insert(values.end(), more.begin(), more.end());
}

}  // namespace krng::catalog

#endif
