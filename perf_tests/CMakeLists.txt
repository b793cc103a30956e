# One program holds every *_benchmark.cpp, so that all ratios come from one run.

file(GLOB benchmarks CONFIGURE_DEPENDS *_benchmark.cpp)
if(KRNG_TEST_FILTER)
  list(FILTER benchmarks INCLUDE REGEX "${KRNG_TEST_FILTER}")
endif()
add_executable(krng_perf harness.cpp ${benchmarks})
target_link_libraries(krng_perf PRIVATE krng::krng benchmark::benchmark)
if(benchmarks MATCHES catalog_benchmark)
  target_link_libraries(krng_perf PRIVATE krng_catalog)
endif()
# The shortest loops here run at half speed if they happen to straddle two cache lines.
set_source_files_properties(policy_benchmark.cpp PROPERTIES
  COMPILE_OPTIONS -falign-loops=64 SKIP_PRECOMPILE_HEADERS ON)
krng_developer_target(krng_perf)
krng_precompile_kokkos(krng_perf)

if(Kokkos_ENABLE_CUDA OR Kokkos_DEVICES MATCHES "CUDA")
  find_package(CUDAToolkit QUIET)
  if(TARGET CUDA::curand)
    target_link_libraries(krng_perf PRIVATE CUDA::curand)
    target_compile_definitions(krng_perf PRIVATE KRNG_PERF_CURAND)
  endif()
endif()

# MKL is a peer where its prefix is in CMAKE_PREFIX_PATH or MKLROOT.
find_path(KRNG_MKL_INCLUDE mkl_vsl.h HINTS ENV MKLROOT PATH_SUFFIXES include mkl)
set(mkl_libraries)
foreach(part IN ITEMS intel_lp64 sequential core)
  find_library(KRNG_MKL_${part} mkl_${part} HINTS ENV MKLROOT PATH_SUFFIXES lib lib/intel64)
  list(APPEND mkl_libraries ${KRNG_MKL_${part}})
endforeach()
if(KRNG_MKL_INCLUDE AND NOT mkl_libraries MATCHES NOTFOUND)
  target_include_directories(krng_perf SYSTEM PRIVATE "${KRNG_MKL_INCLUDE}")
  target_link_libraries(krng_perf PRIVATE -Wl,--no-as-needed ${mkl_libraries})
  target_compile_definitions(krng_perf PRIVATE KRNG_PERF_MKL)
endif()

# Files with one include each, for scripts/lib/compile_time.py.
function(krng_add_include_target name header)
  set(source "${CMAKE_CURRENT_BINARY_DIR}/include_${name}.cpp")
  file(CONFIGURE OUTPUT "${source}" CONTENT "#include <${header}>\n")
  add_library(krng_include_${name} OBJECT EXCLUDE_FROM_ALL "${source}")
  target_link_libraries(krng_include_${name} PRIVATE Kokkos::kokkos)
  target_include_directories(krng_include_${name} PRIVATE "${PROJECT_SOURCE_DIR}/include")
endfunction()
krng_add_include_target(krng krng/krng.hpp)
krng_add_include_target(kokkos Kokkos_Core.hpp)
