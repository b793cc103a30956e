/// @file
/// A `ScatterView` whose totals do not depend on the order of the additions.
#ifndef KRNG_SUMS_SCATTER_SUM_HPP
#define KRNG_SUMS_SCATTER_SUM_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <krng/base/detail/emptied_by_move.hpp>
#include <krng/base/detail/region.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/sums/detail/in_order.hpp>
#include <krng/sums/detail/scatter_kernels.hpp>
#include <krng/sums/detail/scatter_words.hpp>
#include <string>
#include <type_traits>
#include <vector>

namespace krng {

/// Bins that a kernel adds to as it would to a `ScatterView`, and whose totals have the same bits
/// in any order.
///
/// You give a limit on the size of a total. Each bin is a 64-bit integer that counts units of
/// `resolution()`, which is the power of two between 2^-53 and 2^-52 of the limit. Each term is
/// rounded to the nearest unit, with ties to even, so equal and opposite terms cancel exactly, and
/// a total of `n` terms is off by at most `n 2^-53` times the limit. On the way to its total, a bin
/// may go beyond the limit: by any amount on a CPU, and by a factor of 500 on an NVIDIA GPU.
///
/// To change the extents, assign a new sum. For a restart, save `words()`, and copy them into those
/// of a sum with the same limit. `DataType` and `Properties` are those of a View of `float` or
/// `double`, as in `ScatterSum<double*[3], Kokkos::LayoutRight, Space>`. As with a View, copies
/// share the bins, so a kernel captures it by value. A CPU's threads each add to a copy of their
/// own, and a GPU's add atomically. To make a CPU do so too, add the property
/// `Kokkos::Experimental::ScatterNonDuplicated`.
///
/// A member function that takes an execution-space instance `exec` is asynchronous on a GPU.
/// Without `exec`, it waits for all earlier kernels, and then for its own work.
///
/// @requires The limit is finite and at least 2^-900. The layout is `LayoutLeft` or `LayoutRight`.
/// As for a `ScatterView`, one kernel of `execution_space` at a time adds to the bins, and no other
/// member function is called while it runs.
/// @cost A bin takes 8 bytes, and on a CPU 8 more for each thread. docs/performance.md compares the
/// speed with that of a `ScatterView`.
/// @fails The calls that give the totals throw `std::invalid_argument` if a term since the last
/// `reset` was beyond the limit or a NaN, or if a total is beyond the limit. They also throw if the
/// limit is so large that the terms vanish, which means that terms were rounded, none reached 2^10
/// units, and no total exceeds 2^32 units. If all the terms may rightly be that small, as on a
/// quiet rank, add the limit to a bin and subtract it again. `words` lets an unfinished total be 32
/// times the limit, and does not mind small terms. With an `exec` on a GPU, these errors end the
/// program with the message.
///
/// ```cpp
/// const krng::ScatterSum<double* [2]> moments("moments", 1e4, 10);
/// Kokkos::parallel_for(1000, KOKKOS_LAMBDA(int i) {
///   auto bins = moments.access();
///   bins(i % 10, 0) += 1;
///   bins(i % 10, 1) -= 0.25;
/// });
/// const auto totals = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), moments.values());
/// assert(totals(3, 0) == 100 && totals(3, 1) == -25);
/// ```
template <class DataType, class... Properties>
class ScatterSum {
  using Types = detail::ScatterTypes<DataType, Properties...>;

 public:
  /// The View that `values()` returns.
  using view_type = typename Types::Values;
  /// The View that `words()` returns, whose elements are `std::int64_t`.
  using words_type = typename Types::Words;
  /// The type of the terms and of the totals.
  using value_type = typename view_type::value_type;
  /// The execution space whose kernels add to the bins.
  using execution_space = typename view_type::execution_space;
  /// The memory space that holds the bins.
  using memory_space = typename view_type::memory_space;

  static_assert(detail::is_real<value_type>,
                "krng::ScatterSum: the elements must be float or double");

  /// Makes a sum with no bins, to be assigned later. A sum that was moved from has none either.
  ScatterSum() = default;

