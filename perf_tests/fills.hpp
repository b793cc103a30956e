// What the benchmarks of fill share.
#ifndef KRNG_PERF_TESTS_FILLS_HPP
#define KRNG_PERF_TESTS_FILLS_HPP

#include <cstddef>
#include <cstdint>
#include <krng/algorithms/fill.hpp>
#include <krng/engines/philox.hpp>
#include <string>
#include <type_traits>
#include <vector>

#include "harness.hpp"
#include "mkl.hpp"

namespace krng::perf {

template <class Space, class T, class Distribution>
void add_krng(const Group& group, const Distribution& distribution, std::int64_t length) {
  group.add("krng", [=] {
    return [=, exec = instance<Space>(), out = buffer<Space, T>(length)] {
      fill(exec, out, distribution);
    };
  });
}

/// A group with krng in it, and on a GPU memset.
template <class Space, class Distribution, class T = typename Distribution::result_type>
Group fill_group(const std::string& work, const Distribution& distribution,
                 std::int64_t length = fill_length<Space, T>) {
  Group group(title<Space>("fill " + work), length);
  add_krng<Space, T>(group, distribution, length);
  if constexpr (!std::is_same_v<Space, Host>) {
    group.add("memset", [=] {  // Kokkos zeroes a View with the backend's memset
      return [out = buffer<Space, T>(length)] { Kokkos::deep_copy(Space(), out, T{}); };
    });
  }
  return group;
}

inline constexpr double no_aim = 0;
inline constexpr double numpy_aim = 3;

/// MKL makes a double from 32 bits, where krng takes 64, so the aim for doubles is in
/// add_word_rates.
template <class T>
inline constexpr double mkl_aim = std::is_same_v<T, double> ? no_aim : 1;

template <class T>
inline constexpr int components_of = 1;
template <class T, std::size_t N>
inline constexpr int components_of<Kokkos::Array<T, N>> = N;

/// Sets a CPU's fill of T beside the fastest of MKL's methods, and beside NumPy if numpy_peer.py
/// has a row of the group's name.
template <class T>
void add_cpu_peers(const Group& group, const std::vector<MklMethod>& methods, double aim,
                   double aim_beside_numpy = numpy_aim) {
  for (const MklMethod& method : methods) {
    if (!method.prepare) continue;
    group.add(method.name, [method, count = static_cast<int>(group.values())] {
      return method.prepare(count, components_of<T>);
    });
  }
  group.target("krng", "NumPy", aim_beside_numpy);
  group.target("krng", "MKL", aim);
}

/// Sets a CPU's fill beside MKL's by the rate at which each consumes Philox's 32-bit words.
template <class Distribution, class T = typename Distribution::result_type>
void add_word_rates(const std::string& work, const Distribution& distribution,
                    const std::vector<MklMethod>& methods) {
  if (methods.empty() || !methods[0].prepare) return;
  constexpr int length = fill_length<Host, T>;
  constexpr int per_block = detail::values_per_block<Distribution>;
  Philox4x32 engine;
  for (int i = 0; i < length; i += per_block) draw<per_block>(distribution, engine);

  // Each contender has a count of its own, so each has its own Group of the one name.
  const std::string name = title<Host>("words of fill " + work);
  const Group group(name, static_cast<std::int64_t>(engine.offset()));
  add_krng<Host, T>(group, distribution, length);
  for (const MklMethod& method : methods) {
    Group(name, method.words(length)).add(method.name, [method] {
      return method.prepare(length, 1);
    });
  }
  group.target("krng", "MKL", 1);
}

}  // namespace krng::perf

#endif
