// Makes a kernel for the sampler of each listed distribution. This file is compiled once
// for each instruction set, and the generated instruction_set.hpp says which.
#include <cstddef>
#include <instruction_set.hpp>
#include <krng/algorithms/detail/batch_draw.hpp>
#include <type_traits>
#include <utility>

#include "kernels.hpp"
#include "wide_engine.hpp"

namespace krng::detail {
namespace {

template <class Kernel, class Sampler>
using EngineFor = WideEngine<Kernel, WordLike<ScalarOf<Sampler>>>;

template <class Engine, class Register, std::size_t N>
KRNG_FORCEINLINE void store_results(Engine& engine, const Kokkos::Array<Register, N>& values) {
  const auto store = [&](std::size_t k) __attribute__((always_inline)) {
    using T = typename Register::Element;
    LanesOf<Engine>::store(reinterpret_cast<T*>(engine.results) + k * Engine::lanes, values[k]);
  };
  if constexpr (N == most_components) {
    for (int k = 0; k < engine.scalars(); ++k) store(k);
  } else {
    KRNG_UNROLL
    for (std::size_t k = 0; k < N; ++k) store(k);
  }
}

template <class Kernel, class Sampler>
void draw_vector(const void* sampler, void* to) {
  auto& engine = *static_cast<EngineFor<Kernel, Sampler>*>(to);
  store_results(engine, draw_group(*static_cast<const Sampler*>(sampler), engine));
}

/// A faster route for the blocks of a plain fill.
template <class Kernel, class Sampler, class T>
[[gnu::noinline]] void draw_run(const Sampler& sampler, const BlockList& list, int count, T* out) {
  using Isa = typename Kernel::Operations;
  // Shifting by a load speeds up only Philox. That is worth a second copy of the loop only for the
  // uniform distribution, which spends nearly all of its time there.
  if constexpr (has_shift_by_load<Isa> && std::is_same_v<Sampler, MapSampler<UniformMap<T>>>) {
    if (Isa::has_few_arithmetic_units()) {
      return Kernel::template map_run<true>(sampler, list, count, out);
    }
  }
  Kernel::template map_run<false>(sampler, list, count, out);
}

/// Up to this many items are drawn sooner through a buffer than by setting up a batch.
constexpr int short_run = 32;

/// The same route for a request that is shorter than one of its steps, or that wants planes.
template <class Kernel, class Sampler>
[[gnu::noinline]] void draw_short_run(const Sampler& sampler, const BatchRequest& request) {
  static_assert(Kernel::blocks <= short_run);
  using T = ScalarOf<Sampler>;
  constexpr int scalars = values_per_block<Sampler>;
  const int count = request.count;
  const std::ptrdiff_t pitch = request.pitch;
  T* const out = static_cast<T*>(request.out);
  T buffer[short_run * scalars];
  draw_run<Kernel>(sampler, request.list, count > Kernel::blocks ? count : Kernel::blocks, buffer);
  KRNG_DO_NOT_UNROLL
  for (int i = 0; i < count; ++i) {
    for (int k = 0; k < scalars; ++k) {
      out[pitch != 0 ? i + k * pitch : i * scalars + k] = buffer[i * scalars + k];
    }
  }
}

template <class Kernel, class Sampler>
int draw_items(const Sampler* sampler, const BatchRequest& request) {
  using T = ScalarOf<Sampler>;
  if constexpr (takes_fixed_words<Sampler>) {
    const BlockList& list = request.list;
    const bool is_direct = (list.ids == nullptr || list.has_close_ids) && request.pitch == 0 &&
                           request.count >= Kernel::blocks;
    if (list.keys == nullptr && list.blocks == nullptr && request.positions == nullptr &&
        (is_direct || (list.ids == nullptr && request.count <= short_run))) {
      const typename Kernel::Operations::QuietArithmetic quiet;
      if (is_direct) {
        draw_run<Kernel>(*sampler, list, request.count, static_cast<T*>(request.out));
      } else {
        draw_short_run<Kernel>(*sampler, request);
      }
      return 0;
    }
  }
  return Kernels<this_path>::draw_batch(draw_vector<Kernel, Sampler>, sizeof(T), sampler, request);
}

/// Makes the sampler for value k of a block, from the parameters that each lane has for that value.
template <class Parameters, int per_block, class Engine, std::size_t... p>
KRNG_FORCEINLINE auto sampler_in_lanes(Engine& engine, int k, std::index_sequence<p...> /*each*/) {
  using Lanes = LanesOf<Engine>;
  using T = std::decay_t<decltype(Parameters::reals()[0])>;
  static_assert(sizeof...(p) * per_block <= Engine::most_parameters);
  static_assert(sizeof(T) == sizeof(engine.parameters[0]));
  const auto* const planes = reinterpret_cast<const T*>(engine.parameters);
  return Parameters::sampler(
      engine, Real<T, Lanes>(Lanes::load(planes + (p * per_block + k) * Lanes::count))...);
}

template <class Kernel, class Sampler, class Parameters>
void draw_vector_with_parameters(const void* /*sampler*/, void* to) {
  auto& engine = *static_cast<EngineFor<Kernel, Sampler>*>(to);
  using T = ScalarOf<Sampler>;
  constexpr int per_block = values_per_block<Sampler>;
  constexpr auto each = std::make_index_sequence<decltype(Parameters::reals())::size()>();
  if constexpr (per_block == 1) {
    store_results(engine, draw_group(sampler_in_lanes<Parameters, 1>(engine, 0, each), engine));
  } else {
    // Each value of the block has its own parameters, and so its own sampler. That sampler computes
    // the whole block, and only value k is kept. This costs little, since the compiler computes the
    // common parts once and drops the unused ones.
    using Lanes = LanesOf<decltype(engine)>;
    const auto words = next_bits<BitsOf<T>, per_block>(engine);
    Kokkos::Array<InEach<T, Lanes>, per_block> values;
    KRNG_UNROLL
    for (int k = 0; k < per_block; ++k) {
      values[k] = sampler_in_lanes<Parameters, per_block>(engine, k, each)
                      .template from_words<per_block, Lanes>(words)[k];
    }
    store_results(engine, values);
  }
}

template <class Kernel, class Sampler, class Parameters>
int draw_items_with_parameters(const Sampler* /*sampler*/, const BatchRequest& request) {
  return Kernels<this_path>::draw_batch(draw_vector_with_parameters<Kernel, Sampler, Parameters>,
                                        sizeof(ScalarOf<Sampler>), nullptr, request);
}

/// Entries that share a sampler share its kernels.
template <class Kernel, class Distribution, int entry>
AnyKernel kernel_of_entry([[maybe_unused]] bool with_lane_parameters) {
  using Sampler = SamplerOf<Distribution>;
  SamplerKernel<Sampler> kernel = nullptr;
  if constexpr (is_vector_kernel<Kernel>) {
    kernel = draw_items<Kernel, Sampler>;
    if constexpr (place_of<Sampler, true> == entry) {
      using Parameters = typename Distribution::impl_parameters;
      if (with_lane_parameters) kernel = draw_items_with_parameters<Kernel, Sampler, Parameters>;
    }
  }
  return reinterpret_cast<AnyKernel>(kernel);
}

template <class... Entries, int... i>
AnyKernel kernel_in(const list::List<Entries...>* /*list*/,
                    std::integer_sequence<int, i...> /*each*/, int entry,
                    bool with_lane_parameters) {
  static constexpr AnyKernel (*kernels[])(bool) = {
      kernel_of_entry<this_set::Kernel, typename Entries::distribution, i>...};
  return kernels[entry](with_lane_parameters);
}

}  // namespace

template <SimdPath path>
AnyKernel Kernels<path>::sampler(int entry, bool with_lane_parameters) {
  return kernel_in(static_cast<const list::All*>(nullptr),
                   std::make_integer_sequence<int, list::All::size>(), entry, with_lane_parameters);
}

template AnyKernel Kernels<this_path>::sampler(int, bool);

}  // namespace krng::detail
