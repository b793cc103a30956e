// The inner loop of a digest.
#ifndef KRNG_SRC_SIMD_DETAIL_HASH_WORDS_HPP
#define KRNG_SRC_SIMD_DETAIL_HASH_WORDS_HPP

#include <cstdint>
#include <krng/base/detail/mix.hpp>
#include <utility>

#include "kernels.hpp"

namespace krng::detail {

template <class Kernel>
class WordHasher {
  using Isa = typename Kernel::Operations;
  using U32 = typename Isa::U32;
  using U64 = typename Isa::U64;
  static constexpr int lanes = sizeof(U64) / 8;

 public:
  static std::uint64_t hash(const HashedWords& words, std::uint64_t* sums) {
    if (words.size == 8) return of_type<std::uint64_t>(words, sums);
    if (words.size == 4) return of_type<std::uint32_t>(words, sums);
    if (words.size == 2) return of_type<std::uint16_t>(words, sums);
    return of_type<std::uint8_t>(words, sums);
  }

  KRNG_FORCEINLINE static U64 multiply_low(U64 x, std::uint32_t factor) {
    return Isa::multiply(x, U64{} + factor);
  }
  KRNG_FORCEINLINE static U64 swap_halves(U64 x) {
    return swapped(U32(x), std::make_index_sequence<2 * std::size_t{lanes}>());
  }

 private:
  template <std::size_t... k>
  KRNG_FORCEINLINE static U64 swapped(U32 x, std::index_sequence<k...> /*halves*/) {
    return U64(U32{x[k ^ 1]...});
  }

  template <class Word>
  KRNG_FORCEINLINE static std::uint64_t load(const unsigned char* data) {
    Word word;
    __builtin_memcpy(&word, data, sizeof(word));
    return word;
  }
  template <class Word, std::size_t... lane>
  KRNG_FORCEINLINE static U64 load(const unsigned char* data, std::int64_t stride,
                                   std::index_sequence<lane...> /*lanes*/) {
    return U64{load<Word>(data + static_cast<std::int64_t>(lane) * stride)...};
  }

  template <class Word>
  static std::uint64_t of_type(const HashedWords& words, std::uint64_t* sums) {
    const bool is_dense = words.stride == sizeof(Word) && words.mask == UINT64_MAX;
    if (sums == nullptr) {
      return is_dense ? loop<Word, true, false>(words, sums)
                      : loop<Word, false, false>(words, sums);
    }
    return is_dense && sizeof(Word) == 8 ? loop<std::uint64_t, true, true>(words, sums)
                                         : loop<Word, false, true>(words, sums);
  }

  /// Dense words are loaded a whole vector at a time, so that a lane holds `each` of them.
  template <class Word, bool is_dense, bool has_sums>
  static std::uint64_t loop(const HashedWords words, std::uint64_t* sums) {
    std::uint64_t total = 0;
    std::int64_t i = 0;
    if constexpr (is_vector_kernel<Kernel>) {
      constexpr std::int64_t each = is_dense ? 8 / sizeof(Word) : 1;
      const std::uint64_t mask = is_dense ? static_cast<Word>(-1) : words.mask;
      U64 totals{};
      U64 keys{};
      for (int lane = 0; lane < lanes; ++lane)
        keys[lane] = words.key + lane * each * words.key_step;
      for (; i + lanes * each <= words.count; i += lanes * each) {
        const unsigned char* const data = words.data + i * words.stride;
        __builtin_prefetch(data + words.ahead, 0, 2);
        U64 loaded;
        if constexpr (is_dense) {
          __builtin_memcpy(&loaded, data, sizeof(loaded));
        } else {
          loaded = load<Word>(data, words.stride, std::make_index_sequence<lanes>());
        }
        if constexpr (has_sums) __builtin_memcpy(&totals, sums + i, sizeof(totals));
        for (std::int64_t k = 0; k < each; ++k) {
          totals += mix<WordHasher>((loaded >> (8 * sizeof(Word) * k) & mask) ^
                                    (keys + k * words.key_step));
        }
        if constexpr (has_sums) __builtin_memcpy(sums + i, &totals, sizeof(totals));
        keys += lanes * each * words.key_step;
      }
      for (int lane = 0; lane < lanes; ++lane) total += totals[lane];
    }
    for (; i < words.count; ++i) {
      const std::uint64_t word = load<Word>(words.data + i * words.stride) & words.mask;
      (has_sums ? sums[i] : total) += mix(word ^ (words.key + i * words.key_step));
    }
    return total;
  }
};

}  // namespace krng::detail

#endif
