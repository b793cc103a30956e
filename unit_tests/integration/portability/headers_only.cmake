# For CMAKE_PROJECT_INCLUDE: a Kokkos::kokkos with the headers in KOKKOS_HEADERS and no library,
# which is enough to compile krng for a processor that there is no Kokkos for.
add_library(Kokkos::kokkos INTERFACE IMPORTED)
target_include_directories(Kokkos::kokkos INTERFACE "${KOKKOS_HEADERS}")
set(CMAKE_DISABLE_FIND_PACKAGE_KokkosKernels ON)
