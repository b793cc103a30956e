// The parameters of a fill with per_element, as its kernels read them.
#ifndef KRNG_ALGORITHMS_DETAIL_FILLS_ELEMENT_PARAMETERS_HPP
#define KRNG_ALGORITHMS_DETAIL_FILLS_ELEMENT_PARAMETERS_HPP

#include <array>
#include <cstddef>
#include <cstdint>
#include <krng/algorithms/detail/fills/plan.hpp>
#include <krng/algorithms/detail/fills/shape.hpp>
#include <krng/base/detail/basics.hpp>
#include <utility>

namespace krng::detail {

/// Maps a logical (row-major) index, counted from the output's first element, to the offset in
/// memory of the matching element of a parameter's View.
struct ParameterMap {
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION std::int64_t offset(std::uint64_t index) const {
    std::int64_t sum = 0;
    KRNG_DO_NOT_UNROLL
    for (int d = 0; d < rank; ++d) {
      const std::uint64_t i = index / steps[d];
      index -= i * steps[d];
      sum += static_cast<std::int64_t>(i) * strides[d];
    }
    return sum;
  }

  bool is_like_output;  // whether the parameter has the output's strides, and so its offsets
  int rank;             // without the dimensions of extent 1
  Kokkos::Array<std::uint64_t, max_fill_rank> steps;
  Kokkos::Array<std::int64_t, max_fill_rank> strides;
};

/// Makes the map for one parameter's View. It also marks the output's dimensions that must not be
/// merged, because they are not contiguous in the parameter. Throws std::invalid_argument unless
/// the two have the same extents and either coincide or do not overlap. `number` names the
/// parameter in the message, counting from 1.
ParameterMap map_parameter(FillShape& output, const FillShape& parameter, int number);

template <class T>
struct ViewParameter {
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION std::int64_t offset(std::uint64_t index) const {
    return map.offset(index);
  }
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION std::int64_t offset(std::uint64_t index,
                                                                std::int64_t in_output) const {
    return map.is_like_output ? in_output : map.offset(index);
  }
  KOKKOS_FORCEINLINE_FUNCTION const T& operator[](std::int64_t at) const { return data[at]; }

  const T* data;
  ParameterMap map;
};

template <class T>
struct ScalarParameter {
  template <class... Place>
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION static std::int64_t offset(Place... /*place*/) {
    return 0;
  }
  KOKKOS_FORCEINLINE_FUNCTION const T& operator[](std::int64_t /*at*/) const { return value; }

  T value;
};

template <std::size_t p, class Parameter>
struct NumberedParameter {
  Parameter parameter;
};

/// A tuple of all the parameters. It stands in for std::tuple, which a GPU cannot use.
template <class Numbers, class... Parameters>
struct ElementParameters;

template <std::size_t... p, class... Parameters>
struct ElementParameters<std::index_sequence<p...>, Parameters...>
    : NumberedParameter<p, Parameters>... {
  /// Constructs the distribution of one element, given its logical index and offset in the output.
  template <class Distribution>
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Distribution
  make([[maybe_unused]] std::uint64_t index, [[maybe_unused]] std::int64_t in_output) const {
    return Distribution(at<p, Parameters>()[at<p, Parameters>().offset(index, in_output)]...);
  }

  /// Calls visit(row, column, parameters...) for each element of a tile.
  template <class Visit>
  [[gnu::always_inline]] void for_each_in(const FillPlan& plan, const Tile& tile,
                                          const Visit& visit) const {
    using Offsets = std::array<std::int64_t, sizeof...(p)>;
    const auto offsets = [&]([[maybe_unused]] std::uint64_t index) {
      return Offsets{at<p, Parameters>().offset(index)...};
    };
    [[maybe_unused]] const Offsets corner = offsets(tile.first - plan.first);
    [[maybe_unused]] const Offsets down = offsets(plan.rows.step);
    [[maybe_unused]] const Offsets across = offsets(1);
    const ElementParameters own = *this;  // a copy that no store can change
    const int rows = tile.rows;
    const int columns = tile.columns;
    for (int row = 0; row < rows; ++row) {
      for (int column = 0; column < columns; ++column) {
        visit(row, column,
              own.at<p, Parameters>()[corner[p] + row * down[p] + column * across[p]]...);
      }
    }
  }

 private:
  template <std::size_t number, class Parameter>
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION const Parameter& at() const {
    return static_cast<const NumberedParameter<number, Parameter>&>(*this).parameter;
  }
};

}  // namespace krng::detail

#endif
