/// @file
/// Bins that many threads add to, with totals that do not depend on the order of the additions, and
/// the calls that save and load them.
#ifndef KRNG_SUMS_TALLY_HPP
#define KRNG_SUMS_TALLY_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <krng/base/detail/emptied_by_move.hpp>
#include <krng/base/detail/region.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/base/detail/whole_parameter.hpp>
#include <krng/streams/checkpoint.hpp>
#include <krng/sums/detail/in_order.hpp>
#include <krng/sums/detail/tally_copies.hpp>
#include <krng/sums/detail/tally_image.hpp>
#include <krng/sums/detail/tally_words.hpp>
#include <string>
#include <type_traits>
#include <vector>

namespace krng {
namespace detail {

/// A tally's shared words, and on a CPU its threads' copies.
struct TallyBins {
  TallyWords words;
  TallyCopies copies;

  template <class T>
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION T value(std::int64_t bin) const {
    KOKKOS_IF_ON_HOST((if (copies.exist()) return copies.value<T>(words, bin);))
    return words.value<T>(bin);
  }
};

template <class View>
struct ReadBin {
  TallyBins bins;
  View out;

  KOKKOS_FUNCTION void operator()(std::int64_t bin) const {
    out(bin) = bins.value<typename View::value_type>(bin);
  }
};

struct MergeBin {
  TallyWords into;
  TallyBins from;

  KOKKOS_FUNCTION void operator()(std::int64_t bin) const {
    into.merge(bin, from.words);
    KOKKOS_IF_ON_HOST((from.copies.add_into(bin, into, bin);))
  }
};

/// Copies the notes, and the bins from `from_first` on to those from `to_first` on.
struct CopyBin {
  TallyWords to;
  std::int64_t to_first;
  TallyBins from;
  std::int64_t from_first;

  KOKKOS_FUNCTION void operator()(std::int64_t i) const {
    if (i == 0) to.notes() = from.words.notes();
    for (int k = 0; k < to.shape.words(); ++k) {
      to.word(k, to_first + i) = from.words.word(k, from_first + i);
    }
    KOKKOS_IF_ON_HOST((from.copies.add_into(from_first + i, to, to_first + i);))
  }
};

}  // namespace detail

/// An array of `float` or `double` bins that any thread may add to, and whose totals have the same
/// bits in any order.
///
/// Use it in place of a View and `Kokkos::atomic_add`. As with a View, copies share the bins, so a
/// kernel captures it by value. `<krng/mpi.hpp>` adds it over ranks. Each bin is a long integer, so
/// no partial sum overflows `T`, and no compiler flag changes a subnormal value. There are two
/// kinds of tally:
///
/// - Without a range, a tally takes any value, and a bin's total is the exact sum, rounded once.
///   Infinities and NaN give what they would in a plain sum.
/// - With a range, a tally needs less memory. The range is the largest magnitude of a single value;
///   a total may exceed it. Each value is cut off, and loses less than `2^-173` times the range.
///   That leaves whole every value above `2^-120` times the range. If a value was cut off and no
///   bin was given one that large, the range is too wide, and reading a total is an error.
///
/// A member function that takes an execution-space instance `exec` is asynchronous on it. Without
/// `exec`, `read`, `values`, `reset` and `merge` wait for all earlier kernels, and then for their
/// own work.
///
/// @requires `T` is `float` or `double`. `Device` is an execution space or a `Kokkos::Device`, and
/// says where the bins are stored. The number of bins is not negative, and a range is finite and
/// above 0. Every `exec` must be able to access the bins.
/// @cost A bin takes 32 bytes with a range. Without one it takes 304 bytes for `double` and 56 for
/// `float`, but ordinary values bring only 16 to 24 of them into the cache. On a GPU, an `add`
/// is one or two atomic additions of 8 bytes. On a CPU, a thread that adds many values gets a copy
/// of the bins, which takes 16 bytes a bin and needs no atomic operation. There are no copies of
/// more than 2^21 bins. docs/performance.md compares the speed.
/// @fails It throws `std::invalid_argument` for a bad size or range, for a bin that does not exist
/// or is a real with a fraction, for a value outside the range (which includes infinities and NaN),
/// for reading a tally whose range is too wide, and for `add` or `value` on a host that cannot
/// access the bins. It also throws if a bin's integer overflows, which takes at least `2^53` values
/// of the largest magnitude allowed. Inside a kernel, each of these errors ends the program with
/// the message.
///
/// ```cpp
/// const krng::Tally<double> flux("flux", 10);
/// Kokkos::parallel_for(1000, KOKKOS_LAMBDA(int i) { flux.add(i % 10, 0.1); });
/// const auto totals = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), flux.values());
/// assert(totals(3) == 10);  // on any backend, with any number of threads
/// ```
template <class T, class Device = Kokkos::DefaultExecutionSpace>
class Tally {
  static_assert(detail::is_real<T>, "krng::Tally<T>: T must be float or double");

