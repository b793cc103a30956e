# The target krng::strict, under which plain float and double arithmetic rounds once an operation.
cmake_policy(VERSION 3.21)

# Sets `result` to the flags for a compiler, which is given by its CMake id and version and the
# processor that it builds for. `device` is nvcc, SYCL, or empty if the compiler needs no more flags
# for its device code.
function(krng_strict_flags result compiler version processor device)
  set(flags -ffp-contract=off)
  if(compiler STREQUAL "GNU")
    # These versions fuse the products of complex numbers as they vectorise, whatever that flag says.
    if(version MATCHES "^12[.]" OR (processor MATCHES "aarch64|arm64" AND version VERSION_GREATER 11))
      list(APPEND flags -fno-tree-loop-vectorize -fno-tree-slp-vectorize)
    endif()
  elseif(compiler MATCHES "Clang")
    # Clang has no macro by which to refuse their opposites.
    list(APPEND flags -fno-associative-math -fno-reciprocal-math -fsigned-zeros)
  elseif(compiler STREQUAL "IntelLLVM")
    # That model would still fuse, and the compiler warns of the flag that stops it.
    set(warning overriding-option)
    if(version AND version VERSION_LESS 2024.1)
      set(warning overriding-t-option)
    endif()
    list(PREPEND flags -fp-model=precise -Wno-${warning})
  else()
    set(flags -DKRNG_STRICT_LACKS_FLAGS)
  endif()
  if(device STREQUAL "nvcc")
    list(APPEND flags --fmad=false --prec-div=true --prec-sqrt=true --ftz=false -DKRNG_STRICT_NVCC)
  elseif(device STREQUAL "SYCL")
    list(APPEND flags -foffload-fp32-prec-div -foffload-fp32-prec-sqrt)
  endif()
  set(${result} ${flags} "SHELL:-include krng/base/target/strict.hpp" PARENT_SCOPE)
endfunction()

# Makes an interface target bring krng::krng and the flags for this project's compiler and Kokkos.
function(krng_make_strict target)
  set(device "")
  if(Kokkos_ENABLE_SYCL)
    set(device SYCL)
  elseif(Kokkos_ENABLE_CUDA)
    # CMake sees only the host compiler behind nvcc_wrapper or Kokkos' launcher.
    if(Kokkos_CXX_COMPILER_ID STREQUAL "NVIDIA" OR CMAKE_CXX_COMPILER MATCHES "nvcc_wrapper"
       OR NOT CMAKE_CXX_COMPILER_ID MATCHES "Clang")
      set(device nvcc)
    endif()
  endif()
  set(host "${CMAKE_CXX_COMPILER_ID}" "${CMAKE_CXX_COMPILER_VERSION}" "${CMAKE_SYSTEM_PROCESSOR}")
  krng_strict_flags(nvcc_flags ${host} nvcc)
  krng_strict_flags(clang_flags Clang "" "" "")
  if(Kokkos_ENABLE_COMPILE_AS_CMAKE_LANGUAGE AND device STREQUAL "nvcc")
    set(device "")  # the sources in C++ then go to the host compiler
  endif()
  krng_strict_flags(flags ${host} "${device}")

  target_link_libraries(${target} INTERFACE krng::krng)
  target_compile_options(${target} INTERFACE
    "$<$<COMPILE_LANGUAGE:CXX>:${flags}>"
    "$<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:${nvcc_flags}>"
    "$<$<OR:$<COMPILE_LANG_AND_ID:CUDA,Clang>,$<COMPILE_LANGUAGE:HIP>>:${clang_flags}>")
  # Intel's compiler finishes the device code as it links, and would set flush-to-zero there.
  if(CMAKE_CXX_COMPILER_ID STREQUAL "IntelLLVM")
    list(FILTER flags EXCLUDE REGEX "^SHELL:")
    target_link_options(${target} INTERFACE ${flags})
  endif()
endfunction()
