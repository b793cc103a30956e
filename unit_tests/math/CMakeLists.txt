krng_add_unit_tests()

find_path(KRNG_MPFR_INCLUDE mpfr.h)
find_library(KRNG_MPFR_LIBRARY mpfr)
if(KRNG_MPFR_INCLUDE AND KRNG_MPFR_LIBRARY AND TARGET krng_test_math)
  target_include_directories(krng_test_math SYSTEM PRIVATE "${KRNG_MPFR_INCLUDE}")
  target_link_libraries(krng_test_math PRIVATE "${KRNG_MPFR_LIBRARY}")
  target_compile_definitions(krng_test_math PRIVATE KRNG_TEST_MPFR)
endif()

find_program(KRNG_SOLLYA sollya)
if(KRNG_SOLLYA AND KRNG_PYTHON)
  krng_add_exhaustive_test(math.series
    "${KRNG_PYTHON}" "${PROJECT_SOURCE_DIR}/scripts/make_series.py" --check)
endif()
