// The domains, which are the different uses of one Streams. Each has its own range of Philox's
// block numbers, so that no two uses can share a block.
#ifndef KRNG_STREAMS_DETAIL_DOMAIN_HPP
#define KRNG_STREAMS_DETAIL_DOMAIN_HPP

#include <cstdint>
#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/require.hpp>

namespace krng::detail {

/// A domain's number is the top byte of its block numbers. 0 is left to those who use Philox4x32
/// directly. These numbers decide the values that a seed gives, so they must never change.
enum class Domain : std::uint8_t {
  seed = 1,
  step = 2,
  name = 3,
  split = 4,
  id = 5,
  pair = 6,
  fill = 7,
  pool = 8,
  shuffle = 9,
  engine = 10,  // the state of another engine, from Streams::engine
  ticket = 11,  // the drop-in pool's get_state() without an index
  linalg = 12,
  two_indices = 13,  // streams(i, j); 14 to 17 are for three to six indices
  spawn = 18,        // the children of a GeneratorState
  resample = 19,
  weighted_sample = 20,
  permutation = 21,
  sobol = 22,
  hypercube_order = 23,
  hypercube_offset = 24,
  state_for = 25,      // the drop-in pool's get_state_for
  several_seeds = 26,  // the root of a Source made from several integers
};

inline constexpr int most_indices = 6;

/// The domain of streams(i, ...) when it is given `count` indices.
template <int count>
inline constexpr Domain domain_of_indices =
    count == 1 ? Domain::id
               : static_cast<Domain>(static_cast<int>(Domain::two_indices) + count - 2);

inline constexpr std::uint64_t blocks_in_domain = std::uint64_t{1} << 56;
inline constexpr std::uint64_t words_in_domain = 4 * blocks_in_domain;

KRNG_FORCEINLINE constexpr std::uint64_t first_block(Domain domain) {
  return static_cast<std::uint64_t>(domain) << 56;
}

/// Whether a number is that of a domain, or is kept for a later one.
KRNG_FORCEINLINE constexpr bool is_domain(std::uint64_t number) {
  return number > 0 && number < 48;
}

/// Fails if skipping `count` words from a Philox engine's `offset` would leave its domain.
KRNG_FORCEINLINE void check_discard(std::uint64_t offset, std::uint64_t count) {
  require(count < words_in_domain - offset % words_in_domain,
          "krng: discard would pass the last of the generator's 2^58 words", count);
}

}  // namespace krng::detail

#endif