  template <class Space>
  using IfSpace = std::enable_if_t<Kokkos::is_execution_space_v<Space>, int>;

 public:
  /// The type of the values and of the totals.
  using value_type = T;
  /// The execution space of the calls that are given no `exec`.
  using execution_space = typename Device::execution_space;
  /// The memory space that holds the bins.
  using memory_space = typename Device::memory_space;
  /// The two spaces as a `Kokkos::Device`.
  using device_type = Kokkos::Device<execution_space, memory_space>;

  /// Makes a tally with no bins, to be assigned later. A tally that was moved from has none either.
  Tally() = default;

  /// Makes a tally without a range, and waits until its bins are zero. The label names its memory.
  Tally(const std::string& label, std::int64_t bins) : Tally(execution_space(), label, bins) {
    execution_space().fence("krng::Tally: cleared");
  }
  /// Makes a tally for values from `-range` to `range`, and waits until its bins are zero.
  Tally(const std::string& label, std::int64_t bins, T range)
      : Tally(execution_space(), label, bins, range) {
    execution_space().fence("krng::Tally: cleared");
  }
  /// Makes a tally without a range, and sets its bins to zero on `exec`.
  template <class Space, IfSpace<Space> = 0>
  Tally(const Space& exec, const std::string& label, std::int64_t bins) {
    allocate(exec, label, {bins, 0, sizeof(T)});
  }
  /// Makes a tally for values from `-range` to `range`, and sets its bins to zero on `exec`.
  template <class Space, IfSpace<Space> = 0>
  Tally(const Space& exec, const std::string& label, std::int64_t bins, T range) {
    detail::require(detail::is_positive(range), "krng::Tally: the range must be finite and above 0",
                    range);
    allocate(exec, label, {bins, detail::untrusted_bits(range), sizeof(T)});
  }

  /// Returns the number of bins.
  [[nodiscard]] KOKKOS_FUNCTION std::int64_t size() const { return bins_->words.shape.bins; }

  /// Adds `x` to a bin. Any number of threads may call it at once, in a kernel or on a host that
  /// can access the bins.
  KOKKOS_FORCEINLINE_FUNCTION void add(detail::BinParameter bin, T x) const {
    check(bin);
    if constexpr (has_copies) {
      KOKKOS_IF_ON_HOST((bins_->copies.add(bins_->words, bin, x);))
    } else {
      bins_->words.add(bin, x);
    }
  }
  /// Adds an `Exact<T>` to a bin.
  template <class X, detail::IfExact<X, T> = 0>
  KOKKOS_FORCEINLINE_FUNCTION void add(detail::BinParameter bin, X x) const {
    add(bin, x.impl_value());
  }

  /// Returns one bin's total, in a kernel or on a host that can access the bins. It does not wait
  /// for kernels, and no thread may be adding to that bin. A total that is too large for `T` is
  /// infinite, and a total of zero is +0.
  [[nodiscard]] KRNG_SAMPLER_FUNCTION T value(detail::BinParameter bin) const {
    check(bin);
    return bins_->template value<T>(bin);
  }

  /// Writes every bin's total into `out`, a one-dimensional View of `T` that `exec` can access. It
  /// throws `std::invalid_argument` if the View's length is not `size()`.
  template <class Space, class View, IfSpace<Space> = 0>
  void read(const Space& exec, const View& out) const {
    static_assert(View::rank() == 1 && std::is_same_v<typename View::value_type, T>,
                  "krng::Tally<T>::read: it needs a View<T*>");
    static_assert(Kokkos::SpaceAccessibility<Space, typename View::memory_space>::accessible,
                  "krng::Tally::read: the execution space cannot access the View; copy values()");
    detail::require(out.extent(0) == static_cast<std::size_t>(size()),
                    "krng::Tally::read: the View's length must be the number of bins",
                    out.extent(0));
    for_each_bin(exec, "krng::Tally::read", detail::ReadBin<View>{*bins_, out});
  }
  /// Writes every bin's total into the View `out`, and waits.
  template <class View>
  void read(const View& out) const {
    detail::in_order<execution_space>([&](const auto& exec) {
      if (size() > 0 && bins_->words.shape.range != 0) {
        std::uint64_t notes = 0;  // as those of a tally with no bins
        Kokkos::deep_copy(notes, Kokkos::subview(owner_, owner_.size() - 1));
        detail::TallyWords{bins_->words.shape.with_bins(0), &notes}.check_not_too_coarse<T>();
      }
      read(exec, out);
    });
  }

