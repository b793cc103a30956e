// The part of HIP's runtime that Kokkos calls, and the intrinsics that tell a thread where it is.
// Device memory is the host's, and every call has finished when it returns.
//
// A block's threads run one at a time, each as far as its next barrier. So code that counts on the
// lanes of a wavefront moving together, however many they are, gives wrong values here.

#include <dlfcn.h>
#include <hip/hip_runtime_api.h>
#include <ucontext.h>

#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <map>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "model.hpp"

extern "C" {
/// A block's shared memory.
alignas(16) std::array<unsigned char, 65536> amdgcn_shared_memory;
}

namespace krng::hip_model {
namespace {

void* device_code = nullptr;

/// From the host's handle on a kernel or a variable to its name. Static constructors fill it.
std::map<const void*, const char*>& device_names() {
  static std::map<const void*, const char*> names;
  return names;
}

void* on_device(const void* handle) {
  void* const address = dlsym(device_code, device_names().at(handle));
  if (address == nullptr) throw std::runtime_error(dlerror());
  return address;
}

/// The start of the hidden arguments of a kernel, in version 5 of AMD's code objects.
struct HiddenArguments {
  std::array<std::uint32_t, 3> blocks;
  std::array<std::uint16_t, 3> block_size;
  std::array<std::uint16_t, 3> remainder;
};

struct Launch {
  dim3 grid;
  dim3 block;
  std::size_t shared_bytes;
  void (*kernel)(const void*);
  const void* argument;
  HiddenArguments hidden;
  dim3 block_index;
  unsigned unstarted;  // of this block's threads
  unsigned thread;
} launch;

/// A stack on which threads run to their end, one after another, until one waits at a barrier.
struct Fiber {
  ucontext_t context{};
  std::vector<char> stack = std::vector<char>(std::size_t{1} << 18);
};

ucontext_t scheduler;
Fiber* running = nullptr;
std::deque<Fiber*> waiting;

void run_threads() {
  while (launch.unstarted > 0) {
    launch.thread = --launch.unstarted;
    launch.kernel(launch.argument);
  }
}

void resume(Fiber& fiber) {
  running = &fiber;
  swapcontext(&scheduler, &fiber.context);
}

void run_block() {
  static std::deque<Fiber> fibers;
  std::memset(amdgcn_shared_memory.data(), 0xA5, launch.shared_bytes);
  launch.unstarted = launch.block.x * launch.block.y * launch.block.z;
  for (std::size_t used = 0; launch.unstarted > 0; ++used) {
    Fiber& fiber = used < fibers.size() ? fibers[used] : fibers.emplace_back();
    if (getcontext(&fiber.context) != 0) throw std::runtime_error("cannot make a fiber");
    fiber.context.uc_stack = {fiber.stack.data(), 0, fiber.stack.size()};
    fiber.context.uc_link = &scheduler;
    makecontext(&fiber.context, run_threads, 0);
    resume(fiber);
  }
  // The queue is in order of arrival, so none passes a barrier before all have reached it.
  for (; !waiting.empty(); waiting.pop_front()) resume(*waiting.front());
}

std::uint16_t narrow(std::uint32_t threads) { return static_cast<std::uint16_t>(threads); }

}  // namespace

void load_device_code(const char* path) {
  device_code = dlopen(path, RTLD_NOW);
  if (device_code == nullptr) throw std::runtime_error(dlerror());
}

// NOLINTBEGIN(readability-identifier-naming, bugprone-reserved-identifier): HIP chose these names
extern "C" {

const void* amdgcn_implicitarg_ptr() { return &launch.hidden; }
unsigned amdgcn_workgroup_id_x() { return launch.block_index.x; }
unsigned amdgcn_workgroup_id_y() { return launch.block_index.y; }
unsigned amdgcn_workgroup_id_z() { return launch.block_index.z; }
unsigned amdgcn_workitem_id_x() { return launch.thread % launch.block.x; }
unsigned amdgcn_workitem_id_y() { return launch.thread / launch.block.x % launch.block.y; }
unsigned amdgcn_workitem_id_z() { return launch.thread / launch.block.x / launch.block.y; }

void amdgcn_s_barrier() {
  const unsigned thread = launch.thread;
  waiting.push_back(running);
  swapcontext(&running->context, &scheduler);
  launch.thread = thread;
}

/// Stands for the functions that report a failed check, which would talk to AMD's driver.
[[noreturn]] void amdgcn_abort() {
  std::puts("a kernel aborted");
  std::exit(EXIT_FAILURE);
}

extern const char __hip_fatbin = 0;
void** __hipRegisterFatBinary(const void* /*binary*/) { return &device_code; }
void __hipUnregisterFatBinary(void** /*binary*/) {}

// These two have more parameters, which the model does not need.
void __hipRegisterFunction(void** /*binary*/, const void* handle, const char* name) {
  device_names()[handle] = name;
}
void __hipRegisterVar(void** /*binary*/, const void* handle, const char* name) {
  device_names()[handle] = name;
}

hipError_t __hipPushCallConfiguration(dim3 gridDim, dim3 blockDim, size_t sharedMem,
                                      hipStream_t /*stream*/) {
  launch.grid = gridDim;
  launch.block = blockDim;
  launch.shared_bytes = sharedMem;
  return hipSuccess;
}

hipError_t __hipPopCallConfiguration(dim3* gridDim, dim3* blockDim, size_t* sharedMem,
                                     hipStream_t* stream) {
  *gridDim = launch.grid;
  *blockDim = launch.block;
  *sharedMem = launch.shared_bytes;
  *stream = nullptr;
  return hipSuccess;
}

/// Kokkos' kernels take their functor by reference, or take nothing and find it in constant memory.
hipError_t hipLaunchKernel(const void* function_address, dim3 numBlocks, dim3 dimBlocks,
                           void** args, size_t sharedMemBytes, hipStream_t /*stream*/) {
  if (dimBlocks.x * dimBlocks.y * dimBlocks.z > 1024 ||
      sharedMemBytes > amdgcn_shared_memory.size()) {
    throw std::runtime_error("a block is too large for an AMD GPU");
  }
  launch.kernel = reinterpret_cast<void (*)(const void*)>(on_device(function_address));
  launch.argument = args[0];
  launch.hidden = {{numBlocks.x, numBlocks.y, numBlocks.z},
                   {narrow(dimBlocks.x), narrow(dimBlocks.y), narrow(dimBlocks.z)},
                   {}};
  for (unsigned b = numBlocks.x * numBlocks.y * numBlocks.z; b-- > 0;) {
    launch.block_index = {b % numBlocks.x, b / numBlocks.x % numBlocks.y,
                          b / numBlocks.x / numBlocks.y};
    run_block();
  }
  return hipSuccess;
}

hipError_t hipMemcpyToSymbol(const void* symbol, const void* src, size_t sizeBytes, size_t offset,
                             hipMemcpyKind /*kind*/) {
  std::memcpy(static_cast<char*>(on_device(symbol)) + offset, src, sizeBytes);
  return hipSuccess;
}

hipError_t hipMemcpyToSymbolAsync(const void* symbol, const void* src, size_t sizeBytes,
                                  size_t offset, hipMemcpyKind kind, hipStream_t /*stream*/) {
  return hipMemcpyToSymbol(symbol, src, sizeBytes, offset, kind);
}

hipError_t hipMemsetAsync(void* dst, int value, size_t sizeBytes, hipStream_t /*stream*/) {
  std::memset(dst, value, sizeBytes);
  return hipSuccess;
}

hipError_t hipFuncGetAttributes(hipFuncAttributes* attr, const void* /*func*/) {
  *attr = {};
  attr->maxThreadsPerBlock = 1024;
  return hipSuccess;
}

hipError_t hipSetDevice(int /*deviceId*/) { return hipSuccess; }
hipError_t hipEventRecord(hipEvent_t /*event*/, hipStream_t /*stream*/) { return hipSuccess; }
hipError_t hipEventSynchronize(hipEvent_t /*event*/) { return hipSuccess; }

}  // extern "C"
// NOLINTEND(readability-identifier-naming, bugprone-reserved-identifier)

}  // namespace krng::hip_model