  /// Makes bins with the given extents, and waits until they are zero. The label names their
  /// memory.
  template <class... Extents>
  ScatterSum(const std::string& label, double limit, Extents... extents)
      : ScatterSum(execution_space(), label, limit, extents...) {
    execution_space().fence("krng::ScatterSum: cleared");
  }
  /// Makes bins with the given extents, and sets them to zero on `exec`.
  template <class... Extents>
  ScatterSum(const execution_space& exec, const std::string& label, double limit,
             Extents... extents) {
    static_assert(
        (std::is_integral_v<Extents> && ...) && sizeof...(Extents) >= view_type::rank_dynamic(),
        "krng::ScatterSum: give the label, then the limit, and then each extent");
    detail::ScatterWords bins = detail::ScatterWords::with_limit(limit);
    detail::require(std::is_same_v<value_type, double> || limit <= detail::Ieee<float>::largest,
                    "krng::ScatterSum: the limit is more than a float holds", limit);
    (detail::require(static_cast<std::int64_t>(extents) >= 0,
                     "krng::ScatterSum: an extent must not be negative", extents),
     ...);
    const detail::Region region("krng::ScatterSum");
    words_ = words_type(Kokkos::view_alloc(exec, "krng::ScatterSum: " + label), extents...);
    notes_ = Notes(Kokkos::view_alloc(exec, "krng::ScatterSum::notes"));
    scatter_ = typename Types::Scatter(exec, unsigned_words());
    bins.size = static_cast<std::int64_t>(words_.size());
    bins.totals = unsigned_words().data();
    bins.copies = scatter_.subview().data();
    bins.notes = notes_.data();
    bins_ = bins;
    if constexpr (Types::has_copies) {
      clear_copies(exec);
      reset(exec);
    }
  }

  /// Returns the limit.
  [[nodiscard]] KOKKOS_FUNCTION double limit() const { return bins_->limit; }
  /// Returns the unit that the words count, which is a power of two.
  [[nodiscard]] KOKKOS_FUNCTION double resolution() const { return bins_->unit; }
  /// Returns the number of bins along a dimension.
  [[nodiscard]] KOKKOS_FUNCTION std::size_t extent(int dimension) const {
    return is_allocated() ? words_.extent(dimension) : 0;
  }
  /// Whether the sum has been given its bins.
  [[nodiscard]] KOKKOS_FUNCTION bool is_allocated() const { return bins_->notes != nullptr; }

  /// Returns the calling thread's access `a` to the bins. Then `a(i, ...) += x` adds a term, which
  /// may be an `Exact`, and `-=`, `++` and `--` work likewise. For rank 1, `a[i]` is `a(i)`.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION detail::ScatterAccess<Types> access() const {
    return {scatter_, words_, *bins_};
  }

  /// Returns the totals as counts of `resolution()`, in a View that shares the sum's memory. What
  /// you write there becomes part of the totals, so a halo exchange may add another rank's words to
  /// these. The View is the same each time, but is up to date only until a kernel adds more.
  [[nodiscard]] words_type words(const execution_space& exec) const {
    return settle(exec, false, detail::KeepWords<false>());
  }
  /// Returns the same View, and waits.
  [[nodiscard]] words_type words() const { return settle_in_order(detail::KeepWords<false>()); }

  /// Writes the totals into `out`, a View of `value_type` in any layout that `exec` can access. It
  /// throws `std::invalid_argument` if the View's extents are not the sum's.
  template <class View>
  void read(const execution_space& exec, const View& out) const {
    settle(exec, false, into<false>(out));
  }
  /// Writes the totals into the View `out`, and waits.
  template <class View>
  void read(const View& out) const {
    settle_in_order(into<false>(out));
  }

  /// Adds the totals to `out`, which is a View as for `read`, with one rounding each. If it throws,
  /// `out` is unchanged.
  template <class View>
  void contribute_into(const execution_space& exec, const View& out) const {
    const detail::Region region("krng::ScatterSum::totals");
    if (on_host) settle(exec, true, detail::KeepWords<true>());
    settle(exec, false, into<true>(out));
  }
  /// Adds the totals to the View `out`, and waits.
  template <class View>
  void contribute_into(const View& out) const {
    const detail::Region region("krng::ScatterSum::totals");
    settle_in_order(detail::KeepWords<true>());
    settle_in_order(into<true>(out));
  }

  /// Returns the totals in a new View.
  [[nodiscard]] view_type values() const {
    const view_type out(Kokkos::view_alloc(Kokkos::WithoutInitializing, "krng::ScatterSum::values"),
                        words_.layout());
    read(out);
    return out;
  }

  /// Sets every bin to zero on `exec`, and forgets any error.
  void reset(const execution_space& exec) const {
    if (!is_allocated()) return;
    const detail::Region region("krng::ScatterSum::reset");
    if (has_copies_in_use(exec)) clear_copies(exec);
    Kokkos::parallel_for("krng::ScatterSum::reset", Range(exec, 0, bins_->size + 1),
                         detail::ClearWords{*bins_});
  }
  /// Sets every bin to zero, and waits.
  void reset() const {
    detail::in_order<execution_space>([&](const auto& exec) { reset(exec); });
  }

