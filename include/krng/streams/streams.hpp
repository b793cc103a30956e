/// @file
/// `Streams`, which gives a kernel a generator for each particle, cell or pair, and keeps no state
/// in memory.
#ifndef KRNG_STREAMS_STREAMS_HPP
#define KRNG_STREAMS_STREAMS_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <cstdint>
#include <krng/base/detail/audit.hpp>
#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/base/detail/whole_parameter.hpp>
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

/// Makes an engine in a random state, from the words of `bits`. It uses the first of these that the
/// engine has: `static Engine seeded_by(Philox4x32&)`, a constructor from a seed and a stream, or a
/// constructor from a seed.
KRNG_MAY_CALL_HOST_CODE
template <class Engine>
KOKKOS_FUNCTION Engine seed_engine(Philox4x32 bits) {
  KRNG_AUDIT_DRAW(bits.impl_key(), bits.impl_stream(), bits.offset())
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

/// Whether an integer of any type is from -2^31 to 2^31 - 1, as streams(i, j, ...) requires.
template <class Index>
KOKKOS_FORCEINLINE_FUNCTION constexpr bool fits_32_bits(Index i) {
  if constexpr (std::is_signed_v<Index>) {
    return static_cast<std::int32_t>(i) == i;
  } else {
    return static_cast<std::uint64_t>(i) < (std::uint64_t{1} << 31);
  }
}

}  // namespace detail

/// A set of 2^64 independent streams of random words, one for each id. Copy it into a kernel, and
/// call `streams(id)` there to get the generator of a work item.
///
/// A `Streams` is only 128 bits: a Philox key, and a mask that is combined with the id. It never
/// changes, so the same call gives the same numbers every time. Take a new one from
/// `Source::next()` for each launch. Every member works on the host and inside a kernel, and
/// docs/specification.md defines the values.
///
/// @requires An id is any 64-bit number. A point has two to six indices, each from -2^31 to 2^31 -
/// 1.
/// @cost Getting a generator takes a few integer operations and touches no memory. The constructor
/// from a seed, `split`, and a point with five or six indices each compute one Philox block.
/// @fails It is an error to draw from a `Streams` that was never assigned, to give a seed or an id
/// that is a real with a fraction, or to give a point an index that is out of range. An error
/// throws `std::invalid_argument` on the host, and ends the program with a message inside a kernel.
///
/// ```cpp
/// const krng::Source rng(42);
/// const krng::Streams streams = rng.next();  // a new one for each launch
/// const Kokkos::View<double*> x("x", 100);
/// Kokkos::parallel_for(
///     "kick", x.size(), KOKKOS_LAMBDA(int i) {
///       krng::Generator gen = streams(i);
///       x(i) += krng::normal<double>(gen);
///     });
/// ```
class Streams {
 public:
  /// Makes a `Streams` to be assigned later, as a member or in a View. Its 128 bits are all zero.
  /// Drawing from those bits is an error, since they would give the same numbers under every seed.
  Streams() = default;

  /// Makes the `Streams` of a seed, which may be any 64-bit number.
  KOKKOS_FORCEINLINE_FUNCTION explicit Streams(detail::SeedParameter seed)
      : Streams(from_bits(seed, 0).impl_derive(detail::Domain::seed, 0)) {}

