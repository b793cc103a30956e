// The core's record of which launch has drawn what, for the audit of repeats.
#ifndef KRNG_BASE_DETAIL_AUDIT_LOG_HPP
#define KRNG_BASE_DETAIL_AUDIT_LOG_HPP

#include <cstdint>
#include <string_view>

namespace krng::detail {

/// Any thread may call these.
struct AuditLog {
  static void begin_kernel(std::string_view label);
  /// Starts a kernel of unknown name, which lasts until the next fence or kernel.
  static void begin_unseen();
  static void end();
  static void push_region(std::string_view name);
  static void pop_region();
  static void fence(std::string_view label);

  /// Reports the draw if another launch has made it, and ignores one outside any launch. The
  /// arguments are those of a Philox4x32, or anything else that names a draw, with a small `word`.
  static void note(std::uint64_t key, std::uint64_t stream, std::uint64_t word);
};

}  // namespace krng::detail

#endif
