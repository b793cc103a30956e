if(NOT TARGET krng_cli)
  return()
endif()

krng_add_unit_tests()
target_sources(krng_test_cli PRIVATE fuzz_readers.cpp)
target_link_libraries(krng_test_cli PRIVATE krng_cli_formats)
# A definition would keep the test from sharing the precompiled headers.
file(CONFIGURE OUTPUT data_folder.hpp @ONLY
  CONTENT "inline constexpr const char* data_folder = R\"(@CMAKE_CURRENT_SOURCE_DIR@/data)\";\n")
target_include_directories(krng_test_cli PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")

if(KRNG_PYTHON)
  foreach(subject IN ITEMS compare_dumps compare_tables compare_traces dump fingerprint usage)
    add_test(NAME cli.${subject}
      COMMAND "${KRNG_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/${subject}_test.py"
        $<TARGET_FILE:krng_cli>)
    set_tests_properties(cli.${subject} PROPERTIES
      ENVIRONMENT "${KRNG_TEST_ENVIRONMENT};KRNG_HAS_LINALG=$<TARGET_EXISTS:krng::linalg>"
      LABELS unit TIMEOUT 900)
  endforeach()
endif()
