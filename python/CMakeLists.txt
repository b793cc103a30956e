# The Python package. It links no Kokkos: it has the library's SIMD kernels, and its own copy of the
# other sources that it needs, compiled against stand-ins for a few of Kokkos' types.

set(library_sources
  algorithms/element_parameters algorithms/element_type algorithms/fill_plan algorithms/overlap
  base/file_access base/require compat/checkpoint_drop_in
  distributions/alias_table distributions/table_weights
  streams/checkpoint_file streams/checkpoint_pool streams/checkpoint_record
  streams/checkpoint_source streams/look_ahead streams/pool_assembler streams/source
  sums/checkpoint_tally sums/tally_image)
list(TRANSFORM library_sources REPLACE ".+" "${PROJECT_SOURCE_DIR}/src/\\0.cpp")

add_library(krng_python_library STATIC)
krng_add_simd_kernels(krng_python_library)
set_target_properties(krng_python_library PROPERTIES LINKER_LANGUAGE CXX)
krng_add_with_fixed_flags(krng_python_library krng_python_sources ${library_sources})
# Only the lint's list of sources needs this: it should find these files once, with Kokkos.
set_target_properties(krng_python_sources PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

Python_add_library(krng_python MODULE WITH_SOABI)
krng_add_with_fixed_flags(krng_python krng_python_laws src/engine.cpp src/laws.cpp)
krng_add_with_fixed_flags(krng_python krng_python_bindings src/module.cpp)
target_link_libraries(krng_python_bindings PRIVATE pybind11::headers Python::Module)
# The version has no quotes, since Kokkos' nvcc_wrapper would drop them.
target_compile_definitions(krng_python_bindings PRIVATE KRNG_VERSION=${PROJECT_VERSION})
foreach(objects IN ITEMS krng_python_sources krng_python_laws krng_python_bindings)
  target_include_directories(${objects} PRIVATE src/without_kokkos)
  set_target_properties(${objects} PROPERTIES
    CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
endforeach()
# The SIMD kernels do the work, so these gain nothing from -O3 that would pay for its time.
target_compile_options(krng_python_laws PRIVATE -O2)
target_compile_options(krng_python_bindings PRIVATE -Os)

# The module exports none of krng's symbols, so it cannot mix with another extension's copy.
target_link_libraries(krng_python PRIVATE krng_python_library)
target_link_options(krng_python PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)

# With this folder on PYTHONPATH, the package can be imported without being installed.
set(package "${CMAKE_CURRENT_BINARY_DIR}/krng")
set_target_properties(krng_python PROPERTIES
  OUTPUT_NAME _core LINKER_LANGUAGE CXX LIBRARY_OUTPUT_DIRECTORY "$<1:${package}>")
file(GLOB files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/krng" krng/*.py*)
foreach(file IN LISTS files ITEMS py.typed)
  configure_file(krng/${file} krng/${file} COPYONLY)
endforeach()

if(SKBUILD)
  install(TARGETS krng_python LIBRARY DESTINATION krng)
endif()
