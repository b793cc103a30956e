/// @file
/// `Workspace` keeps the scratch memory of shuffles, samples and resampling between calls.
#ifndef KRNG_ALGORITHMS_WORKSPACE_HPP
#define KRNG_ALGORITHMS_WORKSPACE_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <Kokkos_Core.hpp>
#include <cstddef>
#include <cstdint>
#include <krng/algorithms/detail/scratch.hpp>
#include <krng/base/detail/emptied_by_move.hpp>
#include <krng/streams/detail/step_argument.hpp>

namespace krng {

/// Scratch memory for shuffles, samples and resampling, kept from one call to the next.
///
/// A call without a workspace allocates its scratch memory and frees it again, and Kokkos fences
/// when it frees memory. With a workspace that is already large enough, a call neither allocates
/// nor fences, and so is asynchronous on its execution-space instance.
///
/// A workspace can be moved but not copied. One that was moved from is empty, and can be used
/// again.
///
/// @requires `Space` is an execution space, a memory space or a device, and the call's execution
/// space can access its memory. Calls that may run at the same time each need their own workspace.
/// Like a View, a workspace must be destroyed before Kokkos is finalized.
/// @cost It starts empty and never shrinks. A call that needs more than it holds frees the old
/// memory and allocates anew.
/// @fails If it cannot grow, the call that was given it throws, and takes no step.
///
/// ```cpp
/// const Kokkos::View<int*> order("order", 1000);
/// const krng::Source rng(42);
/// krng::Workspace<> workspace;
/// for (int epoch = 0; epoch < 3; ++epoch) {
///   krng::random_permutation(order, rng, workspace);  // only the first call can allocate
/// }
/// ```
template <class Space = Kokkos::DefaultExecutionSpace>
class Workspace {
 public:
  /// The memory space that holds the scratch memory.
  using memory_space = typename Space::memory_space;

  /// Makes an empty workspace, and allocates nothing.
  Workspace() = default;
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  Workspace(Workspace&&) noexcept = default;
  Workspace& operator=(Workspace&&) noexcept = default;
  ~Workspace() = default;

  /// The number of bytes held, which is the most that any call has needed.
  [[nodiscard]] std::size_t size() const { return bytes_->size(); }

  template <class ExecutionSpace>
  [[nodiscard]] char* impl_reserve(const ExecutionSpace& exec, std::uint64_t size) {
    static_assert(Kokkos::SpaceAccessibility<ExecutionSpace, memory_space>::accessible,
                  "krng::Workspace: the execution space cannot access the workspace's memory");
    if (size > bytes_->size()) {
      bytes_ = Bytes();  // so that both are not held at once
      bytes_ = Bytes(
          Kokkos::view_alloc(exec, memory_space(), Kokkos::WithoutInitializing, "krng::Workspace"),
          size);
    }
    return bytes_->data();
  }

 private:
  using Bytes = Kokkos::View<char*, memory_space>;
  detail::EmptiedByMove<Bytes> bytes_;
};

namespace detail {

template <class Space>
inline constexpr bool is_workspace<Workspace<Space>> = true;

/// The default argument for a workspace. It lives until the end of the caller's statement.
template <class Space>
Workspace<Space>& own_workspace(Workspace<Space>&& workspace = Workspace<Space>()) {
  return static_cast<Workspace<Space>&>(workspace);  // C++23 would take it for an rvalue
}

}  // namespace detail
}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif
