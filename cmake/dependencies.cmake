# Finds Kokkos, which is required, and the packages of the optional parts.

if(NOT TARGET Kokkos::kokkos)
  # No version is asked for: Kokkos' version file would refuse another major version.
  find_package(Kokkos CONFIG)
  if(NOT Kokkos_FOUND)
    message(FATAL_ERROR
      "krng needs Kokkos 4.5 to 5.x. Name an installed one with -DKokkos_ROOT=<prefix>, or run "
      "scripts/quickstart, which unpacks Debian's. See docs/building.md.")
  endif()
endif()
if(Kokkos_VERSION AND (Kokkos_VERSION VERSION_LESS 4.5 OR Kokkos_VERSION VERSION_GREATER_EQUAL 6))
  message(FATAL_ERROR "krng needs Kokkos 4.5 to 5.x, but found ${Kokkos_VERSION} in ${Kokkos_DIR}")
endif()
# The presets set this, so that "cuda" cannot quietly test the host alone.
if(KRNG_EXPECTED_BACKEND AND NOT KRNG_EXPECTED_BACKEND IN_LIST Kokkos_DEVICES)
  message(FATAL_ERROR "The Kokkos in ${Kokkos_DIR} has the backends ${Kokkos_DEVICES}, but not "
    "${KRNG_EXPECTED_BACKEND}. Set Kokkos_ROOT to one that does.")
endif()

# A parent project that wants krng::linalg provides Kokkos Kernels before it adds krng.
include("${CMAKE_CURRENT_LIST_DIR}/kokkos_kernels.cmake")
krng_kokkos_kernels_target(KRNG_KOKKOS_KERNELS)
if(NOT KRNG_KOKKOS_KERNELS AND PROJECT_IS_TOP_LEVEL)
  find_package(KokkosKernels CONFIG QUIET)
  krng_kokkos_kernels_target(KRNG_KOKKOS_KERNELS)
endif()

# Finds the package that an optional part needs, or leaves that part out of this build.
macro(krng_find_for option package)
  if(${option})
    find_package(${package} ${ARGN} CONFIG QUIET)
    if(NOT ${package}_FOUND)
      message(STATUS "krng: ${package} ${ARGN} was not found, so ${option} has no effect")
      set(${option} OFF)
    endif()
  endif()
endmacro()

krng_find_for(KRNG_BUILD_TESTS Catch2 3)
krng_find_for(KRNG_BUILD_TOOLS CLI11 2)
krng_find_for(KRNG_BUILD_BENCHMARKS benchmark 1)

# The library needs no MPI, but some tests and examples do.
if(KRNG_BUILD_TESTS OR KRNG_BUILD_EXAMPLES)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI QUIET COMPONENTS CXX)
  if(MPI_CXX_FOUND AND MPIEXEC_EXECUTABLE)
    set(KRNG_HAS_MPI ON)
  endif()
endif()

# The Python scripts among the tests need NumPy and SciPy, which the first python3 on the PATH
# may lack.
if(KRNG_BUILD_TESTS AND NOT KRNG_PYTHON)
  cmake_path(CONVERT "$ENV{PATH}" TO_CMAKE_PATH_LIST folders)
  foreach(folder IN LISTS folders)
    execute_process(COMMAND "${folder}/python3" -c "import mpmath, numpy, scipy"
      RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
    if(status EQUAL 0)
      set(KRNG_PYTHON "${folder}/python3" CACHE FILEPATH "A Python with NumPy, SciPy and mpmath")
      break()
    endif()
  endforeach()
endif()

# The Python package is built for the interpreter that runs its tests. pybind11 is found after
# Python, so that it does not look for one of its own.
if(KRNG_BUILD_PYTHON)
  if(KRNG_PYTHON AND NOT Python_EXECUTABLE)
    set(Python_EXECUTABLE "${KRNG_PYTHON}")
  endif()
  find_package(Python 3.10 QUIET COMPONENTS Interpreter Development.Module NumPy)
  if(NOT Python_FOUND)
    message(STATUS "krng: the headers of Python and NumPy were not both found, so "
      "KRNG_BUILD_PYTHON has no effect")
    set(KRNG_BUILD_PYTHON OFF)
  endif()
endif()
krng_find_for(KRNG_BUILD_PYTHON pybind11 2.10)
