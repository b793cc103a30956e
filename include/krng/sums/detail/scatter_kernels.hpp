// The parts of a ScatterSum that know about Views: its types, its access, and its kernels.
#ifndef KRNG_SUMS_DETAIL_SCATTER_KERNELS_HPP
#define KRNG_SUMS_DETAIL_SCATTER_KERNELS_HPP

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <krng/base/detail/kokkos_internals.hpp>
#include <krng/sums/detail/scatter_words.hpp>
#include <type_traits>

// Kokkos 5's header of graphs does not compile after that of ScatterView. It comes first here, so
// that a program can still include it after krng.
#ifndef KOKKOS_SCATTER_VIEW_HPP
#include <Kokkos_Graph.hpp>
#include <Kokkos_ScatterView.hpp>
#endif

namespace krng::detail {

/// A View's data type with another type of element.
template <class DataType, class Element>
struct WithElement {
  using type = Element;
};
template <class DataType, class Element>
struct WithElement<DataType*, Element> {
  using type = typename WithElement<DataType, Element>::type*;
};
template <class DataType, std::size_t N, class Element>
struct WithElement<DataType[N], Element> {
  using type = typename WithElement<DataType, Element>::type[N];
};

template <class DataType, class... Properties>
struct ScatterTypes {
  using Shared = Kokkos::Experimental::ScatterNonDuplicated;
  using Duplicated = Kokkos::Experimental::ScatterDuplicated;
  // A View ignores a property that is void.
  using Values =
      Kokkos::View<DataType, std::conditional_t<std::is_same_v<Properties, Shared> ||
                                                    std::is_same_v<Properties, Duplicated>,
                                                void, Properties>...>;
  using Layout = typename Values::array_layout;
  using Device = typename Values::device_type;

  static constexpr bool is_left = std::is_same_v<Layout, Kokkos::LayoutLeft>;
  static_assert(is_left || std::is_same_v<Layout, Kokkos::LayoutRight>,
                "krng::ScatterSum: the layout must be LayoutLeft or LayoutRight");
  static constexpr bool has_copies =
      Kokkos::SpaceAccessibility<typename Values::execution_space, Kokkos::HostSpace>::accessible &&
      !(std::is_same_v<Properties, Shared> || ...);

  using Words = Kokkos::View<typename WithElement<DataType, std::int64_t>::type, Layout, Device>;
  // The ScatterView's words are unsigned, because their sums may wrap.
  using UnsignedData = typename WithElement<DataType, std::uint64_t>::type;
  using UnsignedWords = Kokkos::View<UnsignedData, Layout, Device>;
  using Scatter =
      Kokkos::Experimental::ScatterView<UnsignedData, Layout, Device,
                                        Kokkos::Experimental::ScatterSum,
                                        std::conditional_t<has_copies, Duplicated, Shared>>;
};

/// What ScatterSum::access returns. It asks the ScatterView only where the thread's words begin,
/// and keeps all that it needs by value. A compiler must assume that a store to a word changes any
/// integer in memory, so it would otherwise load the extents again for each term.
template <class Types>
class ScatterAccess {
  using T = typename Types::Values::value_type;
  static constexpr int rank = Types::Values::rank();

 public:
  class Bin {
   public:
    KOKKOS_FORCEINLINE_FUNCTION Bin(const ScatterAccess& access, std::uint64_t& word)
        : access_(access), word_(word) {}

    /// A float's term is a double too, so that a double is rounded only once.
    KOKKOS_FORCEINLINE_FUNCTION void operator+=(double x) const { access_.add(word_, x); }
    KOKKOS_FORCEINLINE_FUNCTION void operator-=(double x) const { *this += -x; }
    template <class X, IfExact<X, T> = 0>
    KOKKOS_FORCEINLINE_FUNCTION void operator+=(X x) const {
      *this += x.impl_value();
    }
    template <class X, IfExact<X, T> = 0>
    KOKKOS_FORCEINLINE_FUNCTION void operator-=(X x) const {
      *this -= x.impl_value();
    }
    KOKKOS_FORCEINLINE_FUNCTION void operator++() const { *this += 1; }
    KOKKOS_FORCEINLINE_FUNCTION void operator--() const { *this -= 1; }
    KOKKOS_FORCEINLINE_FUNCTION void operator++(int) const { *this += 1; }
    KOKKOS_FORCEINLINE_FUNCTION void operator--(int) const { *this -= 1; }

   private:
    const ScatterAccess& access_;
    std::uint64_t& word_;
  };

  KOKKOS_FORCEINLINE_FUNCTION ScatterAccess(const typename Types::Scatter& scatter,
                                            const typename Types::Words& words,
                                            const ScatterWords& bins)
      : ScatterAccess(scatter, words, bins, std::make_index_sequence<rank>()) {}

