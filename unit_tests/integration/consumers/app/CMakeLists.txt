# An application that uses krng. WAY says how it gets it.
cmake_minimum_required(VERSION 3.21)
project(app LANGUAGES CXX)
enable_testing()

# Fails if krng, added in `folder`, builds more than the library or looks for more than Kokkos.
function(require_library_alone folder)
  set(folders "${folder}")
  while(folders)
    list(POP_FRONT folders folder)
    get_property(children DIRECTORY "${folder}" PROPERTY SUBDIRECTORIES)
    list(APPEND folders ${children})
    get_property(extras DIRECTORY "${folder}" PROPERTY BUILDSYSTEM_TARGETS)
    get_property(tests DIRECTORY "${folder}" PROPERTY TESTS)
    list(FILTER extras EXCLUDE REGEX "^krng(_core|_simd_.*|_gpu_fills|_strict|_linalg)?$")
    if(extras OR tests)
      message(FATAL_ERROR "As a subproject, krng added: ${extras} ${tests}")
    endif()
  endwhile()
  foreach(package IN ITEMS Catch2 CLI11 benchmark)
    if(DEFINED CACHE{${package}_DIR})
      message(FATAL_ERROR "As a subproject, krng looked for ${package}")
    endif()
  endforeach()
  if(CMAKE_BUILD_TYPE AND NOT DEFINED ENV{CMAKE_BUILD_TYPE})
    message(FATAL_ERROR "As a subproject, krng chose the build type")
  endif()
endfunction()

# The vector kernels are most of the time that krng takes to build. The package has them.
set(KRNG_ENABLE_SIMD OFF)

if(WAY STREQUAL "package")
  if(WITH_LINALG)
    set(components linalg)
  endif()
  find_package(krng 99 QUIET)
  if(krng_FOUND)
    message(FATAL_ERROR "krng ${krng_VERSION} passed for a later release")
  endif()
  find_package(krng 0.1 REQUIRED ${components})  # as a user of the first release asks
elseif(WAY STREQUAL "subdirectory")
  # Here the application brings Kokkos; with FetchContent, krng finds it.
  find_package(Kokkos REQUIRED)
  if(WITH_LINALG)
    find_package(KokkosKernels REQUIRED)
  endif()
  add_subdirectory("${KRNG_LOCATION}" krng)
  require_library_alone("${KRNG_LOCATION}")
else()
  set(BUILD_SHARED_LIBS ${KRNG_KOKKOS_IS_SHARED})  # the other ways have a static krng
  include(FetchContent)
  FetchContent_Declare(krng GIT_REPOSITORY "${KRNG_LOCATION}" GIT_TAG under-test)
  FetchContent_MakeAvailable(krng)
  require_library_alone("${krng_SOURCE_DIR}")
  set(WITH_LINALG OFF)
endif()

add_executable(app main.cpp)
target_link_libraries(app PRIVATE krng::krng)
add_test(NAME app COMMAND app)

add_executable(strict_app strict.cpp)
target_link_libraries(strict_app PRIVATE krng::strict)
target_compile_options(strict_app PRIVATE -O2 -march=native)
add_test(NAME strict_app COMMAND strict_app)

if(NOT WAY STREQUAL "package")
  # The shell keeps ctest from counting the uncaught exception as a crash.
  add_test(NAME path_left_out COMMAND sh -c "KRNG_SIMD=avx2 \"$0\"; true" $<TARGET_FILE:app>)
  set_tests_properties(path_left_out PROPERTIES
    PASS_REGULAR_EXPRESSION "this build does not have the SIMD path avx2")
endif()

if(WITH_LINALG)
  target_link_libraries(app PRIVATE krng::linalg)
  target_compile_definitions(app PRIVATE APP_WITH_LINALG)
endif()

# A process has one default source, even if a module hides all the symbols that it can.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND KRNG_KOKKOS_IS_SHARED)
  add_library(module_code OBJECT module.cpp)
  target_link_libraries(module_code PUBLIC krng::krng)
  set_target_properties(module_code PROPERTIES POSITION_INDEPENDENT_CODE ON)
  foreach(module IN ITEMS plain_module sealed_module)
    add_library(${module} MODULE)
    target_link_libraries(${module} PRIVATE module_code)
  endforeach()
  target_link_options(sealed_module PRIVATE -s LINKER:-Bsymbolic,--gc-sections,--exclude-libs,ALL
    "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/module.map")

  foreach(loader IN ITEMS loader loader_with_krng)
    add_executable(${loader} loader.cpp)
    target_link_libraries(${loader} PRIVATE ${CMAKE_DL_LIBS})
    add_test(NAME ${loader}
      COMMAND ${loader} $<TARGET_FILE:sealed_module> $<TARGET_FILE:plain_module>)
  endforeach()
  target_link_libraries(loader_with_krng PRIVATE krng::krng)
  target_compile_definitions(loader_with_krng PRIVATE LOADER_HAS_KRNG)

  # Spack, conda and auditwheel edit what they install. A longer run path makes patchelf move the
  # file's first sections.
  find_program(PATCHELF patchelf)
  string(REPEAT ":/a/long/prefix" 300 longer)
  add_test(NAME after_patchelf COMMAND sh -ec [[
    [ -x "$0" ] || exit 77
    for file in "$2" "$3" "$4"; do
      cp "$file" "$file.edited"
      "$0" --force-rpath --set-rpath "$("$0" --print-rpath "$file")$1" "$file.edited"
    done
    "$2.edited" "$3.edited" "$4.edited"]] "${PATCHELF}" "${longer}"
    $<TARGET_FILE:loader_with_krng> $<TARGET_FILE:sealed_module> $<TARGET_FILE:plain_module>)
  set_tests_properties(after_patchelf PROPERTIES SKIP_RETURN_CODE 77)
endif()
