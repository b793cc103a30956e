# Sets `result` to the name of Kokkos Kernels' target, or to nothing. A stand-alone install and
# the one in Trilinos name it differently. Used by krng's build and by its installed package.
function(krng_kokkos_kernels_target result)
  set(${result} "" PARENT_SCOPE)
  foreach(name IN ITEMS KokkosKernels::all_libs Kokkos::kokkoskernels)
    if(TARGET ${name})
      set(${result} ${name} PARENT_SCOPE)
    endif()
  endforeach()
endfunction()
