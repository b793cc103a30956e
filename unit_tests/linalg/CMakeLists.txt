if(TARGET krng::linalg)
  krng_add_unit_tests()
  target_link_libraries(krng_test_linalg PRIVATE krng::linalg)
endif()
