// Random sequences of calls on sources, a pool and checkpoints, against a model that keeps only
// where each one started and how far it has come.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <krng/streams/checkpoint.hpp>
#include <map>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "files.hpp"

namespace {

using krng::Source;
using krng::Streams;
using HostPool = krng::Pool<Kokkos::DefaultHostExecutionSpace>;

/// Each letter of a path is a child's name.
Source below(Source source, const std::string& path) {
  for (const char name : path) source = source.split(std::string(1, name));
  return source;
}

struct Model {
  struct Node {
    std::uint64_t seed;
    std::string path;  // from the source that was given the seed
    std::uint64_t step;
  };

  void seed(const std::string& top, std::uint64_t value) {
    for (const std::string path : {"", "a", "b", "aa", "ab", "ba", "bb"}) {
      if (path.rfind(top, 0) == 0) nodes[path] = {value, path.substr(top.size()), 0};
    }
  }

  Streams next(const std::string& path) {
    Node& node = nodes[path];
    return below(Source(node.seed), node.path).at(node.step++);
  }

  std::uint32_t draw(int slot) {
    const HostPool fresh(pool_family, 1, slot);
    auto lease = fresh.acquire(0);
    lease.discard(drawn[slot]++);
    return lease();
  }

  std::map<std::string, Node> nodes;
  Streams pool_family;
  std::map<int, std::uint64_t> drawn;
};

}  // namespace

TEST_CASE("Any sequence of calls does what the model does") {
  std::mt19937 random(GENERATE(1, 2, 3, 4, 5));
  constexpr int slots = 4;
  const Source source(1);
  HostPool pool(Streams(2), slots);
  Model model{{}, Streams(2), {}};
  model.seed("", 1);
  auto saved = std::pair(krng::save_bytes(source), krng::save_bytes(pool));
  Model saved_model = model;

  for (int turn = 0; turn < 400; ++turn) {
    CAPTURE(turn);
    const std::string path = std::next(model.nodes.begin(), random() % 7)->first;
    const int slot = static_cast<int>(random() % slots);
    switch (random() % 12) {
      case 0:
        below(source, path).seed(turn);
        model.seed(path, turn);
        break;
      case 1:
        HostPool(pool).seed(below(source, path));
        model.pool_family = model.next(path);
        model.drawn.clear();
        break;
      case 2:
        saved = {krng::save_bytes(source), krng::save_bytes(pool)};
        saved_model = model;
        break;
      case 3:
        krng::load_bytes(saved.first, source);
        model.nodes = saved_model.nodes;
        break;
      case 4:
        if (slot == 0) pool = HostPool();
        krng::load_bytes(saved.second, pool);
        model.pool_family = saved_model.pool_family;
        model.drawn = saved_model.drawn;
        break;
      case 5:
        KRNG_CHECK_REFUSED("not a Source", krng::load_bytes(saved.second, below(source, path)));
        KRNG_CHECK_REFUSED("cut off", krng::load_bytes(saved.second.data(), 40, pool));
        CHECK_THROWS_AS(HostPool(below(source, path), -1), std::invalid_argument);
        break;
      case 6:
      case 7:
      case 8: REQUIRE(below(source, path).next() == model.next(path)); break;
      default: REQUIRE(pool.acquire(slot)() == model.draw(slot));
    }
  }
}
