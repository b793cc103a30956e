// What the copies of a Source share.
#ifndef KRNG_SRC_STREAMS_SOURCE_TREE_HPP
#define KRNG_SRC_STREAMS_SOURCE_TREE_HPP

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <krng/streams/streams.hpp>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>

namespace krng::detail {

struct SourceTree;

/// Nodes are never removed, so a handle on any of them stays valid as long as the tree lives.
struct SourceNode {
  SourceTree* tree;
  Streams root;
  std::uint64_t step = 0;
  std::map<std::string, std::unique_ptr<SourceNode>, std::less<>> children = {};

  // Both need the tree's mutex held.
  SourceNode& child(std::string_view name);
  void restart(const Streams& new_root);
};

struct SourceTree {
  std::mutex mutex;  // guards every node
  std::atomic<std::size_t> handles{0};
  SourceNode top{this, {}};
};

/// The root of the child of that name.
Streams named_family(const Streams& parent, std::string_view name);

}  // namespace krng::detail

#endif
