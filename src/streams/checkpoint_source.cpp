// Writes and reads a Source's checkpoint, which lists the nodes of its tree, each before its
// children.
#include <krng/streams/checkpoint_format.hpp>
#include <unordered_set>

#include "checkpoint_record.hpp"
#include "source_tree.hpp"

namespace krng::detail {
namespace {

struct SavedNode {
  std::uint32_t depth;
  std::string_view name;
  Streams root;
  std::uint64_t step;
};

void put_tree(RecordWriter& writer, const SourceNode& top) {
  for (const SourceNode* node = &top; node != nullptr; node = node->next_below(top)) {
    if (node->depth - top.depth > UINT32_MAX) {
      throw CheckpointError("krng::save: the Source's children are nested 2^32 deep or more");
    }
    writer.put32(static_cast<std::uint32_t>(node->depth - top.depth));
    writer.put_text(node == &top ? std::string_view() : node->entry->first);
    // Each root is saved, since a child that was given its own seed cannot be derived from its
    // parent.
    writer.put_family(node->root);
    writer.put64(node->step);
  }
}

std::vector<SavedNode> get_tree(RecordReader body) {
  std::vector<SavedNode> nodes;
  std::vector<std::string_view> path;  // the names down to the previous node
  do {
    // The elements of a braced list are evaluated in order.
    const SavedNode node{body.get32(), body.get_text(), body.get_family(), body.get64()};
    if (nodes.empty() ? node.depth != 0 || !node.name.empty()
                      : node.depth == 0 || node.depth > path.size()) {
      body.fail("is malformed: its sources do not form one tree");
    }
    if (node.depth < path.size() && node.name <= path[node.depth]) {
      body.fail("is malformed: the names of a source's children are repeated or out of order");
    }
    path.resize(node.depth);
    path.push_back(node.name);
    nodes.push_back(node);
  } while (body.remaining() > 0);
  return nodes;
}

void restore(const std::vector<SavedNode>& saved, SourceNode& top) {
  const std::lock_guard<std::mutex> lock(top.tree->mutex);

  // Everything that allocates comes first, so that running out of memory leaves the source's
  // numbers as they were. Making a child does not change any draw.
  std::vector<SourceNode*> nodes;
  std::vector<SourceNode*> path;
  for (const SavedNode& node : saved) {
    path.resize(node.depth);
    path.push_back(path.empty() ? &top : &path.back()->child(node.name));
    nodes.push_back(path.back());
  }
  const std::unordered_set<const SourceNode*> in_file(nodes.begin(), nodes.end());

  for (std::size_t i = 0; i < saved.size(); ++i) {
    nodes[i]->root = saved[i].root;
    nodes[i]->step = saved[i].step;
    for (const auto& [name, child] : nodes[i]->children) {
      if (in_file.count(child) == 0) child->restart(named_family(saved[i].root, name));
    }
  }
}

}  // namespace

std::vector<std::byte> encode_source(const Source& source) {
  RecordWriter writer(RecordKind::source);
  const std::lock_guard<std::mutex> lock(source.impl_node().tree->mutex);
  put_tree(writer, source.impl_node());
  return std::move(writer).finish();
}

void load_source(const CheckpointInput& input, const Source& source) {
  for_each_record(input, RecordKind::source,
                  [&](const RecordReader& body) { restore(get_tree(body), source.impl_node()); });
}

}  // namespace krng::detail
