// The terms and the kernels behind the digests of ReproducibleSum and Tally. This file needs no
// Kokkos runtime.
#ifndef KRNG_TOOLS_CATALOG_SUMS_HPP
#define KRNG_TOOLS_CATALOG_SUMS_HPP

#include <Kokkos_Macros.hpp>
#include <algorithm>
#include <cstdint>
#include <krng/engines/detail/next_bits.hpp>
#include <krng/engines/philox.hpp>
#include <krng/sums/reproducible_sum.hpp>
#include <vector>

namespace krng::catalog {

/// Term i belongs to group i mod sum_groups.
inline constexpr int sum_groups = 128;
inline constexpr int sum_terms_count = 256 * sum_groups;

/// The range of the Tally in the keys "tally/ranged_TYPE".
inline constexpr float tally_range = 1024;

/// The groups' largest exponents run from the subnormal numbers up to the top of the type, or of
/// tally_range. In every third group, the large terms cancel, which shows what a sum drops. Without
/// a range, three groups hold infinities. The terms are built from integers, so that no flag can
/// change them.
template <class T>
std::vector<T> sum_terms(bool within_range) {
  using F = detail::Ieee<T>;
  using Bits = detail::BitsOf<T>;
  const int highest = F::bias + (within_range ? 9 : F::bias);
  const int lowest = within_range ? std::max(0, highest - 200) : 0;
  Philox4x32 random(4);
  std::vector<Bits> words(sum_terms_count);
  for (int i = 0; i < sum_terms_count; ++i) {
    const int group = i % sum_groups;
    const int top = lowest + (highest - lowest) * group / (sum_groups - 1);
    const auto below = static_cast<int>(random() % (1U << group % 5 * 2));
    const Bits word = detail::next_word<Bits>(random) & ~F::exponent_mask;
    const Bits sign = group % 7 == 1 ? 0 : F::sign_mask;
    words[i] = (word & (sign | F::fraction_mask)) | static_cast<Bits>(std::max(0, top - below))
                                                        << F::fraction_bits;
    if (group % 3 == 0 && i >= sum_terms_count / 2) {
      const Bits earlier = words[i - sum_terms_count / 2];
      const auto field = static_cast<int>((earlier & F::exponent_mask) >> F::fraction_bits);
      const bool is_large = field > top - 2 * F::fraction_bits;
      words[i] = earlier ^ (is_large ? F::sign_mask : word);
    }
  }
  if (!within_range) {
    words[50] = words[52] = F::exponent_mask;
    words[51] = words[52 + sum_groups] = F::exponent_mask | F::sign_mask;
  }
  std::vector<T> terms(words.size());
  __builtin_memcpy(terms.data(), words.data(), words.size() * sizeof(T));
  return terms;
}

/// Sums each group in two parts and then adds the parts, so that merging is covered too.
template <class T>
struct SumGroup {
  const T* terms;
  std::uint64_t* out;

  KOKKOS_FUNCTION void operator()(std::int64_t group) const {
    const auto part = [&](std::int64_t first, std::int64_t end) {
      ReproducibleSum<T> sum;
      for (std::int64_t k = first; k < end; ++k) sum += terms[k * sum_groups + group];
      return sum;
    };
    const ReproducibleSum<T> sum =
        part(0, group % 4) + part(group % 4, sum_terms_count / sum_groups);
    out[group] = detail::untrusted_bits(sum.value());
  }
};

/// Adds each term to its group's bin.
template <class T, class Bins>
struct ScoreTerm {
  const T* terms;
  Bins bins;

  KOKKOS_FUNCTION void operator()(std::int64_t i) const { bins.add(i % sum_groups, terms[i]); }
};

}  // namespace krng::catalog

#endif
