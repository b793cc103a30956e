// A GPU kernel for each distribution of the list. scripts/lib/check_assembly.py reads what the
// compilers make of them under different flags; they never run.

#include <cstdint>
#include <krng/distributions/detail/list.hpp>
#include <krng/distributions/draw.hpp>
#include <krng/streams/streams.hpp>
#include <type_traits>

#include "naive_kernels.cu"

// PTX marks every operation that may yet be fused. AMD's assembly shows only those that were, so
// there the parameters are a user's products, and the draws go into a user's sums.
#ifdef __HIP__
constexpr bool invite_fusion = true;
#else
constexpr bool invite_fusion = false;
#endif

template <class T>
__device__ T computed(T parameter) {
  if constexpr (invite_fusion && std::is_floating_point_v<T>) {
    return parameter * static_cast<T>(blockIdx.x);
  } else {
    return parameter;
  }
}

template <class Distribution>
using Value = std::invoke_result_t<const Distribution&, krng::Generator&>;

template <class Distribution>
KOKKOS_FORCEINLINE_FUNCTION void draw_block(const Distribution& distribution, krng::Streams streams,
                                            unsigned item, Value<Distribution>* out) {
  constexpr int count = krng::detail::values_per_block<Distribution>;
  const auto values = krng::draw<count>(distribution, streams(item));
  for (int k = 0; k < count; ++k) {
    if constexpr (invite_fusion && std::is_floating_point_v<Value<Distribution>>) {
      out[item * count + k] += values[k];
    } else {
      out[item * count + k] = values[k];
    }
  }
}

/// Builds the distribution in the kernel, so that its constructor's arithmetic is checked too.
template <class Distribution, class... Parameters>
__global__ void __launch_bounds__(256)
    sampler(krng::Streams streams, Value<Distribution>* out, const Parameters*... parameters) {
  draw_block(Distribution(computed(parameters[threadIdx.x])...), streams, threadIdx.x, out);
}

/// For the distributions whose parameters are arrays.
template <class Distribution>
__global__ void __launch_bounds__(256)
    prebuilt_sampler(krng::Streams streams, Value<Distribution>* out, Distribution distribution) {
  draw_block(distribution, streams, threadIdx.x, out);
}

template <class Distribution, class... Parameters>
const void* kernel_of(krng::detail::list::Listed<Distribution, Parameters...>) {
  if constexpr ((std::is_arithmetic_v<Parameters> && ...)) {
    return reinterpret_cast<const void*>(&sampler<Distribution, Parameters...>);
  } else {
    return reinterpret_cast<const void*>(&prebuilt_sampler<Distribution>);
  }
}

void instantiate(const void** kernel) {
  krng::detail::list::common.for_each([&](auto entry) { *kernel = kernel_of(entry); });
}