  void impl_sum_over(const detail::Ranks& ranks) const {
    detail::in_order<execution_space>([&](const auto& exec) { collect(exec); });
    const auto totals = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), unsigned_words());
    const auto notes = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), notes_);
    detail::ScatterWords copy = *bins_;
    copy.totals = totals.data();
    copy.notes = notes.data();
    std::vector<std::int64_t> shape{sizeof(value_type), detail::bit_cast<std::int64_t>(limit()),
                                    bins_->size};
    for (int d = 0; d < 8; ++d) {  // every rank sends as many numbers
      shape.push_back(d < static_cast<int>(words_.rank()) ? words_.stride(d) : 0);
    }
    detail::sum_over_ranks(copy, shape, ranks);
    Kokkos::deep_copy(unsigned_words(), totals);
    Kokkos::deep_copy(notes_, notes);
  }

 private:
  using Range = Kokkos::RangePolicy<execution_space, Kokkos::IndexType<std::int64_t>>;
  using Notes = Kokkos::View<detail::ScatterNotes, memory_space>;

  static constexpr bool on_host =
      Kokkos::SpaceAccessibility<execution_space, Kokkos::HostSpace>::accessible;

  [[nodiscard]] typename Types::UnsignedWords unsigned_words() const {
    return typename Types::UnsignedWords(reinterpret_cast<std::uint64_t*>(words_.data()),
                                         words_.layout());
  }

  [[nodiscard]] bool has_copies_in_use(const execution_space& exec) const {
    if constexpr (Types::has_copies) {
      exec.fence("krng::ScatterSum: the additions");
      return bins_->notes->copies_used != 0;
    }
    return false;
  }

  void clear_copies(const execution_space& exec) const {
    if constexpr (Types::has_copies) {
      using Kokkos::Experimental::UniqueTokenScope;
      const std::int64_t count =
          Kokkos::Experimental::UniqueToken<execution_space, UniqueTokenScope::Global>().size();
      Kokkos::parallel_for("krng::ScatterSum::copies", Range(exec, 0, bins_->size),
                           detail::ClearCopies{*bins_, count});
    }
  }

  /// Moves what the threads' copies hold to the totals.
  void collect(const execution_space& exec) const {
    detail::require(is_allocated(), "krng::ScatterSum: it was never assigned, or was moved from");
    if (!has_copies_in_use(exec)) return;
    scatter_.contribute_into(exec, unsigned_words());
    clear_copies(exec);
    bins_->notes->copies_used = 0;
    bins_->notes->short_path = 0;  // so that the next addition notes its use of a copy
  }

  template <bool adds, class View>
  [[nodiscard]] detail::WriteTotals<value_type, adds> into(const View& out) const {
    static_assert(
        View::rank() == view_type::rank() && std::is_same_v<typename View::value_type, value_type>,
        "krng::ScatterSum: the View must have the sum's rank and element type");
    static_assert(
        Kokkos::SpaceAccessibility<execution_space, typename View::memory_space>::accessible,
        "krng::ScatterSum: its execution space cannot access the View; copy values()");
    return {words_, out};
  }

  /// Checks each total and gives it to `use`. A fault throws if the host learns of it here, and
  /// otherwise ends the program.
  template <class Use>
  words_type settle(const execution_space& exec, bool waits, const Use& use) const {
    const detail::Region region("krng::ScatterSum::totals");
    collect(exec);
    waits = waits || on_host;
    Kokkos::parallel_for("krng::ScatterSum::totals", Range(exec, 0, bins_->size),
                         detail::CheckWords<Use>{*bins_, use, !waits});
    if (!waits) return words_;
    detail::ScatterNotes found{};
    const Kokkos::View<detail::ScatterNotes, Kokkos::HostSpace> on_stack(&found);
    Kokkos::deep_copy(exec, on_stack, notes_);
    exec.fence("krng::ScatterSum: the notes");
    if ((found.bad_total | found.vanished) != 0) {  // more terms may yet mend these
      detail::ScatterNotes later = found;
      later.bad_total = later.vanished = 0;
      Kokkos::deep_copy(notes_, later);
    }
    bins_->check(found);
    return words_;
  }
  template <class Use>
  words_type settle_in_order(const Use& use) const {
    Kokkos::fence("krng::ScatterSum: earlier work");
    return settle(execution_space(), true, use);
  }

  words_type words_;
  typename Types::Scatter scatter_;
  Notes notes_;
  detail::EmptiedByMove<detail::ScatterWords> bins_;
};

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif
