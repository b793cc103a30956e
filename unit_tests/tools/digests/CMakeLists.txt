krng_add_unit_tests()
if(NOT TARGET krng_test_digests)
  return()
endif()
target_link_libraries(krng_test_digests PRIVATE krng_catalog)

if(Kokkos_ENABLE_OPENMP OR Kokkos_ENABLE_THREADS)
  foreach(threads IN ITEMS 1 2 7)
    add_test(NAME digests.threads_${threads} COMMAND krng_test_digests ~[simd])
    set_tests_properties(digests.threads_${threads} PROPERTIES
      ENVIRONMENT "${KRNG_TEST_ENVIRONMENT};OMP_NUM_THREADS=${threads};KOKKOS_NUM_THREADS=${threads}")
  endforeach()
endif()