  /// Returns every bin's total in a new View, which is in the tally's memory space.
  [[nodiscard]] Kokkos::View<T*, device_type> values() const {
    const Kokkos::View<T*, device_type> out(
        Kokkos::view_alloc(Kokkos::WithoutInitializing, "krng::Tally::values"), size());
    read(out);
    return out;
  }

  /// Sets every bin to zero on `exec`.
  template <class Space>
  void reset(const Space& exec) const {
    const detail::Region region("krng::Tally::reset");
    Kokkos::deep_copy(exec, memory(), std::uint64_t{0});
    drop_copies(exec);
  }
  /// Sets every bin to zero, and waits.
  void reset() const {
    detail::in_order<execution_space>([&](const auto& exec) { reset(exec); });
  }

  /// Adds the totals of `other` to this tally's on `exec`, with no rounding. No thread may be
  /// adding to `other`. It throws `std::invalid_argument` if the two differ in size or range.
  template <class Space>
  void merge(const Space& exec, const Tally& other) const {
    detail::check_merge(bins_->words.shape, other.bins_->words.shape);
    for_each_bin(exec, "krng::Tally::merge", detail::MergeBin{bins_->words, *other.bins_});
  }
  /// Adds the totals of `other` to this tally's with no rounding, and waits.
  void merge(const Tally& other) const {
    detail::in_order<execution_space>([&](const auto& exec) { merge(exec, other); });
  }

  /// Waits for all kernels, and returns the means to copy the bins to and from the host.
  [[nodiscard]] detail::TallyImage impl_image() const {
    Kokkos::fence("krng::Tally: earlier work");
    const detail::TallyBins all = *bins_;
    const detail::TallyShape largest =
        all.words.shape.with_bins(std::min(size(), detail::TallyImage::most_bins));
    const Words<memory_space> buffer(
        Kokkos::view_alloc(Kokkos::WithoutInitializing, "krng::Tally::window"), largest.length());
    const auto copier = [=, tally = *this](bool to_host) {
      return [=](std::int64_t first, const detail::TallyWords& window) {
        const execution_space exec;
        const Words<Kokkos::HostSpace> host(window.data, window.shape.length());
        const Words<memory_space> device(buffer.data(), window.shape.length());
        const detail::TallyBins part{{window.shape, buffer.data()}, {}};
        if (!to_host) Kokkos::deep_copy(exec, device, host);
        Kokkos::parallel_for("krng::Tally::window",
                             Range<execution_space>(exec, 0, window.shape.bins),
                             to_host ? detail::CopyBin{part.words, 0, all, first}
                                     : detail::CopyBin{all.words, first, part, 0});
        if (to_host) Kokkos::deep_copy(exec, host, device);
        if (!to_host && first + window.shape.bins == tally.size()) tally.drop_copies(exec);
        exec.fence("krng::Tally: copied a window");
      };
    };
    return {all.words.shape, copier(true), copier(false)};
  }

 private:
  template <class Memory>
  using Words = Kokkos::View<std::uint64_t*, Memory>;
  template <class Space>
  using Range = Kokkos::RangePolicy<Space, Kokkos::IndexType<std::int64_t>>;

  static constexpr bool host_accessible =
      Kokkos::SpaceAccessibility<Kokkos::DefaultHostExecutionSpace, memory_space>::accessible;
  static constexpr bool has_copies = std::is_same_v<memory_space, Kokkos::HostSpace>;

