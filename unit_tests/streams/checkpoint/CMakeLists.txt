krng_add_unit_tests()
target_compile_definitions(krng_test_checkpoint PRIVATE
  "KRNG_CHECKPOINT_DATA=\"${CMAKE_CURRENT_SOURCE_DIR}/data\"")
target_sources(krng_test_checkpoint PRIVATE fuzz_target.cpp)
