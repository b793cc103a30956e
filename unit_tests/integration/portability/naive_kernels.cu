// Kernels with the faults that the checks of assembly look for. A check that does not object to its
// own among these fails itself.

extern "C" __global__ void naive_contraction(double* x) { x[0] = x[1] * x[2] + x[3]; }

extern "C" __global__ void naive_division(float* x) { x[0] = x[1] / x[2]; }

extern "C" __global__ void __launch_bounds__(1024) naive_spill(volatile double* x) {
  constexpr int count = 96;
  double held[count];
#pragma unroll
  for (int i = 0; i < count; ++i) held[i] = x[threadIdx.x + i];
#pragma unroll
  for (int i = 0; i < count; ++i) x[threadIdx.x + i] = held[count - 1 - i];
}

// An array that is indexed at run time lives in scratch memory, though nothing is spilled.
extern "C" __global__ void naive_array(const int* index, double* x) {
  constexpr int count = 256;
  double held[count];
#pragma unroll 1
  for (int i = 0; i < count; ++i) held[index[i] % count] = x[i];
  x[threadIdx.x] = held[index[threadIdx.x] % count];
}
