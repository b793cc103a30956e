# For CMAKE_PROJECT_INCLUDE: a Kokkos::kokkos with the headers in KOKKOS_HEADERS and no library,
# which is enough to compile krng with a toolchain that no package of Kokkos suits.
add_library(Kokkos::kokkos INTERFACE IMPORTED)
target_include_directories(Kokkos::kokkos INTERFACE "${KOKKOS_HEADERS}")
target_compile_definitions(Kokkos::kokkos INTERFACE KOKKOS_DEPENDENCE)
