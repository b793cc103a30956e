// Dirichlet and Multinomial, whose lengths are known only at run time in Python.
#include <algorithm>
#include <array>
#include <krng/algorithms/detail/batch_draw.hpp>
#include <memory>
#include <numeric>
#include <vector>

#include "law.hpp"

namespace krng::python {
namespace {

/// The values of one draw. It grows as they are set, since a sampler makes one of its own too.
template <class T>
struct Values {
  T& operator[](std::size_t i) {
    if (i >= all.size()) all.resize(2 * i + 8);
    return all[i];
  }

  std::vector<T> all;
};

template <class T>
struct Shares {
  using Listed = Dirichlet<T, 3>;
  using Component = T;

  explicit Shares(const Arrays& arrays)
      : alpha(list_in<T>(arrays, 0)),
        cores(alpha.size()),
        powers(alpha.size()),
        sampler(detail::make_shares(alpha.data(), alpha.size(),
                                    detail::largest_alpha(alpha.data(), alpha.size()), cores.data(),
                                    powers.data())) {}

  std::vector<T> alpha;
  std::vector<detail::GammaCore<T>> cores;
  std::vector<T> powers;
  detail::SharesSampler<T> sampler;
};

struct Counts {
  using Listed = Multinomial<std::int64_t, 3>;
  using Component = std::int64_t;

  explicit Counts(const Arrays& arrays)
      : weights(list_in<double>(arrays, 1)),
        lighter_share(weights.size()),
        is_heavier(std::make_unique<bool[]>(weights.size())),
        sampler{weights.size(), lighter_share.data(), is_heavier.get(),
                list_in<std::int64_t>(arrays, 0)[0]} {
    detail::split_weights(sampler.n, weights.data(), weights.size(), lighter_share.data(),
                          is_heavier.get());
  }

  std::vector<double> weights;
  std::vector<double> lighter_share;
  std::unique_ptr<bool[]> is_heavier;
  detail::MultinomialSampler sampler;
};

template <class Sampler, class T>
void draw_one(const Sampler& sampler, Engine& engine, Values<T>& values, T* out) {
  with_outputs(engine, [&](auto outputs) { sampler.draw(outputs, values); });
  std::copy_n(values.all.begin(), sampler.length, out);
}

template <class Made>
void draw(const Arrays& arrays, Engine& engine) {
  using T = typename Made::Component;
  const Made made(arrays);
  Values<T> values;
  for (std::int64_t i = 0; i < size_of(arrays.out); ++i) {
    draw_one(made.sampler, engine, values, elements_of<T>(arrays.out) + i * made.sampler.length);
  }
}

/// The output is contiguous. Each vector is one block of the fill; see fills/block.hpp.
template <class Made>
void fill(Arrays& arrays, const detail::StepArgument& from) {
  using T = typename Made::Component;
  constexpr int most = detail::BatchRequest::most_items;
  const Made made(arrays);
  const auto length = static_cast<std::int64_t>(made.sampler.length);
  const detail::FillPlan plan = plan_shape(arrays.out);
  const auto kernel = length <= detail::most_components
                          ? detail::kernel_of<typename Made::Listed>(simd_path())
                          : nullptr;
  const Streams streams = from.take();
  if (plan.empty) return;

  const detail::Tiling tiling = tile_fill(plan, 1, most, 1);
  std::array<std::uint64_t, most + detail::TileKernels::overshoot * 8> ids;
  Values<T> values;
  for (std::int64_t t = 0; t < tiling.count; ++t) {
    const detail::Tile tile = tiling.tile(t);
    for (int row = 0; row < tile.rows; ++row) {
      T* const out = elements_of<T>(arrays.out) + (tile.offset + row * plan.rows.stride) * length;
      std::iota(ids.begin(), ids.end() - (most - tile.columns), tile.first + row * plan.rows.step);
      detail::BatchRequest request{};
      request.list = {streams.key(), streams.mask(), 0,      first_block(detail::Domain::fill),
                      nullptr,       ids.data(),     nullptr};
      request.count = tile.columns;
      request.out = out;
      request.scalar_size = sizeof(T);
      request.scalars = static_cast<int>(length);
      detail::run_kernel(kernel, &made.sampler, request, [&](int i) {
        Philox4x32 engine = detail::engine_at(request.list, i);
        made.sampler.draw(engine, values);
        std::copy_n(values.all.begin(), length, out + i * length);
      });
    }
  }
}

template <class Made>
Law law_of(const char* name, const char* type, const char* names,
           std::vector<Parameter> parameters) {
  return {name,
          type,
          names,
          std::move(parameters),
          number_type<typename Made::Component>(),
          Law::as_listed,
          fill<Made>,
          draw<Made>};
}

}  // namespace

std::vector<Law> vector_laws() {
  constexpr Parameter floats{number_type<float>(), Parameter::Form::list};
  constexpr Parameter doubles{number_type<double>(), Parameter::Form::list};
  constexpr Parameter count{number_type<std::int64_t>(), Parameter::Form::number};
  return {law_of<Shares<float>>("dirichlet", "float", "alpha", {floats}),
          law_of<Shares<double>>("dirichlet", "double", "alpha", {doubles}),
          law_of<Counts>("multinomial", "int64", "n,weights", {count, doubles})};
}

}  // namespace krng::python