  /// Returns the generator of an id, at the start of its stream.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Generator operator()(detail::IdParameter id) const {
    return {impl_engine(detail::Domain::id, id), key_ | mask_};
  }

  /// Returns the generator of a point with two to six indices, as in `streams(i, j, k)`. Its
  /// numbers depend on the values and the order of the indices, and not on their types. An index of
  /// type `int` always fits, so only other types pay for the check of the range.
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
    return {impl_engine_at(indices...), key_ | mask_};
  }

  /// Returns the stream of `streams(id)` as a `GeneratorState`, which can be stored in a particle
  /// and travel with it.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION GeneratorState state(detail::IdParameter id) const {
    return {impl_assigned().key_, id ^ mask_};
  }

  /// Returns the generator of two ids, which is the same for `(a, b)` and `(b, a)`. Both particles
  /// of a pair can thus draw the same random force.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Generator pair(detail::IdParameter a,
                                                           detail::IdParameter b) const {
    return {impl_centred_on_pair(a, b).impl_engine(detail::Domain::pair, 0), key_ | mask_};
  }

  /// Returns another `Streams`, which is independent of this one and of its splits by any other
  /// `k`. Use it to give each level of a team, or each kind of particle, its own set of ids.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Streams split(detail::IdParameter k) const {
    return impl_assigned().impl_derive(detail::Domain::split, k);
  }

  /// Returns an engine of another type for an id, in a state that is drawn at random. `Engine`
  /// needs `static Engine seeded_by(Philox4x32&)`, a constructor from a 64-bit seed and stream, or
  /// one from a 64-bit seed; the first that it has is used. docs/distributions.md compares the
  /// engines.
  template <class Engine>
  [[nodiscard]] KOKKOS_FUNCTION Engine engine(detail::IdParameter id) const {
    return detail::seed_engine<Engine>(impl_assigned().impl_engine(detail::Domain::engine, id));
  }

  /// Returns the Philox key, which is half of the 128 bits. Use it with `mask()` to put a `Streams`
  /// into a file or a message.
  [[nodiscard]] KOKKOS_FUNCTION constexpr std::uint64_t key() const { return key_; }
  /// Returns the mask, which is the other half of the 128 bits.
  [[nodiscard]] KOKKOS_FUNCTION constexpr std::uint64_t mask() const { return mask_; }
  /// Rebuilds a `Streams` from its `key()` and its `mask()`.
  KOKKOS_FUNCTION static constexpr Streams from_bits(std::uint64_t key, std::uint64_t mask) {
    Streams streams;
    streams.key_ = key;
    streams.mask_ = mask;
    return streams;
  }

  /// Whether two `Streams` have the same bits, and so give the same numbers.
  friend KOKKOS_FUNCTION constexpr bool operator==(const Streams& a, const Streams& b) {
    return a.key_ == b.key_ && a.mask_ == b.mask_;
  }
  friend KOKKOS_FUNCTION constexpr bool operator!=(const Streams& a, const Streams& b) {
    return !(a == b);
  }

  /// Returns this Streams, and fails if it was never assigned.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION const Streams& impl_assigned() const {
    detail::require((key_ | mask_) != 0,
                    "krng::Streams: it was never assigned, and would give the same numbers under "
                    "every seed; assign it a source's next()");
    return *this;
  }

  /// This is generator(domain, id) of docs/specification.md.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Philox4x32 impl_engine(detail::Domain domain,
                                                                   std::uint64_t id) const {
    return Philox4x32::at_block(key_, id ^ mask_, detail::first_block(domain));
  }

  /// This is derive(domain, id) of docs/specification.md.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Streams impl_derive(detail::Domain domain,
                                                                std::uint64_t id) const {
    Philox4x32 bits = impl_engine(domain, id);
    const auto words = detail::next_bits<std::uint64_t, 2>(bits);
    return from_bits(words[0], words[1]);
  }

  /// The engine of streams(indices...), without the check of their range.
  template <class... Indices>
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Philox4x32 impl_engine_at(Indices... indices) const {
    return impl_centred_on(indices...)
        .impl_engine(detail::domain_of_indices<sizeof...(Indices)>, 0);
  }

  /// Folds two ids into a new Streams, in which their pair has the id 0.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Streams impl_centred_on_pair(std::uint64_t a,
                                                                         std::uint64_t b) const {
    return from_bits(key_ ^ (a < b ? a : b), mask_ ^ (a < b ? b : a));
  }

  /// Folds a point's indices into a new Streams, in which the point has the id 0. The last two
  /// indices go into the mask, and the two before them into the key. That uses all 128 bits, so a
  /// point with five or six indices first derives another Streams from its leading ones.
  template <class... Indices>
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Streams impl_centred_on(Indices... indices) const {
    constexpr int count = sizeof...(Indices);
    if constexpr (count == 1) {
      return from_bits(key_, mask_ ^ (static_cast<std::uint64_t>(indices) ^ ...));
    } else {
      // i[0] to i[5] are the indices, with zeros before them to make six.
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

#include <krng/base/detail/restore_min_max.hpp>
#endif
