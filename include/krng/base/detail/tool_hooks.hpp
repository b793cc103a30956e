// Listens to the events that Kokkos reports to its tools, and passes each on to the tool that was
// there before.
#ifndef KRNG_BASE_DETAIL_TOOL_HOOKS_HPP
#define KRNG_BASE_DETAIL_TOOL_HOOKS_HPP

#include <Kokkos_Profiling_ScopedRegion.hpp>
#include <cstdint>

namespace krng::detail {

/// The listener has these static functions. Labels and names are string_views.
///
///   begin_kernel(label), begin_copy(destination), and end() for either
///   push_region(name), pop_region(), fence(label)
///   allocate(space, label, block, size), deallocate(block)
template <class Listener>
class ToolHooks {
  using Events = Kokkos::Tools::Experimental::EventSet;
  using Space = Kokkos_Profiling_SpaceHandle;

 public:
  static void install() {
    before = Kokkos::Tools::Experimental::get_callbacks();
    Events events = before;
    for_each_hook([&](auto member, auto hook) { events.*member = hook; });
    Kokkos::Tools::Experimental::set_callbacks(events);
  }

  /// Gives back those callbacks that nobody has replaced since.
  static void remove() {
    Events events = Kokkos::Tools::Experimental::get_callbacks();
    for_each_hook([&](auto member, auto hook) {
      if (events.*member == hook) events.*member = before.*member;
    });
    Kokkos::Tools::Experimental::set_callbacks(events);
  }

  [[nodiscard]] static bool are_in_place() {
    const Events events = Kokkos::Tools::Experimental::get_callbacks();
    bool all = true;
    for_each_hook([&](auto member, auto hook) { all = all && events.*member == hook; });
    return all;
  }

  /// Calls `work`, and hides the events that it causes from the listener and from the other tool.
  template <class Work>
  static void unseen(const Work& work) {
    static_assert(noexcept(work()));
    is_busy = true;
    work();
    is_busy = false;
  }

 private:
  template <class Visit>
  static void for_each_hook(const Visit& visit) {
    visit(&Events::begin_parallel_for, &begin_kernel<&Events::begin_parallel_for>);
    visit(&Events::begin_parallel_reduce, &begin_kernel<&Events::begin_parallel_reduce>);
    visit(&Events::begin_parallel_scan, &begin_kernel<&Events::begin_parallel_scan>);
    visit(&Events::end_parallel_for, &end_kernel<&Events::end_parallel_for>);
    visit(&Events::end_parallel_reduce, &end_kernel<&Events::end_parallel_reduce>);
    visit(&Events::end_parallel_scan, &end_kernel<&Events::end_parallel_scan>);
    visit(&Events::begin_deep_copy, &begin_copy);
    visit(&Events::end_deep_copy, &end_copy);
    visit(&Events::push_region, &push_region);
    visit(&Events::pop_region, &pop_region);
    visit(&Events::begin_fence, &begin_fence);
    visit(&Events::end_fence, &end_fence);
    visit(&Events::allocate_data, &allocate);
    visit(&Events::deallocate_data, &deallocate);
  }

  template <class... Parameters, class... Arguments>
  static void tell(void (*listener)(Parameters...), Arguments... arguments) {
    if (!is_busy) unseen([&]() noexcept { listener(arguments...); });
  }
  template <class Callback, class... Arguments>
  static void pass_on(Callback callback, Arguments... arguments) {
    if (!is_busy && callback != nullptr) callback(arguments...);
  }

  // The listener comes first at a beginning and last at an end, so the other tool does not time it.
  template <auto member>
  static void begin_kernel(const char* label, std::uint32_t device, std::uint64_t* id) {
    tell(Listener::begin_kernel, label);
    pass_on(before.*member, label, device, id);
  }
  template <auto member>
  static void end_kernel(std::uint64_t id) {
    pass_on(before.*member, id);
    tell(Listener::end);
  }
  static void begin_copy(Space to_space, const char* to_label, const void* to, Space from_space,
                         const char* from_label, const void* from, std::uint64_t size) {
    tell(Listener::begin_copy, to);
    pass_on(before.begin_deep_copy, to_space, to_label, to, from_space, from_label, from, size);
  }
  static void end_copy() {
    pass_on(before.end_deep_copy);
    tell(Listener::end);
  }
  static void push_region(const char* name) {
    tell(Listener::push_region, name);
    pass_on(before.push_region, name);
  }
  static void pop_region() {
    pass_on(before.pop_region);
    tell(Listener::pop_region);
  }
  static void begin_fence(const char* label, std::uint32_t device, std::uint64_t* id) {
    tell(Listener::fence, label);
    pass_on(before.begin_fence, label, device, id);
  }
  static void end_fence(std::uint64_t id) { pass_on(before.end_fence, id); }
  static void allocate(Space space, const char* label, const void* block, std::uint64_t size) {
    tell(Listener::allocate, space.name, label, block, size);
    pass_on(before.allocate_data, space, label, block, size);
  }
  static void deallocate(Space space, const char* label, const void* block, std::uint64_t size) {
    pass_on(before.deallocate_data, space, label, block, size);
    tell(Listener::deallocate, block);
  }

  static inline Events before{};
  static inline thread_local bool is_busy = false;
};

}  // namespace krng::detail

#endif
