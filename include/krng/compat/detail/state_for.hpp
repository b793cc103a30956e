// The engine behind the drop-in pool's get_state_for, for C++ and for Python.
#ifndef KRNG_COMPAT_DETAIL_STATE_FOR_HPP
#define KRNG_COMPAT_DETAIL_STATE_FOR_HPP

#include <cstdint>
#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/engines/xoshiro256pp.hpp>
#include <krng/streams/streams.hpp>

namespace krng::detail {

KRNG_FORCEINLINE Xoshiro256pp engine_for_step(const Streams family, std::uint64_t id,
                                              std::uint64_t step, std::uint64_t use) {
  require(use < blocks_in_domain,
          "krng::compat::RandomPool::get_state_for: use must be from 0 to 2^56 - 1",
          static_cast<std::int64_t>(use));
  Philox4x32 block = Philox4x32::at_block(family.key() ^ step, family.mask() ^ id,
                                          first_block(Domain::state_for) + use);
  const auto words = next_bits<std::uint64_t, 2>(block);
  const std::uint64_t a = words[0];
  const std::uint64_t b = words[1];
  // The engine needs 256 bits and one Philox block gives 128. SplitMix64 makes the rest for far
  // less than a second block would cost.
  return Xoshiro256pp::impl_from_words({a, b, splitmix64(a, 1), splitmix64(b, 2)});
}

}  // namespace krng::detail

#endif
