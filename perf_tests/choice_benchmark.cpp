// Resampling, weighted samples and Permutation, with a workspace that is already large enough.
//
// Where krng is slow, and why:
//
// - CPU: multinomial resampling of 2^21 weights or more. The running sums outgrow the caches, so
//   the points are first sorted by region, and each is drawn three times. Resample systematically.
#include <cstdint>
#include <krng/algorithms/fill.hpp>
#include <krng/algorithms/resample.hpp>
#include <krng/algorithms/weighted_sample.hpp>
#include <krng/sequences/permutation.hpp>
#include <memory>
#include <string>
#include <type_traits>

#include "harness.hpp"

namespace krng::perf::choice_benchmark {
namespace {

constexpr std::int64_t usual = 1 << 20;

/// choose(exec, out, weights, workspace) takes `count` of n weights, which are uniform on [0, 1).
template <class Space, class T, class Choose>
void add_choice(const Group& group, const std::string& name, std::int64_t count, std::int64_t n,
                Choose choose) {
  group.add(name, [=] {
    const auto exec = instance<Space>();
    const auto weights = buffer<Space, T>(n);
    fill(exec, weights, Streams(1), Uniform<T>{});
    return [=, out = buffer<Space, std::int64_t>(count),
            workspace = std::make_shared<Workspace<Space>>()] {
      choose(exec, out, weights, *workspace);
    };
  });
}

template <class Space, class T>
void add_resampling(const Group& group, const std::string& name, Resampling scheme,
                    bool takes_logarithms = false) {
  add_choice<Space, T>(
      group, name, group.values(), group.values(),
      [=](const Space& exec, const auto& out, const auto& weights, Workspace<Space>& workspace) {
        if (takes_logarithms) {
          resample(exec, out, log_weights(weights), Streams(2), scheme, workspace);
        } else {
          resample(exec, out, weights, Streams(2), scheme, workspace);
        }
      });
}

struct WriteOrder {
  Permutation order;
  std::int64_t* out;

  KOKKOS_FUNCTION void operator()(int i) const { out[i] = static_cast<std::int64_t>(order(i)); }
};

/// The weights have the type that the peer's users would have.
template <class Space, class T>
void add_all(const std::string& peer, double multinomial_aim) {
  const Group group(title<Space>("resample 2^20"), usual);
  add_resampling<Space, T>(group, "multinomial", Resampling::multinomial);
  add_resampling<Space, T>(group, "systematic", Resampling::systematic);
  add_resampling<Space, T>(group, "stratified", Resampling::stratified);
  add_resampling<Space, T>(group, "systematic, logarithms", Resampling::systematic, true);
  group.target("multinomial", peer, multinomial_aim);
  for (const char* name : {"systematic", "stratified", "systematic, logarithms"})
    group.target(name, peer, 3);

  const std::string smallest = title<Space>("resample 10^6");
  for (std::int64_t power = 6, n = 1'000'000; power <= 8; ++power, n *= 10) {
    const Group scaling(title<Space>("resample 10^" + std::to_string(power)), n);
    add_resampling<Space, T>(scaling, "multinomial", Resampling::multinomial);
    add_resampling<Space, T>(scaling, "systematic", Resampling::systematic);
    if (power == 6) continue;
    scaling.target("multinomial", "multinomial", std::is_same_v<Space, Host> ? 0.7 : 0, smallest);
    scaling.target("systematic", "systematic", 0, smallest);
  }

  for (const int power : {10, 19}) {
    const Group sample(title<Space>("weighted sample of 2^" + std::to_string(power) + " from 2^20"),
                       usual);
    add_choice<Space, T>(
        sample, "krng", 1 << power, usual,
        [](const Space& exec, const auto& out, const auto& weights, Workspace<Space>& workspace) {
          weighted_sample_without_replacement(exec, out, weights, Streams(2), workspace);
        });
    sample.target("krng", peer, std::is_same_v<Space, Host> ? 0 : 1.5);
  }

  // A mask is a huge negative log-weight, here on all but every 4096th item.
  const Group masked(title<Space>("weighted sample of 2^10 from 2^20 logarithms"), usual);
  for (const bool has_mask : {false, true}) {
    masked.add(has_mask ? "masked by -1e30" : "no mask", [=] {
      const auto exec = instance<Space>();
      const auto logarithms = buffer<Space, T>(usual);
      Kokkos::deep_copy(logarithms, has_mask ? T(-1e30) : T(0));
      const Kokkos::View<T**, Kokkos::LayoutRight, Space> rows(logarithms.data(), usual / 4096,
                                                               4096);
      fill(exec, Kokkos::subview(rows, Kokkos::ALL, 0), Streams(1), Uniform<T>{});
      return [=, out = buffer<Space, std::int64_t>(1 << 10),
              workspace = std::make_shared<Workspace<Space>>()] {
        weighted_sample_without_replacement(exec, out, log_weights(logarithms), Streams(2),
                                            *workspace);
      };
    });
  }
  masked.target("masked by -1e30", "no mask", 0.5);
}

template <class Space>
void add_order() {
  const Group group(title<Space>("permutation of 2^24"), 1 << 24);
  group.add("Permutation", [count = group.values()] {
    return [=, out = buffer<Space, std::int64_t>(count)] {
      launch(Space(), count, WriteOrder{Permutation(count, Streams(1)), out.data()});
    };
  });
  group.target("Permutation", "PyTorch", 0);
}

const Registration registration([] {
  add_all<Host, double>("NumPy", 3);
  if constexpr (has_gpu) {
    add_all<Device, float>("PyTorch", 1);
    add_order<Device>();
  }
});

}  // namespace
}  // namespace krng::perf::choice_benchmark
