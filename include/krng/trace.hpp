/// @file
/// `Trace` records what each kernel of a program changes, so that `krng compare` can say where two
/// runs part. This header also includes `digest`. docs/differences.md says how to use both.
#ifndef KRNG_TRACE_HPP
#define KRNG_TRACE_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <initializer_list>
#include <krng/algorithms/digest.hpp>
#include <krng/trace/detail/session.hpp>
#include <string_view>

namespace krng {

/// If the environment variable `KRNG_TRACE` names a file, it records there, after each kernel, the
/// digests of the Views that have changed. The program need not draw from krng.
///
/// It records until it is destroyed or Kokkos is finalized. It sees the Views that are allocated
/// after it, and sets each to zero. A Kokkos tool that is loaded keeps working, and does not see
/// the trace's own kernels. If the program sets Kokkos' callbacks later, the trace stops with a
/// message.
///
/// @requires Kokkos is initialized, and uses one GPU at most. The program does not pause Kokkos'
/// tools while it frees a View.
/// @cost Without `KRNG_TRACE`, it only looks for that variable. With it, it keeps a copy of each
/// View, and reads both before and after each kernel, for which it waits.
/// @fails It throws if a setting is wrong, if the file cannot be opened, or if another `Trace` is
/// recording. After any later failure it prints the cause and stops recording.
///
/// ```cpp
/// const krng::Trace trace;
/// const Kokkos::View<double*> x("x", 100);
/// Kokkos::parallel_for("halve", x.size(), KOKKOS_LAMBDA(int i) { x(i) = i / 2.0; });
/// ```
///
/// **Details.** A *launch* is one of your kernels, or a call such as `krng::fill`. What
/// `Kokkos::deep_copy`, Kokkos' own kernels, a graph or the host's code changes is reported as
/// before the next launch. The trace leaves out mirrors and the Views that belong to Kokkos or to
/// krng. It does not know the elements' type, so a struct's padding counts if a kernel copies junk
/// into it, and the same bytes in another order pass for the same values. Its copy of a View is in
/// that View's kind of memory.
///
/// Each MPI rank writes its own file, such as `cpu.trace.3`. The rank comes from the variables that
/// Open MPI, MPICH, MVAPICH, Slurm, Flux and PALS set, of which only Open MPI is tested. A trace
/// refuses a file that another process is writing.
///
/// With `KRNG_TRACE_DUMP`, further Views with the same label go to `cpu.trace-2.npy` and so on.
/// `KRNG_TRACE_TYPE` gives every extent but the first. The layout is taken to be `LayoutRight` on
/// the host and `LayoutLeft` on a GPU, unless you add one, as in `'int*[64], LayoutLeft'`.
class Trace {
 public:
  /// Records all Views and kernels, unless the environment chooses among them.
  Trace() : Trace(std::initializer_list<std::string_view>()) {}

  /// Also leaves out the Views and kernels with these labels, as `KRNG_TRACE_SKIP` does.
  explicit Trace(std::initializer_list<std::string_view> left_out)
      : is_recording_(detail::is_trace_wanted()) {
    if (is_recording_) detail::TraceSession::start(left_out);
  }

  Trace(const Trace&) = delete;
  Trace& operator=(const Trace&) = delete;

  ~Trace() {
    if (is_recording_) detail::TraceSession::stop();
  }

 private:
  bool is_recording_;
};

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif
