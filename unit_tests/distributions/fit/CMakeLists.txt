# Goodness of fit: Python holds the laws, and krng_draws gives it the catalog's values.

if(NOT KRNG_PYTHON)
  return()
endif()

add_executable(krng_draws draws.cpp)
target_link_libraries(krng_draws PRIVATE krng_catalog)
krng_developer_target(krng_draws)
krng_precompile_kokkos(krng_draws)

foreach(test IN ITEMS samplers power)
  add_test(NAME fit.${test}
    COMMAND "${KRNG_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/test_${test}.py"
      $<TARGET_FILE:krng_draws>)
  set_tests_properties(fit.${test} PROPERTIES
    ENVIRONMENT "${KRNG_TEST_ENVIRONMENT}" LABELS unit TIMEOUT 900)
endforeach()
