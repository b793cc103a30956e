# These tests compare with MPFR, which the folder math/ looks for.
if(KRNG_MPFR_INCLUDE AND KRNG_MPFR_LIBRARY)
  krng_add_unit_tests()
  target_include_directories(krng_test_sums SYSTEM PRIVATE "${KRNG_MPFR_INCLUDE}")
  target_link_libraries(krng_test_sums PRIVATE "${KRNG_MPFR_LIBRARY}")
endif()
