// The list, compiled once for every enabled backend and offered without templates.
#ifndef KRNG_TOOLS_CATALOG_CATALOG_HPP
#define KRNG_TOOLS_CATALOG_CATALOG_HPP

#include <cstddef>
#include <cstdint>
#include <functional>
#include <krng/streams/streams.hpp>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "entry.hpp"

namespace krng::catalog {

enum class Route : std::uint8_t { fill, streams, pool };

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
  /// values_per_item words an item. Route fill stands for Engine(streams.key(), id), and route
  /// streams for streams.engine<Engine>(id).
  std::function<Bytes(const Request&)> draw;
};

using Words = std::vector<std::uint64_t>;

/// One fixed use of a part of krng that is neither a sampler nor an engine, such as a shuffle.
struct Call {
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

/// One for each enabled execution space, the default first.
std::vector<Backend> backends();

/// From a key such as "normal<double>(0,1)/fill" to its digest.
using Digests = std::map<std::string, std::uint64_t>;

/// Needs Kokkos initialised. `progress` is told how many digests are done, of how many.
Digests compute_digests(const Backend& backend,
                        const std::function<void(std::size_t, std::size_t)>& progress = {});

/// The contents of digests.txt when this was built, without krng::linalg if the build lacks that.
Digests frozen_digests();

}  // namespace krng::catalog

#endif
