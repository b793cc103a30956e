# Prints the flags of krng::strict, for the checks that call a compiler themselves.
# Usage: cmake -DCOMPILER=ID [-DVERSION=V] [-DPROCESSOR=P] [-DDEVICE=D] -P strict_flags.cmake
include("${CMAKE_CURRENT_LIST_DIR}/../../cmake/strict.cmake")
krng_strict_flags(flags "${COMPILER}" "${VERSION}" "${PROCESSOR}" "${DEVICE}")
list(TRANSFORM flags REPLACE "^SHELL:" "")
execute_process(COMMAND "${CMAKE_COMMAND}" -E echo ${flags})
