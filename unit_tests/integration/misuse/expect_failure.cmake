# cmake -DCOMMAND=<list> -DMESSAGE=<regex> -P expect_failure.cmake
# Passes if the command fails, by a signal too, and prints the message.
execute_process(COMMAND ${COMMAND} RESULT_VARIABLE result OUTPUT_VARIABLE output ERROR_VARIABLE output)
if(result STREQUAL "0" OR NOT output MATCHES "${MESSAGE}")
  message(FATAL_ERROR "Expected a failure with '${MESSAGE}'; got result ${result} and:\n${output}")
endif()
