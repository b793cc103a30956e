// Tells the audit of Kokkos' launches, from the start of any program that includes this header.
#ifndef KRNG_BASE_DETAIL_AUDIT_HOOKS_HPP
#define KRNG_BASE_DETAIL_AUDIT_HOOKS_HPP

#include <atomic>
#include <cstdint>
#include <krng/base/detail/audit_log.hpp>
#include <krng/base/detail/tool_hooks.hpp>
#include <mutex>
#include <string_view>

namespace krng::detail {

class AuditHooks : public AuditLog {
 public:
  static void begin_copy(const void* /*destination*/) { begin_kernel("Kokkos::deep_copy"); }
  static void allocate(std::string_view /*space*/, std::string_view /*label*/,
                       const void* /*block*/, std::uint64_t /*size*/) {}
  static void deallocate(const void* /*block*/) {}

  static void begin_kernel(std::string_view label) {
    is_heard = true;
    AuditLog::begin_kernel(label);
  }

  static void fence(std::string_view label) {
    if (label == probe) is_heard = true;
    AuditLog::fence(label);
  }

  static void note(std::uint64_t key, std::uint64_t stream, std::uint64_t word) {
    if (!is_heard && !Hooks::are_in_place()) std::call_once(once, check_hooks);
    AuditLog::note(key, stream, word);
  }

 private:
  using Hooks = ToolHooks<AuditHooks>;
  static constexpr const char* probe = "krng::audit";

  /// Runs if the callbacks are no longer ours. A Trace passes events on to us, but a tool that
  /// Kokkos::initialize has loaded does not, and a made-up fence tells the two apart. After such a
  /// tool, the hooks go in again, in the middle of the first kernel that draws.
  static void check_hooks() {
    std::uint64_t id = 0;
    Kokkos::Tools::beginFence(probe, 0, &id);
    Kokkos::Tools::endFence(id);
    if (is_installed && !is_heard) {
      begin_unseen();  // first, since other threads go on once the hooks are in place
      Hooks::install();
      is_heard = true;
    }
  }

  static inline std::once_flag once;
  static inline std::atomic<bool> is_heard = false;
  static const bool is_installed;
};

inline const bool AuditHooks::is_installed = (ToolHooks<AuditHooks>::install(), true);

}  // namespace krng::detail

#endif
