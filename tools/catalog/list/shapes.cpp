// The digests of fills in several ranks and layouts, and through windows.
//
// Each View below is filled with `Uniform<float>{}`, `Normal<double>{}` and `Gamma<double>{2.5}` in
// turn. It is read in row-major order, so all layouts of a shape have the same digest.
//
// - `fill/left2`, `right2`, `strided2`: 131 x 77
// - `fill/left3`, `right3`: 37 x 5 x 67
// - `fill/left5`, `right5`: 7 x 3 x 9 x 2 x 11
// - `window/vector`, `left2`, `right2`, `left3`, `right3`: A vector of 10001, or the shapes above,
//   as a window into a larger array. That array has 2^33 elements before it in the first dimension,
//   7 before it in the others, and 4 after it in each.
//
// `fill/long_uniform` and `fill/long_normal` are 2^20 + 1003 values of `Uniform<float>{}` and of
// `Normal<double>{}`. They are that long so that a GPU's threads take several blocks each.
#include <Kokkos_Core.hpp>
#include <cstddef>
#include <cstdint>
#include <krng/algorithms/fill.hpp>
#include <krng/distributions/gamma.hpp>
#include <krng/distributions/normal.hpp>
#include <krng/distributions/uniform.hpp>

#include "../buffer.hpp"
#include "../sections.hpp"

namespace krng::catalog {
namespace {

/// Calls fill_with for distributions with four, two and one values a block, and joins the results.
template <class FillWith>
Words for_each_block_size(const FillWith& fill_with) {
  Words words = fill_with(Uniform<float>{});
  append(words, fill_with(Normal<double>{}));
  append(words, fill_with(Gamma<double>{2.5}));
  return words;
}

template <class T, std::size_t rank>
struct Pointers {
  using type = typename Pointers<T, rank - 1>::type*;
};
template <class T>
struct Pointers<T, 0> {
  using type = T;
};

/// Fills a View of those extents, as a whole array or as a window. The window's array has 7 more
/// elements before it and 4 after it in each dimension, but 2^33 before it in the first.
template <class Space, class Layout, bool is_window, int... extents>
Words fill_shape(const Streams& streams) {
  constexpr std::size_t rank = sizeof...(extents);
  Window<rank> window{{}, {extents...}};
  for (std::size_t d = 0; is_window && d < rank; ++d) {
    window.origin[d] = d == 0 ? std::int64_t{1} << 33 : 7;
    window.global_extents[d] += window.origin[d] + 4;
  }
  return for_each_block_size([&](auto distribution) {
    using T = typename decltype(distribution)::result_type;
    const ViewIn<Space, typename Pointers<T, rank>::type, Layout> view("krng::catalog", extents...);
    if constexpr (is_window) {
      fill(Space(), view, streams, distribution, window);
    } else {
      fill(Space(), view, streams, distribution);
    }
    return row_major(view);
  });
}

/// Fills a matrix with gaps in both dimensions, which starts at an element that is not aligned.
template <class Space>
Words fill_strided(const Streams& streams) {
  return for_each_block_size([&](auto distribution) {
    using T = typename decltype(distribution)::result_type;
    const Buffer<Space> buffer(400 * 131 * sizeof(T));
    const ViewIn<Space, T**, Kokkos::LayoutStride> view(buffer.template as<T>() + 1,
                                                        Kokkos::LayoutStride(131, 400, 77, 5));
    fill(Space(), view, streams, distribution);
    return row_major(view);
  });
}

/// Fills a vector that is long enough for a GPU's threads to take several blocks each.
template <class Space, class Distribution>
Words fill_long(const Streams& streams) {
  const ViewIn<Space, typename Distribution::result_type*> view("krng::catalog", (1 << 20) + 1003);
  fill(Space(), view, streams, Distribution{});
  return row_major(view);
}

}  // namespace

KRNG_CATALOG_SECTION(add_shapes) {
  using Left = Kokkos::LayoutLeft;
  using Right = Kokkos::LayoutRight;
  append(backend.calls, {{"fill", "left2", fill_shape<Space, Left, false, 131, 77>},
                         {"fill", "right2", fill_shape<Space, Right, false, 131, 77>},
                         {"fill", "strided2", fill_strided<Space>},
                         {"fill", "left3", fill_shape<Space, Left, false, 37, 5, 67>},
                         {"fill", "right3", fill_shape<Space, Right, false, 37, 5, 67>},
                         {"fill", "left5", fill_shape<Space, Left, false, 7, 3, 9, 2, 11>},
                         {"fill", "right5", fill_shape<Space, Right, false, 7, 3, 9, 2, 11>},
                         {"fill", "long_uniform", fill_long<Space, Uniform<float>>},
                         {"fill", "long_normal", fill_long<Space, Normal<double>>},
                         {"window", "vector", fill_shape<Space, Right, true, 10'001>},
                         {"window", "left2", fill_shape<Space, Left, true, 131, 77>},
                         {"window", "right2", fill_shape<Space, Right, true, 131, 77>},
                         {"window", "left3", fill_shape<Space, Left, true, 37, 5, 67>},
                         {"window", "right3", fill_shape<Space, Right, true, 37, 5, 67>}});
}

}  // namespace krng::catalog
