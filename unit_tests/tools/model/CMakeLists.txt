if(TARGET krng_cli AND KRNG_PYTHON)
  add_test(NAME model.streams
    COMMAND "${KRNG_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/model_test.py" $<TARGET_FILE:krng_cli>)
  set_tests_properties(model.streams PROPERTIES
    ENVIRONMENT "${KRNG_TEST_ENVIRONMENT}" LABELS unit TIMEOUT 900)
endif()
