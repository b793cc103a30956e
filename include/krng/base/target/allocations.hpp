// Asks a GPU's driver how long an allocation is. Only host code uses this.
#ifndef KRNG_BASE_TARGET_ALLOCATIONS_HPP
#define KRNG_BASE_TARGET_ALLOCATIONS_HPP

#include <Kokkos_Macros.hpp>
#include <cstddef>
#include <cstdint>

#if defined(KOKKOS_ENABLE_CUDA)
#include <cuda.h>
#elif defined(KOKKOS_ENABLE_HIP)
#include <hip/hip_runtime_api.h>
#endif

namespace krng::detail {

/// The bytes from `block` to the end of its allocation, which Kokkos made in a GPU's memory or in
/// memory that it shares. If the backend cannot tell, it is SIZE_MAX.
inline std::size_t bytes_in_device_block([[maybe_unused]] const void* block) {
  std::size_t size = SIZE_MAX;
#if defined(KOKKOS_ENABLE_CUDA)
  const auto address = reinterpret_cast<CUdeviceptr>(block);
  CUdeviceptr start = 0;
  if (cuMemGetAddressRange(&start, &size, address) == CUDA_SUCCESS) size -= address - start;
#elif defined(KOKKOS_ENABLE_HIP)
  hipDeviceptr_t start = nullptr;
  if (hipMemGetAddressRange(&start, &size, const_cast<void*>(block)) == hipSuccess) {
    size -= static_cast<const char*>(block) - static_cast<const char*>(start);
  }
#endif
  return size;
}

}  // namespace krng::detail

#endif
