// Runs plain float and double arithmetic in a kernel, and tells whether it rounded as Exact does.
// With WITH_KOKKOS the kernel is Kokkos', and otherwise the program needs no Kokkos runtime.
#include <algorithm>
#include <cstdio>

#include "plain_formula.hpp"

#ifdef WITH_KOKKOS
#include <Kokkos_Core.hpp>
#else
#include "launch.hpp"
#endif

namespace krng::test {

template <class T>
int inexact_results() {
  constexpr int items = 4096;
  const std::vector<T> arguments = formula_arguments<T>(items);
#ifdef WITH_KOKKOS
  const Kokkos::View<T*> x("x", arguments.size());
  const auto host = Kokkos::create_mirror_view(x);
  std::copy(arguments.begin(), arguments.end(), host.data());
  Kokkos::deep_copy(x, host);
  Kokkos::parallel_for(
      items, KOKKOS_LAMBDA(std::int64_t i) { plain_formula(&x(formula_values * i)); });
  Kokkos::deep_copy(host, x);
  return count_inexact(arguments, host.data());
#else
  const auto x = allocate<T>(arguments.size());
  std::copy(arguments.begin(), arguments.end(), x.get());
  launch(items, [first = x.get()](std::int64_t i) { plain_formula(first + formula_values * i); });
  return count_inexact(arguments, x.get());
#endif
}

}  // namespace krng::test

int main() {
#ifdef WITH_KOKKOS
  const Kokkos::ScopeGuard kokkos;
#endif
  const int floats = krng::test::inexact_results<float>();
  const int doubles = krng::test::inexact_results<double>();
  if (floats + doubles == 0) return std::puts("plain arithmetic is exact") < 0 ? 1 : 0;
  std::printf("plain arithmetic differs in %d floats and %d doubles\n", floats, doubles);
  return 1;
}
