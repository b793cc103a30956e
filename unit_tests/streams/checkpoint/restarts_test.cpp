// Random histories of a run whose ranks draw, resize, save, and restart under another split of the
// ids. Whatever krng accepts, each id must give the next word of its own stream. A history always
// goes on from its newest checkpoints, since an older one replays its words by design.
#include <algorithm>
#include <krng/compat.hpp>
#include <random>
#include <string>
#include <support/errors.hpp>
#include <support/spaces.hpp>
#include <vector>

#include "files.hpp"
#include "records.hpp"

namespace krng::test {
namespace {

using HostSpace = Kokkos::DefaultHostExecutionSpace;
constexpr std::uint64_t run_seed = 42;
constexpr int id_count = 24;

/// One rank's Pool.
template <class Engine>
struct PoolRank {
  static constexpr bool is_drop_in = false;
  using Slots = Pool<HostSpace, Engine>;

  static Slots make(std::uint64_t seed, int first, int size, bool /*is_alone*/) {
    return {seed, size, first};
  }
  static std::uint64_t draw(const Slots& pool, int i) { return pool.acquire(i)(); }
};

/// One rank's drop-in, which has a seed_offset unless it is the only one.
struct DropInRank {
  static constexpr bool is_drop_in = true;
  using Slots = compat::RandomPool<HostSpace>;

  static Slots make(std::uint64_t seed, int first, int size, bool is_alone) {
    return is_alone && first == 0 ? Slots(seed, size) : Slots(seed, first, size);
  }
  static std::uint64_t draw(const Slots& pool, int i) { return pool.get_state(i)(); }
};

template <class Kind>
class History {
 public:
  explicit History(unsigned seed) : random_(seed) {
    for (const Share share : split()) {
      ranks_.push_back(
          {share, Kind::make(run_seed, share.first, share.size, below(2) == 0 && is_alone_)});
    }
  }

  void take_a_turn() {
    const int action = below(8);
    if (action < 4) return draw();
    if (action < 6) return resize();
    restart();
  }

  int restarts = 0;
  int refusals = 0;

 private:
  struct Share {
    int first;
    int size;
  };
  struct Rank {
    Share share;
    typename Kind::Slots pool;
  };

  int below(int end) { return static_cast<int>(random_() % end); }

  /// Divides the ids of some range among one to three ranks, of which some may get none.
  std::vector<Share> split() {
    const int first = below(4) == 0 ? below(4) : 0;
    const int end = ranks_.empty() || below(2) == 0
                        ? first + below(id_count / 2)
                        : std::max(first, ranks_.back().share.first + ranks_.back().share.size);
    std::vector<int> cuts{first, end};
    for (int k = below(3); k > 0; --k) cuts.push_back(first + below(end - first + 1));
    std::sort(cuts.begin(), cuts.end());
    std::vector<Share> shares;
    for (std::size_t k = 1; k < cuts.size(); ++k)
      shares.push_back({cuts[k - 1], cuts[k] - cuts[k - 1]});
    is_alone_ = shares.size() == 1;
    return shares;
  }

  /// The reference is one pool of all the ids, which is never resized or saved.
  void draw() {
    const Rank& rank = ranks_[below(ranks_.size())];
    for (int i = 0; i < rank.share.size; ++i) {
      CAPTURE(rank.share.first + i);
      for (int k = below(3); k > 0; --k) {
        REQUIRE(Kind::draw(rank.pool, i) == Kind::draw(reference_, rank.share.first + i));
      }
    }
  }

  /// Any rank may shrink. Only the last may try any size, since no pool can know the ids that
  /// another is using in the same run.
  void resize() {
    if constexpr (!Kind::is_drop_in) {
      const std::size_t r = below(ranks_.size());
      Rank& rank = ranks_[r];
      const int end = r + 1 < ranks_.size() ? ranks_[r + 1].share.first : id_count;
      const int size = below(end - rank.share.first + 1);
      const std::string error = error_of([&] { rank.pool.resize(size); });
      if (error == "no error") {
        rank.share.size = size;
      } else {
        REQUIRE_THAT(error, Catch::Matchers::ContainsSubstring("resize before loading"));
        REQUIRE(size > rank.share.size);
        ++refusals;
      }
    }
  }

  /// If any rank refuses its load, the old run goes on.
  void restart() {
    std::vector<std::string> files(ranks_.size());
    std::vector<Share> shares(ranks_.size());
    for (std::size_t r = 0; r < ranks_.size(); ++r) {
      files[r] = as_string(save_bytes(ranks_[r].pool));
      shares[r] = ranks_[r].share;
    }
    typename Kind::Slots empty;
    const std::string& cut = files[below(files.size())];
    for (std::size_t length = 0; length < cut.size(); length += 1 + (length > 200 ? below(4) : 0)) {
      REQUIRE(refusal_of([&] { load_bytes(cut.data(), length, empty); }) != "no error");
    }

    const bool keeps_split = below(3) == 0;
    if (!keeps_split) shares = split();
    std::vector<Rank> resumed;
    for (const Share share : shares) {
      // A drop-in's file says that it is a part, so it is safe to leave some out.
      std::shuffle(files.begin(), files.end(), random_);
      const std::size_t given = Kind::is_drop_in && below(3) == 0 ? 1 : files.size();
      std::string bytes;
      for (std::size_t k = 0; k < given; ++k) bytes += files[k];

      // Some pools were larger before the load, and so bring a reserve of their own.
      const int extra = Kind::is_drop_in ? 0 : below(2) * below(8);
      auto pool =
          Kind::make(7, share.first, share.size + extra, shares.size() == 1 && below(2) == 0);
      if constexpr (!Kind::is_drop_in) pool.resize(share.size);
      if (refusal_of([&] { load_bytes(bytes, pool); }) != "no error") {
        REQUIRE((!keeps_split || given < files.size() || Kind::is_drop_in));
        ++refusals;
        return;
      }
      resumed.push_back({share, pool});
    }
    ranks_ = resumed;
    ++restarts;
  }

  std::mt19937 random_;
  bool is_alone_ = false;
  std::vector<Rank> ranks_;
  typename Kind::Slots reference_ = Kind::make(run_seed, 0, id_count, true);
};

TEMPLATE_TEST_CASE("No history of restarts makes a slot repeat or skip a word", "",
                   PoolRank<Philox4x32>, PoolRank<Xoshiro256pp>, DropInRank) {
  int restarts = 0;
  int refusals = 0;
  for (unsigned seed = 0; seed < 100; ++seed) {
    History<TestType> history(seed);
    for (int turn = 0; turn < 50; ++turn) {
      CAPTURE(seed, turn);
      history.take_a_turn();
    }
    restarts += history.restarts;
    refusals += history.refusals;
  }
  CHECK(restarts > 400);
  CHECK(refusals > 100);
}

}  // namespace
}  // namespace krng::test
