// Makes a kernel for the sampler of each distribution in the catalog. This file is compiled once
// for each instruction set, and the generated instruction_set.hpp says which.
#include <catalog/distributions.hpp>
#include <cstddef>
#include <cstdlib>
#include <instruction_set.hpp>
#include <type_traits>
#include <utility>

#include "kernels.hpp"
#include "wide_engine.hpp"

namespace krng::detail {
namespace {

template <class Kernel, class Sampler>
using EngineFor = WideEngine<Kernel, WordLike<typename Sampler::value_type>>;

template <class Engine, class Register>
KRNG_FORCEINLINE void store_results(Engine& engine, const Register& values, std::size_t k = 0) {
  using T = typename Register::Element;
  LanesOf<Engine>::store(reinterpret_cast<T*>(engine.results) + k * Engine::lanes, values);
}

template <class Engine, class Register, std::size_t N>
KRNG_FORCEINLINE void store_results(Engine& engine, const Kokkos::Array<Register, N>& values) {
  KRNG_UNROLL
  for (std::size_t k = 0; k < N; ++k) store_results(engine, values[k], k);
}

template <class Kernel, class Sampler>
void draw_vector(const void* from, void* to) {
  const auto& sampler = *static_cast<const Sampler*>(from);
  auto& engine = *static_cast<EngineFor<Kernel, Sampler>*>(to);
  if constexpr (scalars_per_block<Sampler> > 1) {
    store_results(engine, sampler.template block<scalars_per_block<Sampler>>(engine));
  } else if constexpr (has_any_length<Sampler>) {
    Kokkos::Array<Drawn<typename Sampler::value_type, decltype(engine)>, most_components> values;
    sampler.draw(engine, values);
    for (std::size_t k = 0; k < sampler.length; ++k) store_results(engine, values[k], k);
  } else {
    store_results(engine, sampler(engine));
  }
}

template <class Kernel, class Sampler>
void draw_run(const void* from, const BlockList& list, int count, void* to) {
  using T = typename Sampler::value_type;
  using Isa = typename Kernel::Operations;
  const auto& sampler = *static_cast<const Sampler*>(from);
  // Shifting by a load speeds up only Philox. That is worth a second copy of the loop only for the
  // uniform distribution, which spends nearly all of its time there.
  if constexpr (has_shift_by_load<Isa> && std::is_same_v<Sampler, MapSampler<UniformMap<T>>>) {
    if (Isa::has_few_arithmetic_units()) {
      return Kernel::template map_run<true>(sampler, list, count, static_cast<T*>(to));
    }
  }
  Kernel::template map_run<false>(sampler, list, count, static_cast<T*>(to));
}

/// Makes the sampler for value k of a block, from the parameters that each lane has for that value.
template <class Distribution, int per_block, class Engine, std::size_t... p>
KRNG_FORCEINLINE auto sampler_in_lanes(Engine& engine, int k, std::index_sequence<p...> /*each*/) {
  using Lanes = LanesOf<Engine>;
  using T = std::decay_t<decltype(Distribution::impl_parameters()[0])>;
  static_assert(sizeof...(p) * per_block <= Engine::most_parameters);
  static_assert(sizeof(T) == sizeof(engine.parameters[0]));
  const auto* const planes = reinterpret_cast<const T*>(engine.parameters);
  return Distribution::impl_in_lanes(
      engine, Exact<T, Lanes>(Lanes::load(planes + (p * per_block + k) * Lanes::count))...);
}

template <class Kernel, class Distribution>
void draw_vector_with_parameters(const void* /*sampler*/, void* to) {
  auto& engine = *static_cast<EngineFor<Kernel, SamplerOf<Distribution>>*>(to);
  using T = typename SamplerOf<Distribution>::value_type;
  constexpr int per_block = scalars_per_block<SamplerOf<Distribution>>;
  constexpr auto each =
      std::make_index_sequence<decltype(Distribution::impl_parameters())::size()>();
  if constexpr (per_block == 1) {
    store_results(engine, sampler_in_lanes<Distribution, 1>(engine, 0, each)(engine));
  } else {
    // Each value of the block has its own parameters, and so its own sampler. That sampler computes
    // the whole block, and only value k is kept. This costs little, since the compiler computes the
    // common parts once and drops the unused ones.
    using Lanes = LanesOf<decltype(engine)>;
    const auto words = next_bits<BitsOf<T>, per_block>(engine);
    Kokkos::Array<InEach<T, Lanes>, per_block> values;
    KRNG_UNROLL
    for (int k = 0; k < per_block; ++k) {
      values[k] = sampler_in_lanes<Distribution, per_block>(engine, k, each)
                      .template from_words<per_block, Lanes>(words)[k];
    }
    store_results(engine, values);
  }
}

/// Visits each distribution of the catalog, and adds its kernels to the table.
template <class Kernel>
struct AddKernels {
  template <class Make>
  void operator()(const catalog::Description& /*description*/, const Make& /*make*/) const {
    using Distribution = std::invoke_result_t<Make, catalog::Arguments&>;
    if constexpr (has_sampler<Distribution>) sampler<SamplerOf<Distribution>>();
    if constexpr (has_lane_parameters<Distribution>) {
      add<SamplerOf<Distribution>>(true, draw_vector_with_parameters<Kernel, Distribution>);
    }
  }

  template <class Sampler>
  void sampler() const {
    SamplerKernel& row = add<Sampler>(false, draw_vector<Kernel, Sampler>);
    if constexpr (takes_fixed_words<Sampler>) row.draw_run = draw_run<Kernel, Sampler>;
  }

  template <class Sampler>
  SamplerKernel& add(bool has_parameters, void (*draw)(const void*, void*)) const {
    if (table.count == SamplerKernels::capacity) std::abort();
    return table.rows[table.count++] = {Sampler::impl_name,
                                        sizeof(typename Sampler::value_type),
                                        has_parameters,
                                        draw,
                                        nullptr,
                                        Kernels<this_path>::draw_batch};
  }

  SamplerKernels& table;
};

template <class Kernel>
SamplerKernels make_table() {
  SamplerKernels table{};
  if constexpr (is_vector_kernel<Kernel>) {
    const AddKernels<Kernel> visitor{table};
    catalog::for_each_distribution(visitor);
    catalog::for_each_other_sampler(visitor);
  }
  return table;
}

}  // namespace

template <SimdPath path>
const SamplerKernels& Kernels<path>::samplers() {
  static const SamplerKernels table = make_table<this_set::Kernel>();
  return table;
}

template const SamplerKernels& Kernels<this_path>::samplers();

}  // namespace krng::detail
