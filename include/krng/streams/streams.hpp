#ifndef KRNG_STREAMS_STREAMS_HPP
#define KRNG_STREAMS_STREAMS_HPP

#include <Kokkos_Macros.hpp>
#include <cstdint>
#include <krng/base/detail/require.hpp>
#include <krng/engines/detail/next_bits.hpp>
#include <krng/engines/philox.hpp>
#include <krng/streams/detail/domain.hpp>
#include <krng/streams/generator.hpp>
#include <krng/streams/generator_state.hpp>
#include <type_traits>

namespace krng {
namespace detail {

template <class Engine, class = void>
inline constexpr bool has_seeded_by = false;
template <class Engine>
inline constexpr bool
    has_seeded_by<Engine, std::void_t<decltype(Engine::seeded_by(std::declval<Philox4x32&>()))>> =
        true;

/// An engine in a random state: by its own `static Engine seeded_by(Philox4x32&)`, or else by its
/// constructor from a seed and a stream, or from a seed.
KRNG_MAY_CALL_HOST_CODE
template <class Engine>
KOKKOS_FUNCTION Engine seed_engine(Philox4x32 bits) {
  if constexpr (has_seeded_by<Engine>) {
    return Engine::seeded_by(bits);
  } else if constexpr (std::is_constructible_v<Engine, std::uint64_t, std::uint64_t>) {
    const auto words = next_bits<std::uint64_t, 2>(bits);
    return Engine(words[0], words[1]);
  } else {
    static_assert(std::is_constructible_v<Engine, std::uint64_t>,
                  "krng: the engine needs a constructor from a 64-bit seed, or seeded_by");
    return Engine(next_word<std::uint64_t>(bits));
  }
}

/// Whether an integer of any type is an index that streams(i, j, ...) takes.
template <class Index>
KOKKOS_FORCEINLINE_FUNCTION constexpr bool fits_32_bits(Index i) {
  if constexpr (std::is_signed_v<Index>) {
    return static_cast<std::int32_t>(i) == i;
  } else {
    return static_cast<std::uint64_t>(i) < (std::uint64_t{1} << 31);
  }
}

}  // namespace detail

/// A family of 2^64 generators in 128 bits: a Philox key, and a mask for the id. Everything here
/// works inside a kernel, and nothing changes the family: the same call gives the same generator.
class Streams {
 public:
  /// The family whose bits are all zero, so that a Streams can be an element of a View.
  Streams() = default;

  KOKKOS_FORCEINLINE_FUNCTION explicit Streams(std::uint64_t seed)
      : Streams(from_bits(seed, 0).impl_derive(detail::Domain::seed, 0)) {}

  /// The generator of an id.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Generator operator()(std::uint64_t id) const {
    return Generator(impl_engine(detail::Domain::id, id));
  }

  /// The generator of a point with two to six indices, each from -2^31 to 2^31 - 1. It depends on
  /// their values and their order, and not on their types. Indices of type int need no check.
  template <class... Indices, std::enable_if_t<(sizeof...(Indices) > 1), int> = 0>
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Generator operator()(Indices... indices) const {
    static_assert((std::is_integral_v<Indices> && ...),
                  "krng::Streams: the indices must be integers");
    static_assert(sizeof...(Indices) <= detail::most_indices,
                  "krng::Streams: there can be at most six indices");
    (detail::require(detail::fits_32_bits(indices),
                     "krng::Streams: each of several indices must be from -2^31 to 2^31 - 1",
                     indices),
     ...);
    return Generator(impl_engine_at(indices...));
  }

  /// The generator of an id, in a form that can be stored and that travels with a particle.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION GeneratorState state(std::uint64_t id) const {
    return {key_, id ^ mask_};
  }

  /// The generator of two ids, in either order.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Generator pair(std::uint64_t a, std::uint64_t b) const {
    const Streams of_smaller = from_bits(key_ ^ (a < b ? a : b), mask_);
    return Generator(of_smaller.impl_engine(detail::Domain::pair, a < b ? b : a));
  }

  /// An independent family, for the price of one Philox block.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Streams split(std::uint64_t k) const {
    return impl_derive(detail::Domain::split, k);
  }

  /// Another kind of engine for an id, with a state drawn at random.
  template <class Engine>
  [[nodiscard]] KOKKOS_FUNCTION Engine engine(std::uint64_t id) const {
    return detail::seed_engine<Engine>(impl_engine(detail::Domain::engine, id));
  }

  /// The 128 bits, for files and messages, and the way back.
  [[nodiscard]] KOKKOS_FUNCTION constexpr std::uint64_t key() const { return key_; }
  [[nodiscard]] KOKKOS_FUNCTION constexpr std::uint64_t mask() const { return mask_; }
  KOKKOS_FUNCTION static constexpr Streams from_bits(std::uint64_t key, std::uint64_t mask) {
    Streams streams;
    streams.key_ = key;
    streams.mask_ = mask;
    return streams;
  }

  friend KOKKOS_FUNCTION constexpr bool operator==(const Streams& a, const Streams& b) {
    return a.key_ == b.key_ && a.mask_ == b.mask_;
  }
  friend KOKKOS_FUNCTION constexpr bool operator!=(const Streams& a, const Streams& b) {
    return !(a == b);
  }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Philox4x32 impl_engine(detail::Domain domain,
                                                                   std::uint64_t id) const {
    return Philox4x32::at_block(key_, id ^ mask_, detail::first_block(domain));
  }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Streams impl_derive(detail::Domain domain,
                                                                std::uint64_t id) const {
    Philox4x32 bits = impl_engine(domain, id);
    const auto words = detail::next_bits<std::uint64_t, 2>(bits);
    return from_bits(words[0], words[1]);
  }

  /// The engine of streams(indices...), with no check.
  template <class... Indices>
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Philox4x32 impl_engine_at(Indices... indices) const {
    return impl_centred_on(indices...)
        .impl_engine(detail::domain_of_indices<sizeof...(Indices)>, 0);
  }

  /// The family in which the point has the id 0. Its last two indices go into the mask and the two
  /// before them into the key. That fills both, so any before those cost a block to derive a
  /// family.
  template <class... Indices>
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Streams impl_centred_on(Indices... indices) const {
    constexpr int count = sizeof...(Indices);
    if constexpr (count == 1) {
      return from_bits(key_, mask_ ^ (static_cast<std::uint64_t>(indices) ^ ...));
    } else {
      // i points at six numbers: zeros, and then the indices.
      const std::uint64_t padded[] = {0, 0, 0, 0, static_cast<std::uint32_t>(indices)...};
      const std::uint64_t* const i = padded + count - 2;
      const Streams base =
          count > 4 ? impl_derive(detail::domain_of_indices<count>, i[0] << 32 | i[1]) : *this;
      return from_bits(base.key_ ^ (i[2] << 32 | i[3]), base.mask_ ^ (i[4] << 32 | i[5]));
    }
  }

 private:
  std::uint64_t key_ = 0;
  std::uint64_t mask_ = 0;
};

}  // namespace krng

#endif
