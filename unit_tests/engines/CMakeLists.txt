krng_add_unit_tests()

# Only cuRAND's headers are needed, and the host compiler can read them.
find_path(KRNG_CURAND_INCLUDE curand_kernel.h
  HINTS ENV CUDA_HOME PATHS /usr/local/cuda PATH_SUFFIXES include)
if(KRNG_CURAND_INCLUDE)
  target_include_directories(krng_test_engines SYSTEM PRIVATE "${KRNG_CURAND_INCLUDE}")
endif()

# rocrand_init copies a state whose spare normal it has not set. Which of the two warnings GCC gives
# for that depends on the level of optimisation.
set_source_files_properties(rocrand_test.cpp PROPERTIES
  COMPILE_OPTIONS "$<$<CXX_COMPILER_ID:GNU>:-Wno-uninitialized;-Wno-maybe-uninitialized>")

if(KRNG_PYTHON)
  add_test(NAME engines.jump_tables
    COMMAND "${KRNG_PYTHON}" "${PROJECT_SOURCE_DIR}/scripts/make_jumps.py" --check)
endif()
