// Adds a GPU backend to a Kokkos that was configured without one. See gpu_compilers.py.
#pragma once

#include_next <KokkosCore_Config_DeclareBackend.hpp>

#if defined(KOKKOS_ENABLE_CUDA)
#include <decl/Kokkos_Declare_CUDA.hpp>
#elif defined(KOKKOS_ENABLE_HIP)
#include <decl/Kokkos_Declare_HIP.hpp>
#elif defined(KOKKOS_ENABLE_SYCL)
#include <decl/Kokkos_Declare_SYCL.hpp>
#endif
