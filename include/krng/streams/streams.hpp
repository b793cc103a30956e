#ifndef KRNG_STREAMS_STREAMS_HPP
#define KRNG_STREAMS_STREAMS_HPP

#include <Kokkos_Macros.hpp>
#include <cstdint>
#include <krng/engines/detail/next_bits.hpp>
#include <krng/engines/philox.hpp>
#include <krng/streams/detail/domain.hpp>
#include <krng/streams/generator.hpp>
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

 private:
  std::uint64_t key_ = 0;
  std::uint64_t mask_ = 0;
};

}  // namespace krng

#endif
