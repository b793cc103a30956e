#ifndef KRNG_SEQUENCES_DETAIL_FEISTEL_HPP
#define KRNG_SEQUENCES_DETAIL_FEISTEL_HPP

#include <cstdint>
#include <krng/base/detail/basics.hpp>
#include <krng/base/target/current.hpp>
#include <krng/streams/streams.hpp>

namespace krng::detail {

/// A keyed bijection of 0 to n - 1. It is a Feistel network on a grid of rows and columns that has
/// a little more than n cells, and the network is applied again until the result is below n: J.
/// Black and P. Rogaway, "Ciphers with arbitrary finite domains", CT-RSA 2002.
///
/// The rounds use addition, since exclusive or would give only even permutations. Each pair of
/// rounds divides the dependence between any two items by about n, so a small n needs more rounds.
class Feistel {
 public:
  KOKKOS_FORCEINLINE_FUNCTION explicit Feistel(std::uint64_t n) : n_(n) {
    const std::uint64_t last = n > 16 ? n - 1 : 15;
    int bits = 0;  // becomes the number of bits of `last`
    for (int step = 32; step > 0; step /= 2) bits += (last >> bits >> step) != 0 ? step : 0;
    ++bits;
    column_bits_ = (bits + 1) / 2;
    rows_ = (last >> column_bits_) + 1;
    rounds_ = 2 * (bits < 16 ? (63 + bits) / bits : 4);
  }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION std::uint64_t size() const { return n_; }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION std::uint64_t forwards(const Streams& key,
                                                                   std::uint64_t x) const {
    do {
      std::uint64_t row = x >> column_bits_;
      std::uint64_t column = x & last_column();
      KRNG_DO_NOT_UNROLL
      for (int round = 0; round < rounds_; round += 2) {
        column = (column + hash(key, round, row)) & last_column();
        row += hash(key, round + 1, column) * rows_ >> 32;
        row -= row >= rows_ ? rows_ : 0;
      }
      x = row << column_bits_ | column;
    } while (x >= n_);
    return x;
  }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION std::uint64_t backwards(const Streams& key,
                                                                    std::uint64_t x) const {
    do {
      std::uint64_t row = x >> column_bits_;
      std::uint64_t column = x & last_column();
      KRNG_DO_NOT_UNROLL
      for (int round = rounds_ - 2; round >= 0; round -= 2) {
        row += rows_ - (hash(key, round + 1, column) * rows_ >> 32);
        row -= row >= rows_ ? rows_ : 0;
        column = (column - hash(key, round, row)) & last_column();
      }
      x = row << column_bits_ | column;
    } while (x >= n_);
    return x;
  }

 private:
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION std::uint64_t last_column() const {
    return (std::uint64_t{1} << column_bits_) - 1;
  }

  /// 32 bits of SplitMix64, with the second half of the key mixed in between its multiplications.
  /// G. Steele, D. Lea and C. Flood, "Fast splittable pseudorandom number generators", OOPSLA 2014.
  KOKKOS_FORCEINLINE_FUNCTION static std::uint64_t hash(const Streams& key, std::uint64_t round,
                                                        std::uint64_t x) {
    std::uint64_t z = key.key() + ((round << 32) + x) * 0x9E3779B97F4A7C15;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
    return (z ^ z >> 27 ^ key.mask()) * 0x94D049BB133111EB >> 32;
  }

  std::uint64_t n_;
  std::uint64_t rows_ = 0;
  int column_bits_ = 0;
  int rounds_ = 0;
};

}  // namespace krng::detail

#endif
