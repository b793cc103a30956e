/// @file
/// Ids for particles that a kernel creates.
#ifndef KRNG_DISTRIBUTIONS_NEW_ID_HPP
#define KRNG_DISTRIBUTIONS_NEW_ID_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <cstdint>
#include <krng/base/detail/basics.hpp>
#include <krng/distributions/uniform_int.hpp>

namespace krng {

/// Returns a random id for a new particle, from 2^48 to 2^63 - 1.
///
/// Draw it with the generator of what makes the particle, such as its parent or a face of the
/// inlet. Unlike a number from an atomic counter, the id then depends neither on the schedule nor
/// on the ranks. It never equals the id of a particle that you numbered below 2^48.
///
/// Among `n` new ids, the chance that any two are equal is about `n^2 / 2^64`. That is 5e-8 for a
/// million ids and 0.05 for a billion. Only ids that are in use at the same time count. Two
/// particles with one id get the same draws from `streams(id)`, and `sort_by_id` refuses a list
/// that has both.
///
/// @requires Nothing.
/// @cost One 64-bit word. It is `UniformInt<std::int64_t>` over that range.
/// @fails Never.
///
/// ```cpp
/// krng::Generator gen = krng::Streams(42)(7);  // of face 7
/// const std::int64_t id = krng::new_id(gen);
/// assert(id > 0);
/// ```
template <class Engine>
[[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION std::int64_t new_id(Engine&& engine) {
  return UniformInt<std::int64_t>(std::int64_t{1} << 48, INT64_MAX)(engine);
}

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif
