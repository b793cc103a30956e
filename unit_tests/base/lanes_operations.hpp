// Every operation of the lanes interface, for any model. It needs no Kokkos.
#ifndef KRNG_UNIT_TESTS_BASE_LANES_OPERATIONS_HPP
#define KRNG_UNIT_TESTS_BASE_LANES_OPERATIONS_HPP

#include <cstdint>
#include <krng/algorithms/simd.hpp>
#include <krng/base/detail/lanes.hpp>
#include <krng/math/detail/real.hpp>

namespace krng::test {

/// A multiple of every model's count of lanes.
inline constexpr int lane_cases = 192 * 50;
inline constexpr int table_size = 256;

/// The operands of the operations, lane_cases of each.
template <class T>
struct LaneOperands {
  using Word = detail::WordLike<T>;
  const T* a;
  const T* b;
  const T* c;
  const Word* v;
  const Word* w;
};

/// The operations' results. Row k of each array has lane_cases of them, for the k-th that gives its
/// type.
template <class T>
struct LaneResults {
  static constexpr int rows = 64;
  using Other = std::conditional_t<sizeof(T) == 4, double, float>;
  T* reals;
  detail::WordLike<T>* words;
  Other* other_reals;
  detail::WordLike<Other>* other_words;
};

/// Does each operation on the cases from `first` on, as many as L has lanes.
template <class L, class T>
KRNG_FORCEINLINE void operate_on_lanes(const LaneOperands<T>& in, const LaneResults<T>& out,
                                       int first) {
  using Word = detail::WordLike<T>;
  using Other = typename LaneResults<T>::Other;
  using OtherWord = detail::WordLike<Other>;
  using X = detail::Real<T, L>;
  constexpr int width = 8 * sizeof(T);
  const auto a = L::load(in.a + first);
  const auto b = L::load(in.b + first);
  const auto c = L::load(in.c + first);
  const auto v = L::load(in.v + first);
  const auto w = L::load(in.w + first);

  T* real_row = out.reals + first;
  const auto real = [&](const typename L::template Register<T>& x) {
    L::store(real_row, x);
    real_row += lane_cases;
  };
  Word* word_row = out.words + first;
  const auto word = [&](const typename L::template Bits<T>& x) {
    L::store(word_row, x);
    word_row += lane_cases;
  };
  // A mask is recorded three times: by select, by true_lanes, and by whether any and all agree with
  // that.
  const auto mask = [&](const typename L::template Mask<T>& m) {
    const std::uint64_t lanes = L::true_lanes(m);
    const bool agree =
        L::any(m) == (lanes != 0) && L::all(m) == (lanes == ~std::uint64_t{0} >> (64 - L::count));
    Word* const row = word_row;
    word(L::select(m, L::broadcast(Word{1}), L::broadcast(Word{0})));
    for (int k = 0; k < L::count; ++k) row[k] += ((lanes >> k) & 1U) * 2 + (agree ? 4 : 0);
  };

  const auto magnitude = abs(X::wrap(a)).value();
  real(L::add(a, b));
  real(L::sub(a, b));
  real(L::mul(a, b));
  real(L::div(a, b));
  real(L::fma(a, b, c));
  real(L::sqrt(magnitude));
  real(L::min(a, b));
  real(L::max(a, b));
  real(-a);
  real(L::sqrt_in_range(magnitude));
  real(L::fusable_mul(a, L::broadcast(T{0.25})));
  if constexpr (L::may_lack_fma) {
    real(L::has_native_fma() ? L::native_fma(a, b, L::constant(T{0.3F})) : L::fma(a, b, T{0.3F}));
  } else {
    real(L::native_fma(a, b, L::constant(T{0.3F})));
  }
  real(L::hide(a));
  real(L::from_unsigned(v));
  real(L::from_signed(v));
  real(L::select(v < w, a, b));
  real(L::choose(v < w, a, b));
  real(L::gather(in.c, v & (table_size - 1)));
  auto left = a;
  auto right = b;
  L::template swap_if_set<width - 3>(v, left, right);
  real(left);
  real(right);
  real(select(X::wrap(a) < X::wrap(c), X::wrap(a) / 3, max(X::wrap(b), 1)).value());

  word(v + w);
  word(v - w);
  word(v * w);
  word(v & w);
  word(v | w);
  word(v ^ w);
  word(~v);
  word(v << 5);
  word(v >> 5);
  word(v << (w & (width - 1)));
  word(v >> (w & (width - 1)));
  word(7 - v);
  word(L::multiply_high(v, w));
  const auto half = L::template convert<std::uint32_t>(v);
  word(L::template convert<Word>(L::reverse_bits(half)));
  word(L::template convert<Word>(L::join_halves(~half, half) >> 3));
  word(L::to_signed(L::mul(a, L::broadcast(T(Word{1} << (width - 7))))));
  word(L::gather(in.w, v & (table_size - 1)));
  word(L::select(a < b, v, w));
  word(detail::bit_cast<typename L::template Bits<T>>(a));

  mask(a == b);
  mask(a != b);
  mask(a < b);
  mask(a <= b);
  mask(a > b);
  mask(a >= b);
  mask(v == w);
  mask(v != w);
  mask(v < w);
  mask(v <= w);
  mask(v > w);
  mask(v >= w);
  mask(a < b && v < w);
  mask(a < b || v < w);
  mask(!(a < b));
  mask(v == 1);  // seldom true in any lane
  mask(v != 1);

  L::store(out.other_reals + first, L::template convert<Other>(a));
  L::store(out.other_words + first, L::template convert<OtherWord>(v));
  L::store(out.other_words + lane_cases + first,
           L::select(L::template convert_mask<Other>(a < b), L::broadcast(OtherWord{1}),
                     L::broadcast(OtherWord{0})));
}

/// All the cases on the model of one instruction set; lanes_on_one_set.cpp defines it.
template <SimdPath path, class T>
void operate_on_set(const LaneOperands<T>& in, const LaneResults<T>& out);

}  // namespace krng::test

#endif
