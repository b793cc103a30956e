// The checks of a kernel's bounds. Each throws std::invalid_argument if the bounds are not valid,
// and starts the message with `call`.
#ifndef KRNG_ALGORITHMS_DETAIL_LOOPS_CHECKS_HPP
#define KRNG_ALGORITHMS_DETAIL_LOOPS_CHECKS_HPP

#include <cstdint>

namespace krng::detail {

void check_count(const char* call, std::int64_t count);
void check_box_side(const char* call, std::int64_t lower, std::int64_t upper);
/// Checks that a range lies inside something that has `size` elements.
void check_inside(const char* call, const char* what, std::int64_t begin, std::int64_t end,
                  std::int64_t size);

void check_slots(const char* call, std::int64_t begin, std::int64_t end, std::int64_t pool_size,
                 bool is_seeded);

}  // namespace krng::detail

#endif
