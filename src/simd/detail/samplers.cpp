// A kernel for the sampler of each distribution in the catalog. It is compiled once for each
// instruction set, which the generated instruction_set.hpp names.
#include <catalog/distributions.hpp>
#include <cstddef>
#include <cstdlib>
#include <instruction_set.hpp>
#include <type_traits>
#include <utility>

#include "batch.hpp"
#include "kernels.hpp"

namespace krng::detail {
namespace {

template <class Kernel, class T, class Register>
KRNG_FORCEINLINE void store_results(WideEngine<Kernel>& engine, const Register& values, int k = 0) {
  Kernel::Lanes::store(reinterpret_cast<T*>(engine.results) + k * Kernel::Lanes::count, values);
}

template <class Kernel, class T, class Register, std::size_t N>
KRNG_FORCEINLINE void store_results(WideEngine<Kernel>& engine,
                                    const Kokkos::Array<Register, N>& values) {
  static_assert(N <= most_components);
  for (std::size_t k = 0; k < N; ++k) store_results<Kernel, T>(engine, values[k], k);
}

template <class Kernel, class Sampler>
void draw_vector(const void* from, void* to) {
  const auto& sampler = *static_cast<const Sampler*>(from);
  auto& engine = *static_cast<WideEngine<Kernel>*>(to);
  using T = typename Sampler::value_type;
  if constexpr (scalars_per_block<Sampler> > 1) {
    store_results<Kernel, T>(engine, sampler.template block<scalars_per_block<Sampler>>(engine));
  } else {
    store_results<Kernel, T>(engine, sampler(engine));
  }
}

/// The sampler for value k of each block, from the parameters that the lanes have for it.
template <class Distribution, int per_block, class Engine, std::size_t... p>
KRNG_FORCEINLINE auto sampler_in_lanes(Engine& engine, int k, std::index_sequence<p...> /*each*/) {
  using Lanes = LanesOf<Engine>;
  using T = std::decay_t<decltype(Distribution::impl_parameters()[0])>;
  static_assert(sizeof...(p) * per_block <= Engine::most_parameters);
  const auto* const planes = reinterpret_cast<const T*>(engine.parameters);
  return Distribution::impl_in_lanes(
      engine, Exact<T, Lanes>(Lanes::load(planes + (p * per_block + k) * Lanes::count))...);
}

template <class Kernel, class Distribution>
void draw_vector_with_parameters(const void* /*sampler*/, void* to) {
  auto& engine = *static_cast<WideEngine<Kernel>*>(to);
  using T = typename SamplerOf<Distribution>::value_type;
  constexpr int per_block = scalars_per_block<SamplerOf<Distribution>>;
  constexpr auto each =
      std::make_index_sequence<decltype(Distribution::impl_parameters())::size()>();
  if constexpr (per_block == 1) {
    store_results<Kernel, T>(engine, sampler_in_lanes<Distribution, 1>(engine, 0, each)(engine));
  } else {
    // Each value is taken from a whole block of its own sampler's. The compiler computes what
    // these have in common only once, and what is not used not at all.
    const auto words = next_bits<BitsOf<T>, per_block>(engine);
    Kokkos::Array<InEach<T, typename Kernel::Lanes>, per_block> values;
    KRNG_UNROLL
    for (int k = 0; k < per_block; ++k) {
      values[k] = sampler_in_lanes<Distribution, per_block>(engine, k, each)
                      .template from_words<per_block, typename Kernel::Lanes>(words)[k];
    }
    store_results<Kernel, T>(engine, values);
  }
}

/// The catalog's visitor.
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
    add<Sampler>(false, draw_vector<Kernel, Sampler>);
  }

  template <class Sampler>
  void add(bool has_parameters, void (*draw)(const void*, void*)) const {
    if (table.count == SamplerKernels::capacity) std::abort();
    table.rows[table.count++] = {Sampler::impl_name, sizeof(typename Sampler::value_type),
                                 has_parameters, draw, Kernels<this_path>::draw_batch};
  }

  SamplerKernels& table;
};

template <class Kernel>
SamplerKernels make_table() {
  SamplerKernels table{};
  if constexpr (Kernel::Lanes::count > 1) {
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
