// What pic.cpp and dsmc.cpp both keep: particles, and lists of those in each cell. Atomics decide
// the order of both, as in any Kokkos code. Nothing here uses krng.
#ifndef KRNG_EXAMPLES_PARTICLES_STORAGE_HPP
#define KRNG_EXAMPLES_PARTICLES_STORAGE_HPP

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <vector>

namespace example::interacting {

#ifdef EXAMPLE_SPACE
using Space = Kokkos::EXAMPLE_SPACE;
#else
using Space = Kokkos::DefaultExecutionSpace;
#endif
using Range = Kokkos::RangePolicy<Space, Kokkos::IndexType<int>>;
template <class T>
using View = Kokkos::View<T, Space>;

/// A particle as it travels in a message or a file.
template <int dimensions>
struct Particle {
  std::int64_t id;
  double x[dimensions];
  double v[3];
};

/// Takes the next of `capacity` places.
KOKKOS_INLINE_FUNCTION int next_place(int& counter, std::size_t capacity) {
  const int place = Kokkos::atomic_fetch_add(&counter, 1);
  if (place >= static_cast<int>(capacity)) Kokkos::abort("an array of particles is full");
  return place;
}

template <int dimensions>
struct Particles {
  using Item = Particle<dimensions>;
  enum Counter : std::uint8_t { added, removed, holes_found, holes_filled, counters };

  explicit Particles(int capacity)
      : id("id", capacity),
        x("x", capacity),
        v("v", capacity),
        is_gone("is gone", capacity),
        gone("gone", capacity),
        holes("holes", capacity),
        counts("counts") {}

  [[nodiscard]] KOKKOS_FUNCTION Item get(int i) const {
    Item item{id(i), {}, {v(i, 0), v(i, 1), v(i, 2)}};
    for (int d = 0; d < dimensions; ++d) item.x[d] = x(i, d);
    return item;
  }
  KOKKOS_FUNCTION void set(int i, const Item& item) const {
    id(i) = item.id;
    for (int d = 0; d < dimensions; ++d) x(i, d) = item.x[d];
    for (int d = 0; d < 3; ++d) v(i, d) = item.v[d];
  }

  /// These two take effect at the next update().
  KOKKOS_FUNCTION void add(const Item& item) const {
    set(size + next_place(counts(added), id.size() - size), item);
  }
  KOKKOS_FUNCTION void remove(int i) const {
    is_gone(i) = true;
    gone(next_place(counts(removed), gone.size())) = i;
  }

  /// Moves the last particles into the holes that the removed ones have left.
  void update() {
    const auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), counts);
    const int leaving = host(removed);
    size += host(added) - leaving;
    Kokkos::parallel_for(
        "find holes", Range(0, leaving), KOKKOS_CLASS_LAMBDA(int k) {
          if (gone(k) < size) holes(next_place(counts(holes_found), holes.size())) = gone(k);
        });
    Kokkos::parallel_for(
        "fill holes", Range(size, size + leaving), KOKKOS_CLASS_LAMBDA(int i) {
          const int hole = is_gone(i) ? i : holes(next_place(counts(holes_filled), holes.size()));
          set(hole, get(i));
          is_gone(hole) = false;
        });
    Kokkos::deep_copy(Space(), counts, 0);
  }

  void assign(const std::vector<Item>& items) {
    size = static_cast<int>(items.size());
    const View<Item*> copy("items", size);
    Kokkos::deep_copy(copy, Kokkos::View<const Item*, Kokkos::HostSpace>(items.data(), size));
    Kokkos::parallel_for("unpack", Range(0, size), KOKKOS_CLASS_LAMBDA(int i) { set(i, copy(i)); });
  }
  [[nodiscard]] std::vector<Item> to_vector() const {
    const View<Item*> copy("items", size);
    Kokkos::parallel_for("pack", Range(0, size), KOKKOS_CLASS_LAMBDA(int i) { copy(i) = get(i); });
    std::vector<Item> items(size);
    Kokkos::deep_copy(Kokkos::View<Item*, Kokkos::HostSpace>(items.data(), size), copy);
    return items;
  }

  int size = 0;
  View<std::int64_t*> id;
  View<double* [dimensions]> x;
  View<double* [3]> v;
  View<bool*> is_gone;
  View<int*> gone;
  View<int*> holes;
  View<int[counters]> counts;
};

struct CellLists {
  explicit CellLists(int cells) : count("count", cells), list("list", cells, 64) {}

  KOKKOS_FUNCTION void add(int cell, int particle) const {
    list(cell, next_place(count(cell), list.extent(1))) = particle;
  }

  View<int*> count;
  View<int**> list;
};

}  // namespace example::interacting

#endif
