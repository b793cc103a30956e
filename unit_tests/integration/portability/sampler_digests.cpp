// Recomputes the frozen digests in plain loops or SYCL kernels, without Kokkos' runtime, so that
// any compiler and any flags can be tried in seconds. Usage: sampler_digests DIGESTS_FILE

#include <algorithm>
#include <catalog/entry.hpp>
#include <catalog/functions.hpp>
#include <catalog/hard_cases.hpp>
#include <catalog/orders.hpp>
#include <catalog/quantiles.hpp>
#include <catalog/recipe.hpp>
#include <catalog/sums.hpp>
#include <cstdint>
#include <cstdio>
#include <functional>
#include <krng/algorithms/detail/fills/block.hpp>
#include <krng/engines/detail/list.hpp>
#include <krng/sums/detail/tally_words.hpp>
#include <string>
#include <vector>

#include "comparison.hpp"
#include "launch.hpp"

namespace {

namespace catalog = krng::catalog;
using catalog::digest_first_id;
using catalog::item_count;
using catalog::values_per_item;
using krng::detail::Domain;
using krng::test::allocate;
using krng::test::Comparison;
using krng::test::launch;

/// Checks the values that draw(id, out) writes for each item.
template <class T, class Draw>
void check_items(Comparison& comparison, const std::string& key, const Draw& draw) {
  const auto values = allocate<T>(item_count * values_per_item);
  launch(item_count, [=, out = values.get()](std::int64_t i) {
    draw(digest_first_id + i, out + i * values_per_item);
  });
  comparison.check(key, values.get(), item_count * values_per_item);
}

template <class Distribution>
void check_distribution(Comparison& comparison, const std::string& label,
                        const Distribution& distribution) {
  using T = krng::detail::ResultOf<Distribution, krng::Generator>;
  const krng::Streams streams(catalog::digest_seed);

  constexpr int per_block = krng::detail::values_per_block<Distribution>;
  static_assert(digest_first_id == 0, "the fill below starts with a whole block");
  constexpr std::int64_t blocks = catalog::fill_length / per_block + 1;
  const auto filled = allocate<T>(blocks * per_block);
  launch(blocks, [=, out = filled.get()](std::int64_t j) {
    const auto block = krng::detail::fill_block(distribution, streams, j);
    for (int k = 0; k < per_block; ++k) out[j * per_block + k] = block[k];
  });
  comparison.check(label + "/fill", filled.get(), catalog::fill_length);

  check_items<T>(comparison, label + "/streams", [=](std::uint64_t id, T* out) {
    catalog::draw_item(distribution, streams(id), out);
  });
  check_items<T>(comparison, label + "/pool", [=](std::uint64_t id, T* out) {
    krng::Generator slot(streams.impl_engine(Domain::pool, id));
    for (int k = 0; k < values_per_item; ++k) out[k] = distribution(slot);
  });
}

/// On the host, a distribution that draws one value at a time is hidden behind a std::function, so
/// that it is compiled once rather than into every loop.
template <class Distribution>
auto compiled_once(const Distribution& distribution) {
  if constexpr (krng::test::launches_on_host && krng::detail::values_per_block<Distribution> == 1) {
    using T = krng::detail::ResultOf<Distribution, krng::Generator>;
    return std::function<T(krng::Generator&)>(distribution);
  } else {
    return distribution;
  }
}

template <class Engine>
void check_engine(Comparison& comparison, const std::string& name) {
  using Word = typename Engine::result_type;
  const krng::Streams streams(catalog::digest_seed);
  const auto check_route = [&](const char* route, const auto& make) {
    check_items<Word>(comparison, name + route, [=](std::uint64_t id, Word* out) {
      Engine engine = make(id);
      for (int k = 0; k < values_per_item; ++k) out[k] = engine();
    });
  };
  check_route("/direct", [=](std::uint64_t id) { return Engine(streams.key(), id); });
  check_route("/streams", [=](std::uint64_t id) { return streams.engine<Engine>(id); });
  check_route("/pool", [=](std::uint64_t id) {
    if constexpr (std::is_same_v<Engine, krng::Philox4x32>) {
      return streams.impl_engine(Domain::pool, id);
    } else {
      return krng::detail::seed_engine<Engine>(streams.impl_engine(Domain::pool, id));
    }
  });
}

template <class T>
auto copy_of(const std::vector<T>& values) {
  auto copy = allocate<T>(values.size());
  std::copy(values.begin(), values.end(), copy.get());
  return copy;
}

/// Checks the word that each item of a kernel writes to its member `out`.
template <class Kernel>
void check_kernel(Comparison& comparison, const std::string& key, Kernel kernel,
                  std::size_t items) {
  const auto results = allocate<std::uint64_t>(items);
  kernel.out = results.get();
  launch(items, kernel);
  comparison.check(key, results.get(), items);
}

template <class T>
void check_operation(Comparison& comparison, const std::string& key, catalog::Operation operation) {
  const auto cases = catalog::HardCases<T>::of(operation);
  check_kernel(comparison, key, catalog::Operate<T>{operation, copy_of(cases).get(), nullptr},
               cases.size());
}

template <class T>
void check_functions(Comparison& comparison, const std::string& type) {
  catalog::for_each_function([&](const std::string& name, catalog::Function function) {
    const auto cases = catalog::function_arguments<T>(function);
    check_kernel(comparison, "math/" + name + '_' + type,
                 catalog::Evaluate<T>{function, copy_of(cases).get(), nullptr}, cases.size());
  });
}

template <class T>
void check_quantiles(Comparison& comparison, const std::string& type) {
  const auto cases = catalog::quantile_arguments<T>();
  const auto copy = copy_of(cases);
  catalog::for_each_law([&](const std::string& name, catalog::Law law) {
    check_kernel(comparison, "quantile/" + name + '_' + type,
                 catalog::Quantiles<T>{law, copy.get(), nullptr}, cases.size());
  });
}

template <class T>
struct ReadBin {
  krng::detail::TallyWords bins;
  std::uint64_t* out;

