# These tests all compare with MPFR, which the folder above looks for.
if(KRNG_MPFR_INCLUDE AND KRNG_MPFR_LIBRARY)
  krng_add_unit_tests()
  target_include_directories(krng_test_functions SYSTEM PRIVATE "${KRNG_MPFR_INCLUDE}")
  target_link_libraries(krng_test_functions PRIVATE "${KRNG_MPFR_LIBRARY}")
  krng_add_exhaustive_test(functions.many krng_test_functions [many])
  krng_add_exhaustive_test(functions.every_float krng_test_functions [every_float])
endif()

if(KRNG_PYTHON)
  add_test(NAME functions.series
    COMMAND "${KRNG_PYTHON}" "${PROJECT_SOURCE_DIR}/scripts/make_elementary.py" --check)
endif()
