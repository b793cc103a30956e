krng_add_unit_tests()
krng_add_for_each_instruction_set(krng_test_base krng_test_lanes lanes_on_one_set.cpp)
target_include_directories(krng_test_base PRIVATE "${KRNG_SETS_DIR}")
