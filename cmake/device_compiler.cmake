# Decides which of krng's own targets a GPU compiler builds, in each of Kokkos' ways to call one.

include(CheckCXXSourceCompiles)

set(KRNG_GPU_BUILD OFF)
if(Kokkos_ENABLE_CUDA OR Kokkos_ENABLE_HIP OR Kokkos_ENABLE_SYCL)
  set(KRNG_GPU_BUILD ON)
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  check_cxx_source_compiles("int nvcc = __CUDACC_VER_MAJOR__;" KRNG_COMPILER_IS_NVCC_WRAPPER)
  check_cxx_source_compiles("int hip = __HIP__;" KRNG_COMPILER_IS_HIPCC)
  unset(CMAKE_TRY_COMPILE_TARGET_TYPE)
endif()

# The CMake language of the sources that include Kokkos.
set(KRNG_LANGUAGE CXX)
if(Kokkos_ENABLE_COMPILE_AS_CMAKE_LANGUAGE)
  foreach(language IN ITEMS CUDA HIP)
    if(Kokkos_ENABLE_${language})
      set(KRNG_LANGUAGE ${language})
      if(NOT CMAKE_${language}_COMPILER_LOADED AND Kokkos_${language}_ARCHITECTURES)
        set(CMAKE_${language}_ARCHITECTURES ${Kokkos_${language}_ARCHITECTURES})
      endif()
      enable_language(${language})
    endif()
  endforeach()
endif()

# Has the plain host compiler build `target`, which must not link Kokkos. Kokkos' launcher leaves
# such a target alone; a GPU compiler that is CMAKE_CXX_COMPILER has to be told.
function(krng_compile_for_host_only target)
  set_target_properties(${target} PROPERTIES KRNG_HOST_ONLY ON)
  if(KRNG_COMPILER_IS_NVCC_WRAPPER)
    target_compile_options(${target} PRIVATE --host-only)
  elseif(KRNG_COMPILER_IS_HIPCC)
    target_compile_options(${target} PRIVATE "SHELL:-x c++")
  endif()
endfunction()

# Has Kokkos' compiler build `target`, where CMake would not use it by itself.
function(krng_compile_for_device target)
  get_property(launcher GLOBAL PROPERTY RULE_LAUNCH_COMPILE)
  if(NOT KRNG_LANGUAGE STREQUAL "CXX")
    get_target_property(sources ${target} SOURCES)
    get_target_property(folder ${target} SOURCE_DIR)
    list(FILTER sources INCLUDE REGEX "[.]cpp$")
    foreach(source IN LISTS sources)
      cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${folder}")
      set_property(SOURCE "${source}" TARGET_DIRECTORY ${target} PROPERTY LANGUAGE ${KRNG_LANGUAGE})
    endforeach()
    set(architectures "${Kokkos_${KRNG_LANGUAGE}_ARCHITECTURES}")
    if(architectures)
      set_property(TARGET ${target} PROPERTY ${KRNG_LANGUAGE}_ARCHITECTURES "${architectures}")
    endif()
  elseif(NOT KRNG_COMPILER_IS_NVCC_WRAPPER AND NOT launcher MATCHES "kokkos_launch_compiler"
         AND (Kokkos_CXX_COMPILER_ID STREQUAL "NVIDIA" OR CMAKE_CXX_COMPILER_ID STREQUAL "GNU"))
    kokkos_compilation(TARGET ${target})  # as Kokkos' component separable_compilation expects
  endif()
endfunction()

# Does that for each target in and below `folder` that is not for the host only.
function(krng_compile_folder_for_device folder)
  get_property(targets DIRECTORY "${folder}" PROPERTY BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(type ${target} TYPE)
    get_target_property(is_host_only ${target} KRNG_HOST_ONLY)
    if(NOT type MATCHES "INTERFACE|UTILITY" AND NOT is_host_only)
      krng_compile_for_device(${target})
    endif()
  endforeach()
  get_property(children DIRECTORY "${folder}" PROPERTY SUBDIRECTORIES)
  foreach(child IN LISTS children)
    krng_compile_folder_for_device("${child}")
  endforeach()
endfunction()
