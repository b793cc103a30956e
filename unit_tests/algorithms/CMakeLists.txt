krng_add_unit_tests()

if(TARGET krng_test_algorithms)
  target_link_libraries(krng_test_algorithms PRIVATE krng_catalog_entry)

  # It needs over 4 GB.
  krng_add_exhaustive_test(algorithms.large krng_test_algorithms [large])

  foreach(case IN ITEMS bad_simd=avx simd_in_capitals=PORTABLE)
    string(REPLACE "=" ";" case ${case})
    list(POP_FRONT case name value)
    add_test(NAME algorithms.${name} COMMAND krng_test_algorithms [${name}])
    set_tests_properties(algorithms.${name} PROPERTIES
      ENVIRONMENT "${KRNG_TEST_ENVIRONMENT};KRNG_SIMD=${value}" LABELS layer_algorithms)
  endforeach()
endif()
