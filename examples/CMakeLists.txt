# Each example checks its own result and is run by ctest.

function(krng_add_example name)
  add_executable(krng_example_${name} ${name}.cpp)
  target_link_libraries(krng_example_${name} PRIVATE krng::krng ${ARGN})
  krng_developer_target(krng_example_${name})
  krng_precompile_kokkos(krng_example_${name})
  if(KRNG_BUILD_TESTS)
    add_test(NAME example.${name} COMMAND krng_example_${name})
    set_tests_properties(example.${name} PROPERTIES ENVIRONMENT "${KRNG_TEST_ENVIRONMENT}")
  endif()
endfunction()

krng_add_example(quickstart)
