#include <krng/algorithms/detail/loops/checks.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/streams/streams.hpp>
#include <string>

namespace krng::detail {
namespace {

[[noreturn]] void refuse(const char* call, const std::string& reason) {
  throw_invalid(std::string(call).append(": ").append(reason).c_str());
}

}  // namespace

void check_count(const char* call, std::int64_t count) {
  if (count < 0) refuse(call, "the count must not be negative; got " + std::to_string(count));
}

void check_box_side(const char* call, std::int64_t lower, std::int64_t upper) {
  if (lower == upper) return;
  for (const std::int64_t index : {lower, upper - 1}) {
    if (fits_32_bits(index)) continue;
    refuse(call, "each index of an MDRangePolicy must be from -2^31 to 2^31 - 1; got " +
                     std::to_string(index));
  }
}

void check_inside(const char* call, const char* what, std::int64_t begin, std::int64_t end,
                  std::int64_t size) {
  if (begin == end || (0 <= begin && begin < end && end <= size)) return;
  refuse(call, "the range from " + std::to_string(begin) + " to " + std::to_string(end) +
                   " leaves " + what + ", whose size is " + std::to_string(size));
}

void check_slots(const char* call, std::int64_t begin, std::int64_t end, std::int64_t pool_size,
                 bool is_seeded) {
  if (begin != end && !is_seeded) refuse(call, "the pool was never seeded");
  check_inside(call, "the pool", begin, end, pool_size);
}

}  // namespace krng::detail
