# The krng program. The sources that need no Kokkos are in targets that do not link it, so that no
# GPU compiler has to build them.

# The readers and writers of files. The tests link them too, to fuzz them.
find_package(Iconv REQUIRED)
file(GLOB formats CONFIGURE_DEPENDS formats/*.cpp)
add_library(krng_cli_formats STATIC ${formats})
target_include_directories(krng_cli_formats PUBLIC "${PROJECT_SOURCE_DIR}/include")
target_link_libraries(krng_cli_formats PUBLIC Iconv::Iconv)

add_library(krng_cli_host OBJECT compare.cpp main.cpp output.cpp progress.cpp)
target_link_libraries(krng_cli_host PRIVATE krng_cli_formats CLI11::CLI11)
# Optimising CLI11 takes longer than it could ever save.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS "-O0;-U_FORTIFY_SOURCE")

foreach(target IN ITEMS krng_cli_formats krng_cli_host)
  target_compile_features(${target} PUBLIC cxx_std_17)
  krng_compile_for_host_only(${target})
  krng_developer_target(${target})
endforeach()

add_executable(krng_cli backends.cpp check.cpp dump.cpp environment.cpp fingerprint.cpp list.cpp
  stream.cpp $<TARGET_OBJECTS:krng_cli_host>)
target_link_libraries(krng_cli PRIVATE krng_catalog krng_cli_formats CLI11::CLI11)
set_target_properties(krng_cli PROPERTIES
  OUTPUT_NAME krng
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin"
  INSTALL_RPATH_USE_LINK_PATH ON)
krng_developer_target(krng_cli)
krng_precompile_kokkos(krng_cli)

configure_file(build_info.hpp.in build_info.hpp @ONLY)
target_include_directories(krng_cli_host PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")

# A bug report shows the flags that the catalog's kernels were compiled with, Kokkos' among them.
# They may differ by configuration and by language, so CMake wants a file for each.
set(flags "${CMAKE_CXX_FLAGS}")
foreach(configuration IN LISTS CMAKE_BUILD_TYPE CMAKE_CONFIGURATION_TYPES)
  string(TOUPPER "${configuration}" name)
  string(APPEND flags "$<$<CONFIG:${configuration}>: ${CMAKE_CXX_FLAGS_${name}}>")
endforeach()
string(APPEND flags " $<JOIN:$<TARGET_PROPERTY:krng_catalog,COMPILE_OPTIONS>, >")
set(folder "${CMAKE_CURRENT_BINARY_DIR}/flags$<CONFIG>")
file(GENERATE OUTPUT "${folder}/$<COMPILE_LANGUAGE>_flags.inc" CONTENT "R\"krng(${flags})krng\"\n"
  TARGET krng_catalog)
target_include_directories(krng_cli PRIVATE "${CMAKE_CURRENT_BINARY_DIR}" "${folder}")

if(KRNG_INSTALL)
  if(BUILD_SHARED_LIBS)
    file(RELATIVE_PATH libraries "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
    set(origin $ORIGIN)
    if(APPLE)
      set(origin @loader_path)
    endif()
    set_property(TARGET krng_cli APPEND PROPERTY INSTALL_RPATH "${origin}/${libraries}")
  endif()
  install(TARGETS krng_cli)
endif()
