/// @file
/// Adapters that let krng's distributions draw from another library's generator: `from_curand`,
/// `from_rocrand`, `from_kokkos` and `from_std`.
///
/// An adapter points to the generator, which must outlive it. It keeps no random bits of its own,
/// so you can make a new one for each draw. It works wherever its generator does, and the
/// distributions keep their usual ranges. The other library's headers may be included before or
/// after this one. The four functions share the example under `from_std`.
#ifndef KRNG_ENGINES_ADAPTERS_HPP
#define KRNG_ENGINES_ADAPTERS_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <cstdint>
#include <krng/base/detail/basics.hpp>
#include <krng/base/target/current.hpp>
#include <krng/engines/detail/next_bits.hpp>
#include <krng/engines/vendor.hpp>
#include <krng/math/to_half_open.hpp>
#include <type_traits>

/// An internal tag, which programs need not name. As a template argument, it makes
/// argument-dependent lookup search the global namespace, where `rocrand()` is.
struct KrngGlobalLookup {};

namespace krng {
namespace detail {

/// A pointer through which argument-dependent lookup finds global functions. rocrand() is global
/// but its states are in a namespace, so a plain pointer to a state would not find it.
template <class State, class = KrngGlobalLookup>
struct GlobalPointer {
  State* pointer;
  KOKKOS_FORCEINLINE_FUNCTION operator State*() const { return pointer; }
};

// Only the quasi-random states of cuRAND and rocRAND have one of these two members.
template <class State, class = void>
inline constexpr bool has_directions = false;
template <class State>
inline constexpr bool has_directions<State, decltype(void(&State::direction_vectors))> = true;
template <class State, class = void>
inline constexpr bool has_stride = false;
template <class State>
inline constexpr bool has_stride<State, decltype(void(&State::discard_stride))> = true;

template <class Word>
struct FullRange {
  using result_type = Word;
  KOKKOS_FUNCTION static constexpr Word min() { return 0; }
  KOKKOS_FUNCTION static constexpr Word max() { return ~Word{0}; }
};

constexpr int floor_log2(std::uint64_t x) {
  int log = 0;
  while ((x >>= 1) != 0) ++log;
  return log;
}

}  // namespace detail

/// The engine that `from_curand` and `from_rocrand` return. Its 32-bit words are those of
/// `curand()` or `rocrand()`.
template <Vendor vendor, class State>
class VendorAdapter : public detail::FullRange<std::uint32_t> {
  static_assert(!std::is_const_v<State>, "krng: drawing changes the state, so it cannot be const");
  static_assert(
      !detail::has_directions<State> && !detail::has_stride<State>,
      "krng: a sampler needs independent words, which a quasi-random state does not give; "
      "use krng::Sobol and the distribution's quantile");

 public:
  /// Points to a state of the vendor's library.
  KOKKOS_FORCEINLINE_FUNCTION explicit VendorAdapter(State* state) : state_{state} {}

  /// Returns the next word, and advances the state.
  KRNG_MAY_CALL_HOST_CODE
  KOKKOS_FORCEINLINE_FUNCTION std::uint32_t operator()() const {
    if constexpr (vendor == Vendor::curand) {
      return curand(state_);
    } else {
      return rocrand(state_);
    }
  }

 private:
  detail::GlobalPointer<State> state_;
};

/// The engine that `from_kokkos` returns. Its 64-bit words are those of the generator's
/// `urand64()`.
template <class KokkosGenerator>
class KokkosAdapter : public detail::FullRange<std::uint64_t> {
 public:
  /// Points to a generator of Kokkos.
  KOKKOS_FORCEINLINE_FUNCTION explicit KokkosAdapter(KokkosGenerator* generator)
      : generator_(generator) {}

  /// Returns the next word, and advances the generator.
  KOKKOS_FORCEINLINE_FUNCTION std::uint64_t operator()() const { return generator_->urand64(); }

