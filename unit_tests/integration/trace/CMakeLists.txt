# Programs with a Trace and with the audit, which Python runs and then reads the output of.
if(NOT (TARGET krng_cli AND KRNG_PYTHON))
  return()
endif()

add_executable(krng_traced traced.cpp)
krng_precompile_kokkos(krng_traced)
add_executable(krng_audited audited.cpp)
target_compile_definitions(krng_audited PRIVATE KRNG_AUDIT)
target_compile_options(krng_audited PRIVATE ${KRNG_NATIVE_FLAG})
add_library(krng_printing_tool MODULE printing_tool.cpp)
krng_compile_for_host_only(krng_printing_tool)
krng_developer_target(krng_printing_tool)

foreach(name IN ITEMS traced audited)
  target_link_libraries(krng_${name} PRIVATE krng::krng)
  krng_developer_target(krng_${name})
  add_test(NAME trace.${name}
    COMMAND "${KRNG_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py"
      $<TARGET_FILE:krng_${name}> $<TARGET_FILE:krng_cli> $<TARGET_FILE:krng_printing_tool>)
  set_tests_properties(trace.${name} PROPERTIES
    ENVIRONMENT "${KRNG_TEST_ENVIRONMENT}" TIMEOUT 600)
endforeach()
