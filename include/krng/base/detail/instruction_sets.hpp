// The one list of the host's instruction sets. SimdPath, the choice at run time, the build and the
// tests all come from it, so a new set needs a row here and the file src/simd/<name>.hpp.
#ifndef KRNG_BASE_DETAIL_INSTRUCTION_SETS_HPP
#define KRNG_BASE_DETAIL_INSTRUCTION_SETS_HPP

/// Each row has a name, the processors that may have the set (empty for all), and the features it
/// needs, as GCC's -m options spell them. The last row that a processor has is its default. New
/// rows go at the end, because a row's place is its SimdPath. CMake reads the rows too.
// clang-format off
#define KRNG_FOR_EACH_INSTRUCTION_SET(row) \
  row(portable, "", "") \
  row(avx2, "x86_64 AMD64 amd64", "avx2 fma popcnt") \
  row(avx512, "x86_64 AMD64 amd64", "avx2 fma popcnt avx512f avx512dq avx512vl avx512bw") \
  row(neon, "aarch64 arm64 ARM64", "")
// clang-format on

#endif
