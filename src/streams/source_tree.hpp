// The tree that the copies of a Source share, with a node for the source and for each of its
// descendants. Nothing here recurses, so a tree may have any depth.
#ifndef KRNG_SRC_STREAMS_SOURCE_TREE_HPP
#define KRNG_SRC_STREAMS_SOURCE_TREE_HPP

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <forward_list>
#include <functional>
#include <krng/streams/streams.hpp>
#include <map>
#include <mutex>
#include <string>
#include <string_view>

namespace krng::detail {

struct SourceTree;

/// Nodes are never removed, so a handle on any of them stays valid as long as the tree lives. The
/// member functions need the tree's mutex held.
struct SourceNode {
  using Children = std::map<std::string, SourceNode*, std::less<>>;

  SourceTree* tree;
  Streams root;
  std::uint64_t step = 0;
  std::uint64_t depth = 0;
  SourceNode* parent = nullptr;
  Children::iterator entry = {};  // this node among its parent's children
  Children children = {};

  SourceNode& child(std::string_view name);
  void restart(const Streams& new_root);

  /// Returns the node after this one in a walk over `top` and its descendants, which visits each
  /// node before its children. Returns null after the last.
  [[nodiscard]] SourceNode* next_below(const SourceNode& top) const;
};

struct SourceTree {
  /// Several copies of krng in one process may work on the same tree. Raise this number with any
  /// change to these two structures, so that older and newer copies keep apart.
  static constexpr int layout_version = 1;

  std::mutex mutex;  // guards every node
  std::atomic<std::size_t> handles{0};
  SourceNode top{this, {}};
  std::forward_list<SourceNode> descendants;
};

/// Returns the root of the child of that name, given its parent's root.
Streams named_family(const Streams& parent, std::string_view name);

}  // namespace krng::detail

#endif