  template <class Space>
  void allocate(const Space& exec, const std::string& label, const detail::TallyShape& shape) {
    detail::require(shape.bins >= 0, "krng::Tally: the number of bins must not be negative",
                    shape.bins);
    detail::require(shape.bins < INT64_MAX / 8 / shape.words(),
                    "krng::Tally: the number of bins is more than any memory holds", shape.bins);
    owner_ = Words<memory_space>(Kokkos::view_alloc(exec, "krng::Tally: " + label), shape.length());
    detail::TallyCopies copies;
    if constexpr (has_copies) {
      const std::uint32_t threads = execution_space().concurrency();
      const std::uint32_t count =
          std::min(Kokkos::bit_ceil(threads), detail::TallyCopies::most_copies);
      copies_ = decltype(copies_)(Kokkos::view_alloc(exec, "krng::Tally::threads"), count);
      if (shape.bins <= detail::TallyCopies::most_bins) {
        copy_words_ = Words<memory_space>(
            Kokkos::view_alloc(Kokkos::WithoutInitializing, "krng::Tally::copies"),
            2 * shape.bins * count);
      }
      copies = {copies_.data(), count, copy_words_.data()};
    }
    bins_ = detail::TallyBins{{shape, owner_.data()}, copies};
  }

  /// Forgets what the threads' copies hold, and which thread has which.
  template <class Space>
  void drop_copies([[maybe_unused]] const Space& exec) const {
    if constexpr (has_copies) {
      if (bins_->copies.exist()) Kokkos::deep_copy(exec, copies_, detail::TallyCopy{});
    }
  }

  /// Returns a View of all the words. It is built from `bins_`, because `owner_` keeps its address
  /// and length after it has been moved from.
  [[nodiscard]] Words<memory_space> memory() const {
    return Words<memory_space>(bins_->words.data, size() > 0 ? bins_->words.shape.length() : 0);
  }

  KOKKOS_FORCEINLINE_FUNCTION void check(std::int64_t bin) const {
    KOKKOS_IF_ON_HOST(
        (detail::require(host_accessible, "krng::Tally: the host cannot access these bins");))
    detail::require(static_cast<std::uint64_t>(bin) < static_cast<std::uint64_t>(size()),
                    "krng::Tally: the bin is out of range of the tally's size", bin);
  }

  template <class Space, class Functor>
  void for_each_bin(const Space& exec, const char* label, const Functor& functor) const {
    static_assert(Kokkos::SpaceAccessibility<Space, memory_space>::accessible,
                  "krng::Tally: the execution space cannot access the bins");
    const detail::Region region(label);
    Kokkos::parallel_for(label, Range<Space>(exec, 0, size()), functor);
  }

  Words<memory_space> owner_;
  Words<memory_space> copy_words_;
  Kokkos::View<detail::TallyCopy*, memory_space> copies_;
  detail::EmptiedByMove<detail::TallyBins> bins_;
};

/// Returns a checkpoint of a tally's totals as bytes, with no rounding.
///
/// `krng::save(path, tally)` writes the same bytes to a file. `load_bytes` and `load` read them
/// back on any backend, and replace the totals of the tally that they are given. Equal totals give
/// equal bytes; docs/specification.md defines the format.
///
/// @requires The tally that is loaded into has the type, size and range of the saved one.
/// @cost Saving and loading wait for all kernels, and need about 2 MB of memory beside the
/// checkpoint. The checkpoint leaves out the parts of the integers that are zero in every bin, so
/// ordinary values take 16 to 24 bytes a bin.
/// @fails A load throws `krng::CheckpointError` if the checkpoint is unreadable or damaged, or is
/// not that of a matching tally. The tally then keeps its totals.
///
/// ```cpp
/// using HostTally = krng::Tally<double, Kokkos::DefaultHostExecutionSpace>;
/// const HostTally dose("dose", 100);
/// dose.add(7, 2.5);
/// const std::vector<std::byte> bytes = krng::save_bytes(dose);
///
/// const HostTally resumed("resumed", 100);
/// krng::load_bytes(bytes, resumed);
/// assert(resumed.value(7) == 2.5);
/// ```
template <class T, class Device>
[[nodiscard]] std::vector<std::byte> save_bytes(const Tally<T, Device>& tally) {
  return detail::encode_tally(tally.impl_image());
}

/// Replaces a tally's totals by those in the file at `path`, which must have been saved from a
/// tally of the same type, size and range.
template <class T, class Device>
void load(const detail::PathArgument& path, const Tally<T, Device>& tally) {
  detail::load_tally(detail::PathsArgument{path}, tally.impl_image());
}

/// Replaces a tally's totals by those in the `size` bytes at `data`, which are in host memory and
/// came from `save_bytes` of a tally of the same type, size and range.
template <class T, class Device>
void load_bytes(const void* data, std::size_t size, const Tally<T, Device>& tally) {
  detail::load_tally({data, size}, tally.impl_image());
}

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif
