// The fill kernel for an instruction set with 128-bit groups of lanes. The Isa class has the few
// operations that the compiler's vector extension lacks; its anonymous namespace gives everything
// made from it internal linkage, so that the linker cannot swap one set's code for another's.
#ifndef KRNG_SRC_SIMD_VECTOR_KERNEL_HPP
#define KRNG_SRC_SIMD_VECTOR_KERNEL_HPP

#include "run_loop.hpp"
// run_loop.hpp comes first, to keep Kokkos out.
#include "pack.hpp"

namespace krng::detail {

/// The counterpart of OneLane. This folder's flags forbid contraction, so nothing needs hiding.
template <class Isa, int N>
struct VectorLanes {
  template <class T>
  using Vector = std::conditional_t<Ieee<T>::is_float, typename Isa::F32, typename Isa::F64>;
  template <class T>
  using Register = Pack<Vector<T>, N>;
  template <class T>
  using Bits = Pack<std::conditional_t<Ieee<T>::is_float, typename Isa::U32, typename Isa::U64>, N>;

  template <class T>
  KRNG_FORCEINLINE static auto broadcast(T x) {
    KRNG_RETURN_EACH(x - Vector<T>{});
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
  KRNG_FORCEINLINE static R fma(const R& a, const R& b, const R& c) {
    KRNG_RETURN_EACH(Isa::fma(a.part[i], b.part[i], c.part[i]));
  }
  template <class R>
  KRNG_FORCEINLINE static R native_fma(const R& a, const R& b, const R& c) {
    return fma(a, b, c);
  }
  template <class R>
  KRNG_FORCEINLINE static R sqrt_in_range(const R& x) {
    KRNG_RETURN_EACH(Isa::sqrt(x.part[i]));
  }
  template <class R>
  KRNG_FORCEINLINE static R min(const R& a, const R& b) {
    KRNG_RETURN_EACH(Isa::min(a.part[i], b.part[i]));
  }
  template <class W>
  KRNG_FORCEINLINE static auto from_unsigned(const W& w) {
    KRNG_RETURN_EACH(Isa::from_unsigned(w.part[i]));
  }
  template <class W>
  KRNG_FORCEINLINE static auto from_signed(const W& w) {
    KRNG_RETURN_EACH(Isa::from_signed(w.part[i]));
  }
  template <int bit, class W, class R>
  KRNG_FORCEINLINE static void swap_if_set(const W& w, R& a, R& b) {
    const W sign = w << (8 * sizeof(w.part[0][0]) - 1 - bit);
    const R old_a = a;
    a = pick(sign, a, b);
    b = pick(sign, b, old_a);
  }

 private:
  template <class W, class R>
  KRNG_FORCEINLINE static R pick(const W& sign, const R& if_clear, const R& if_set) {
    KRNG_RETURN_EACH(Isa::pick(sign.part[i], if_clear.part[i], if_set.part[i]));
  }
};

/// Philox words, each in the low half of a 64-bit lane, which is where the multiplier reads and
/// where it leaves the low product. The high halves hold leftovers.
template <class Isa, int N>
struct VectorWords {
  Pack<typename Isa::U64, N> lanes;

  friend KRNG_FORCEINLINE VectorWords operator^(const VectorWords& a, const VectorWords& b) {
    return {a.lanes ^ b.lanes};
  }
  friend KRNG_FORCEINLINE VectorWords operator^(const VectorWords& a, std::uint32_t b) {
    return {a.lanes ^ b};
  }
  friend KRNG_FORCEINLINE Product<VectorWords> multiply(const VectorWords& a, std::uint32_t b) {
    const auto product = a.times(b);
    return {{high_halves(product)}, {product}};
  }

  KRNG_FORCEINLINE static auto broadcast(std::uint32_t w) {
    KRNG_RETURN_EACH(typename Isa::U64{} + w);
  }

  /// This word in the low half of each lane and `high` in the high half.
  [[nodiscard]] KRNG_FORCEINLINE auto with(const VectorWords& high) const {
    KRNG_RETURN_EACH(Isa::join(lanes.part[i], high.lanes.part[i]));
  }

 private:
  [[nodiscard]] KRNG_FORCEINLINE auto times(std::uint32_t b) const {
    KRNG_RETURN_EACH(Isa::multiply(lanes.part[i], typename Isa::U64{} + b));
  }
  KRNG_FORCEINLINE static auto high_halves(const Pack<typename Isa::U64, N>& x) {
    KRNG_RETURN_EACH(Isa::high_halves(x.part[i]));
  }
};

template <class Isa, int N>
struct VectorKernel {
  using U64 = typename Isa::U64;
  static constexpr int width = sizeof(U64) / 8;
  static constexpr int blocks = N * width;

  template <class Map, class T>
  KRNG_FORCEINLINE static void draw(const Map& map, std::uint64_t key,
                                    PhiloxBlock<std::uint32_t> counter, std::uint32_t low, T* out) {
    using Words = VectorWords<Isa, N>;
    const auto [w0, w1, w2, w3] = philox_rounds<Words>({{Words::broadcast(counter.w0)},
                                                        {Words::broadcast(counter.w1)},
                                                        {(block_order() + low) ^ counter.w2},
                                                        {Words::broadcast(counter.w3)}},
                                                       key);

    // A map's first words in one register, and its second words in another.
    using Real = std::conditional_t<sizeof(T) == 4, float, double>;
    using Lanes = VectorLanes<Isa, N>;
    using Bits = typename Lanes::template Bits<Real>;
    auto first = bit_cast<Bits>(w0.with(sizeof(T) == 4 ? w2 : w1));
    auto second = bit_cast<Bits>(sizeof(T) == 4 ? w1.with(w3) : w2.with(w3));
    if constexpr (!std::is_same_v<Map, RawWords>) {
      const auto values = map_pair<Lanes>(map, first, second);
      first = values.first.bits();
      second = values.second.bits();
    }
    KRNG_UNROLL
    for (int i = 0; i < N; ++i) {
      const auto lower = Isa::interleave_low(first.part[i], second.part[i]);
      const auto upper = Isa::interleave_high(first.part[i], second.part[i]);
      std::memcpy(out + (2 * i) * sizeof(U64) / sizeof(T), &lower, sizeof(U64));
      std::memcpy(out + (2 * i + 1) * sizeof(U64) / sizeof(T), &upper, sizeof(U64));
    }
  }

 private:
  /// Interleaving works within 128-bit groups. With the blocks dealt to the lanes in this order,
  /// it leaves them in the order of memory, and no value has to cross between groups.
  KRNG_FORCEINLINE static Pack<U64, N> block_order() {
    KRNG_RETURN_EACH(Isa::block_order() + static_cast<std::uint64_t>(i) * width);
  }
};

}  // namespace krng::detail

#endif