  template <class... Indices>
  KOKKOS_FORCEINLINE_FUNCTION Bin operator()(Indices... indices) const {
    static_assert(sizeof...(Indices) == rank && (!std::is_floating_point_v<Indices> && ...),
                  "krng::ScatterSum: give one integer for each dimension");
#ifdef KOKKOS_ENABLE_DEBUG_BOUNDS_CHECK
    static_cast<void>(access_(indices...));
#endif
    const std::int64_t index[] = {static_cast<std::int64_t>(indices)..., 0};
    std::int64_t offset = 0;
    KRNG_UNROLL
    for (int k = 0; k < rank; ++k) {
      const int d = Types::is_left ? rank - 1 - k : k;
      offset = offset * extents_[d] + index[d];
    }
    return {*this, first_[offset]};
  }
  template <class Index>
  KOKKOS_FORCEINLINE_FUNCTION Bin operator[](Index index) const {
    return (*this)(index);
  }

 private:
  template <std::size_t... d>
  KOKKOS_FORCEINLINE_FUNCTION ScatterAccess(const typename Types::Scatter& scatter,
                                            const typename Types::Words& words,
                                            const ScatterWords& bins,
                                            std::index_sequence<d...> /*dimensions*/)
      : access_(scatter.access()),
        first_(bins.size == 0 ? nullptr : &element_of(access_((0 * d)...))),
        extents_{static_cast<std::int64_t>(words.extent(d))..., 0},
        original_(bins),
        bins_(bins),
        thread_(Types::has_copies ? ScatterWords::Thread{} : bins.new_thread()) {}

  KOKKOS_FORCEINLINE_FUNCTION void add(std::uint64_t& word, double x) const {
    if constexpr (Types::has_copies) {
      KOKKOS_IF_ON_HOST((bins_.add_to_copy(word, x, original_);))
    } else {
      bins_.add_to_total(word, x, thread_);
    }
  }

  decltype(std::declval<typename Types::Scatter>().access()) access_;
  std::uint64_t* first_;
  std::int64_t extents_[rank + 1];
  const ScatterWords& original_;
  ScatterWords bins_;
  mutable ScatterWords::Thread thread_;
};

/// It has an item for each total, and one more for the notes.
struct ClearWords {
  ScatterWords bins;

  KOKKOS_FUNCTION void operator()(std::int64_t i) const {
    if (i < bins.size) {
      bins.totals[i] = 0;
    } else {
      *bins.notes = {};
    }
  }
};

struct ClearCopies {
  ScatterWords bins;
  std::int64_t count;

  KOKKOS_FUNCTION void operator()(std::int64_t i) const { bins.clear_copies(i, count); }
};

/// Checks each total, and calls use(bins, i). `Use::is_read` tells whether the totals are complete.
template <class Use>
struct CheckWords {
  ScatterWords bins;
  Use use;
  bool aborts;

  KOKKOS_FUNCTION void operator()(std::int64_t i) const {
    if (!bins.is_faulty(i, Use::is_read)) {
      use(bins, i);
    } else if (aborts) {
      bins.check(*bins.notes);
    }
  }
};

template <bool are_complete>
struct KeepWords {
  static constexpr bool is_read = are_complete;
  KOKKOS_FUNCTION void operator()(const ScatterWords& /*bins*/, std::int64_t /*i*/) const {}
};

/// Writes or adds each total to the element of a View that has its indices.
template <class T, bool adds>
class WriteTotals {
 public:
  static constexpr bool is_read = true;

  template <class Words, class View>
  WriteTotals(const Words& words, const View& out) : out_(out.data()) {
    require(out.data() != nullptr || out.size() == 0,
            "krng::ScatterSum: the View is not allocated");
    constexpr int rank = View::rank();
    constexpr bool is_left = std::is_same_v<typename Words::array_layout, Kokkos::LayoutLeft>;
    for (int k = 0; k < rank; ++k) {
      const int d = is_left ? k : rank - 1 - k;
      require(out.extent(d) == words.extent(d),
              "krng::ScatterSum: the View's extents must be the sum's", out.extent(d));
      // A dimension that goes on where the last one ends is joined to it, which saves a division.
      if (axes_ == 0 || out.stride(d) != strides_[axes_ - 1] * extents_[axes_ - 1]) {
        extents_[axes_] = 1;
        strides_[axes_++] = out.stride(d);
      }
      extents_[axes_ - 1] *= out.extent(d);
    }
  }

  KOKKOS_FUNCTION void operator()(const ScatterWords& bins, std::int64_t i) const {
    std::size_t index = i;
    std::size_t offset = 0;
    int k = 0;
    for (; k + 1 < axes_; index /= extents_[k++]) offset += index % extents_[k] * strides_[k];
    T& out = out_[offset + index * strides_[k]];
    const Real<T> total(Real<double>::wrap(bins.value_of(bins.totals[i])));
    out = adds ? (total + out).value() : total.value();
  }

 private:
  T* out_;
  int axes_ = 0;  // the fastest comes first
  Kokkos::Array<std::size_t, 8> extents_{};
  Kokkos::Array<std::size_t, 8> strides_{};
};

}  // namespace krng::detail

#endif
