/// @file
/// LatinHypercube, a set of points that is spread evenly along every axis.
#ifndef KRNG_SEQUENCES_LATIN_HYPERCUBE_HPP
#define KRNG_SEQUENCES_LATIN_HYPERCUBE_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <cstdint>
#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/base/detail/whole_parameter.hpp>
#include <krng/distributions/detail/integer_parameter.hpp>
#include <krng/math/detail/strata.hpp>
#include <krng/math/detail/unit_interval.hpp>
#include <krng/sequences/detail/feistel.hpp>
#include <krng/streams/source.hpp>
#include <krng/streams/streams.hpp>

namespace krng {

/// A Latin hypercube of `n` points in the unit cube. In every dimension, each of the `n` intervals
/// `[k / n, (k + 1) / n)`, which are called strata, holds exactly one point.
///
/// A coordinate is uniform within its stratum, and is never 0 or 1. Each dimension has its own
/// order of the strata, which is pseudorandom in the way that a Permutation is. The design is from
/// M. McKay, R. Beckman and W. Conover, Technometrics 21(2), 1979.
///
/// Kernels can capture it and call `point`. To write many points to a View, use
/// `krng::fill(view, cube)` from `<krng/sequences.hpp>`.
///
/// @requires `n` is a whole number from 0 to 2^52, or to 2^23 if the coordinates are `float`, since
/// the type cannot tell more strata apart. `dimensions` is positive and fits in an `int`.
/// @cost It allocates nothing. A coordinate takes two Philox blocks and one lookup in a
/// Permutation.
/// @fails A bad argument of a constructor or of `point` throws `std::invalid_argument` on the host,
/// and aborts a kernel on a GPU. A constructor that throws takes no step.
///
/// ```cpp
/// const krng::LatinHypercube cube(10, 3, krng::Source(42));  // 10 points in 3 dimensions
/// int below_half = 0;
/// for (int i = 0; i < 10; ++i) below_half += cube.point(i, 0) < 0.5 ? 1 : 0;
/// assert(below_half == 5);
/// ```
///
/// **Definition.** Dimension d has the `Streams` F = derive(23, d), as docs/specification.md
/// defines it. Point i lies in the interval [k / n, (k + 1) / n), where k is item i of a
/// `Permutation` of n that has F as its key.
///
/// Let r be the first 64-bit word of F's generator(24, i), and let w be stratum(k, r, n), as the
/// entry of `resample` defines it, or its high half for a float. The coordinate is open(w). If that
/// lies outside the interval, it is moved inside by adding or subtracting 2^-23 for a float, or
/// 2^-52 for a double.
class LatinHypercube {
  using Count = detail::IntegerParameter<std::uint64_t>;
  using Dimensions = detail::IntegerParameter<int>;

 public:
  /// Makes a hypercube with no points, to be assigned later.
  KOKKOS_FUNCTION LatinHypercube() : network_(0), strata_(1) {}

  /// Makes the `n` points that `streams` decides. This constructor also works inside a kernel.
  KOKKOS_FUNCTION LatinHypercube(Count n, Dimensions dimensions, const Streams& streams)
      : network_(n.checked("krng::LatinHypercube: n must be a whole number from 0 to 2^52")),
        strata_(size() > 0 ? size() : 1),
        dimensions_(dimensions.checked("krng::LatinHypercube: dimensions must be an int")),
        streams_(streams.impl_assigned()) {
    detail::require(size() <= most_points<double>(),
                    "krng::LatinHypercube: n must be a whole number from 0 to 2^52", size());
    detail::require(dimensions_ > 0, "krng::LatinHypercube: dimensions must be positive",
                    dimensions_);
  }

  /// Makes `n` points from one step of the source. This constructor works only on the host.
  LatinHypercube(Count n, Dimensions dimensions, const Source& source = default_source())
      : LatinHypercube(n, dimensions, source.at(0)) {
    streams_ = source.next();  // only now, so that a refusal takes no step
  }

  /// Returns `n`, the number of points.
  [[nodiscard]] KOKKOS_FUNCTION std::uint64_t size() const { return network_.size(); }
  /// Returns the number of coordinates of each point.
  [[nodiscard]] KOKKOS_FUNCTION int dimensions() const { return dimensions_; }

  /// Returns coordinate `d` of point `i`, as a `float` or a `double`. Both count from 0, and must
  /// be below `dimensions()` and `size()` respectively.
  template <class T = double>
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION T point(detail::IndexParameter i,
                                                    std::int64_t d) const {
    impl_check_type<T>();
    detail::require(i < size(), "krng::LatinHypercube: the index must be below n",
                    std::uint64_t{i});
    detail::require(d >= 0 && d < dimensions_, "krng::LatinHypercube: no such dimension", d);
    const Streams key = streams_.impl_derive(detail::Domain::hypercube_order, d);
    const std::uint64_t stratum = network_.forwards(key, i);
    Philox4x32 offsets = key.impl_engine(detail::Domain::hypercube_offset, i);
    const std::uint64_t exact = strata_.point(stratum, detail::next_word<std::uint64_t>(offsets));

    // A uniform T in (0, 1) can only be an odd multiple of `half`, in units of 2^-64. The one
    // nearest to the exact position may lie just outside the stratum. Its neighbour then lies
    // inside, and is taken instead.
    constexpr std::uint64_t half = std::uint64_t{1} << (64 - detail::precision<T>);
    std::uint64_t word = (exact & ~(2 * half - 1)) | half;
    const std::uint64_t reached = detail::Target::multiply_high(word, size());
    word += (stratum - reached) * (2 * half);
    return detail::unit_open<T>(static_cast<detail::BitsOf<T>>(word >> (64 - 8 * sizeof(T))))
        .value();
  }

  template <class T>
  KOKKOS_FORCEINLINE_FUNCTION void impl_check_type() const {
    static_assert(detail::is_real<T>, "krng::LatinHypercube: a coordinate is a float or a double");
    detail::require(size() <= most_points<T>(),
                    "krng::LatinHypercube: floats cannot tell more than 2^23 strata apart", size());
  }

 private:
  template <class T>
  KOKKOS_FORCEINLINE_FUNCTION static constexpr std::uint64_t most_points() {
    return detail::Ieee<T>::fraction_mask + 1;
  }

  detail::Feistel network_;
  detail::Strata strata_;
  int dimensions_ = 0;
  Streams streams_;
};

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif
