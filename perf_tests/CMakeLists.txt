# One program holds every *_benchmark.cpp, so that all ratios come from one run.

file(GLOB benchmarks CONFIGURE_DEPENDS *_benchmark.cpp)
if(KRNG_TEST_FILTER)
  list(FILTER benchmarks INCLUDE REGEX "${KRNG_TEST_FILTER}")
endif()
add_library(krng_perf_harness OBJECT harness.cpp)
target_link_libraries(krng_perf_harness PUBLIC krng::krng benchmark::benchmark)
add_executable(krng_perf ${benchmarks})
target_link_libraries(krng_perf PRIVATE krng_perf_harness)
# The shortest loops here run at half speed if they happen to straddle two cache lines.
set_source_files_properties(policy_benchmark.cpp PROPERTIES
  COMPILE_OPTIONS -falign-loops=64 SKIP_PRECOMPILE_HEADERS ON)

# A second program times a fill from each distribution of the catalog. It gives no ratios, so
# scripts/benchmark need not compile the catalog.
add_executable(krng_perf_catalog catalog_fills.cpp)
target_link_libraries(krng_perf_catalog PRIVATE krng_perf_harness krng_catalog)

foreach(target IN ITEMS krng_perf_harness krng_perf krng_perf_catalog)
  krng_developer_target(${target})
  krng_precompile_kokkos(${target})
endforeach()

if(Kokkos_ENABLE_CUDA)
  find_package(CUDAToolkit QUIET)
  if(TARGET CUDA::curand)
    target_link_libraries(krng_perf PRIVATE CUDA::curand)
    target_compile_definitions(krng_perf PRIVATE KRNG_PERF_CURAND)
  endif()
elseif(Kokkos_ENABLE_HIP)
  find_package(rocrand QUIET HINTS ENV ROCM_PATH)
  if(TARGET roc::rocrand)
    target_link_libraries(krng_perf PRIVATE roc::rocrand)
    target_compile_definitions(krng_perf PRIVATE KRNG_PERF_ROCRAND)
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

# The programs that step_times.py runs: the examples pic and dsmc, both as ported to krng and as
# ordinary Kokkos code, for the CPU and for any GPU.
add_custom_target(krng_steps)
set(space_on_CPU DefaultHostExecutionSpace)
if(KRNG_GPU_BUILD)
  set(space_on_GPU DefaultExecutionSpace)
endif()
foreach(name IN ITEMS dsmc pic)
  foreach(place IN ITEMS CPU GPU)
    if(NOT (TARGET krng_example_${name} AND space_on_${place}))
      continue()
    endif()
    set(target krng_step_${name}_${place})
    krng_add_particle_code(${target} ${name} krng::strict)
    krng_add_particle_code(${target}_ordinary ${name} krng::krng)
    target_compile_definitions(${target}_ordinary PRIVATE ORDINARY)
    foreach(each IN ITEMS ${target} ${target}_ordinary)
      target_compile_definitions(${each} PRIVATE EXAMPLE_SPACE=${space_on_${place}})
      set_target_properties(${each} PROPERTIES EXCLUDE_FROM_ALL ON EXPORT_COMPILE_COMMANDS OFF)
      add_dependencies(krng_steps ${each})
    endforeach()
  endforeach()
endforeach()

# scripts/lib/compile_time.py writes its programs into this file, and times their compilation.
file(CONFIGURE OUTPUT users_file.cpp CONTENT "")
add_library(krng_users_file OBJECT EXCLUDE_FROM_ALL "${CMAKE_CURRENT_BINARY_DIR}/users_file.cpp")
target_link_libraries(krng_users_file PRIVATE krng::krng)
