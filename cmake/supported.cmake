# Refuses the compilers, backends and systems that krng does not support. The build and the
# installed package both use this, since an application's compiler need not have built krng.
cmake_policy(VERSION 3.21)

# Sets `result` to a sentence that says what is not supported, or to nothing.
function(krng_find_objection result)
  # Each has its name, and its oldest version with Kokkos 4 and with Kokkos 5. The last is Kokkos'
  # own. krng asks no more of nvcc and ROCm than Kokkos does, which checks them as it is built.
  set(needs_GNU GCC 8.5 10.4)
  set(needs_Clang Clang 14 14)
  set(needs_AppleClang "Apple's Clang" 14 14)
  set(needs_IntelLLVM icpx 2022.0 2022.0)
  if(Kokkos_ENABLE_SYCL)
    set(needs_IntelLLVM "icpx for SYCL" 2024.2.1 2024.2.1)
  endif()

  set(id "${CMAKE_CXX_COMPILER_ID}")
  set(found "${CMAKE_CXX_COMPILER} is ${id} ${CMAKE_CXX_COMPILER_VERSION}")
  set(objection "")
  if(WIN32)
    set(objection "krng needs a POSIX system, so on Windows build it inside WSL.")
  elseif(CMAKE_SIZEOF_VOID_P LESS 8)
    set(objection "krng needs a 64-bit processor.")
  elseif(needs_${id})
    list(POP_FRONT needs_${id} name oldest)
    set(condition "")
    if(Kokkos_VERSION VERSION_GREATER_EQUAL 5 AND needs_${id} VERSION_GREATER oldest)
      set(oldest ${needs_${id}})
      set(condition " with Kokkos 5")
    endif()
    if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS oldest)
      set(objection "krng needs ${name} ${oldest} or later${condition}, but ${found}.")
    endif()
  elseif(NOT id MATCHES "Clang")
    string(CONCAT objection "krng keeps its arithmetic exact only with GCC or a compiler that is "
      "based on Clang, but ${found}.")
  endif()
  foreach(backend IN ITEMS OPENACC OPENMPTARGET NEXTSILICON)
    if(Kokkos_ENABLE_${backend})
      string(CONCAT objection "krng keeps its arithmetic exact on a device only with Kokkos' CUDA, "
        "HIP or SYCL backend, but this Kokkos has ${backend}.")
    endif()
  endforeach()
  set(${result} "${objection}" PARENT_SCOPE)
endfunction()
