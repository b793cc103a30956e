// Turns the list's entries into the catalog's samplers.
#ifndef KRNG_TOOLS_CATALOG_COMPILE_HPP
#define KRNG_TOOLS_CATALOG_COMPILE_HPP

#include <Kokkos_Core.hpp>
#include <krng/algorithms/fill.hpp>
#include <krng/streams/pool.hpp>
#include <type_traits>

#include "buffer.hpp"
#include "catalog.hpp"
#include "recipe.hpp"
#include "spaces.hpp"

namespace krng::catalog {

template <class T>
struct ValueTypeOf {
  static constexpr char kind = std::is_same_v<T, bool>       ? 'b'
                               : std::is_floating_point_v<T> ? 'f'
                               : std::is_signed_v<T>         ? 'i'
                                                             : 'u';
  static constexpr ValueType value{kind, sizeof(T), 1};
};
template <class T>
struct ValueTypeOf<Kokkos::complex<T>> {
  static constexpr ValueType value{'c', 2 * sizeof(T), 1};
};
template <class T, std::size_t N>
struct ValueTypeOf<Kokkos::Array<T, N>> {
  static constexpr ValueType value{ValueTypeOf<T>::kind, sizeof(T), N};
};

template <class Distribution, class T>
struct DrawItems {
  Distribution distribution;
  Streams streams;
  std::uint64_t first;
  T* out;

  KOKKOS_FUNCTION void operator()(std::int64_t i) const {
    draw_item(distribution, streams(first + i), out + i * values_per_item);
  }
};

template <class Distribution, class T, class Pool>
struct DrawFromPool {
  Distribution distribution;
  Pool pool;
  T* out;

  KOKKOS_FUNCTION void operator()(std::int64_t i) const {
    auto lease = pool.acquire(i);
    out[i * values_per_item] = distribution(lease);
  }
};

template <class Space, class Engine, class Distribution, class T>
void draw_from_pool(const Distribution& distribution, const Request& request, T* out) {
  using Slots = Pool<Space, Engine>;
  const Slots pool(request.streams, request.count, request.first);
  for (int i = 0; i < values_per_item; ++i) {
    launch<Space>(request.count, DrawFromPool<Distribution, T, Slots>{distribution, pool, out + i});
  }
  Space().fence("krng::catalog");
}

template <class Space, class Distribution, class T>
void fill_vector(const Distribution& distribution, const Request& request, T* out) {
  const Kokkos::View<T*, typename Space::memory_space, Kokkos::MemoryTraits<Kokkos::Unmanaged>>
      view(out, request.count);
  fill(Space(), view, request.streams, distribution,
       Window<1>{{request.first}, {request.first + request.count}});
  Space().fence("krng::catalog");
}

template <class Space, class Distribution>
Bytes draw_values(const Distribution& distribution, const Request& request) {
  using T = detail::ResultOf<Distribution, Generator>;
  const std::size_t values = request.count * (request.route == Route::fill ? 1 : values_per_item);
  const Buffer<Space> buffer(values * sizeof(T));
  T* const out = buffer.template as<T>();
  if (request.route == Route::fill) {
    fill_vector<Space>(distribution, request, out);
  } else if (request.route == Route::streams) {
    launch<Space>(request.count,
                  DrawItems<Distribution, T>{distribution, request.streams, request.first, out});
  } else {
    draw_from_pool<Space, Philox4x32>(distribution, request, out);
  }
  return buffer.to_host();
}

/// Compiles a distribution for one space, and adds it to the backend.
template <class Space>
struct AddSampler {
  Backend& backend;

  template <class Make>
  void operator()(const Description& description, const Make& make) const {
    using T = detail::ResultOf<decltype(make_distribution(description, make, "")), Generator>;
    const auto draw = [=](std::string_view arguments, const Request& request) {
      return draw_values<Space>(make_distribution(description, make, arguments), request);
    };
    const auto repeat_fill = [=](std::string_view arguments, std::int64_t count) {
      return [distribution = make_distribution(description, make, arguments), count,
              buffer = Buffer<Space>(count * sizeof(T))] {
        fill_vector<Space>(distribution, {Route::fill, Streams(1), 0, count},
                           buffer.template as<T>());
      };
    };
    backend.samplers.push_back({description, ValueTypeOf<T>::value, draw, repeat_fill});
  }
};

/// Calls section(space, add) for each backend, where `add` is an AddSampler.
template <class Section>
void add_section(std::vector<Backend>& backends, const Section& section) {
  auto backend = backends.begin();
  for_each_space(
      [&](auto space) { section(space, AddSampler<typename decltype(space)::type>{*backend++}); });
}

template <class List>
void add_listed(std::vector<Backend>& backends, const List& list) {
  add_section(backends, [&](auto /*space*/, const auto& add) { for_each_in(list, add); });
}

}  // namespace krng::catalog

#endif
