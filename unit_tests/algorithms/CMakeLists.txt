krng_add_unit_tests()

if(TARGET krng_test_algorithms)
  target_sources(krng_test_algorithms PRIVATE "${PROJECT_SOURCE_DIR}/tools/catalog/entry.cpp")

  # It needs over 4 GB.
  add_test(NAME algorithms.large_exhaustive COMMAND krng_test_algorithms [large])
  set_tests_properties(algorithms.large_exhaustive PROPERTIES ENVIRONMENT "${KRNG_TEST_ENVIRONMENT}")
endif()
