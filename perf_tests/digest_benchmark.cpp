// krng::digest beside a plain sum of the same View.
//
// Where krng is slow, and why:
//
// - CPU: digest of data in the cache. A vector of words takes 14 instructions and a sum takes one.
//   Words that lie apart are loaded one at a time, and a row is hashed once more.
#include <cstdint>
#include <krng/algorithms/digest.hpp>
#include <string>
#include <type_traits>

#include "harness.hpp"

namespace krng::perf::digest_benchmark {
namespace {

struct Padded {
  double x[3];
  int kind;
};

/// An item adds up one row.
template <class View, class Sum>
struct AddRow {
  KOKKOS_FUNCTION void operator()(int i, Sum& sum) const {
    if constexpr (std::is_same_v<typename View::value_type, Padded>) {
      sum += view(i).x[0] + view(i).x[1] + view(i).x[2] + view(i).kind;
    } else if constexpr (View::rank() == 1) {
      sum += view(i);
    } else {
      Sum row = 0;
      for (int k = 0; k < view.extent_int(1); ++k) row += view(i, k);
      sum += row;
    }
  }
  View view;
};

template <class Space, class Data, class Layout, class Sum, class... Columns>
void compare_with_sum(const std::string& name, std::int64_t bytes, Columns... columns) {
  using View = Kokkos::View<Data, Layout, Space>;
  const auto row_bytes = static_cast<std::int64_t>(View("row", 1, columns...).size() *
                                                   sizeof(typename View::value_type));
  const std::int64_t rows = bytes / row_bytes;
  const Group group(title<Space>("digest of " + std::to_string(bytes >> 20) + " MiB of " + name),
                    bytes);
  const auto add = [&](const char* contender, auto work) {
    group.add(contender, [=] {
      return [=, view = View("view", rows, columns...), exec = instance<Space>()] {
        work(exec, view);
      };
    });
  };
  add("in order", [](const Space& exec, const View& view) { return digest(exec, view); });
  add("any_order",
      [](const Space& exec, const View& view) { return digest(exec, view, any_order); });
  add("sum", [rows](const Space& exec, const View& view) {
    Sum sum = 0;
    Kokkos::parallel_reduce("perf", range_of(exec, rows), AddRow<View, Sum>{view}, sum);
  });
  group.target("in order", "sum", 0.7);
  group.target("any_order", "sum", 0.7);
}

template <class Space>
void add_digests() {
  using Left = Kokkos::LayoutLeft;
  using Right = Kokkos::LayoutRight;
  for (const std::int64_t bytes : {1 << 20, 1 << 29}) {
    compare_with_sum<Space, double*, Right, double>("doubles", bytes);
    compare_with_sum<Space, float*, Right, float>("floats", bytes);
    compare_with_sum<Space, int*, Right, std::int64_t>("ints", bytes);
    compare_with_sum<Space, std::uint8_t*, Right, std::int64_t>("bytes", bytes);
    compare_with_sum<Space, double* [3], Right, double>("triples, LayoutRight", bytes);
    compare_with_sum<Space, double* [3], Left, double>("triples, LayoutLeft", bytes);
    compare_with_sum<Space, double**, typename Space::array_layout, double>("rows of 100", bytes,
                                                                            100);
    compare_with_sum<Space, Padded*, Right, double>("structs with padding", bytes);
  }
}

const Registration registration([] {
  add_digests<Host>();
  if constexpr (has_gpu) add_digests<Device>();
});

}  // namespace
}  // namespace krng::perf::digest_benchmark
