// Other libraries' generators as engines for krng's distributions. An adapter points to the
// generator and keeps no bits of its own, so it can be made anew for each draw. None needs the
// other library's headers to come first.
#ifndef KRNG_ENGINES_ADAPTERS_HPP
#define KRNG_ENGINES_ADAPTERS_HPP

#include <Kokkos_Macros.hpp>
#include <cstdint>
#include <krng/base/target/current.hpp>
#include <krng/engines/detail/next_bits.hpp>
#include <krng/engines/vendor.hpp>
#include <krng/math/to_half_open.hpp>
#include <type_traits>

/// As a template argument, it leads argument-dependent lookup to the global namespace.
struct KrngGlobalLookup {};

namespace krng {
namespace detail {

/// rocrand() is global and its states are not, so a plain pointer would not find it.
template <class State, class = KrngGlobalLookup>
struct GlobalPointer {
  State* pointer;
  KOKKOS_FORCEINLINE_FUNCTION operator State*() const { return pointer; }
};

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

/// The words of curand() or rocrand(). It works wherever that function does.
template <Vendor vendor, class State>
class VendorAdapter : public detail::FullRange<std::uint32_t> {
  static_assert(!std::is_const_v<State>, "krng: drawing changes the state, so it cannot be const");

 public:
  KOKKOS_FORCEINLINE_FUNCTION explicit VendorAdapter(State* state) : state_{state} {}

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

/// The words of a Kokkos generator's urand64().
template <class KokkosGenerator>
class KokkosAdapter : public detail::FullRange<std::uint64_t> {
 public:
  KOKKOS_FORCEINLINE_FUNCTION explicit KokkosAdapter(KokkosGenerator* generator)
      : generator_(generator) {}

  KOKKOS_FORCEINLINE_FUNCTION std::uint64_t operator()() const { return generator_->urand64(); }

 private:
  KokkosGenerator* generator_;
};

/// Full words from a standard engine of any range. One that already gives 32 or 64 bits passes
/// through. From another, such as std::minstd_rand, a 32-bit word is made of pieces, the first in
/// the highest bits; the few outputs that would favour some pieces are dropped.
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

  KOKKOS_FORCEINLINE_FUNCTION explicit StdAdapter(Engine* engine) : engine_(engine) {}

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

/// From a pseudo-random state of cuRAND, by pointer or by reference.
template <class State>
KOKKOS_FORCEINLINE_FUNCTION VendorAdapter<Vendor::curand, State> from_curand(State* state) {
  return VendorAdapter<Vendor::curand, State>(state);
}
template <class State>
KOKKOS_FORCEINLINE_FUNCTION VendorAdapter<Vendor::curand, State> from_curand(State& state) {
  return VendorAdapter<Vendor::curand, State>(&state);
}

/// From a pseudo-random state of rocRAND, by pointer or by reference.
template <class State>
KOKKOS_FORCEINLINE_FUNCTION VendorAdapter<Vendor::rocrand, State> from_rocrand(State* state) {
  return VendorAdapter<Vendor::rocrand, State>(state);
}
template <class State>
KOKKOS_FORCEINLINE_FUNCTION VendorAdapter<Vendor::rocrand, State> from_rocrand(State& state) {
  return VendorAdapter<Vendor::rocrand, State>(&state);
}

/// From what get_state() of any of Kokkos' pools returns.
template <class KokkosGenerator>
KOKKOS_FORCEINLINE_FUNCTION KokkosAdapter<KokkosGenerator> from_kokkos(KokkosGenerator& generator) {
  return KokkosAdapter<KokkosGenerator>(&generator);
}

/// From any UniformRandomBitGenerator.
template <class Engine>
KOKKOS_FORCEINLINE_FUNCTION StdAdapter<Engine> from_std(Engine& engine) {
  return StdAdapter<Engine>(&engine);
}

}  // namespace krng

#endif
