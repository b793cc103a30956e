# A Kokkos kernel of plain arithmetic is exact with krng::strict, is not without it, and does not
# compile under fast-math flags.

foreach(name IN ITEMS with without fast)
  add_executable(krng_strict_${name} ../portability/strict.cpp)
  target_compile_definitions(krng_strict_${name} PRIVATE WITH_KOKKOS)
  target_compile_options(krng_strict_${name} PRIVATE -O3 ${KRNG_NATIVE_FLAG})
endforeach()
krng_developer_target(krng_strict_with)
krng_developer_target(krng_strict_without)
target_link_libraries(krng_strict_with PRIVATE krng::strict)
target_link_libraries(krng_strict_without PRIVATE krng::krng)
target_link_libraries(krng_strict_fast PRIVATE krng::strict)
target_compile_options(krng_strict_fast PRIVATE -ffast-math)
set_target_properties(krng_strict_with krng_strict_fast PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
set_target_properties(krng_strict_fast PROPERTIES EXCLUDE_FROM_ALL ON)

add_test(NAME strict.with COMMAND krng_strict_with)
add_test(NAME strict.without COMMAND krng_strict_without)
set_tests_properties(strict.without PROPERTIES PASS_REGULAR_EXPRESSION "differs in [1-9]")
set_tests_properties(strict.with strict.without PROPERTIES ENVIRONMENT "${KRNG_TEST_ENVIRONMENT}")

# Intel's flag overrides the user's, so there is nothing to refuse.
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL IntelLLVM)
  add_test(NAME strict.fast_math
    COMMAND "${CMAKE_COMMAND}" --build "${CMAKE_BINARY_DIR}" --config $<CONFIG> --target krng_strict_fast)
  set_tests_properties(strict.fast_math PROPERTIES
    PASS_REGULAR_EXPRESSION "krng::strict: fast-math flags" RESOURCE_LOCK build_tree)
endif()
