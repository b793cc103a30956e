// Adds a GPU backend to a Kokkos that was configured without one. See gpu_compilers.py.
#pragma once

#include_next <KokkosCore_Config_FwdBackend.hpp>

#if defined(KOKKOS_ENABLE_CUDA)
#include <fwd/Kokkos_Fwd_CUDA.hpp>
#elif defined(KOKKOS_ENABLE_HIP)
#include <fwd/Kokkos_Fwd_HIP.hpp>
#elif defined(KOKKOS_ENABLE_SYCL)
#include <fwd/Kokkos_Fwd_SYCL.hpp>
#endif
