// MKL's samplers on its Philox4x32-10, as peers of a fill on one thread.
//
// KRNG_MKL(vdRngGamma, GAMMA_GNORM, 2.5, 0, 1) names a function, its method without the prefix
// VSL_RNG_METHOD_, and its parameters. A build without MKL drops all three.
#ifndef KRNG_PERF_TESTS_MKL_HPP
#define KRNG_PERF_TESTS_MKL_HPP

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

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
};

#ifdef KRNG_PERF_MKL
template <class T, class... Parameters, class... Arguments>
MklMethod mkl_method(const std::string& name,
                     int (*generate)(MKL_INT, VSLStreamStatePtr, MKL_INT, T*, Parameters...),
                     MKL_INT method, Arguments... arguments) {
  const auto prepare = [=](int count, int components) -> Launch {
    VSLStreamStatePtr state = nullptr;
    if (vslNewStream(&state, VSL_BRNG_PHILOX4X32X10, 1) != 0) Kokkos::abort("MKL failed");
    const std::shared_ptr<void> stream(state, [](void* old) { vslDeleteStream(&old); });
    return [=, out = buffer<Host, T>(std::int64_t{count} * components)] {
      if (generate(method, stream.get(), count, out.data(), arguments...) != 0) {
        Kokkos::abort("MKL failed");
      }
    };
  };
  return {"MKL Philox " + name.substr(name.find('_') + 1), prepare};
}
#endif

}  // namespace krng::perf

#endif
