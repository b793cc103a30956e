#ifndef KRNG_SUMS_TALLY_HPP
#define KRNG_SUMS_TALLY_HPP

#include <Kokkos_Core.hpp>
#include <cstddef>
#include <cstdint>
#include <krng/base/detail/emptied_by_move.hpp>
#include <krng/base/detail/region.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/streams/checkpoint.hpp>
#include <krng/sums/detail/tally_image.hpp>
#include <krng/sums/detail/tally_words.hpp>
#include <string>
#include <type_traits>
#include <vector>

namespace krng {
namespace detail {

template <class View>
struct ReadBin {
  TallyWords words;
  View out;

  KOKKOS_FUNCTION void operator()(std::int64_t bin) const {
    out(bin) = words.value<typename View::value_type>(bin);
  }
};

struct MergeBin {
  TallyWords into;
  TallyWords from;

  KOKKOS_FUNCTION void operator()(std::int64_t bin) const { into.merge(bin, from); }
};

}  // namespace detail

/// Bins of float or double that any thread may add to, and whose totals have the same bits in any
/// order. It takes the place of a View and Kokkos::atomic_add. Copies share the bins.
///
/// Without a range it takes any values, and a bin's value is their exact sum, rounded once. A bin
/// then takes 304 bytes (56 for float), of which ordinary values touch two or three words.
///
/// With a range, which is the largest magnitude of a single value, a bin takes 32 bytes. Each value
/// is cut off at about 2^-173 of the range. One above the range, or a NaN, is an error.
///
/// The calls that take an execution space are asynchronous on it. Those without one wait for all
/// earlier work and for their own.
template <class T, class Device = Kokkos::DefaultExecutionSpace>
class Tally {
  static_assert(detail::is_real<T>, "krng::Tally<T>: T must be float or double");

  template <class Space>
  using IfSpace = std::enable_if_t<Kokkos::is_execution_space_v<Space>, int>;

 public:
  using value_type = T;
  using execution_space = typename Device::execution_space;
  using memory_space = typename Device::memory_space;
  using device_type = Kokkos::Device<execution_space, memory_space>;

  /// A tally with no bins, to be assigned later. One that was moved from has none either.
  Tally() = default;

  /// All bins start at zero.
  Tally(const std::string& label, std::int64_t bins) : Tally(execution_space(), label, bins) {
    execution_space().fence("krng::Tally: cleared");
  }
  Tally(const std::string& label, std::int64_t bins, T range)
      : Tally(execution_space(), label, bins, range) {
    execution_space().fence("krng::Tally: cleared");
  }
  template <class Space, IfSpace<Space> = 0>
  Tally(const Space& exec, const std::string& label, std::int64_t bins) {
    allocate(exec, label, {bins, 0, sizeof(T)});
  }
  template <class Space, IfSpace<Space> = 0>
  Tally(const Space& exec, const std::string& label, std::int64_t bins, T range) {
    detail::require(detail::is_positive(range), "krng::Tally: the range must be finite and above 0",
                    range);
    allocate(exec, label, {bins, detail::untrusted_bits(range), sizeof(T)});
  }

  [[nodiscard]] KOKKOS_FUNCTION std::int64_t size() const { return words_->shape.bins; }

  KOKKOS_FORCEINLINE_FUNCTION void add(std::int64_t bin, T x) const {
    check(bin);
    words_->add(bin, x);
  }
  template <class X, detail::IfExact<X, T> = 0>
  KOKKOS_FORCEINLINE_FUNCTION void add(std::int64_t bin, X x) const {
    add(bin, x.impl_value());
  }

  /// A bin's total, while no thread is adding to it. It is infinite if it is too large for T.
  [[nodiscard]] KRNG_SAMPLER_FUNCTION T value(std::int64_t bin) const {
    check(bin);
    return words_->template value<T>(bin);
  }

  /// Writes every bin's total into a View of T with one dimension.
  template <class Space, class View, IfSpace<Space> = 0>
  void read(const Space& exec, const View& out) const {
    static_assert(View::rank() == 1 && std::is_same_v<typename View::value_type, T>,
                  "krng::Tally<T>::read: it needs a View<T*>");
    static_assert(Kokkos::SpaceAccessibility<Space, typename View::memory_space>::accessible,
                  "krng::Tally::read: the execution space cannot access the View; copy values()");
    detail::require(out.extent(0) == static_cast<std::size_t>(size()),
                    "krng::Tally::read: the View's length must be the number of bins",
                    out.extent(0));
    for_each_bin(exec, "krng::Tally::read", detail::ReadBin<View>{*words_, out});
  }
  template <class View>
  void read(const View& out) const {
    in_order([&](const auto& exec) { read(exec, out); });
  }

