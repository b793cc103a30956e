// The fallbacks of the exact primitives. They are compiled with the SIMD kernels' fixed flags.
#include <cmath>
#include <krng/base/detail/library_math.hpp>

namespace krng::detail::host {
namespace {

bool detect_fma() noexcept {
#ifdef __x86_64__
  __builtin_cpu_init();
  return __builtin_cpu_supports("fma");
#else
  return false;
#endif
}

template <class T>
T fused_horner(T x, const T* c, int count) {
  T sum = c[count - 1];
  for (int i = count - 2; i >= 0; --i) sum = std::fma(sum, x, c[i]);
  return sum;
}

}  // namespace

float library_horner(float x, const float* c, int count) noexcept {
  return fused_horner(x, c, count);
}
double library_horner(double x, const double* c, int count) noexcept {
  return fused_horner(x, c, count);
}

const bool cpu_has_fma = detect_fma();

float library_fma(float a, float b, float c) noexcept { return std::fma(a, b, c); }
double library_fma(double a, double b, double c) noexcept { return std::fma(a, b, c); }
float library_sqrt(float x) noexcept { return std::sqrt(x); }
double library_sqrt(double x) noexcept { return std::sqrt(x); }
float library_div(float a, float b) noexcept { return a / b; }
double library_div(double a, double b) noexcept { return a / b; }

}  // namespace krng::detail::host
