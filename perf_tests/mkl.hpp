// MKL's samplers on its Philox4x32-10, as peers of a fill on one thread.
//
// KRNG_MKL(vdRngGamma, GAMMA_GNORM, 2.5, 0, 1) names a function, its method without the prefix
// VSL_RNG_METHOD_, and its parameters. A build without MKL drops all three.
#ifndef KRNG_PERF_TESTS_MKL_HPP
#define KRNG_PERF_TESTS_MKL_HPP

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "harness.hpp"

#ifdef KRNG_PERF_MKL
#include <mkl_vsl.h>
#define KRNG_MKL(function, method, ...) \
  krng::perf::mkl_method(#method, function, VSL_RNG_METHOD_##method, __VA_ARGS__)
#else
#define KRNG_MKL(...) krng::perf::MklMethod()
#endif

namespace krng::perf {

struct MklMethod {
  std::string name;
  /// For `count` values of `components` numbers each. It is empty without MKL.
  std::function<Launch(int count, int components)> prepare;
  /// How many 32-bit words it takes for `count` values of one number each.
  std::function<std::int64_t(int count)> words;
};

#ifdef KRNG_PERF_MKL
inline void check_mkl(int status) {
  if (status != 0) Kokkos::abort("MKL failed");
}

inline std::shared_ptr<void> new_mkl_stream() {
  VSLStreamStatePtr state = nullptr;
  check_mkl(vslNewStream(&state, VSL_BRNG_PHILOX4X32X10, 1));
  return {state, [](void* old) { vslDeleteStream(&old); }};
}

/// MKL does not tell a stream's position, so this looks for its next words in a new stream.
inline std::int64_t position_of(void* stream, int most) {
  const auto next_words = [](void* from, int count) {
    std::vector<unsigned> words(count);
    check_mkl(viRngUniformBits(VSL_RNG_METHOD_UNIFORMBITS_STD, from, count, words.data()));
    return words;
  };
  const auto next = next_words(stream, 4);
  const auto all = next_words(new_mkl_stream().get(), most + 4);
  const auto place = std::search(all.begin(), all.end(), next.begin(), next.end());
  if (place == all.end()) Kokkos::abort("MKL took more words than expected");
  return place - all.begin();
}

template <class T, class... Parameters, class... Arguments>
MklMethod mkl_method(const std::string& name,
                     int (*generate)(MKL_INT, VSLStreamStatePtr, MKL_INT, T*, Parameters...),
                     MKL_INT method, Arguments... arguments) {
  const auto prepare = [=](int count, int components) -> Launch {
    return [=, stream = new_mkl_stream(), out = buffer<Host, T>(std::int64_t{count} * components)] {
      check_mkl(generate(method, stream.get(), count, out.data(), arguments...));
    };
  };
  const auto words = [=](int count) {
    const auto stream = new_mkl_stream();
    std::vector<T> out(count);
    check_mkl(generate(method, stream.get(), count, out.data(), arguments...));
    return position_of(stream.get(), 16 * count);
  };
  return {"MKL Philox " + name.substr(name.find('_') + 1), prepare, words};
}
#endif

}  // namespace krng::perf

#endif
