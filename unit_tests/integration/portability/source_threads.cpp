// Uses one Source from several threads, for ThreadSanitizer to watch. With --race it also races on
// purpose, to show that the sanitizer is awake.

#include <cstdint>
#include <cstdio>
#include <krng/streams/source.hpp>
#include <set>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

namespace {

constexpr int thread_count = 4;
constexpr int rounds = 2000;
constexpr int child_count = 16;

template <class Work>
void on_threads(const Work& work) {
  std::vector<std::thread> threads;
  threads.reserve(thread_count);
  for (int t = 0; t < thread_count; ++t) threads.emplace_back(work, t);
  for (std::thread& thread : threads) thread.join();
}

bool no_step_is_taken_twice() {
  const krng::Source source(1);
  std::vector<std::vector<std::uint64_t>> keys(thread_count);
  on_threads([&](int t) {
    for (int i = 0; i < rounds; ++i) {
      const krng::Source copy = source;
      keys[t].push_back(copy.next().key());
      keys[t].push_back(copy.split(std::to_string(i % child_count)).next().key());
    }
  });
  std::set<std::uint64_t> distinct;
  for (const auto& some : keys) distinct.insert(some.begin(), some.end());
  return distinct.size() == 2 * thread_count * rounds && source.step() == thread_count * rounds;
}

void seed_while_drawing() {
  on_threads([](int t) {
    for (int i = 0; i < rounds; ++i) {
      if (t == 0) krng::seed(i);
      const krng::Source child = krng::default_source().split(std::to_string(i % child_count));
      if (t == 1) child.seed(i);
      child.split("leaf").next();
      static_cast<void>(child.at(child.step()));
    }
  });
}

/// Whichever thread ends last frees the tree.
void outlive_the_root() {
  std::vector<std::vector<krng::Source>> handles(thread_count);
  for (int i = 0; i < rounds; ++i) {
    const krng::Source root(i);
    for (int t = 0; t < thread_count; ++t) handles[t].push_back(root.split(std::to_string(t % 2)));
  }
  on_threads([&](int t) {
    for (; !handles[t].empty(); handles[t].pop_back()) handles[t].back().next();
  });
}

void race() {
  volatile int unguarded = 0;
  on_threads([&](int t) {
    for (int i = 0; i < rounds; ++i) unguarded = t;
  });
}

}  // namespace

int main(int argc, char* argv[]) {
  if (argc > 1 && std::string_view(argv[1]) == "--race") race();
  seed_while_drawing();
  outlive_the_root();
  if (no_step_is_taken_twice()) return 0;
  std::puts("a step was taken twice, or lost");
  return 1;
}
