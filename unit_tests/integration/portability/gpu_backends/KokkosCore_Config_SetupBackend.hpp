// Adds a GPU backend to a Kokkos that was configured without one. See gpu_compilers.py.
#pragma once

#include_next <KokkosCore_Config_SetupBackend.hpp>

#if defined(KOKKOS_ENABLE_CUDA)
#include <setup/Kokkos_Setup_Cuda.hpp>
#elif defined(KOKKOS_ENABLE_HIP)
#include <setup/Kokkos_Setup_HIP.hpp>
#elif defined(KOKKOS_ENABLE_SYCL)
#include <setup/Kokkos_Setup_SYCL.hpp>
#endif
