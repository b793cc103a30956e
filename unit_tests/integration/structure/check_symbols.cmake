# Fails if one of the OBJECTS, which are compiled for the instruction set SET, defines a function
# that is not named after it. The linker could give that copy to a processor that lacks the set.
cmake_minimum_required(VERSION 3.21)

execute_process(COMMAND "${NM}" --defined-only --extern-only ${OBJECTS}
  OUTPUT_VARIABLE table COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL " [TW] [^\n]+" functions "${table}")
if(NOT functions)
  message(FATAL_ERROR "${OBJECTS} define no function")
endif()
list(FILTER functions EXCLUDE REGEX "[0-9]${SET}|SimdPath|__clang_call_terminate")
if(functions)
  message(FATAL_ERROR "These functions are not named after ${SET}: ${functions}")
endif()
