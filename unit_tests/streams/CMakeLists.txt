krng_add_unit_tests()

if(TARGET krng_test_streams)
  krng_add_for_each_instruction_set(krng_test_streams krng_test_turns turns_on_one_set.cpp)
  target_include_directories(krng_test_streams PRIVATE "${KRNG_SETS_DIR}")
endif()
