# Install rules, the package for find_package(krng), and the archive that CPack makes of them.

include(CMakePackageConfigHelpers)

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/krng")

install(TARGETS krng ${KRNG_COMPILED_TARGETS} EXPORT krng)
install(DIRECTORY include/krng TYPE INCLUDE)
# The headers' comments refer to the manual.
install(FILES NOTICE README.md DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/krng")
install(DIRECTORY docs DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/krng" PATTERN site EXCLUDE)
install(EXPORT krng NAMESPACE krng:: FILE krngTargets.cmake DESTINATION "${package_dir}")

configure_package_config_file(cmake/krngConfig.cmake.in krngConfig.cmake
  INSTALL_DESTINATION "${package_dir}" NO_SET_AND_CHECK_MACRO)
# A program that was written against a release works with every later one.
write_basic_package_version_file(krngConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(
  FILES
    "${PROJECT_BINARY_DIR}/krngConfig.cmake"
    "${PROJECT_BINARY_DIR}/krngConfigVersion.cmake"
    cmake/kokkos_kernels.cmake
    cmake/strict.cmake
    cmake/supported.cmake
  DESTINATION "${package_dir}")

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_SOURCE_GENERATOR TGZ)
  set(CPACK_SOURCE_IGNORE_FILES "/[.]git/" "/[.]deps/" "^${PROJECT_SOURCE_DIR}/build[^/]*/")
  set(CPACK_VERBATIM_VARIABLES ON)
  include(CPack)
endif()
