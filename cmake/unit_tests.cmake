set(KRNG_TEST_FILTER "" CACHE STRING
  "A regular expression; a test program with files that match it is built from those alone")

# Builds the *_test.cpp files of a folder called <name> into the program krng_test_<name>, and gives
# each file the ctest entry <name>.<file without _test.cpp>. Hidden test cases ("[.]") are left out.
# The folder is the current one, unless it is given as an argument.
function(krng_add_unit_tests)
  set(folder "${CMAKE_CURRENT_SOURCE_DIR}" ${ARGN})
  list(GET folder -1 folder)
  cmake_path(GET folder FILENAME name)
  set(target krng_test_${name})
  file(GLOB sources CONFIGURE_DEPENDS "${folder}/*_test.cpp")
  if(KRNG_TEST_FILTER)
    set(kept "${sources}")
    list(FILTER kept INCLUDE REGEX "${KRNG_TEST_FILTER}")
    # A folder with no match stays whole, since its CMakeLists.txt may refer to the target.
    if(kept)
      set(sources "${kept}")
    endif()
  endif()
  if(NOT sources)
    return()
  endif()

  add_executable(${target} ${sources})
  target_link_libraries(${target} PRIVATE krng_test_main krng::krng)
  set_target_properties(${target} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/unit_tests")
  krng_developer_target(${target})
  krng_share_precompiled_headers(${target} krng_test_main)

  foreach(source IN LISTS sources)
    cmake_path(GET source STEM file)
    string(REGEX REPLACE "_test$" "" subject "${file}")
    add_test(NAME ${name}.${subject} COMMAND ${target} --filenames-as-tags "[#${file}]~[.]")
    set_tests_properties(${name}.${subject} PROPERTIES
      ENVIRONMENT "${KRNG_TEST_ENVIRONMENT}" LABELS unit TIMEOUT 900)
    # Before 3.7.1, Catch2 also returns 4 for four failures.
    if(Catch2_VERSION VERSION_GREATER_EQUAL 3.7.1)
      set_tests_properties(${name}.${subject} PROPERTIES SKIP_RETURN_CODE 4)
    endif()
  endforeach()
endfunction()
