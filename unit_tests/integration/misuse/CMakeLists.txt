# Mistakes that must not compile, and mistakes in kernels that must end the program.

function(expect_failure name message)
  add_test(NAME misuse.${name}
    COMMAND "${CMAKE_COMMAND}" "-DCOMMAND=${ARGN}" "-DMESSAGE=${message}"
      -P "${CMAKE_CURRENT_SOURCE_DIR}/expect_failure.cmake")
  set_tests_properties(misuse.${name} PROPERTIES ENVIRONMENT "${KRNG_TEST_ENVIRONMENT};LC_ALL=C")
endfunction()

function(add_case target number)
  add_library(${target} OBJECT ${ARGN} misuse.cpp)
  target_link_libraries(${target} PRIVATE krng::krng)
  target_compile_definitions(${target} PRIVATE KRNG_MISUSE=${number})
  krng_developer_target(${target})
  krng_precompile_kokkos(${target})
endfunction()

function(expect_no_compile name number message)
  add_case(krng_misuse_${name} ${number} EXCLUDE_FROM_ALL)
  set_target_properties(krng_misuse_${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  expect_failure(${name} "${message}"
    "${CMAKE_COMMAND}" --build "${CMAKE_BINARY_DIR}" --config $<CONFIG> --target krng_misuse_${name})
  set_tests_properties(misuse.${name} PROPERTIES RESOURCE_LOCK build_tree)
endfunction()

add_case(krng_right_use 0)
expect_no_compile(generator_by_value 1 "deleted")
expect_no_compile(copied_lease 2 "deleted")
expect_no_compile(lease_as_engine 3 "convert|conversion")
expect_no_compile(lease_as_generator 4 "reference of type|conversion")
expect_no_compile(window_with_source 5 "a Window needs Streams")
expect_no_compile(rounding_view 6 "would round the values")
expect_no_compile(narrow_engine 7 "must cover all 32 or all 64 bits")
expect_no_compile(state_without_index 8 "deleted")
expect_no_compile(pool_with_box 9 "slots have one index")

add_executable(krng_fatal fatal.cpp)
target_link_libraries(krng_fatal PRIVATE krng::krng)
krng_developer_target(krng_fatal)
krng_precompile_kokkos(krng_fatal)
expect_failure(sigma_in_kernel "sigma must be finite" $<TARGET_FILE:krng_fatal> sigma)
expect_failure(sigma_of_element "sigma must be finite" $<TARGET_FILE:krng_fatal> element)
expect_failure(index_in_kernel "index is out of range" $<TARGET_FILE:krng_fatal> index)
expect_failure(unseeded_in_kernel "never seeded" $<TARGET_FILE:krng_fatal> unseeded)
expect_failure(point_in_kernel "each of several indices must be" $<TARGET_FILE:krng_fatal> point)
expect_failure(replaced_generator "the pool would repeat" $<TARGET_FILE:krng_fatal> replaced)
