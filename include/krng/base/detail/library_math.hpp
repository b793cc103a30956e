// What the host's exact arithmetic falls back on where it has no instruction to use.
#ifndef KRNG_BASE_DETAIL_LIBRARY_MATH_HPP
#define KRNG_BASE_DETAIL_LIBRARY_MATH_HPP

namespace krng::detail::host {

/// Whether an x86-64 processor has the FMA instruction. It is false until static initialisation has
/// run, which is safe because the fallback gives the same bits.
extern const bool cpu_has_fma;

// These are compiled in krng's library, so that the user's compiler flags cannot change them.
[[gnu::const]] float library_fma(float a, float b, float c) noexcept;
[[gnu::const]] double library_fma(double a, double b, double c) noexcept;
[[gnu::const]] float library_sqrt(float x) noexcept;
[[gnu::const]] double library_sqrt(double x) noexcept;
[[gnu::const]] float library_div(float a, float b) noexcept;
[[gnu::const]] double library_div(double a, double b) noexcept;

/// Horner's rule on an x86-64 processor without the FMA instruction.
[[gnu::pure, gnu::cold]] float library_horner(float x, const float* c, int count) noexcept;
[[gnu::pure, gnu::cold]] double library_horner(double x, const double* c, int count) noexcept;

}  // namespace krng::detail::host

#endif
