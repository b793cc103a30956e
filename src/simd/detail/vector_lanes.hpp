// The model of lanes for a SIMD instruction set; <krng/base/detail/lanes.hpp> describes its
// members. The Isa class has the few operations that the compiler's vector extension lacks.
#ifndef KRNG_SRC_SIMD_DETAIL_VECTOR_LANES_HPP
#define KRNG_SRC_SIMD_DETAIL_VECTOR_LANES_HPP

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <krng/base/detail/lanes.hpp>
#include <type_traits>
#include <utility>

#include "pack.hpp"

namespace krng::detail {

// Two operations that an Isa class may leave out.
template <class Isa, class = void>
inline constexpr bool has_sqrt_by_fma = false;
template <class Isa>
inline constexpr bool has_sqrt_by_fma<Isa, decltype(void(&Isa::sqrt_by_fma))> = true;
template <class Isa, class = void>
inline constexpr bool has_shift_by_load = false;
template <class Isa>
inline constexpr bool has_shift_by_load<Isa, decltype(void(&Isa::high_halves_by_load))> = true;

/// Every type has the same number of lanes, so a double takes twice the registers of a float. This
/// folder is compiled with flags that forbid contraction, so `hide` has nothing to do.
template <class Isa, int lanes>
struct VectorLanes {
  static constexpr int count = lanes;
  static constexpr bool may_lack_fma = false;

  // These three are public because Clang 16 and earlier check access where an alias is used.
  static constexpr int size = sizeof(typename Isa::U64);
  template <class T>
  using Vector = typename VectorOf<T, size>::type;
  template <class T>
  static constexpr int parts = lanes * sizeof(T) / size;

  template <class T>
  using Register = Pack<Vector<T>, parts<T>>;
  template <class T>
  using Bits = Register<WordLike<T>>;
  template <class T>
  using Mask = PackMask<TruthsOf<Vector<T>>, parts<T>>;

  template <class T, int N = parts<T>>
  KRNG_FORCEINLINE static auto broadcast(T x) {
    KRNG_RETURN_EACH(x - Vector<T>{});
  }

  template <class T>
  KRNG_FORCEINLINE static auto constant(T x) {
    return broadcast(x);
  }

  template <class T>
  KRNG_FORCEINLINE static Register<T> load(const T* from) {
    Register<T> result;
    KRNG_UNROLL
    for (int i = 0; i < parts<T>; ++i)
      std::memcpy(&result.part[i], from + i * size / sizeof(T), size);
    return result;
  }
  template <class T>
  KRNG_FORCEINLINE static void store(T* to, const Register<T>& x) {
    KRNG_UNROLL
    for (int i = 0; i < parts<T>; ++i) std::memcpy(to + i * size / sizeof(T), &x.part[i], size);
  }
  template <class T, int N = parts<T>>
  KRNG_FORCEINLINE static auto gather(const T* table, const Bits<T>& index) {
    KRNG_RETURN_EACH(Vector<T>(Isa::gather(table, index.part[i])));
  }

  template <class V, int N>
  KRNG_FORCEINLINE static auto select(const PackMask<TruthsOf<V>, N>& mask, const Pack<V, N>& a,
                                      const Pack<V, N>& b) {
    KRNG_RETURN_EACH(mask.part[i] ? a.part[i] : b.part[i]);
  }

  template <class M, class R>
  KRNG_FORCEINLINE static R choose(const M& mask, const R& a, const R& b) {
    return select(mask, a, b);
  }

  template <class To, class V, int N>
  KRNG_FORCEINLINE static Register<To> convert(const Pack<V, N>& x) {
    return convert_parts<Register<To>>(x);
  }

