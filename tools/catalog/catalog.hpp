// The catalog: the library's list, compiled once for every enabled backend and offered without
// templates, so that a program can choose among them by name.
#ifndef KRNG_TOOLS_CATALOG_CATALOG_HPP
#define KRNG_TOOLS_CATALOG_CATALOG_HPP

#include <cstddef>
#include <cstdint>
#include <functional>
#include <krng/streams/streams.hpp>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "entry.hpp"

namespace krng::catalog {

/// How values are drawn: by krng::fill, in a kernel from a Streams, or in a kernel from a Pool.
enum class Route : std::uint8_t { fill, streams, pool };

inline constexpr Route routes[] = {Route::fill, Route::streams, Route::pool};

const char* name(Route route);

/// A value is `components` scalars. The kind is NumPy's: 'f', 'i', 'u', 'b' or 'c'.
struct ValueType {
  char kind;
  std::size_t scalar_size;  // a complex number is one scalar
  std::size_t components;
};

struct Request {
  Route route;
  Streams streams;
  std::uint64_t first;  // the first logical index or id
  std::int64_t count;   // of elements or items
};

using Bytes = std::vector<unsigned char>;

struct Sampler {
  Description description;
  ValueType value_type;
  /// Draws on the backend and returns the values on the host; see recipe.hpp for the routes.
  std::function<Bytes(std::string_view arguments, const Request&)> draw;
  /// Returns a call that fills one vector of `count` values again and again, and fences.
  std::function<std::function<void()>(std::string_view arguments, std::int64_t count)> repeat_fill;
};

struct EngineSampler {
  const char* name;
  std::size_t word_size;
  /// Draws values_per_item words for each item. The route `fill` uses Engine(streams.key(), id),
  /// and `streams` uses streams.engine<Engine>(id).
  std::function<Bytes(const Request&)> draw;

  /// An engine fills nothing, so its key calls that route "direct".
  [[nodiscard]] std::string key(Route route) const {
    return std::string(name) + '/' + (route == Route::fill ? "direct" : catalog::name(route));
  }
};

using Words = std::vector<std::uint64_t>;

/// One fixed use of a part of krng that is neither a sampler nor an engine, such as a shuffle.
struct Call {
  /// The call draws by function(streams, arguments...).
  template <class Function, class... Types>
  Call(const char* own_name, std::string own_route, Function function, Types... arguments)
      : name(own_name),
        route(std::move(own_route)),
        draw([=](const Streams& streams) { return function(streams, arguments...); }) {}

  const char* name;
  std::string route;
  std::function<Words(const Streams& streams)> draw;

  [[nodiscard]] std::string key() const { return std::string(name) + '/' + route; }
};

struct Backend {
  std::string name;
  std::vector<Sampler> samplers;
  std::vector<EngineSampler> engines;
  std::vector<Call> calls;
};

/// A Backend for each enabled execution space, the default first.
std::vector<Backend> backends();

/// Maps a key such as "normal<double>(0,1)/fill" to its digest.
using Digests = std::map<std::string, std::uint64_t>;

/// Draws everything on the backend, so Kokkos must be initialised. `progress` is told how many
/// digests are done, of how many.
Digests compute_digests(const Backend& backend,
                        const std::function<void(std::size_t, std::size_t)>& progress = {});

/// The contents of digests.txt at build time. A build without krng::linalg leaves out its keys.
Digests frozen_digests();

}  // namespace krng::catalog

#endif
