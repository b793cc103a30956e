// Permutations and samples on a GPU, with a workspace that is already large enough.
#include <cstdint>
#include <krng/algorithms/shuffle.hpp>
#include <memory>
#include <string>

#include "harness.hpp"

namespace krng::perf::shuffle_benchmark {
namespace {

constexpr std::int64_t length = 1 << 24;

template <class Space, class T>
void add_sample(const Group& group, const std::string& name, std::int64_t population) {
  group.add(name, [=] {
    return [=, out = buffer<Space, T>(length), workspace = std::make_shared<Workspace<Space>>()] {
      if (population == length) {
        random_permutation(Space(), out, Streams(1), *workspace);
      } else {
        sample_without_replacement(Space(), out, population, Streams(1), *workspace);
      }
    };
  });
}

template <class Space>
void add_gpu() {
  const std::string work = title<Space>("permutation of 2^24");
  const Group group(work, length);
  add_sample<Space, std::int64_t>(group, "int64", length);
  add_sample<Space, std::int32_t>(group, "int32", length);
  group.target("int64", "PyTorch", 1.1);
  group.target("int32", "PyTorch", 1.1);

  const Group sample(title<Space>("sample of 2^24 from 2^31"), length);
  add_sample<Space, std::int64_t>(sample, "int64", std::int64_t{1} << 31);
  sample.target("int64", "int64", 0, work);
}

const Registration registration([] {
  if constexpr (has_gpu) add_gpu<Device>();
});

}  // namespace
}  // namespace krng::perf::shuffle_benchmark