  template <class R>
  KRNG_FORCEINLINE static R hide(const R& x) {
    return x;
  }
  template <class R>
  KRNG_FORCEINLINE static R add(const R& a, const R& b) {
    return a + b;
  }
  template <class R>
  KRNG_FORCEINLINE static R sub(const R& a, const R& b) {
    return a - b;
  }
  template <class R>
  KRNG_FORCEINLINE static R mul(const R& a, const R& b) {
    return a * b;
  }
  template <class R>
  KRNG_FORCEINLINE static R fusable_mul(const R& a, const R& b) {
    return a * b;
  }
  template <class R>
  KRNG_FORCEINLINE static R div(const R& a, const R& b) {
    return a / b;
  }
  template <class R>
  KRNG_FORCEINLINE static R max(const R& a, const R& b) {
    return select(a < b, b, a);
  }
  template <class V, int N>
  KRNG_FORCEINLINE static auto min(const Pack<V, N>& a, const Pack<V, N>& b) {
    KRNG_RETURN_EACH(Isa::min(a.part[i], b.part[i]));
  }
  template <class V, int N>
  KRNG_FORCEINLINE static auto fma(const Pack<V, N>& a, const Pack<V, N>& b, const Pack<V, N>& c) {
    KRNG_RETURN_EACH(Isa::fma(a.part[i], b.part[i], c.part[i]));
  }
  template <class R>
  KRNG_FORCEINLINE static R native_fma(const R& a, const R& b, const R& c) {
    return fma(a, b, c);
  }
  template <class V, int N>
  KRNG_FORCEINLINE static auto sqrt(const Pack<V, N>& x) {
    KRNG_RETURN_EACH(Isa::sqrt(x.part[i]));
  }
  template <class V, int N>
  KRNG_FORCEINLINE static auto sqrt_in_range(const Pack<V, N>& x) {
    // If the set has a second way to take a root, half of the registers use each way. The two use
    // different units of the processor, and so run at the same time.
    if constexpr (has_sqrt_by_fma<Isa> && std::is_same_v<V, typename Isa::F64>) {
      KRNG_RETURN_EACH(i % 2 == 0 ? Isa::sqrt_by_fma(x.part[i]) : Isa::sqrt(x.part[i]));
    } else {
      return sqrt(x);
    }
  }

  template <class V, int N>
  KRNG_FORCEINLINE static auto from_unsigned(const Pack<V, N>& w) {
    KRNG_RETURN_EACH(Isa::from_unsigned(w.part[i]));
  }
  template <class V, int N>
  KRNG_FORCEINLINE static auto from_signed(const Pack<V, N>& w) {
    KRNG_RETURN_EACH(Isa::from_signed(w.part[i]));
  }
  template <class V, int N>
  KRNG_FORCEINLINE static auto to_signed(const Pack<V, N>& x) {
    KRNG_RETURN_EACH(Isa::to_signed(x.part[i]));
  }

  template <int bit, class W, class R>
  KRNG_FORCEINLINE static void swap_if_set(const W& w, R& a, R& b) {
    const W sign = w << (8 * sizeof(typename W::Element) - 1 - bit);
    const R old_a = a;
    a = pick(sign, a, b);
    b = pick(sign, b, old_a);
  }

  template <class V, int N>
  KRNG_FORCEINLINE static auto multiply_high(const Pack<V, N>& a, const Pack<V, N>& b) {
    KRNG_RETURN_EACH(high_product(a.part[i], b.part[i]));
  }

  template <class V, int N>
  KRNG_FORCEINLINE static auto reverse_bits(const Pack<V, N>& w) {
    KRNG_RETURN_EACH(Isa::reverse_bits(w.part[i]));
  }

  template <class V, int halves, int N = 2 * halves>
  KRNG_FORCEINLINE static auto join_halves(const Pack<V, halves>& high,
                                           const Pack<V, halves>& low) {
    constexpr auto each = std::make_index_sequence<size / 4>();
    KRNG_RETURN_EACH(i % 2 == 0 ? alternate<0>(low.part[i / 2], high.part[i / 2], each)
                                : alternate<size / 8>(low.part[i / 2], high.part[i / 2], each));
  }

  template <class V, int N>
  KRNG_FORCEINLINE static bool any(const PackMask<V, N>& mask) {
    V merged = mask.part[0];
    KRNG_UNROLL
    for (int i = 1; i < N; ++i) merged |= mask.part[i];
    return sign_bits(merged) != 0;
  }
  template <class V, int N>
  KRNG_FORCEINLINE static bool all(const PackMask<V, N>& mask) {
    return !any(!mask);
  }
  template <class V, int N>
  KRNG_FORCEINLINE static std::uint64_t true_lanes(const PackMask<V, N>& mask) {
    static_assert(lanes <= 64);
    std::uint64_t bits = 0;
    KRNG_UNROLL
    for (int i = 0; i < N; ++i) bits |= sign_bits(mask.part[i]) << (i * lanes / N);
    return bits;
  }
  template <class To, class V, int N>
  KRNG_FORCEINLINE static Mask<To> convert_mask(const PackMask<V, N>& mask) {
    return convert_parts<Mask<To>>(mask);
  }

