// Turns the list's entries into the catalog's samplers.
#ifndef KRNG_TOOLS_CATALOG_COMPILE_HPP
#define KRNG_TOOLS_CATALOG_COMPILE_HPP

#include <Kokkos_Core.hpp>
#include <krng/algorithms/fill.hpp>
#include <krng/distributions/detail/sampler.hpp>
#include <krng/streams/pool.hpp>
#include <type_traits>

#include "buffer.hpp"
#include "catalog.hpp"
#include "recipe.hpp"
#include "sections.hpp"

namespace krng::catalog {

template <class Value>
constexpr ValueType value_type_of() {
  using T = typename detail::Components<Value>::type;
  const char kind = std::is_same_v<T, bool>       ? 'b'
                    : std::is_integral_v<T>       ? (std::is_signed_v<T> ? 'i' : 'u')
                    : std::is_floating_point_v<T> ? 'f'
                                                  : 'c';
  return {kind, sizeof(T), detail::Components<Value>::count};
}

template <class Space, class Engine, class Distribution, class T>
void draw_from_pool(const Distribution& distribution, const Request& request, T* out) {
  const Pool<Space, Engine> pool(request.streams, request.count, request.first);
  for (int k = 0; k < values_per_item; ++k) {
    launch<Space>(
        request.count, KOKKOS_LAMBDA(std::int64_t i) {
          auto lease = pool.acquire(i);
          out[i * values_per_item + k] = distribution(lease);
        });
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
    launch<Space>(
        request.count, KOKKOS_LAMBDA(std::int64_t i) {
          draw_item(distribution, request.streams(request.first + i), out + i * values_per_item);
        });
  } else {
    draw_from_pool<Space, Philox4x32>(distribution, request, out);
  }
  return buffer.to_host();
}

/// Compiles a distribution for one space, and adds it to the backend.
template <class Space, class Make>
void add_sampler(Backend& backend, const Description& description, const Make& make) {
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
  backend.samplers.push_back({description, value_type_of<T>(), draw, repeat_fill});
}

template <class Space, class List>
void add_listed(Backend& backend, const List& list) {
  for_each_in(list, [&](const Description& description, const auto& make) {
    add_sampler<Space>(backend, description, make);
  });
}

}  // namespace krng::catalog

#endif
