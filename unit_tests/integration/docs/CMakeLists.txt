if(KRNG_PYTHON)
  add_test(NAME docs.snippets_and_links
    COMMAND "${KRNG_PYTHON}" "${CMAKE_CURRENT_SOURCE_DIR}/check_docs.py")
endif()