 private:
  KokkosGenerator* generator_;
};

/// The engine that `from_std` returns. It makes whole words from a standard engine of any range.
///
/// If the engine's outputs already cover all 32 or all 64 bits, they pass through unchanged.
/// Otherwise, as with `std::minstd_rand`, each output gives a piece of a 32-bit word, and the first
/// piece goes in the highest bits. Outputs that would make some pieces more likely than others are
/// dropped.
template <class Engine>
class StdAdapter
    : public detail::FullRange<
          std::conditional_t<detail::engine_width<Engine> == 64, std::uint64_t, std::uint32_t>> {
  static constexpr std::uint64_t lowest = Engine::min();
  static constexpr std::uint64_t count = Engine::max() - lowest + 1;  // 0 stands for 2^64
  static constexpr int whole_bits = detail::floor_log2(count);
  static constexpr int piece_bits = whole_bits >= 32 ? 32 : (whole_bits >= 16 ? 16 : whole_bits);
  static_assert(count != 1, "krng::from_std: the engine's max() must be above its min()");

 public:
  using typename StdAdapter::FullRange::result_type;

  /// Points to a standard engine.
  KOKKOS_FORCEINLINE_FUNCTION explicit StdAdapter(Engine* engine) : engine_(engine) {}

  /// Returns the next word, and advances the engine by as many outputs as that takes.
  KOKKOS_FUNCTION result_type operator()() const {
    if constexpr (detail::engine_width<Engine> != 0) {
      return static_cast<result_type>(detail::next_output(*engine_));
    } else {
      std::uint64_t word = 0;
      for (int filled = 0; filled < 32;) {
        const std::uint64_t piece =
            (detail::next_output(*engine_) - lowest) / (count >> piece_bits);
        if ((piece >> piece_bits) != 0) continue;
        word = (word << piece_bits) | piece;
        filled += piece_bits;
      }
      return static_cast<result_type>(word);
    }
  }

 private:
  Engine* engine_;
};

/// Returns an engine that draws from a cuRAND state, as in
/// `krng::normal<double>(krng::from_curand(&state))`.
///
/// @requires The state is pseudo-random, not quasi-random, and is not `const`.
/// @cost Each 32-bit word is one call of `curand()`.
/// @fails Never.
template <class State>
KOKKOS_FORCEINLINE_FUNCTION VendorAdapter<Vendor::curand, State> from_curand(State* state) {
  return VendorAdapter<Vendor::curand, State>(state);
}
/// Returns an engine that draws from a cuRAND state, which is passed by reference.
template <class State>
KOKKOS_FORCEINLINE_FUNCTION VendorAdapter<Vendor::curand, State> from_curand(State& state) {
  return VendorAdapter<Vendor::curand, State>(&state);
}

/// Returns an engine that draws from a rocRAND state, as in
/// `krng::normal<double>(krng::from_rocrand(&state))`.
///
/// @requires The state is pseudo-random, not quasi-random, and is not `const`.
/// @cost Each 32-bit word is one call of `rocrand()`.
/// @fails Never.
template <class State>
KOKKOS_FORCEINLINE_FUNCTION VendorAdapter<Vendor::rocrand, State> from_rocrand(State* state) {
  return VendorAdapter<Vendor::rocrand, State>(state);
}
/// Returns an engine that draws from a rocRAND state, which is passed by reference.
template <class State>
KOKKOS_FORCEINLINE_FUNCTION VendorAdapter<Vendor::rocrand, State> from_rocrand(State& state) {
  return VendorAdapter<Vendor::rocrand, State>(&state);
}

/// Returns an engine that draws from a generator of Kokkos, as in
/// `krng::normal<double>(krng::from_kokkos(generator))`.
///
/// @requires `generator` is what `get_state()` of one of Kokkos' pools returned. You still call
/// `free_state` yourself.
/// @cost Each word, of 32 or 64 bits, is one call of `urand64()`.
/// @fails Never.
template <class KokkosGenerator>
KOKKOS_FORCEINLINE_FUNCTION KokkosAdapter<KokkosGenerator> from_kokkos(KokkosGenerator& generator) {
  return KokkosAdapter<KokkosGenerator>(&generator);
}

/// Returns an engine that draws from a standard engine of any range. An engine whose outputs cover
/// all 32 or all 64 bits, such as `std::mt19937`, needs no adapter.
///
/// @requires `Engine` is a `UniformRandomBitGenerator`.
/// @cost A 32-bit word takes as many outputs as it needs to collect 32 unbiased bits. With
/// `std::minstd_rand`, that is nearly always two.
/// @fails Never.
///
/// ```cpp
/// std::minstd_rand engine(42);  // its outputs have fewer than 32 bits
/// const double u = krng::uniform<double>(krng::from_std(engine));
/// assert(u >= 0 && u < 1);
/// ```
template <class Engine>
KOKKOS_FORCEINLINE_FUNCTION StdAdapter<Engine> from_std(Engine& engine) {
  return StdAdapter<Engine>(&engine);
}

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif
