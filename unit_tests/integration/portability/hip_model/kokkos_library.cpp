// Kokkos' HIP backend chooses its launches in its headers, which a host-only package installs. This
// file defines the few things that those headers expect from the compiled library, for one device
// with one stream. It follows Kokkos' internals, and may have to change with them.

#define KOKKOS_IMPL_PUBLIC_INCLUDE

#include <Kokkos_Core.hpp>
#include <array>
#include <cstring>
#include <impl/Kokkos_SharedAlloc_timpl.hpp>
#include <stdexcept>
#include <string>

// NOLINTBEGIN(readability-*): Kokkos declared all of these
namespace Kokkos {
namespace Impl {

/// The limits of an MI250X.
hipDeviceProp_t HIPInternal::m_deviceProp = [] {
  hipDeviceProp_t device{};
  device.multiProcessorCount = 110;
  device.warpSize = HIPTraits::WarpSize;
  device.maxThreadsPerBlock = 1024;
  device.maxThreadsPerMultiProcessor = 2048;
  device.sharedMemPerBlock = device.maxSharedMemoryPerMultiProcessor = 65536;
  for (int d = 0; d < 3; ++d) {
    device.maxThreadsDim[d] = 1024;
    device.maxGridSize[d] = d == 0 ? INT32_MAX : 65536;
  }
  return device;
}();

static std::array<unsigned long, HIPTraits::ConstantMemoryUsage / sizeof(long)> functor_staging;
std::map<int, unsigned long*> HIPInternal::constantMemHostStaging{{0, functor_staging.data()}};
std::map<int, SharedResourceLock> HIPInternal::constantMemReusable;

HIPInternal::HIPInternal(hipStream_t) : m_hipDev(0) {}
HIPInternal::~HIPInternal() {}  // NOLINT(modernize-use-equals-default)
int HIPInternal::verify_is_initialized(const char*) const { return 1; }
int HIPInternal::concurrency() {
  return m_deviceProp.multiProcessorCount * m_deviceProp.maxThreadsPerMultiProcessor;
}

// krng takes no team scratch memory of level 1, and the model runs no reduction.
int HIPInternal::acquire_team_scratch_space() { return 0; }
void* HIPInternal::resize_team_scratch_space(int, std::int64_t, bool) { return nullptr; }
void HIPInternal::release_team_scratch_space(int) {}
void HIPInternal::fence() const {}
HIP::size_type* hip_internal_scratch_space(const HIP&, std::size_t) {
  throw std::runtime_error("the model cannot run Kokkos' reductions");
}
HIP::size_type* hip_internal_scratch_flags(const HIP& exec, std::size_t size) {
  return hip_internal_scratch_space(exec, size);
}

void hip_internal_error_throw(hipError_t, const char* name, const char*, int) {
  throw std::runtime_error(name);
}
void hip_internal_error_abort(hipError_t, const char* name, const char*, int) { abort(name); }

void DeepCopyHIP(void* to, const void* from, size_t size) { std::memcpy(to, from, size); }
void DeepCopyAsyncHIP(const HIP&, void* to, const void* from, size_t size) {
  DeepCopyHIP(to, from, size);
}

}  // namespace Impl

HIP::HIP() {
  static Impl::HIPInternal instance(nullptr);
  m_space_instance = {&instance, [](Impl::HIPInternal*) {}};
}
HIP::~HIP() = default;
const char* HIP::name() { return "HIP"; }
void HIP::fence(const std::string&) const {}
int HIP::hip_device() const { return 0; }
uint32_t HIP::impl_instance_id() const noexcept { return 0; }
int HIP::concurrency() const { return Impl::HIPInternal::concurrency(); }
const hipDeviceProp_t& HIP::hip_device_prop() { return Impl::HIPInternal::m_deviceProp; }

HIPSpace::HIPSpace() : m_device(0), m_stream(nullptr) {}

/// New memory is not zero, so that a kernel cannot count on that.
void* HIPSpace::allocate(const char* label, size_t size, size_t) const {
  return std::memset(HostSpace().allocate(label, size), 0xA5, size);
}
void* HIPSpace::allocate(const HIP&, const char* label, size_t size, size_t) const {
  return allocate(label, size);
}
void HIPSpace::deallocate(const char* label, void* memory, size_t size, size_t) const {
  HostSpace().deallocate(label, memory, size);
}

}  // namespace Kokkos

KOKKOS_IMPL_HOST_INACCESSIBLE_SHARED_ALLOCATION_RECORD_EXPLICIT_INSTANTIATION(Kokkos::HIPSpace);

int32_t* desul::Impl::HIP_SPACE_ATOMIC_LOCKS_DEVICE_h = nullptr;
int32_t* desul::Impl::HIP_SPACE_ATOMIC_LOCKS_NODE_h = nullptr;
// NOLINTEND(readability-*)