  void operator()(std::int64_t bin) const {
    out[bin] = krng::detail::untrusted_bits(bins.value<T>(bin));
  }
};

/// A Tally needs Kokkos' runtime only for its memory.
template <class T>
void check_sums(Comparison& comparison, const std::string& type) {
  using catalog::sum_groups;
  for (const bool has_range : {false, true}) {
    const auto terms = copy_of(catalog::sum_terms<T>(has_range));
    if (!has_range) {
      check_kernel(comparison, "sum/" + type, catalog::SumGroup<T>{terms.get(), nullptr},
                   sum_groups);
    }
    const std::uint64_t range =
        has_range ? krng::detail::untrusted_bits(T{catalog::tally_range}) : 0;
    const krng::detail::TallyShape shape{sum_groups, range, sizeof(T)};
    const auto words = copy_of(std::vector<std::uint64_t>(shape.length()));
    const krng::detail::TallyWords bins{shape, words.get()};
    launch(catalog::sum_terms_count, catalog::ScoreTerm<T, decltype(bins)>{terms.get(), bins});
    check_kernel(comparison, (has_range ? "tally/ranged_" : "tally/") + type,
                 ReadBin<T>{bins, nullptr}, sum_groups);
  }
}

}  // namespace

int main(int argc, char* argv[]) {
  if (argc != 2) {
    std::puts("usage: sampler_digests DIGESTS_FILE");
    return 2;
  }
  Comparison comparison(argv[1]);
  krng::detail::for_each_engine([&](const char* name, auto tag) {
    check_engine<typename decltype(tag)::type>(comparison, name);
  });
  catalog::for_each_in(krng::detail::list::common, [&](const catalog::Description& description,
                                                       const auto& make) {
    for (const char* arguments : description.cases) {
      check_distribution(comparison, description.label(arguments),
                         compiled_once(catalog::make_distribution(description, make, arguments)));
    }
  });
  catalog::for_each_operation([&](const std::string& route, auto zero, auto operation) {
    check_operation<decltype(zero)>(comparison, "arithmetic/" + route, operation);
  });
  check_functions<float>(comparison, "float");
  check_functions<double>(comparison, "double");
  check_quantiles<float>(comparison, "float");
  check_quantiles<double>(comparison, "double");
  const krng::Streams streams(catalog::digest_seed);
  check_kernel(comparison, "Permutation/sizes", catalog::OrderItems{streams, nullptr}, item_count);
  check_kernel(comparison, "LatinHypercube/points", catalog::HypercubePoints{streams, nullptr},
               item_count);
  check_sums<float>(comparison, "float");
  check_sums<double>(comparison, "double");
  return comparison.report() ? 0 : 1;
}