  /// The totals in a new View.
  [[nodiscard]] Kokkos::View<T*, device_type> values() const {
    const Kokkos::View<T*, device_type> out(
        Kokkos::view_alloc(Kokkos::WithoutInitializing, "krng::Tally::values"), size());
    read(out);
    return out;
  }

  /// Sets every bin to zero.
  template <class Space>
  void reset(const Space& exec) const {
    const detail::Region region("krng::Tally::reset");
    Kokkos::deep_copy(exec, memory(), std::uint64_t{0});
  }
  void reset() const {
    in_order([&](const auto& exec) { reset(exec); });
  }

  /// Adds the totals of a tally with the same size and range, with no rounding.
  template <class Space>
  void merge(const Space& exec, const Tally& other) const {
    detail::check_merge(words_->shape, other.words_->shape);
    for_each_bin(exec, "krng::Tally::merge", detail::MergeBin{*words_, *other.words_});
  }
  void merge(const Tally& other) const {
    in_order([&](const auto& exec) { merge(exec, other); });
  }

  [[nodiscard]] const detail::TallyShape& impl_shape() const { return words_->shape; }

  [[nodiscard]] detail::TallyImage impl_image() const {
    detail::TallyImage image(impl_shape());
    Kokkos::deep_copy(Words<Kokkos::HostSpace>(image.words.data(), image.words.size()), memory());
    return image;
  }

  void impl_assign(detail::TallyImage image) const {
    Kokkos::deep_copy(memory(), Words<Kokkos::HostSpace>(image.words.data(), image.words.size()));
  }

 private:
  template <class Memory>
  using Words = Kokkos::View<std::uint64_t*, Memory>;

  static constexpr bool host_accessible =
      Kokkos::SpaceAccessibility<Kokkos::DefaultHostExecutionSpace, memory_space>::accessible;

  template <class Space>
  void allocate(const Space& exec, const std::string& label, const detail::TallyShape& shape) {
    detail::require(shape.bins >= 0, "krng::Tally: the number of bins must not be negative",
                    shape.bins);
    detail::require(shape.bins <= INT64_MAX / 8 / shape.words(),
                    "krng::Tally: the number of bins is more than any memory holds", shape.bins);
    owner_ = Words<memory_space>(Kokkos::view_alloc(exec, "krng::Tally: " + label),
                                 shape.words() * shape.bins);
    words_ = detail::TallyWords{shape, owner_.data()};
  }

  /// Not `owner_` itself, which keeps its address and length when it is moved from.
  [[nodiscard]] Words<memory_space> memory() const {
    return Words<memory_space>(words_->data, words_->shape.words() * size());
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
    Kokkos::parallel_for(
        label, Kokkos::RangePolicy<Space, Kokkos::IndexType<std::int64_t>>(exec, 0, size()),
        functor);
  }

  template <class Call>
  static void in_order(const Call& call) {
    Kokkos::fence("krng::Tally: earlier work");
    call(execution_space());
    execution_space().fence("krng::Tally: done");
  }

  Words<memory_space> owner_;
  detail::EmptiedByMove<detail::TallyWords> words_;
};

/// The totals, with no rounding. krng::save writes them to a file, as it does a Pool. Equal totals
/// give equal bytes.
template <class T, class Device>
[[nodiscard]] std::vector<std::byte> save_bytes(const Tally<T, Device>& tally) {
  return detail::encode_tally(tally.impl_image());
}

/// Replaces the totals of a tally that has the saved one's type, size and range.
template <class T, class Device>
void load(const detail::PathArgument& path, const Tally<T, Device>& tally) {
  tally.impl_assign(detail::read_tally(path.text, tally.impl_shape()));
}

template <class T, class Device>
void load_bytes(const void* data, std::size_t size, const Tally<T, Device>& tally) {
  tally.impl_assign(
      detail::decode_tally(static_cast<const std::byte*>(data), size, tally.impl_shape()));
}

}  // namespace krng

#endif
