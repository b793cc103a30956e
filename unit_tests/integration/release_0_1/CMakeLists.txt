# A program that was written against the first release still builds, and gives the same values.

add_executable(krng_release_0_1 program.cpp)
target_link_libraries(krng_release_0_1 PRIVATE krng::krng)
if(TARGET krng::linalg)
  target_link_libraries(krng_release_0_1 PRIVATE krng::linalg)
  target_compile_definitions(krng_release_0_1 PRIVATE WITH_LINALG)
endif()
krng_developer_target(krng_release_0_1)

add_test(NAME release_0_1.program COMMAND krng_release_0_1)
set_tests_properties(release_0_1.program PROPERTIES ENVIRONMENT "${KRNG_TEST_ENVIRONMENT}")