 private:
  using U32 = typename Isa::U32;
  using U64 = typename Isa::U64;

  template <class W, class V, int N>
  KRNG_FORCEINLINE static auto pick(const W& sign, const Pack<V, N>& if_clear,
                                    const Pack<V, N>& if_set) {
    KRNG_RETURN_EACH(Isa::pick(sign.part[i], if_clear.part[i], if_set.part[i]));
  }

  template <class V>
  KRNG_FORCEINLINE static std::uint64_t sign_bits(V truths) {
    return Isa::sign_bits(Vector<WordLike<decltype(truths[0])>>(truths));
  }

  /// Converts a Pack or a PackMask to another element type. If the sizes differ, each register of
  /// the narrower type has the lanes of two registers of the wider.
  template <class To, class From>
  KRNG_FORCEINLINE static To convert_parts(const From& from) {
    To to;
    using Source = std::decay_t<decltype(from.part[0])>;
    using Result = std::decay_t<decltype(to.part[0])>;
    constexpr int sources = sizeof(From) / size;
    constexpr int results = sizeof(To) / size;
    constexpr auto half = std::make_index_sequence<size / 8>();
    KRNG_UNROLL
    for (int i = 0; i < results; ++i) {
      if constexpr (sources == results) {
        to.part[i] = converted<Result>(from.part[i]);
      } else if constexpr (sources > results) {
        to.part[i] = Result(narrowed(from.part[2 * i], from.part[2 * i + 1]));
      } else {
        const Source& both = from.part[i / 2];
        to.part[i] =
            converted<Result>(i % 2 == 0 ? part_of<0>(both, half) : part_of<size / 8>(both, half));
      }
    }
    return to;
  }

  template <class To, class From>
  KRNG_FORCEINLINE static To converted(From from) {
#if defined(__clang__) || __GNUC__ >= 9
    return __builtin_convertvector(from, To);
#else
    To to{};
    for (std::size_t lane = 0; lane < sizeof(to) / sizeof(to[0]); ++lane) to[lane] = from[lane];
    return to;
#endif
  }

  template <class V>
  KRNG_FORCEINLINE static auto narrowed(V a, V b) {
    if constexpr (std::is_same_v<V, typename Isa::F64>) {
      return Isa::to_floats(a, b);
    } else {
      return Isa::low_halves(U64(a), U64(b));
    }
  }

  template <int first, class V, std::size_t... i>
  KRNG_FORCEINLINE static auto part_of(V x, std::index_sequence<i...> /*lanes*/) {
    using Half = typename VectorOf<std::decay_t<decltype(x[0])>, size / 2>::type;
    return Half{x[first + i]...};
  }

  template <int first, std::size_t... i>
  KRNG_FORCEINLINE static U64 alternate(U32 a, U32 b, std::index_sequence<i...> /*lanes*/) {
    return U64(U32{(i % 2 == 0 ? a[first + i / 2] : b[first + i / 2])...});
  }

  // Isa::multiply multiplies only the low halves of 64-bit lanes, so the high products are built
  // from several of those.
  KRNG_FORCEINLINE static U32 high_product(U32 a, U32 b) {
    const U64 even = Isa::multiply(U64(a), U64(b));
    const U64 odd = Isa::multiply(U64(a) >> 32, U64(b) >> 32);
    return U32(Isa::join(even >> 32, odd >> 32));
  }
  KRNG_FORCEINLINE static U64 high_product(U64 a, U64 b) {
    const U64 first = Isa::multiply(a >> 32, b) + (Isa::multiply(a, b) >> 32);
    const U64 second = Isa::multiply(a, b >> 32) + (first & 0xFFFFFFFFU);
    return Isa::multiply(a >> 32, b >> 32) + (first >> 32) + (second >> 32);
  }
};

}  // namespace krng::detail

#endif
