# The Python package. Its module links the core, and no Kokkos.

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
Python_add_library(krng_python MODULE WITH_SOABI ${sources})
krng_compile_as_core(krng_python)
target_link_libraries(krng_python PRIVATE krng_core pybind11::headers Python::NumPy)
# The version has no quotes, since Kokkos' nvcc_wrapper would drop them.
target_compile_definitions(krng_python PRIVATE KRNG_VERSION=${PROJECT_VERSION})
# The SIMD kernels do the work, so these gain nothing from -O3 that would pay for its time. A
# developer's build keeps its -O1, which compiles faster still.
if(CMAKE_CXX_FLAGS_RELEASE MATCHES -O1)
  target_compile_options(krng_python PRIVATE -O1)
else()
  target_compile_options(krng_python PRIVATE -O2)
endif()

# The module exports none of krng's symbols, so it cannot mix with another extension's copy.
set_target_properties(krng_python PROPERTIES
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_link_options(krng_python PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)

# With this folder on PYTHONPATH, the package can be imported without being installed.
set(package "${CMAKE_CURRENT_BINARY_DIR}/krng")
set_target_properties(krng_python PROPERTIES
  OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY "$<1:${package}>")
file(GLOB files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/krng" krng/*.py*)
foreach(file IN LISTS files ITEMS py.typed)
  configure_file(krng/${file} krng/${file} COPYONLY)
endforeach()

if(SKBUILD)
  install(TARGETS krng_python LIBRARY DESTINATION krng)
endif()
